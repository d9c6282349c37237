"""Pairs a block's list of attacks with its list of damage."""

from dataclasses import replace
from itertools import pairwise

from model.stat_blocks.blow_lists import (
    apart_if_unlike,
    are_alike,
    fold,
    in_order_of,
    is_held,
    list_singly,
    names_last,
    share_between_alternatives,
    with_effect_as_attack,
    with_shared_dice,
    without_effects_dice,
    without_spare_weapons,
)
from model.stat_blocks.cursor import Cursor, Span
from model.stat_blocks.names import is_power
from model.stat_blocks.said import Blow, Said

EACH_PARALYZES = "Paralysis is taken to go with each of its attacks"


def pair_blows(said: Said, cursor: Cursor) -> list[Blow]:
    """Gives each attack its damage: by name where the damage has one, and otherwise by order."""
    attacks, hurts = (said.attacks, said.damage) if said.damage else names_last(said.attacks)
    # With no label for it, as in "2 claws, 1 bite, 1d4/1d4/1d8", the damage starts at its dice.
    first = next((n for n, it in enumerate(attacks) if it.damage), 0)
    lead, *more = attacks[first:] or [Blow(Span(0, 0))]
    bare = not any(it.counted or it.name not in ("", lead.name) for it in more)
    joined = bool(lead.name or lead.counted)
    # In "claw/bite 1d4/1d8", those dice stand with the last name.
    even = not joined or len(more) == len(list_singly(attacks[: first + 1])) - 1
    if first and bare and even and not (hurts or lead.instead):
        hurts = [replace(it, name="", times="1") if joined else it for it in (lead, *more)]
        attacks = attacks[: first + joined]
    attacks = without_spare_weapons(share_between_alternatives(attacks, bool(hurts)), [], said)
    attacks = in_order_of(attacks, hurts)
    # With one attack, the last of "2-10/by weapon" is a choice.
    if attacks and len(hurts) == len(list_singly(attacks)) + 1 and hurts[-1].only_a_weapon:
        hurts = [*hurts[:-1], replace(hurts[-1], instead=True)]
    hurts = without_spare_weapons(hurts, attacks, said)
    if not attacks or not hurts:
        return attacks or fold(hurts, 1)
    if [it.name.lower() for it in attacks] == ["special"] and hurts[0].damage:
        cursor.mark(*attacks[0].span)
    attacks = with_effect_as_attack(attacks, hurts, cursor)
    if routines := _as_routines(attacks, hurts, said):
        return routines
    attacks = [each for attack in attacks for each in apart_if_unlike(attack, hurts)]
    # In "1d6/1d6 (kick)", both are kicks.
    for first_hurt, second in pairwise(hurts) if not any(it.name for it in attacks) else ():
        if (first_hurt.damage, first_hurt.instead) == (second.damage, second.instead):
            first_hurt.name = first_hurt.name or second.name
    hurts = without_effects_dice(attacks, with_shared_dice(hurts), cursor)
    named: dict[int, Blow] = {}
    left = []
    for hurt in hurts:
        fitting = (n for n, it in enumerate(attacks) if are_alike(it.name, hurt.name))
        again = (it for it in named.values() if are_alike(it.name, hurt.name) and it.times != "1")
        if (place := next((n for n in fitting if n not in named), None)) is not None:
            named[place] = _join(attacks[place], hurt)
        elif len(named) == len(attacks) and not (hurt.damage or hurt.name or hurt.by_weapon):
            [*named.values()][-1].riders += hurt.riders
        elif not any(it.damage == hurt.damage and not hurt.riders for it in again):
            left.append(hurt)
    # In "2 claws or 4 claws", one damage is for both.
    for place, attack in enumerate(attacks):
        same = [it for it in hurts if it.damage and it.name == attack.name != ""]
        if place not in named and attack.instead and len(same) == 1 and not left:
            named[place] = _join(attack, same[0])
    rest = [attack for place, attack in enumerate(attacks) if place not in named]
    return _alike_in_effect([*named.values(), *_pair_rest(rest, left, said, cursor)], said)


def _as_routines(attacks: list[Blow], hurts: list[Blow], said: Said) -> list[Blow]:
    """With `1 or 3` attacks and three figures of damage, each number takes them from the first."""
    bare = not any(it.name or it.riders or not it.times.isdigit() for it in attacks)
    if not (bare and [it.instead for it in attacks] == [False, True]):
        return []
    counts, singly = [int(it.times) for it in attacks], list_singly(hurts)
    if any(it.instead or not it.damage for it in hurts) or not 2 < len(singly) == max(counts):
        return []
    said.conversions.append(f"With {min(counts)} of its attacks, it is taken to make the first")
    return [*singly[: counts[0]], *(replace(it, instead=True) for it in singly[: counts[1]])]


def _alike_in_effect(blows: list[Blow], said: Said) -> list[Blow]:
    """In `2 claws` with `1d3/1d3 + paralysis`, each claw paralyzes."""
    *others, last = blows
    plain = others and not (last.instead or any(it.name or it.riders for it in others))
    if plain and [it.kind for it in last.riders] == ["paralysis"]:
        said.conversions.append(EACH_PARALYZES)
        return [replace(it, riders=last.riders) for it in blows]
    for first, second in reversed([*pairwise(blows)]):
        twins = first.name and first.span == second.span and first.damage == second.damage
        if twins and not first.riders:
            first.riders = second.riders
    return blows


def _pair_rest(attacks: list[Blow], hurts: list[Blow], said: Said, cursor: Cursor) -> list[Blow]:
    singly = list_singly(attacks)
    hurts = fold(hurts, sum(not (it.instead and it.name == "special") for it in singly))
    # In "2 claws/1 bite + 1 hug" with "1d8/1d8/1d8 + 2d8", the last dice are the hug's.
    last = sum(not it.instead for it in hurts) - 1
    if last >= int(len(attacks) < 2) and len(singly) == len(hurts) + 1:
        first, _, added = hurts[last].damage.partition("+")
        if "d" in added:
            hurts[last : last + 1] = [replace(hurts[last], damage=it) for it in (first, added)]
    # In "2 claws + bite + song" with "1d4/1d4/1d6", none of the dice are the song's.
    all_struck = len(singly) > len(hurts) == sum(not is_power(it.name) for it in singly)
    for each, hurting in ((singly, list_singly(hurts)), (attacks, hurts)):
        if len(each) == len(hurting) and _choose_alike(each, hurting) and not all_struck:
            return [*map(_join, each, hurting)]
    usual = [hurt for hurt in hurts if not hurt.instead]
    others = [hurt for hurt in hurts if hurt.instead]
    instead = [attack for attack in attacks if attack.instead]
    # In "1 or 2" attacks of "2 fists (1d10)", only the second is with both.
    if len(usual) == 1 and any(it.times == usual[0].times for it in instead):
        usual = [replace(usual[0], times="1", counted=False)]
    paired = _pair([attack for attack in attacks if not attack.instead], usual, said, cursor)
    if not instead:
        # With two attacks, "2-8 or 1-4/1-6" doesn't say which of them has the choice.
        if len(usual) == 1 < len(others) and attacks and attacks[0].times != "1":
            cursor.mark(hurts[0].span.start, hurts[-1].span.end)
        elif len(usual) == len(attacks) == len(others) == 1 and not usual[0].counted:
            limb = others[0].name and not (others[0].plural or is_held(others[0]))
            others = others if limb else [replace(others[0], times=attacks[0].times)]
        elif len(attacks) == len(others) == 1 and others[0].only_a_weapon and not others[0].counted:
            said.conversions.append("With a weapon, it is taken to attack once")
        return [*paired, *others]
    if len(usual) == 1 and not others:
        others = [replace(usual[0], riders=[], instead=True)]
        if all(is_power(it.name) for it in instead):
            others = []
    return [*paired, *_pair(instead, others, said, cursor)]


def _choose_alike(attacks: list[Blow], hurts: list[Blow]) -> bool:
    """Whether the damage has no "or", or its first where the attacks do or after a list of them."""
    ours, theirs = ([it.instead for it in each] for each in (attacks, hurts))
    listed = ours == [False, True, True] and theirs == [False, False, True]
    return not any(theirs) or listed or (any(ours) and ours.index(True) == theirs.index(True))


def _pair(attacks: list[Blow], hurts: list[Blow], said: Said, cursor: Cursor) -> list[Blow]:
    blows = [attack for attack in attacks if not is_power(attack.name)]
    powers = [attack for attack in attacks if is_power(attack.name)]
    # In "1 bite + gaze" with "1d10 + petrification", the last word is the gaze's.
    last = hurts[-1].riders[-1:] if hurts and hurts[-1].damage else []
    if blows and len(powers) == 1 and last and last[0].kind in ("petrify", "charm"):
        powers = [replace(powers[0], riders=[*powers[0].riders, *last])]
        hurts = [*hurts[:-1], replace(hurts[-1], riders=hurts[-1].riders[:-1])]
        return [*_pair(blows, hurts, said, cursor), *powers]
    if len(attacks) == len(hurts) == 1:
        return [_join(attacks[0], hurts[0])]
    if not hurts or (len(hurts) == 1 and hurts[0].times == "1" and blows):
        if hurts and len(blows) > 1 and hurts[0].damage and not hurts[0].for_all:
            every = f"each of {len(list_singly(blows))} attacks"
            said.conversions.append(f"Its one damage, {hurts[0].damage}, serves for {every}")
        return [*(_join(blow, hurts[0]) if hurts else blow for blow in blows), *powers]
    listed, hurts = hurts, list_singly(hurts)
    for each, hurting, others in (
        (list_singly(blows), hurts, powers),
        (attacks, listed, []),
        (list_singly(attacks), hurts, []),
        (blows, listed, powers),
    ):
        if len(each) == len(hurting):
            return [*map(_join, each, hurting), *others]
    # In "#AT 1; D 1-6 bow, 1-8 sword", the one attack is with either.
    lone = len(attacks) == 1 and attacks[0].name.lower() in ("", "weapon")
    either = lone and len(hurts) == 2 and attacks[0].counted and not attacks[0].riders
    if lone and attacks[0].times == "1" and (either or all(it.name for it in hurts)):
        if not all(it.name or it.by_weapon for it in hurts):
            said.conversions.append("Its one attack is taken to do one damage or another")
        return [replace(_join(attacks[0], it), instead=n > 0) for n, it in enumerate(hurts)]
    # There is no telling which goes with which, so the order is a guess that must be checked.
    cursor.mark(hurts[0].span.start, hurts[-1].span.end)
    said.conversions.append("Its attacks and their damage don't pair up")
    if not any(it.name for it in attacks):
        return hurts
    return [*map(_join, attacks, hurts), *attacks[len(hurts) :], *hurts[len(attacks) :]]


def _join(attack: Blow, hurt: Blow) -> Blow:
    vague = attack.name.lower() in ("", "weapon") or hurt.name.endswith(" gas breath")
    if attack.name.lower() == "special" and hurt.damage.strip("0") and not attack.instead:
        attack = replace(attack, name=hurt.name)
    # The damage may say what the poison does: "poison (sleep)".
    told = any(it.venom or it.kind == "score" for it in hurt.riders)
    riders = [it for it in attack.riders if not (told and it.kind == "poison")]
    joined = replace(
        attack,
        span=attack.span if attack.name or attack.to_hit else hurt.span,
        name=(vague and hurt.name) or attack.name,
        times=hurt.times
        if attack.times == "1" or (hurt.counted and not attack.name)
        else attack.times,
        # With ten tentacles, "7d6x10" is for each of them once.
        damage=hurt.damage.removesuffix(f"x{attack.times}") or attack.damage,
        by_weapon=hurt.by_weapon or attack.by_weapon,
        plus_per_die=hurt.plus_per_die or attack.plus_per_die,
        per_die=hurt.per_die or attack.per_die,
        plus=hurt.plus or attack.plus,
        to_hit=attack.to_hit or hurt.to_hit,
        riders=[*riders, *hurt.riders],
    )
    joined.take_terms_of(hurt)
    return joined
