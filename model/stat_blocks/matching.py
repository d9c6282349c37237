"""Tells which of the book's attacks each of a block's blows stands for."""

from collections.abc import Sequence
from dataclasses import replace

from model.games.family.tables.rules import FamilyRules
from model.records.use import Use
from model.rules.articles import Monster
from model.stat_blocks.blow_lists import are_alike, list_singly
from model.stat_blocks.cursor import Span
from model.stat_blocks.names import is_power, stems, weapon_damage
from model.stat_blocks.rider_uses import has_rider
from model.stat_blocks.said import Blow, Said

_SAME_BLOWS = ({"beak", "bite"}, {"squeeze", "crush", "constrict", "constriction", "hug"})


def is_plain(use: Use) -> bool:
    """Whether it is only a roll to hit and some damage."""
    plain = {"name", "target", "attack", "times", "damage", "to_hit"}
    plain |= {"tags"} if use.tags == ("subdual",) else set()
    return bool(use.attack) and use.model_dump(exclude_defaults=True).keys() <= plain


def name_blows(blows: list[Blow], theirs: Sequence[Use]) -> list[Blow]:
    """Gives the book's names to the blows of "#AT 3; D 1-3/1-3/1-6", if it has as many."""
    struck = [use for use in theirs if use.attack]
    counts = [Blow(Span(0, 0), it.name, it.times.base if it.times else "1") for it in struck]
    names = list_singly(counts)
    single = list_singly([blow for blow in blows if not blow.instead])
    if len(single) == 3 and [it.name for it in names[:3]] == ["Claw", "Claw", "Bite"]:
        # Other games' dragons have no blow with the tail.
        names = names[:3] if single[0].damage == single[1].damage else names
    if len(single) != len(names) or any(blow.name for blow in single):
        return blows
    dice = {it.damage.base: it for it in struck if it.damage}
    if len(dice) == len(single) and {it.damage for it in single} == dice.keys():
        # The dice tell which is which, whatever their order.
        names = [Blow(it.span, dice[it.damage].name) for it in single]
    named = [replace(blow, name=it.name) for blow, it in zip(single, names, strict=True)]
    return [*named, *(blow for blow in blows if blow.instead)]


def end_choice(blows: list[Blow], theirs: list[Use], said: Said) -> list[Blow]:
    """In `club or fist, bite`, the book tells whether the bite goes with both or the fist."""
    ended = [*blows]
    for place, blow in enumerate(blows):
        if not (place and blow.trails and blow.name and blows[place - 1].name):
            continue
        usual, other = (
            any(are_alike(use.name, it.name) for use in theirs) for it in (blow, blows[place - 1])
        )
        again = any(are_alike(it.name, blow.name) for it in blows[:place])
        if usual and not (other or again):
            ended[place] = replace(blow, instead=False)
        elif not again:
            note = f"Its {blow.name} is taken to go with its {blows[place - 1].name}"
            said.conversions.append(note)
    return ended


def find_use(blow: Blow, blows: list[Blow], known: Monster, book: FamilyRules) -> Use | None:
    """Finds the book's use that a blow stands for."""
    count, theirs = len(blows), (*known.attacks, *known.powers)
    aimed = [use for use in theirs if use.target != "self" or not blow.damage]
    # A "curse" is the one that is bestowed, and not the one that is removed.
    aimed.sort(key=lambda it: "remove" in stems(it.name))
    if alike := next((use for use in aimed if are_alike(use.name, blow.name)), None):
        return alike
    for use in theirs:
        if "breath" in use.tags and "breath" in stems(blow.name):
            return use
        does_it = any(has_rider(use, it.kind) for it in blow.riders)
        if does_it and not use.follows and (use.attack or not blow.damage):
            return use
    usual = known.attacks
    struck = [use for use in usual if use.attack]
    for use in (it for it in theirs if it.follows and it.damage and blow.damage):
        # An octopus's last and unnamed blow is the bite that the book has follow its arms.
        lone = len(struck) == 1 < count and blow is blows[-1] and use.name == "Bite"
        names = {*stems(use.name), *stems(blow.name)}
        if any(names <= it for it in _SAME_BLOWS) and (blow.name or lone):
            return use
    if len(usual) == count == 1 and usual[0].damage and not (struck or blow.name):
        return usual[0]
    same = [use for use in struck if use.damage and use.damage.base == blow.damage]
    if not blow.name and len(same) == 1 < len(struck):
        return same[0]
    armed = blow.by_weapon or weapon_damage(blow.name, book) or blow.name.lower() == "weapon"
    if blow.by_weapon and blow.name and "large" in known.tags and not blow.instead:
        return next((use for use in struck if "weapon" in stems(use.name)), None)
    if not struck or armed or blow.instead or is_power(blow.name):
        return None
    effects = [use.changed(name="", times=None, damage=None) for use in struck]
    if effects.count(effects[0]) < len(effects) or (count > 1 and len(struck) == 1):
        return None
    # Which of several blows it is can't be told, but they all do the same.
    telling = len(struck) == 1 or not is_plain(struck[0]) or not blow.damage
    return struck[0] if telling else None
