"""The grammar of figures that have no label, and are known by their shape."""

import re

from model.games.family.tables.rules import FamilyRules
from model.rules.hit_dice import HIT_DICE, POINTS
from model.stat_blocks import figures, hit_points
from model.stat_blocks.blows import MOST_BLOWS, read_attacks, read_damage
from model.stat_blocks.cursor import BRACKETED, DICE, LIST_END, NUMBERS, RANGE, Cursor, Span
from model.stat_blocks.names import LIMBS, find_monster, in_book, stems, weapon_damage
from model.stat_blocks.riders import take_rider
from model.stat_blocks.said import Blow, HitDice, Said

_POINTS = (
    rf"(?:always\s)?(?P<open>\()?(?P<points>\d+(?:, ?\d+){{0,40}}) ?{POINTS}(?: each)?"
    rf"(?(open)\)){LIST_END}"
)
_PAGE = r"(?-i:MM|FF|MC)\d?/p?\d{1,3}"
_SAVES_AS = r"(?-i:(?:MU|[FCTMEDH])\d\d?|N[MH])(?![\w-])"
_HARMLESS = rf"no\s(?:(?:\w+\s)?attacks?|damage)(?:{LIST_END}|(?=\s+{_SAVES_AS}))"
_SCORES = r"(?-i:(?:S|I|W|D|C|Ch|Co|Cn)):? ?\d\d?(?:/\d\d)?"
_PASSED_OVER = (
    rf"(?:(?-i:[LNC][GNE]?)|lawful|neutral|chaotic|{_PAGE}){LIST_END}"
    rf"|{_SCORES}(?:,? {_SCORES}){{5}}"
)
_OWN_HIT_DICE = (
    rf"(?:(?:attacks?|fights?)\sas\s+(?:an?\s)?)?(?=(?:{HIT_DICE})[ +]?(?:HD|hit\sdi[c]?e)\b)"
    rf"|(?={DICE},\s+(?:attacks?\sas|(?:each\s+)?does))"
)
_AS_ANOTHER = rf"(?:attacks?|fights?|treat(?:ed)?)\sas\s+(?:an?\s)?([a-z ]{{3,30}}){LIST_END}"
_DEALS = r"(?:or\s+)?(?:each\s+)?(?:do|does|doing|deals?|inflicts?|inflicting)\s+"
_DOES = (
    rf"(?P<does>{_DEALS})?(?P<dice>(?:(?:{DICE}(?:[+-]\d\d?)?|{RANGE})(?:/(?=\d))?)+)\+?"
    r"(?:\s+(?:hit\s+)?(?:points?|pts?\.?|hps?))?(?:(?:\s+of)?\s+(?:damage|dmg)|(?(does)|(?!)))"
    r"(?:\s+(?:each|per\s+(?:hit|attack|bite)))?(?=\s*(?:[,;.)]|or\b|\Z))"
)
FIRST_FIELDS = ("armor", "hit_dice", "level", "points", "movement", "thac0", "bonus")


def take_unlabelled(cursor: Cursor, said: Said, book: FamilyRules, key: str) -> bool:
    """Reads a figure that its shape tells, as in `AC 7, 13hp, bite (1d6), F2`."""
    if said.hit_dice and not said.saves and (saves := cursor.peek(_SAVES_AS)):
        figures.read_saves(cursor.within(saves.span()), said, book)
        cursor.at = saves.end()
    elif not said.points and (points := cursor.take(_POINTS)):
        hit_points.read_points(cursor.within(points.span("points")), said)
    elif not said.hit_dice and cursor.take(_OWN_HIT_DICE):
        hit_points.read_hit_dice(cursor, said, book)
    elif not (said.attacks or said.damage) and (hurts := cursor.take(_DOES)):
        said.damage = read_damage(cursor.within(hurts.span("dice")), said, book)
    elif key == "hit_dice" and not said.points and (bare := cursor.take(r"\d\d?(?:,\d\d?)*(?=;)")):
        hit_points.read_points(cursor.within(bare.span()), said)
        said.conversions.append(f"The {bare[0]} after its hit dice is taken for its hit points")
    elif key in ("thac0", "hit_dice") and (feet := cursor.take(rf"\d+0'(?: \(\d+'\)|{LIST_END})")):
        said.figures.setdefault("movement", feet[0])
    elif not said.attacks and (count := cursor.take(rf"\d(?:/[12])? attacks?{LIST_END}")):
        said.attacks = read_attacks(cursor.within(count.span()), said, book, hurts_apart=True)
    elif not said.hit_dice and (like := cursor.peek(_AS_ANOTHER)) and in_book(stems(like[1]), book):
        other = book.compendium.monsters[find_monster(like[1], book)]
        said.hit_dice = HitDice(other.hit_dice, other.level, other.hit_points)
        cursor.at = like.end()
    elif (
        key in FIRST_FIELDS
        and not (said.attacks or said.damage)
        and _only_an_effect(cursor, said, book)
    ):
        start, rider = cursor.at, take_rider(cursor)
        said.attacks = [Blow(Span(start, cursor.at), riders=[*filter(None, [rider])])]
    elif not (said.attacks or said.damage) and cursor.take(_HARMLESS):
        said.attacks = [Blow(Span(cursor.at, cursor.at), times="0")]
    elif not cursor.take(_PASSED_OVER):
        return not said.damage and _take_attacks(cursor, said, book, key in FIRST_FIELDS)
    return True


def _only_an_effect(cursor: Cursor, said: Said, book: FamilyRules) -> bool:
    """Whether what a hit does stands where the damage would: `AC 7 paralysis F2`."""
    trial = cursor.after(cursor.at)
    alone = take_rider(trial) and trial.peek(rf"{_SAVES_AS}|\Z")
    return bool(alone) and not find_monster(said.name, book)


def _take_attacks(cursor: Cursor, said: Said, book: FamilyRules, early: bool) -> bool:
    """`early` is whether this is where a block has its attacks, so that dice alone are damage."""
    count = rf"(?:(?:\d-\d\d?(?=×)|\d\d?|{'|'.join(NUMBERS)})\s*[x×]?\s*)?(?:\+\d\s)?"
    found = cursor.peek(
        rf"\[?{count}(?P<name>[a-z]+(?:[ -][a-z]+){{0,2}}?(?:/[a-z]+)*)?(?:\s\+\d)?"
        r"(?:(?:\s-\d)?\sto\shit)?"
        r"(?:\s(?:for|do|does))?[\s:]*(?P<open>\()?(?:D\s)?"
        rf"(?:{DICE}|(?P<range>{RANGE}|\d\d? (?:dmg|damage)|(?<=\()\d\d?hp)"
        r"|(?P<word>(?<=[(×])\s*[a-z]))(?!-in)[a-z]*"
    )
    full = len(said.attacks) >= MOST_BLOWS
    if not found or full or (said.attacks and not (found["name"] and early)):
        return False
    name = found["name"] or ""
    limb = name and stems(name)[-1] in (*LIMBS, "attack", "weapon", "wpn")
    known = limb or weapon_damage(name, book) or (early and "×" in found[0])
    if found["word"] and not (early and (known or re.search(r"×|[a-z]\(", found[0]))):
        return False
    if not (known or (early and (found["open"] or not (name or found["range"])))):
        return False
    # The list runs to the end of its clause, or to the saves.
    rest = cursor.peek(rf"(?:(?![,\s]*{_SAVES_AS}|(?<!vs)\.\s)(?:{BRACKETED}|\w+|[^;]))*")
    part = cursor.within((cursor.at, rest.end() if rest else cursor.end))
    said.attacks += read_attacks(part, said, book, hurts_apart=False)
    moved, cursor.at = part.at > cursor.at, part.at
    return moved
