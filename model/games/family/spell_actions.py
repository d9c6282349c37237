"""Preparing, casting and dismissing spells."""

from collections.abc import Iterable
from functools import partial

from model.character import Character, replaced
from model.entries import PreparedSpell
from model.games.common import spells
from model.games.common.health import why_down
from model.games.common.spells import Spell
from model.games.common.time_passing import pass_time
from model.games.common.using import Usage
from model.games.family.slots import Caster
from model.sheet.action import Act, Action
from model.words import dotted, plural

_LEVELS_A_TURN = 3


def turns_to_prepare(caster: Caster, prepared: Iterable[PreparedSpell]) -> int:
    return -(-sum(map(caster.level_of, prepared)) // _LEVELS_A_TURN)


def _places(caster: Caster, spell: Spell, cast: bool) -> list[int]:
    held = caster.prepared.items()
    return [index for index, each in held if each.id == spell.id and each.cast == cast]


def _why_down(caster: Caster) -> str:
    health = caster.hero.health
    return f"{health.words}: no spell can be prepared." if health.state else ""


def prepare_action(caster: Caster, spell: Spell, held: list[PreparedSpell]) -> Action:
    """Takes an empty slot, or else that of a spell that has been cast. `held` fill its level's."""

    def edit(act: Act) -> Character:
        prepared = act.character.prepared
        new = PreparedSpell(id=spell.id, name=spell.name, level=spell.level)
        spent = [index for index, each in caster.prepared.items() if each.cast and each in held]
        reused = _places(caster, spell, cast=True) or (spent if full else [])
        return act.character.changed(
            prepared=replaced(prepared, reused[0], new) if reused else (*prepared, new)
        )

    full = len(held) >= (caster.slots[spell.level].value if spell.level in caster.slots else 0)
    why = _why_down(caster)
    if full and not any(each.cast for each in held):
        why = f"{caster.level_name(spell.level)}: no slot is free."
    label = f"Prepare {spell.name}"
    return Action(f"prepare.{spell.id}", label, edit, (), why, words=[label], button="+")


def dismiss_action(caster: Caster, spell: Spell) -> Action:
    def edit(act: Act) -> Character:
        place = (_places(caster, spell, cast=True) or _places(caster, spell, cast=False))[-1]
        prepared = [*act.character.prepared]
        if prepared[place].cast:
            # A spent slot stays spent, whichever dormant spell moves up into it.
            for index, each in enumerate(prepared):
                waiting = index not in caster.prepared and caster.is_ours(each.id)
                if waiting and caster.level_of(each) == spell.level:
                    prepared[index] = each.changed(cast=True)
        return act.character.changed(prepared=replaced(tuple(prepared), place))

    label = f"Dismiss {spell.name}"
    return Action(f"dismiss.{spell.id}", label, edit, words=[label], button="−")


def cast_actions(caster: Caster, spell: Spell) -> list[Action]:
    """The usual way first, and then any reversed form. A use of no charges spends no slot."""
    hero, ready, actions = caster.hero, _places(caster, spell, cast=False), []
    for place, usage in enumerate(spell.usages(hero.book, hero.power_level)):
        why = why_down(hero, usage.name)
        if usage.use.charges and not ready:
            why = f"No {spell.name} is left prepared."
        if usage.use.attack:
            score = hero.bonus("str" if usage.use.attack == "melee" else "dex")
            usage = usage._replace(attack_bonus=caster.attack_bonus + score.amount)
        edit = partial(_cast, caster, spell, usage, ready[-1] if ready else 0)
        actions.append(spells.cast_action(spell, usage, place, edit, why))
    return actions


def _cast(caster: Caster, spell: Spell, usage: Usage, index: int, act: Act) -> Character:
    told: list[str] = []
    if usage.use.charges:
        spent = caster.prepared[index].changed(cast=True)
        act.character = act.character.changed(
            prepared=replaced(act.character.prepared, index, spent)
        )
        if _hindered(caster, act, told) or (caster.miscast and caster.miscast(act, spell, told)):
            return act.logged(f"Cast {usage.name}", dotted(*told), None, "bad")
    return spells.cast(spell, usage, act, *told)


def _hindered(caster: Caster, act: Act, told: list[str]) -> bool:
    for state in caster.hero.conditions:
        if state.spell_failure:
            face = act.roll(100, f"Casting while {state.name}")
            fails = face <= state.spell_failure
            told.append(f"{state.name}, d100 {face}: {'the spell fails' if fails else 'it holds'}")
            if fails:
                return True
    return False


def prepare_again_action(caster: Caster) -> Action:
    spent = [spell for spell in caster.prepared.values() if spell.cast]
    turns = turns_to_prepare(caster, spent)

    def edit(act: Act) -> Character:
        _, told = pass_time(caster.hero, act, turns * caster.hero.book.play.rounds_per_turn)
        prepared = [spell.changed(cast=False) for spell in act.character.prepared]
        detail = dotted(f"It took {plural(turns, 'turn')}", *told)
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
