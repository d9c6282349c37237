"""The grammar of a block's hit dice, level and hit points."""

import re

from model.basics import dice, limits
from model.basics.errors import RollbookError
from model.games.family.tables.rules import FamilyRules
from model.rules import hit_dice
from model.rules.hit_dice import HIT_DICE, POINTS
from model.stat_blocks.callings import take_calling
from model.stat_blocks.cursor import DICE, RANGE, Cursor, Span, read_amount
from model.stat_blocks.figures import NORMAL_MAN, WHOLE
from model.stat_blocks.names import find_monster
from model.stat_blocks.said import HitDice, Said


def read_hit_dice(cursor: Cursor, said: Said, book: FamilyRules) -> None:
    start, die, added = cursor.at, book.encounters.hit_die, ""
    few = rf"({DICE}(?:[+-]\d\d?)?|{RANGE}|\d{{1,3}})\s*(?:{POINTS}|points?)"
    if take_calling(cursor, said, book):
        return
    # Of "Young: 5, Old: 15", the first is taken.
    if kind := cursor.take(r"[a-z]+:(?=\s*\d)|[a-z]{4,}(?=\s\d[^,]*,\s[a-z]+\s\d)"):
        cursor.mark(*kind.span())
    if not cursor.peek("1-1 ?hp") and (found := cursor.take(few)):
        printed = words = f"{read_amount(found[1])} HP"
    elif found := cursor.take(rf"(\d\d?) ?\+ ?({RANGE}(?!\+)|{DICE}\+\d)"):
        # A giant's 12 + 2-7 has more to add than hit dice are usually written with.
        printed, words, added = found[0], found[1], f"+{read_amount(found[2])}"
    elif (found := cursor.peek(r"1-[2-8]\b")) and _is_under_one_die(said.name, book):
        cursor.at = found.end()
        printed = words = f"{read_amount(found[0])} HP"
    elif found := cursor.take(HIT_DICE):
        printed = words = found[0]
    else:
        read_level(cursor, said, book)
        return
    printed += "*" * (found[0].rstrip().endswith("*") and "*" not in printed)
    try:
        level, points = hit_dice.read_hit_dice(words, die)
    except RollbookError:
        level, points = 0, ""
    while True:
        if stars := cursor.take(r"\*"):
            printed += stars[0]
        elif bonus := cursor.take(r"\((?:AB )?\+(\d\d?)(,? [a-z][a-z ]{2,30})?\)"):
            said.bonus = int(bonus[1])
            cursor.mark(*bonus.span(2))
        elif each := cursor.take(r"\((\d) ?hp(?:/|\sper\s+)HD\s*\)"):
            said.points = [level * int(each[1])]
        elif listed := cursor.take(rf"\((?:hp:? ?(?=\d)|(?=[\d,\s]+{POINTS}))([^()]+)\)"):
            read_points(inside := cursor.within(listed.span(1)), said)
            inside.skip_rest()
        elif more := cursor.take(rf"\(\+ ?({DICE}) ?{POINTS}\)"):
            added, printed = f"+{more[1]}", f"{printed}+{more[1]}"
        elif level and (own := cursor.take(rf"\((d\d\d?)\)|→\s?({DICE})")):
            points = f"{level}{own[1]}" if own[1] else own[2]
        elif printed.endswith("HP") and (whole := cursor.take(r"\(([1-9]\d?) ?HD\)")):
            level, printed = int(whole[1]), whole[1]
        elif not level and (own := cursor.take(rf"\(?{few}(\**)\)?")):
            points, printed = read_amount(own[1]), printed + own[2]
        elif not cursor.take(r"\+?HD|hit\sdice|\((?-i:[SML])\)"):
            break
    if points := points and read_amount(points + added):
        said.hit_dice = HitDice(" ".join(printed.split())[:60], level, points)
    else:
        cursor.at = start


def _is_under_one_die(name: str, book: FamilyRules) -> bool:
    key = find_monster(name, book)
    return bool(key) and not book.compendium.monsters[key].level


def read_level(cursor: Cursor, said: Said, book: FamilyRules) -> None:
    if cursor.take(NORMAL_MAN):
        said.level = 0
    elif not take_calling(cursor, said, book) and (level := cursor.take(rf"\d\d?{WHOLE}")):
        said.level = int(level[0])


def read_points(cursor: Cursor, said: Said) -> None:
    """Reads hit points listed as `5, 3`, `4 each` or `3x6`, with or without boxes to tick."""
    rolled = cursor.peek(rf"{DICE}(?:[+-]\d\d?)?|{RANGE}")
    if rolled and (amount := read_amount(rolled[0])):
        cursor.at = rolled.end()
        if "d" in rolled[0].lower() or _narrows_hit_dice(rolled.span(), amount, said, cursor):
            said.figures["hit_points"] = amount
        return
    if said.hit_dice and (each := cursor.take(r"(\d) ?(?:/|/?per\s)(?:head|HD|hit\sdie)")):
        said.points = [said.hit_dice.level * int(each[1])]
        return
    entry = rf"([1-9]\d{{0,8}}){WHOLE}(?![-/+]\d|\+?HD)(?: ?[x×] ?(\d{{1,3}})| ?\([x×] ?(\d\d?)\))?"
    # A later number that a word follows is a count of something else: "HP 12, 3 daggers".
    word = r"[ \t]*(?!each|ea\b|and\b|hp|(?-i:AT))[a-z'\"×]|\s+(?-i:a)tt"
    later = rf"(?:hp)?(?:\s?\([a-z]{{3,12}}\)(?=,))?[\s☐,]*(?:and\s|&\s)?{entry}(?!{word})"
    listed: list[re.Match[str]] = []
    while len(listed) < limits.FOES and (found := cursor.take(later if listed else entry)):
        listed.append(found)
        if whose := re.search(r"\([a-z]+\)", found[0]):
            cursor.mark(found.start() + whose.start(), found.start() + whose.end())
    cursor.take(r"[\s☐]*(?:(?:hps?|hit\spoints?)\s*)?(?:each|ea\b\.?)?")
    # "3x6" is three of 6, unless only the other way round gives the number of foes.
    readings = [
        [(int(it[n] or it[1]), int(it[3 - n]) if it[2] else int(it[3] or 1)) for it in listed]
        for n in (2, 1)
    ]
    fitting = [it for it in readings if str(sum(times for _, times in it)) == said.count]
    pairs = (fitting or readings)[0]
    said.points = [it for it, times in pairs for _ in range(min(times, limits.FOES))][: limits.FOES]
    if not said.count and readings[0] != readings[1]:
        said.conversions.append(f"Its hit points are read as listed for {len(said.points)}")


def _narrows_hit_dice(span: tuple[int, int], amount: str, said: Said, cursor: Cursor) -> bool:
    """Whether a range of hit points says more than the hit dice do."""
    if not said.hit_dice:
        return True
    (low, high), (least, most) = (dice.parse(it).span() for it in (amount, said.hit_dice.points))
    if high > most:
        said.conversions.append(f"Its hit points, {Span(*span).of(cursor.text)}, pass its hit dice")
        return True
    narrower = low > max(least, 1) or high < most
    # A range that no real dice give is the hit dice's own, misprinted.
    narrower = narrower and not re.search(r"d(?:2[1-9]|[3-9]\d|\d{3})", amount)
    return narrower and not cursor.take(r"\+")
