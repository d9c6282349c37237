"""Preparing, casting and dismissing spells."""

from collections.abc import Iterable
from functools import partial

from model.character import Character, replaced
from model.entries import PreparedSpell
from model.games.common import spells
from model.games.common.restraints import why_unable
from model.games.common.rolls import roll_plus
from model.games.common.spells import Spell
from model.games.common.spent_spells import slots_key
from model.games.common.time_passing import pass_time
from model.games.common.using import Usage
from model.games.family.hero import FamilyHero
from model.games.family.slots import Caster
from model.sheet.action import Act, Action
from model.sheet.inputs import Input
from model.words import dotted, plural

_LEVELS_A_TURN = 3
_STUDIED = "spell-levels-prepared"
_UNRESTED = "A spent slot comes back only after a night's rest."
_ATTACKED = Input("attacked", "While attacked", "flag")


def turns_to_prepare(caster: Caster, prepared: Iterable[PreparedSpell]) -> int:
    levels = [*map(caster.level_of, prepared)]
    return _turns_for(caster, sum(levels)) if levels else 0


def _turns_for(caster: Caster, levels: int) -> int:
    prayer = 0 if caster.casting.spellbook else caster.hero.book.restrictions.least_turns_of_prayer
    return max(prayer, -(-levels // _LEVELS_A_TURN))


def _places(caster: Caster, spell: Spell, cast: bool) -> list[int]:
    held = caster.prepared.items()
    return [index for index, each in held if each.id == spell.id and each.cast == cast]


def why_no_casting(hero: FamilyHero) -> str:
    part, armor = hero.having("casting"), hero.forbidden_armor
    casting = part and part.entry.casting
    hampered = armor and casting and casting.list in hero.book.restrictions.armor_stops_casting
    return why_unable(hero, "cast") or (
        f"A {hero.character_class.name} can't cast in {armor.name}." if armor and hampered else ""
    )


def spent_today(caster: Caster, level: int) -> int:
    return caster.hero.character.used.get(slots_key(level), 0)


def _rested_slots(caster: Caster, level: int, held: list[PreparedSpell]) -> int:
    """Those that hold no spell, and haven't been spent since the last night's rest."""
    slots = caster.slots[level].value if level in caster.slots else 0
    return max(0, slots - sum(not each.cast for each in held) - spent_today(caster, level))


def _study(caster: Caster, act: Act, levels: int) -> tuple[int, list[str]]:
    """Passes the time. A morning's spells are timed together, however they are entered."""
    used, hero = act.character.used, caster.hero
    done = used.get(_STUDIED)
    turns = _turns_for(caster, (done or 0) + levels) - (
        0 if done is None else _turns_for(caster, done)
    )
    act.character = act.character.changed(used=used | {_STUDIED: (done or 0) + levels})
    return turns, pass_time(hero, act, turns * hero.book.play.rounds_per_turn)[1] if turns else []


def prepare_action(caster: Caster, spell: Spell, held: list[PreparedSpell]) -> Action:
    """Takes an empty slot, or else that of a spell that has been cast. `held` fill its level's."""

    def edit(act: Act) -> Character:
        prepared, used = act.character.prepared, act.character.used
        new = PreparedSpell(id=spell.id, name=spell.name, level=spell.level)
        spent = [index for index, each in caster.prepared.items() if each.cast and each in held]
        reused = _places(caster, spell, cast=True) or (spent if full else [])
        if unrested:
            used = used | {slots_key(spell.level): spent_today(caster, spell.level) - 1}
        prepared = replaced(prepared, reused[0], new) if reused else (*prepared, new)
        act.character = act.character.changed(prepared=prepared, used=used)
        turns, told = _study(caster, act, spell.level) if reused else (0, [])
        if not turns:
            return act.character
        return act.logged(
            f"Prepared {spell.name}", dotted(f"It took {plural(turns, 'turn')}", *told)
        )

    slots = caster.slots[spell.level].value if spell.level in caster.slots else 0
    full, why = len(held) >= slots, ""
    if full and not any(each.cast for each in held):
        why = f"{caster.level_name(spell.level)}: no slot is free."
    unrested = not (why or _rested_slots(caster, spell.level, held))
    label, forbidden = (
        f"Prepare {spell.name}",
        why_unable(caster.hero) or caster.why_no_more(spell.id) or (_UNRESTED if unrested else ""),
    )
    return Action(
        f"prepare.{spell.id}", label, edit, (), why, words=[label], button="+", forbidden=forbidden
    )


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
    for place, usage in enumerate(spell.usages(hero.book, hero.power_level, hero.class_ids)):
        why = f"No {spell.name} is left prepared." if usage.use.charges and not ready else ""
        if usage.use.attack:
            score = hero.bonus("str" if usage.use.attack == "melee" else "dex")
            usage = usage._replace(attack_bonus=caster.attack_bonus + score.amount)
        edit = partial(_cast, caster, spell, usage, ready[-1] if ready else 0)
        action = spells.cast_action(spell, usage, place, edit, why)
        action.forbidden = why_no_casting(hero)
        if usage.use.charges and not action.inputs:
            action.inputs, action.asks = [_ATTACKED], False
        actions.append(action)
    return actions


def _cast(caster: Caster, spell: Spell, usage: Usage, index: int, act: Act) -> Character:
    told: list[str] = []
    if usage.use.charges:
        spent = caster.prepared[index].changed(cast=True)
        used = {slots_key(spell.level): spent_today(caster, spell.level) + 1}
        act.character = act.character.changed(
            prepared=replaced(act.character.prepared, index, spent), used=act.character.used | used
        )
        lost = _spoiled(caster.hero, act, told) or _hindered(caster, act, told)
        if lost or (caster.miscast and caster.miscast(act, spell, told)):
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


def _spoiled(hero: FamilyHero, act: Act, told: list[str]) -> bool:
    if not act.flag(_ATTACKED.key):
        return False
    if not (save := hero.stats.get(f"save.{hero.book.restrictions.save_when_attacked}")):
        told.append("Attacked while casting: the spell is lost")
        return True
    bonuses = [(-each.amount, each.when) for each in save.against(["disruption"])]
    roll = roll_plus(act, 20, save.label, bonuses)
    holds = roll.face == 20 or (roll.face > 1 and roll.total >= save.value)
    verdict = "it holds" if holds else "the spell is lost"
    told.append(f"Attacked while casting, {roll.detail}, needed {save.value}: {verdict}")
    return not holds


def prepare_again_action(caster: Caster) -> Action:
    spent = {index: spell for index, spell in caster.prepared.items() if spell.cast}
    rested: dict[int, PreparedSpell] = {}
    for level in {caster.level_of(spell) for spell in spent.values()}:
        alike = [pair for pair in spent.items() if caster.level_of(pair[1]) == level]
        rested |= alike[: _rested_slots(caster, level, caster.at(level))]
    due = rested or spent

    def edit(act: Act) -> Character:
        character = act.character
        prepared = [
            it.changed(cast=False) if n in due else it for n, it in enumerate(character.prepared)
        ]
        renewed = set() if rested else {slots_key(level) for level in caster.slots}
        used = {key: count for key, count in character.used.items() if key not in renewed}
        act.character = character.changed(prepared=prepared, used=used)
        turns, told = _study(caster, act, sum(map(caster.level_of, due.values())))
        detail = dotted(f"It took {plural(turns, 'turn')}", *told)
        return act.logged(f"Prepared {plural(len(due), 'spell')} again", detail)

    return Action(
        "prepare_again",
        "Prepare the same spells again",
        edit,
        unavailable="" if spent else "No prepared spell has been cast.",
        words=["prepare again", "prepare"],
        button="Prepare again",
        about=f"It takes {plural(turns_to_prepare(caster, due.values()), 'turn')}.",
        menu="table",
        forbidden=why_unable(caster.hero) or ("" if rested else _UNRESTED),
    )
