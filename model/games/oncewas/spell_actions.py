"""Preparing, casting and dismissing spells."""

from functools import partial

from model import dice
from model.character import Character, Effect, PreparedSpell, Tone, replaced
from model.games.common.clock import after
from model.games.common.health import points_text, why_down, wounded
from model.games.oncewas.slots import Caster
from model.games.oncewas.spell_reach import Reach, rounds_of
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.words import dotted, plural

_LEVELS_A_TURN = 3


def turns_to_prepare(spells: list[PreparedSpell]) -> int:
    return -(-sum(spell.level for spell in spells) // _LEVELS_A_TURN)


def _places(caster: Caster, level: int, name: str | None, cast: bool) -> list[int]:
    return [
        index
        for index, spell in caster.prepared.items()
        if spell.level == level and spell.cast == cast and name in (None, spell.name)
    ]


def _why_down(caster: Caster) -> str:
    state = caster.hero.sheet.health.state
    return f"{state}: no spell can be prepared." if state else ""


def prepare_action(caster: Caster, level: int, name: str) -> Action:
    """Takes an empty slot, or else that of a spell that has been cast."""

    def edit(act: Act) -> Character:
        prepared, new = act.character.prepared, PreparedSpell(name=name, level=level)
        reused = _places(caster, level, name, True) or (
            _places(caster, level, None, True) if full else []
        )
        return act.character.changed(
            prepared=replaced(prepared, reused[0], new) if reused else (*prepared, new)
        )

    slots = caster.slots[level].value if level in caster.slots else 0
    held = caster.at(level)
    full = len(held) >= slots
    why = _why_down(caster)
    if full and not any(spell.cast for spell in held):
        why = f"{caster.level_name(level)}: no slot is free."
    label = f"Prepare {name}"
    return Action(f"prepare.{level}.{name}", label, edit, (), why, words=[label], button="+")


def dismiss_action(caster: Caster, level: int, name: str) -> Action:
    def edit(act: Act) -> Character:
        places = _places(caster, level, name, True) or _places(caster, level, name, False)
        prepared = [*act.character.prepared]
        if prepared[places[-1]].cast:
            # A spent slot stays spent, whichever dormant spell moves up into it.
            for index, spell in enumerate(prepared):
                if spell.level == level and index not in caster.prepared:
                    prepared[index] = spell.changed(cast=True)
        return act.character.changed(prepared=replaced(tuple(prepared), places[-1]))

    label = f"Dismiss {name}"
    return Action(f"dismiss.{level}.{name}", label, edit, words=[label], button="−")


def cast_action(caster: Caster, level: int, name: str, reach: Reach, mastered: bool) -> Action:
    ready = _places(caster, level, name, False)
    why = why_down(caster.hero, name) if ready else f"No {name} is left prepared."
    edit = partial(_cast, caster, ready[-1] if ready else 0, reach, mastered)
    return Action(
        f"cast.{level}.{name}", f"Cast {name}", edit, (), why, words=[f"cast {name}"], button="Cast"
    )


def _cast(caster: Caster, index: int, reach: Reach, mastered: bool, act: Act) -> Character:
    hero, spell = caster.hero, caster.prepared[index]
    details = [dotted(*reach)]
    tone: Tone = ""
    changes: dict[str, object] = {
        "prepared": replaced(act.character.prepared, index, spell.changed(cast=True))
    }
    for state in hero.conditions:
        if state.spell_failure:
            face = act.roll(100, f"Casting while {state.name}")
            tone = "bad" if face <= state.spell_failure else tone
            details.append(
                f"{state.name}, d100 {face}: {'the spell fails' if tone else 'it holds'}"
            )
    if not mastered and not tone:
        face = act.roll(20, "Spell failure table")
        failure = row_at(hero.book.spell_failure, face)[0]
        details.append(f"Not mastered, d20 {face}: {failure.text}")
        tone = "bad" if face < max(hero.book.spell_failure) else ""
        if failure.damage:
            hurt = dice.parse(failure.damage).roll(act.dice, "Injury to the caster")
            details.append(f"{hurt.detail}: {points_text(hero.sheet.health, -hurt.total)}")
            changes |= wounded(hero, hurt.total)
    if not tone and (rounds := rounds_of(reach.duration, hero.book.play)):
        timer = Effect(
            name=spell.name,
            ends=act.character.clock + rounds,
            light=spell.name in hero.book.light_spells,
        )
        changes["effects"] = (*act.character.effects, timer)
    return act.logged(f"Cast {spell.name}", dotted(*details), "", tone, **changes)


def prepare_again_action(caster: Caster) -> Action:
    spent = [spell for spell in caster.prepared.values() if spell.cast]
    turns = turns_to_prepare(spent)

    def edit(act: Act) -> Character:
        rounds = turns * caster.hero.book.play.rounds_per_turn
        act.character, events = after(caster.hero, act.character, rounds)
        prepared = [spell.changed(cast=False) for spell in act.character.prepared]
        detail = dotted(f"It took {plural(turns, 'turn')}", *events)
        return act.logged(
            f"Prepared {plural(len(spent), 'spell')} again", detail, prepared=prepared
        )

    return Action(
        "prepare_again",
        "Prepare the same spells again",
        edit,
        unavailable=_why_down(caster) or ("" if spent else "No prepared spell has been cast."),
        words=["prepare again", "prepare"],
        button="Prepare again",
        about=f"It takes {plural(turns, 'turn')}.",
        menu="table",
    )
