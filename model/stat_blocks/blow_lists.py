"""Puts a list of attacks or of damage in order, so that the two can be paired."""

from dataclasses import replace
from itertools import pairwise, takewhile

from model.stat_blocks.cursor import Cursor
from model.stat_blocks.names import LIMBS, is_power, stems
from model.stat_blocks.said import Blow, Said

USUAL_WEAPON = "1d6"


def names_last(blows: list[Blow]) -> tuple[list[Blow], list[Blow]]:
    """Parts `1d6/1d4/1d4 bite + claws` into its attacks and their damage."""
    hurts = [*takewhile(lambda it: it.damage, blows)]
    names = [replace(it, damage="") for it in blows[len(hurts) - 1 :]]
    listed = len(hurts) > 1 and not any(it.name for it in hurts[:-1])
    listed = listed and (len(names) > 1 or names[0].plural)
    if not (listed and all(it.name and not (it.counted or it.instead) for it in names)):
        return blows, []
    for several in [it for it in names if it.plural][:1]:
        several.times = str(max(1, len(hurts) - len(names) + 1))
    return names, [*hurts[:-1], Blow(hurts[-1].span, damage=hurts[-1].damage)]


def in_order_of(attacks: list[Blow], hurts: list[Blow]) -> list[Blow]:
    """With `1-4/1-4 or by weapon`, the attacks `1 or 2` are the other way round."""
    usual = list_singly([it for it in hurts if not it.instead])
    counts = [(it.name, it.times, it.instead) for it in attacks]
    others = str(sum(it.instead for it in hurts))
    if counts != [("", others, False), ("", str(len(usual)), True)]:
        return attacks
    return [replace(attacks[1], instead=False), replace(attacks[0], instead=True)]


def with_shared_dice(hurts: list[Blow]) -> list[Blow]:
    """In `1d8 tail or trample`, the dice are for either."""
    for first, second in pairwise(hurts):
        bare = second.name and not (second.damage or second.riders or is_held(second))
        if bare and second.instead and first.name:
            second.damage = first.damage
    return hurts


def without_effects_dice(attacks: list[Blow], hurts: list[Blow], cursor: Cursor) -> list[Blow]:
    """Gives the last dice of `2d8 bite, 1d8 cold` to the cold of `1 bite + cold`."""
    kept: list[Blow] = []
    for hurt in hurts:
        words = [f"{hurt.damage} {it.span.of(cursor.text)}" for it in hurt.riders]
        own = kept and kept[-1].damage and words == [hurt.span.of(cursor.text)]
        effect = hurt.riders[0].span.of(cursor.text) if own else None
        listed = [(it, r) for it in attacks for r in it.riders if r.span.of(cursor.text) == effect]
        if not listed:
            kept.append(hurt)
            continue
        (attack, rider), spans = listed[0], [it.span for it in hurt.riders]
        if rider.kind == "bleed":
            attack.riders[attack.riders.index(rider)] = rider._replace(amount=hurt.damage)
        else:
            # A choke or a chill with dice of its own is an attack of its own.
            attack.riders.remove(rider)
            cursor.unmark(rider.span, *spans)
            attacks.insert(
                attacks.index(attack) + 1, Blow(rider.span, effect or "", instead=attack.instead)
            )
            kept.append(replace(hurt, name=effect or "", riders=[]))
    return kept


def with_effect_as_attack(attacks: list[Blow], hurts: list[Blow], cursor: Cursor) -> list[Blow]:
    """In `1 bite + constrict` with `1d3/2d8`, the last word is an attack, as it has dice."""
    words = [it.span.of(cursor.text).lower() for it in attacks[-1].riders]
    spare = sum(bool(it.damage) and not it.instead for it in hurts) - len(list_singly(attacks))
    if not (spare == 1 and len(words) == 1 and words[0].isalpha()) or hurts[-1].riders:
        return attacks
    span = attacks[-1].riders.pop().span
    cursor.unmark(span)
    return [*attacks, Blow(span, words[0], instead=words[0] == "special")]


def apart_if_unlike(attack: Blow, hurts: list[Blow]) -> list[Blow]:
    """Lists `2 clubs` singly, if their damage is `3d6 club, 2d8 club`."""
    own = {it.damage for it in hurts if it.name == attack.name != "" and not it.instead}
    return list_singly([attack]) if own and attack.times == str(len(own)) else [attack]


def share_between_alternatives(attacks: list[Blow], hurts_apart: bool) -> list[Blow]:
    """Reads `2 or 4 × weapon (1d6)` and `talons or beak (1d6)`, where one part is for both."""
    shared = [*attacks]
    for place in reversed(range(len(shared) - 1)):
        first, second = shared[place : place + 2]
        if first.name and first.name == second.name and not (second.damage or second.riders):
            shared[place + 1] = replace(second, damage=first.damage)
        # In "spear/dagger 1d4", it has one weapon or the other.
        plain = not (hurts_apart or first.counted or second.counted or first.damage or first.riders)
        if plain and second.damage and is_held(first) and is_held(second):
            second = shared[place + 1] = replace(second, instead=True)
        if not second.instead or first.damage or first.by_weapon or first.riders or first.to_hit:
            continue
        if not first.name and (second.name or second.damage):
            apart = is_power(second.name) or (second.name == "weapon" and not second.counted)
            if second.damage or not (hurts_apart and apart):
                shared[place] = replace(second, times=first.times, instead=first.instead)
        elif not (hurts_apart or second.counted or is_power(first.name) or is_power(second.name)):
            shared[place] = replace(first, damage=second.damage, riders=second.riders)
            if second.plural:
                second.times, second.counted = first.times, first.counted
    return shared


def without_spare_weapons(hurts: list[Blow], attacks: list[Blow], said: Said) -> list[Blow]:
    """Leaves out the last words of `1d6 or by weapon`, where the dice are a weapon's already."""
    one_each = len(hurts) in (len(attacks), len(list_singly(attacks)))
    if one_each and len(attacks) > 1 and attacks[-1].only_a_weapon:
        return hurts
    armed = any(is_held(it) and not it.instead for it in attacks)
    offered = any(it.instead for it in attacks)
    kept: list[Blow] = []
    for hurt in hurts:
        last = kept[-1] if kept and hurt.instead and hurt.only_a_weapon else None
        unnamed = len(kept) == 1 and not (offered or any(it.name for it in (*attacks, *kept)))
        unnamed = unnamed and (kept[0].damage == USUAL_WEAPON or bool(hurt.plus))
        spare = offered and len(kept) > len(list_singly([it for it in attacks if not it.instead]))
        covered = (armed or unnamed or spare) and not (
            last and last.name and not is_held(last) and not offered
        )
        if not (
            last and last.damage and (covered or (last.instead and not last.name) or is_held(last))
        ):
            kept.append(hurt)
            continue
        kept[-1] = replace(last, riders=[*last.riders, *hurt.riders])
        if hurt.plus:
            said.conversions.append(f"Another weapon would do its own damage {hurt.plus:+}")
    return kept


def is_held(blow: Blow) -> bool:
    return bool(blow.name) and stems(blow.name)[-1].removeprefix("snake") not in LIMBS


def fold(hurts: list[Blow], wanted: int) -> list[Blow]:
    """While there are too many entries, one with no damage, as in `1d8, poison`, joins the last."""
    folded = [*hurts]
    for place in reversed(range(1, len(folded))):
        hurt = folded[place]
        if len(list_singly(folded)) > wanted and not (hurt.damage or hurt.by_weapon or hurt.name):
            if hurt.instead and not folded[place - 1].instead:
                continue
            last = folded[place - 1]
            folded[place - 1 : place + 1] = [replace(last, riders=[*last.riders, *hurt.riders])]
    return folded


def list_singly(blows: list[Blow]) -> list[Blow]:
    """Lists each blow as often as it is struck, unless that is rolled."""
    singly: list[Blow] = []
    for blow in blows:
        singly += [replace(blow, times="1")] * int(blow.times) if blow.times.isdigit() else [blow]
    return singly


def are_alike(name: str, other: str) -> bool:
    """Whether two names are of one attack, as `sword` and `shortswords` are."""
    ours, theirs = "".join(stems(name)), "".join(stems(other))
    return bool(ours and theirs) and (ours in theirs or theirs in ours)
