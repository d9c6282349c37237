"""The grammar of a block's attacks, and of their damage.

list  = entry, {joint, entry}
entry = [times], {piece | "(", list, ")"}
joint = "/" | "," | "+" | "and" | "or"

The pieces are in `pieces`. Words that are none of them become a note on their entry.
"""

import re
from dataclasses import replace

from model.basics import dice
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks import pieces
from model.stat_blocks.blow_lists import is_held
from model.stat_blocks.cursor import BRACKETED, DICE, NUMBERS, RANGE, Cursor, Span, read_amount
from model.stat_blocks.names import is_power, stems
from model.stat_blocks.pieces import AMOUNT, ENDS, NAME, NO_DAMAGE, Scope
from model.stat_blocks.said import NOTE, Blow, Rider, Said

MOST_BLOWS = 20
_JOINT = (
    rf"(?:[/,&\]]\s*|;\s*(?=or\b|(?:\d\s)?{NAME}\s*\(?{DICE}))+(?:or|and)?|and/or|or|and|plus|\+"
)
_TIMES = rf"#?({DICE}|{RANGE}|\d\d?(?![\d%'])|{'|'.join(NUMBERS)})(?![- ]h(?:anded)?\b)"
_BY = r"\s*(?:×|x(?![a-z])|(?<= )\*|@)"
_EACH_ROUND = r"(?:\s*attacks?)?(?:\s*(?:/|per|a)\s*(?:round|rnd|rd))?"


def read_attacks(cursor: Cursor, said: Said, book: FamilyRules, hurts_apart: bool) -> list[Blow]:
    """`hurts_apart` is whether the block lists their damage in a field of its own."""
    if cursor.take(rf"(?:{NO_DAMAGE}|0|no\s(?:\w+\s)?attacks?)(?=\s*(?:[,;.|(]|- |\Z))"):
        return [Blow(Span(cursor.at, cursor.at), times="0")]
    cursor.take(r"none\sor")
    chosen = cursor.take(r"(\d)\sattacks\s+from")
    blows = _read_marking(cursor, Scope(book, (), True, hurts_apart, _count_heads(said)))
    if not chosen:
        return blows
    # In "2 attacks from claws, club or 1 bite", each is a way to spend them.
    return [
        replace(it, times=it.times if it.counted else chosen[1], counted=True, instead=place > 0)
        for place, it in enumerate(blows)
    ]


def read_damage(cursor: Cursor, said: Said, book: FamilyRules | None) -> list[Blow]:
    names = tuple(it.name for it in said.attacks)
    return _read_marking(cursor, Scope(book, names, heads=_count_heads(said)))


def _count_heads(said: Said) -> int:
    return said.hit_dice.level if said.hit_dice and "hydra" in stems(said.name) else 0


def _read_marking(cursor: Cursor, scope: Scope) -> list[Blow]:
    # Of "Male: 1d6; Female: 1d4", the first is taken.
    if kind := cursor.take(r"[a-z]+:(?=[^;]+;\s*[a-z]+:)"):
        cursor.mark(*kind.span())
    blows = _read_list(cursor, scope)
    for span in {it.span for blow in blows for it in blow.riders if it.kind == NOTE}:
        cursor.mark(*span)
    return blows


def _read_list(cursor: Cursor, scope: Scope) -> list[Blow]:
    blows: list[Blow] = []
    joint, joints, instead = "", list[str](), False
    while not cursor.done and len(blows) < MOST_BLOWS:
        cursor.take(r"\[(?![^\]]*\]\s*\()")
        found = _take_entry(cursor, blows, scope)
        instead = instead and bool(blows)
        if found and not _goes_on_from(found[0], blows, joint, cursor, scope):
            trails = instead and scope.hurts_apart and not joint.endswith("or")
            blows += [replace(it, instead=instead or it.instead, trails=trails) for it in found]
        if taken := cursor.take(_JOINT):
            joint = taken[0].lower().strip()
            # In "1 touch, weapon, or spell", each is a choice.
            if joint == ", or" and [it.counted for it in blows] == [True, False]:
                blows[1].instead = blows[1].instead or blows[0].times == "1"
            # So is each of "1 lance, 1 spear or 1 whip".
            armed = len(blows) == 2 and all(scope.is_weapon(it.name) and it.counted for it in blows)
            if armed and joint.endswith("or") and joints == [","] and scope.counts:
                blows[1].instead = True
            # So is each number in "1, 3 or 5".
            bare = scope.hurts_apart and not any(it.name or it.riders for it in blows)
            for each in blows[1:] if bare and joint == "or" and "," in joints else ():
                each.instead = True
            joints.append(joint)
            if joint.endswith("and/or"):
                cursor.mark(*taken.span())
            # A joint with nothing on one side has lost an entry.
            if not blows and joint == "/":
                cursor.mark(taken.start(), cursor.end)
            elif blows and joint.endswith(("/", "+", "&", "or")) and cursor.peek(r"[/+,;.]|\Z"):
                cursor.mark(blows[-1].span.start, taken.end())
        elif cursor.peek(";") or not found:
            break
        # In "2 claws/1 bite or breath/1 tail", only the bite has an alternative.
        aside = bool(blows) and (is_power(blows[-1].name) or blows[-1].only_a_weapon)
        # In "2 claws or weapons (1d6) and 1 bite", the two that share their dice are the choice.
        shares = len(blows) == 2 and blows[1].damage and not (blows[0].damage or blows[1].counted)
        aside = aside or bool(shares and joint == "and")
        instead = bool(blows) and (joint.endswith("or") or (instead and not aside))
    if not scope.counts:
        return blows
    return _spread(_share_total(_as_one(blows, joints, scope)), cursor.text)


def _as_one(blows: list[Blow], joints: list[str], scope: Scope) -> list[Blow]:
    """`1 drop and pierce (3d6)` is one attack, and so is `1 weapon, usually a spear (1d6)`."""
    if len(blows) < 2 or not joints or scope.hurts_apart:
        return blows
    first, second, *rest = blows
    if first.damage or first.riders or second.counted or second.instead or not second.damage:
        return blows
    if second.name.startswith("usually "):
        return [replace(second, name=second.name.split(maxsplit=1)[1], times=first.times), *rest]
    bare = first.name and not (scope.is_weapon(first.name) or is_power(first.name) or first.plural)
    joined = joints[0] == "and" or (joints[0] == "/" and first.counted and not rest)
    if not (bare and joined and first.times == "1"):
        return blows
    return [replace(second, name=f"{first.name} and {second.name}", counted=True), *rest]


def _share_total(blows: list[Blow]) -> list[Blow]:
    """In `3 × claw/claw/bite`, the number is of them all."""
    named = all(it.name and not (it.instead or it.plural) for it in blows)
    uncounted = not any(it.counted for it in blows[1:])
    if len(blows) > 2 and named and uncounted and blows[0].times == str(len(blows)):
        blows[0].times = "1"
    return blows


def _spread(blows: list[Blow], text: str) -> list[Blow]:
    """Reads `2 claws 1d4/1d4` and `3 attacks: 1-3/1-3/1-6` as one blow for each damage."""
    for place, blow in enumerate(blows):
        count = int(blow.times) if blow.damage and blow.times.isdigit() else 1
        multiplied = re.match(rf"\d+{_BY}\s*{DICE}", blow.span.of(text))
        rest = [] if multiplied else blows[place + 1 : place + count]
        bare = (it.damage and not it.counted and it.name in ("", blow.name) for it in rest)
        if rest and len(rest) == count - 1 and all(bare) and rest[0].instead == blow.instead:
            for each in (blow, *rest):
                each.name, each.times, each.counted = blow.name, "1", True
    return blows


def _goes_on_from(
    blow: Blow, earlier: list[Blow], joint: str, cursor: Cursor, scope: Scope
) -> bool:
    """Gives earlier entries what this one adds to them, and says whether that is all of it."""
    if not earlier:
        return False
    for each in earlier if blow.for_all else ():
        each.riders += blow.riders
        each.plus = each.plus or blow.plus
    if blow.damage or (blow.name and not blow.effect) or blow.by_weapon or blow.counted:
        # In "claws d4 & d4", the second has the name of the first.
        if scope.counts and not blow.name and blow.damage == earlier[-1].damage != "":
            blow.name = earlier[-1].name
        return False
    added = joint.endswith(("+", "plus", "and", "&")) or blow.span.of(cursor.text).startswith("+")
    bleeds = any(rider.kind == "bleed" for rider in blow.riders)
    terms = not blow.riders and (blow.save or blow.per_day or blow.remarks or blow.automatic)
    if not blow.for_all and (
        added or terms or ((bleeds or scope.counts) and not joint.endswith("or"))
    ):
        earlier[-1].riders += blow.riders
        earlier[-1].take_terms_of(blow)
        return True
    return blow.for_all


def _take_entry(cursor: Cursor, earlier: list[Blow], scope: Scope) -> list[Blow]:
    blow = Blow(Span(cursor.at, cursor.at))
    _take_times(cursor, blow, scope)
    if blow.counted and (unbounded := cursor.take(r"or\smore")):
        cursor.mark(*unbounded.span())
    others: list[Blow] = []
    while not cursor.done:
        if not scope.counts:
            cursor.take(r"/(?:touch|hit|attack|(?=per\s))")
            each = blow.damage and not blow.name and cursor.peek(rf"/(?=({NAME})\s*(?:[,;]|\Z))")
            if each and scope.has_named(each[1]) and len(scope.names) == 1:
                cursor.at = each.end()  # "3d6/claw" is for each claw.
            blow.per_die |= bool(blow.damage and cursor.take(r"(?:/|per\s+)(?:HD|hit\sdie)"))
        if cursor.done or cursor.peek(rf"[,;/&\]]|or|and(?!\s{DICE}\s(?:{pieces.HARMS})\sdamage)"):
            break
        if cursor.at > blow.span.start and pieces.begins_another(cursor, blow, scope):
            break
        if pieces.take_piece(cursor, blow, scope):
            continue
        if not (inner := cursor.take(BRACKETED)):
            pieces.take_note(cursor, blow)
        elif (more := _read_bracket(cursor, Span(*inner.span()), blow, earlier, scope)) is None:
            blow.riders.append(Rider(NOTE, Span(*inner.span())))
        else:
            others += more
    blow.span = Span(blow.span.start, cursor.at)
    if blow.span.of(cursor.text).endswith(("+", " plus")):
        cursor.mark(*blow.span)
    return [blow, *others] if cursor.at > blow.span.start else []


def _take_times(cursor: Cursor, blow: Blow, scope: Scope) -> None:
    # In "goat: 1 × gore", the goat only says whose it is.
    cursor.take(r"(?:att|[a-z]+:)(?=\s*\d+\s*×)|either|up\sto|(?:just|only)(?=\s\d)")
    # In "3: 2 claws, 1 bite", the first figure is only their sum.
    if scope.hurts_apart:
        total = cursor.peek(r"(\d) ?[:-](?= ?(?:(\d) )?[a-z])")
        # That is more than the first of them, as the start of "1-4 claws" isn't.
        cursor.at = total.end() if total and total[1] >= (total[2] or "0") else cursor.at
    if scope.counts and (rate := cursor.take(r"([1-9])/(1|(?<=[1357]/)2)(?![\d/]| ?[a-z]+\s?/)")):
        whole, odd = divmod(int(rate[1]), int(rate[2]))
        blow.times, blow.counted = str(whole or 1), True
        blow.rate = rate[0] if odd else ""
        cursor.take(_EACH_ROUND)
        return
    if scope.counts and cursor.take(r"1\severy\s(?:2|two|other)\srounds?"):
        blow.rate, blow.counted = "1/2", True
        return
    if not (times := cursor.peek(_TIMES)):
        return
    after = cursor.after(times.end())
    name, rolled = after.peek(NAME), not times[1].isalnum() or re.search(r"d\d", times[1])
    plural = name and name[0].lower().split()[-1] != "".join(stems(name[0])[-1:])
    if after.peek(r"(?:points?|pts?|hps?|damage|dmg|levels?)\b"):
        return
    if scope.counts:
        counts = not rolled or scope.hurts_apart or (plural and not after.peek(rf"{NAME}\s*\Z"))
    else:
        gap = r"\W*" if plural and not rolled else r"\s*\("
        counts = bool((plural or not rolled) and after.peek(rf"{NAME}{gap}{AMOUNT}"))
        counts = counts or bool(not rolled and after.peek(rf"(?:by\s)?(?:weapons?|wpn){ENDS}"))
    if after.take(rf"{_BY}(?!\s*\d+{ENDS})" if rolled or not scope.counts else _BY) or counts:
        blow.times = read_amount(times[1]) or "1"
        blow.counted, cursor.at = True, after.at
        cursor.take(_EACH_ROUND)


def _read_bracket(
    cursor: Cursor, span: Span, blow: Blow, earlier: list[Blow], scope: Scope
) -> list[Blow] | None:
    """Adds what is in brackets to a blow. Returns any more blows there, or None if it's a note."""
    inside = cursor.within((span.start + 1, span.end - 1))
    if scope.hurts_apart and not blow.name and (count := inside.peek(r"(?:or\s)?(\d\d?)\Z")):
        return [Blow(span, times=count[1], counted=True, instead=True)]
    if hug := inside.peek(rf"{pieces.BOTH_HIT}\Z"):
        return [Blow(span, "hug", damage=read_amount(hug["dice"]), counted=True)]
    naming = scope.counts and not (
        blow.name or blow.damage or inside.peek(rf"{AMOUNT}|\d+(?:\Z|/| ?hp)")
    )
    within = scope._replace(names=(*scope.names, blow.name), counts=naming, struck=blow.damage)
    found = _read_list(inside, within)
    if not found or not inside.done:
        return None
    if cursor.after(span.start + 1).peek("or") and all(it.only_a_weapon for it in found):
        return [replace(it, instead=True) for it in found]
    if naming:
        return _name_blows(blow, found, earlier, Rider(NOTE, span))
    first, *others = found
    # In "1d4 + paralysis (1/day)", it is only the paralysis that is limited.
    if blow.effects and re.search(r"(?:/|per )day", span.of(cursor.text)):
        return None
    if scope.hurts_apart and not blow.name:
        return None
    if _lay_over([*earlier, blow], found, cursor.text[: blow.span.start].rstrip().endswith(" or")):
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
        elif other.instead or (other.damage and blow.damage) or (other.name and blow.name):
            blow.riders.append(Rider(NOTE, other.span))
        else:
            _merge(blow, other)
    return more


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


def _name_blows(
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
