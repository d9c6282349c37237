"""Adds what stands in brackets after a blow to it: its damage, its name, or other blows."""

import re
from dataclasses import replace

from model.basics import dice
from model.stat_blocks.blow_lists import is_held
from model.stat_blocks.cursor import Cursor, Span
from model.stat_blocks.names import is_power
from model.stat_blocks.pieces import Scope
from model.stat_blocks.said import NOTE, Blow, Rider


def add_bracket(
    cursor: Cursor, span: Span, listed: list[Blow], found: list[Blow], scope: Scope
) -> list[Blow] | None:
    """Adds those `found` to the last `listed`. Returns any more blows, or None if it's a note."""
    blow = listed[-1]
    first, *others = found
    # In "1d4 + paralysis (1/day)", it is only the paralysis that is limited.
    if blow.effects and re.search(r"(?:/|per )day", span.of(cursor.text)):
        return None
    if scope.hurts_apart and not blow.name:
        return None
    if _lay_over(listed, found, cursor.text[: blow.span.start].rstrip().endswith(" or")):
        return []
    if blow.name == "weapon" and all(it.damage and scope.is_weapon(it.name) for it in found):
        # In "weapon (sword 1-8, spear 1-6)", it has one of them.
        blow.name, others = "", [replace(it, instead=True) for it in others]
    # In "3-12 (1d10+2)", the brackets say which dice give that range.
    if blow.damage and first.damage and not others and _span(first.damage) == _span(blow.damage):
        blow.damage = first.damage
    if blow.damage and not others and _is_bare(first, blow):
        # In "1d6 (1d8)" it does one or the other, and the block doesn't say when.
        cursor.mark(*span)
        return [replace(first, name=blow.name, instead=True)]
    if blow.damage and (
        first.damage not in ("", blow.damage)
        or (first.by_weapon and first.plus)
        or any(it.kind == NOTE for each in found for it in each.riders)
    ):
        return None
    more = []
    one_each = others and (blow.times == str(len(found)) or not (blow.counted or blow.damage))
    if one_each and all(it.damage and not it.instead for it in found):
        more = [replace(it, name=it.name or blow.name) for it in others]
        blow.times, blow.counted, others = "1", True, []
    _merge(blow, first)
    for other in others:
        limb = other.name and (is_power(other.name) or not is_held(other))
        if other.instead and other.only_a_weapon:
            more.append(other)
        elif other.instead and (other.damage or limb) and not other.has_note:
            name = other.name or blow.name
            damage = other.damage or ("" if is_power(other.name) else blow.damage)
            more.append(replace(other, name=name, damage=damage, times=blow.times))
        elif not other.riders and all(it.name and scope.is_weapon(it.name) for it in (blow, other)):
            more.append(replace(other, damage=other.damage or blow.damage, instead=True))
        elif other.instead or (other.damage and blow.damage) or (other.name and blow.name):
            blow.riders.append(Rider(NOTE, other.span))
        else:
            _merge(blow, other)
    return more


def name_by_bracket(
    blow: Blow, named: list[Blow], earlier: list[Blow], note: Rider
) -> list[Blow] | None:
    """Reads `3 (2 claws, bite)`, where the brackets say what the attacks are."""
    if not all(it.name or it.by_weapon for it in named):
        if len(named) > 1 or named[0].has_note:
            return None
        _merge(blow, named[0])
        return []
    total = blow.times
    # In "1 (fist, whirlwind)", it has a choice.
    struck = [it for it in named if is_power(it.name) or not (it.counted or is_held(it))]
    if blow.counted and total == "1" and struck == named and named[-1].name != "gaze":
        named = [named[0], *(replace(it, instead=True) for it in named[1:])]
    usual = [it for it in named if not it.instead]
    # In "3 or 1 (2 claws, bite or breath)", the brackets are for both numbers.
    if len(usual) < len(named) and len(earlier) == 1 and not (earlier[0].name or earlier[0].damage):
        total = earlier.pop().times
        named[-1].times = named[-1].times if named[-1].counted else blow.times
    if len(usual) == 1 and not usual[0].counted:
        # In "2 (beak, petrify)", the second is what the beak does.
        usual[0].times = total if usual[0].plural or usual[0].effect or not usual[0].riders else "1"
    elif blow.counted and all(it.times.isdigit() for it in (*named, blow)) and total.isdigit():
        struck = [it for it in usual if not is_power(it.name)]
        sums = [sum(int(it.times) for it in each) for each in (usual, struck, named)]
        several = [it for it in usual if it.plural and not it.counted]
        if len(several) == 1 and int(total) > sums[0]:
            several[0].times = str(int(total) - sums[0] + 1)
        elif int(total) not in sums:
            named[0].riders.append(note)
    _merge(blow, named[0])
    blow.times = named[0].times
    return named[1:]


def _is_bare(inner: Blow, outer: Blow) -> bool:
    """Whether it is only other dice."""
    other = "d" in inner.damage and inner.damage != outer.damage
    return other and not (inner.name or inner.riders or inner.counted or inner.per_die)


def _span(amount: str) -> tuple[int, int]:
    return dice.parse(amount).span()


def _lay_over(blows: list[Blow], found: list[Blow], either: bool) -> bool:
    """Reads `claw/claw/bite (1d3/1d3/1d6)`, the same the other way round, and `a or b (1 or 2)`."""
    if not 1 < len(found) == len(blows):
        return False
    choices = [*(it.instead for it in blows[:-1]), either or blows[-2].instead]
    if choices != [it.instead for it in found]:
        return False
    pairs = [*zip(blows, found, strict=True)]
    fit = (bool(a.damage) != bool(b.damage) and bool(a.name) != bool(b.name) for a, b in pairs)
    if not (all(fit) and all(it.name or it.damage for it in found)):
        return False
    for blow, inner in pairs:
        _merge(blow, inner)
    return True


def _merge(blow: Blow, inner: Blow) -> None:
    if inner.plus and blow.damage and not (inner.name or inner.by_weapon):
        blow.damage, inner.to_hit = f"{blow.damage}{inner.plus:+}", 0
    if blow.name and inner.name == "rake":
        blow.name += " rake"
    elif blow.name.lower() == "weapon":
        blow.name = inner.name or blow.name
    blow.name, blow.damage = blow.name or inner.name, blow.damage or inner.damage
    blow.by_weapon, blow.per_die = blow.by_weapon or inner.by_weapon, inner.per_die
    blow.plus, blow.to_hit = inner.plus or blow.plus, inner.to_hit or blow.to_hit
    blow.times = inner.times if blow.times == "1" else blow.times
    blow.riders += inner.riders
    blow.for_all |= inner.for_all
    blow.take_terms_of(inner)
