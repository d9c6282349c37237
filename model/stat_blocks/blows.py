"""The grammar of a block's attacks, and of their damage.

list  = entry, {joint, entry}
entry = [times], {piece | "(", list, ")"}
joint = "/" | "," | "+" | "and" | "or"

The pieces are in `pieces`. Words that are none of them become a note on their entry.
"""

from dataclasses import replace

from model.games.family.tables.rules import FamilyRules
from model.stat_blocks import pieces
from model.stat_blocks.brackets import add_bracket, name_by_bracket
from model.stat_blocks.counting import share_counts, take_times
from model.stat_blocks.cursor import BRACKETED, DICE, Cursor, Span, read_amount
from model.stat_blocks.names import is_power, stems
from model.stat_blocks.pieces import AMOUNT, NAME, NO_DAMAGE, Scope
from model.stat_blocks.said import NOTE, Blow, Rider, Said

MOST_BLOWS = 20
_JOINT = (
    rf"(?:[/,&\]]\s*|;\s*(?=or\b|(?:\d\s)?{NAME}\s*\(?{DICE}))+(?:or|and)?|and/or|or|and|plus|\+"
)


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
    return share_counts(blows, joints, scope, cursor.text) if scope.counts else blows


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
    take_times(cursor, blow, scope)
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
        return name_by_bracket(blow, found, earlier, Rider(NOTE, span))
    return add_bracket(cursor, span, [*earlier, blow], found, scope)
