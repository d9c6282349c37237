"""The grammar of a block's figures. A rule takes what it knows, and leaves the cursor after it."""

import re
from fractions import Fraction
from itertools import product

from model.basics import dice
from model.basics.words import figure
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.cursor import BRACKETED, DICE, Cursor
from model.stat_blocks.names import RACES, class_for_race, find_class, stems
from model.stat_blocks.said import Said

ALWAYS_HIT, UNARMORED = 0, 11
_USUAL_MORALE, _WORST = 8, 9
WHOLE = r"(?![\d%]|d\d|\.\d)"
_ARMOR = r"(?:chain|plate|leather|scale|ring|splint|banded|studded|padded|hide|shield|armou?r)"
WORN = rf"(?:(?:with|in|due to|and|mail|armou?red|dex(?:terity)?|{_ARMOR}(?:mail)?)\b[\s+&]*)++"
_UNARMORED = r"\((1\d)\)|,\s*(1\d)\sunarmou?red"
_ANOTHER = (
    r"(?P<armor>-?\d\d?)(?:\s?\[(?P<up>\d\d?)\])?(?![\d%'+]|d\d|-\d| ?(?:hp|HD|att|[a-z]+s\)))"
)
_WHEN = r"(?:if|when|while|in|with|without|vs\.?|against|from|on|as|for|at|under)\s[a-z' -]{2,40}"
_PART = r"head|body|shell|belly|under\w+|tail|eyes?|\w*stalks?|tentacles?|rear|front|back|wings?"
_SOMETIMES = (
    rf"\((?:or\s|AC\s)?(?P<part>[a-z]+:?\s)?{_ANOTHER}(?P<when>[a-z\s,.'-]{{0,50}})\)",
    rf"(?:/|,?\s*or|to|,(?=\s*-?\d+\s(?:{_WHEN}|\(?(?:{_PART}|human)\b)))\s*{_ANOTHER}"
    rf"(?P<when>\s(?:{_WHEN}|{_PART})|\s?\([a-z ]+\))?",
    rf"{_ANOTHER}(?P<when>\s(?:{_PART}))",
    rf"[,;/]\s*(?P<part>(?:{_PART}):?\s){_ANOTHER}",
    rf"(?P<part>(?:{_PART})\s){_ANOTHER}(?=\s*(?:;|\Z))",
)
_MORALE_WHEN = r"\((\d\d?)\s+(?:(?:if|when|while)\s+|(?=with|in\s|fear))([a-z][a-z\s/']{2,55})\)"
_MORALE_ALONE = r"\((\d\d?)\)()"
NORMAL_MAN = r"NM|NH|normal\s(?:m[ae]n|humans?)|0(?:[- ]level)?(?:\shuman)?(?![\d+])"
_MODES = (
    r"fly(?:ing)?|swim(?:ming)?|climb(?:ing)?|burrow(?:ing)?|web|in|not|or|human|form|ft|feet"
    r"|(?:un)?armou?r(?:ed)?|fl|sw|br|cl|wb|jp|nil|none|glid(?:e|ing)|leap|jump|turning|webs"
    r"|water|mounted|hop"
)
AS_PRINTED = {
    "movement": rf"(?:\d++(?!d\d|\s*(?:[x×]|HD|hp|attack))|['\"/@*\s]|-(?=ft)|[;,](?=\s*\d+[ -]?ft)"
    rf"|,(?=\s*(?:{_MODES})\b)|(?:{_MODES})\b\.?|{BRACKETED})+",
    "appearing": rf"(?:[\d\s,+-]|[dx](?=\d)|(?:wild|lair|or|special)\b|{BRACKETED})+",
    "treasure": rf"(?:(?:(?-i:[A-Z]|[IVX]+)|none|nil|special|each|in|lair|x ?\d+"
    rf"|(?:hoard|cache)(?:[\s,-]+\d\d?)+|{DICE}x[\d,]+\sgp)\b|[\s,;+*-]|{BRACKETED})+",
}


def read_worn_armor(cursor: Cursor, said: Said, book: FamilyRules) -> bool:
    """Reads `as chain and shield`, which is worth what the book's are."""
    if not (found := cursor.peek(rf"(?![a-z]+:?\s*-?\d)(?:as\s)?({WORN}|unarmou?red)")):
        return False
    words, total = set(stems(found[1].lower().replace("mail", " mail"))), UNARMORED
    for gear in book.gear.values():
        if gear.kind in ("armor", "shield") and stems(gear.name)[0] in words:
            total += getattr(gear, "armor_class", 0) - UNARMORED * (gear.kind == "armor")
            words.remove(stems(gear.name)[0])
    if words <= {"and", "with", "mail", "armor", "armour", "unarmored", "unarmoured"}:
        said.figures["armor_class"], cursor.at = total, found.end()
        said.conversions.append(f"Armor class {' '.join(found[0].split())} is {total}")
    return True


def read_armor(cursor: Cursor, said: Said, beside_thac0: bool, from_zero: bool) -> None:
    if cursor.take(
        r"(?:can\s)?always\s(?:be\s)?hit|no\shit\sroll\srequired|(?:is\s)?hit\sautomatically"
        r"|-+(?=\s*(?:[,;]|\Z))"
    ):
        said.figures["armor_class"] = ALWAYS_HIT
        said.conversions.append(f"What can always be hit has armor class {ALWAYS_HIT}")
    # In "Overall 2, underside 4", the first figure is taken.
    if not cursor.take(rf"(?:{_PART}|overall):?") and (part := cursor.take(r"[a-z]+:?(?=\s*-?\d)")):
        cursor.mark(*part.span())
    if not (first := cursor.take(rf"-?\d\d?{WHOLE}")):
        return
    armor = int(first[0])
    descending = not from_zero and (armor < 10 or beside_thac0)
    other = not from_zero and cursor.peek(r"\[ ?(-?\d\d?) ?\]|\((-?\d\d?)\)|/ ?(-?\d\d?)\b")
    if other and (other[1] or armor + int(other[other.lastindex or 0]) in (19, 20)):
        cursor.at = other.end()
        armor, descending = min(armor, int(other[other.lastindex or 0])), True
    said.descending = descending
    base, step = (20, -1) if descending else (10 * from_zero, 1)
    said.figures["armor_class"] = ours = base + step * armor
    if descending:
        said.conversions.append(f"Descending armor class {figure(armor)} is {ours}")
    elif from_zero:
        said.conversions.append(f"Armor class {figure(armor)}, counted up from 0, is {ours}")
    while True:
        if cursor.take(r"†|\(s\)"):
            said.figures["harmed_by"] = "silver"
        elif cursor.take(r"‡|\(m\)"):
            said.figures["harmed_by"] = "magic"
        elif (bare := cursor.peek(_UNARMORED)) and int(bare[1] or bare[2]) <= armor == ours:
            said.figures["unarmored"], cursor.at = int(bare[1] or bare[2]), bare.end()
        elif second := next(filter(None, map(cursor.peek, _SOMETIMES)), None):
            parts = second.groupdict("")
            score = base + step * min(int(it) for it in (parts["armor"], parts["up"]) if it)
            if score < _WORST:  # It is on another scale than the first.
                return
            cursor.at = second.end()
            when = " ".join((parts.get("part", "") + parts.get("when", "")).split()).strip("(),: ")
            when = when if re.match(_WHEN, when) else f"({when})" if when else "at times"
            said.other_armor.append(f"Armor class {figure(score)} {when}")
        elif not cursor.take(rf"{WORN}|\((?:{WORN},?\s*)+\)|\(?(?:{_PART}|overall)\)?"):
            return


def read_bonus(cursor: Cursor, said: Said, thac0: bool) -> None:
    """Reads an attack bonus, which stands in brackets after a THAC0."""
    if thac0 and (found := cursor.take(rf"\d\d?{WHOLE}")):
        said.thac0 = int(found[0])
    if found := cursor.take(r"[\[(]([+-]?\d\d?)[\])]" if thac0 else rf"([+-]? ?\d\d?){WHOLE}"):
        said.bonus = int(found[1].replace(" ", ""))


def read_saves(cursor: Cursor, said: Said, book: FamilyRules) -> None:
    letters = ("D", "[WR]", "[PH]", "B", "S")
    if five := cursor.take(r"[\s,]*".join(rf"{it} ?(\d\d?)" for it in letters)):
        said.five_saves = tuple(map(int, five.groups()))
        cursor.take(r"\((?:\d\d?|N[HM]|[a-z -]{1,12}\d\d?)\)")
        return
    cursor.take("as")
    start = cursor.at
    if normal := cursor.take(rf"(?:{NORMAL_MAN})(?:-?((?-i:[DEH])))?"):
        said.saves, said.saves_race = ("fighter", 0), RACES.get((normal[1] or "").lower(), "")
    elif cursor.take("n/a|none"):
        said.conversions.append("It has no saves of its own, so they go by its hit dice")
    elif found := cursor.take(
        r"(?:((?-i:[DEH]))-)?([a-z][a-z /-]{0,24}?)?[\s:]*(\d\d?)((?-i:[DEH]))?(?!\d)"
    ):
        if not found[2] and said.hit_dice and int(found[3]) > said.hit_dice.level + 3:
            said.five_saves = (int(found[3]),) * 5
            said.conversions.append(f"Its one saving throw, {found[3]}, serves for all")
            return
        name = (found[2] or "fighter").lower()
        race = RACES.get((found[1] or found[4] or name).lower(), "")
        calling = find_class(name, book) or (class_for_race(race, book) if race else "")
        if not calling:
            cursor.at = start
            return
        said.saves, said.saves_race = (calling, int(found[3])), race
    races = r"\((?:\+|with)?\s*(dwarf|elf|halfling)(?:\s+bonus(?:es)?)?\)"
    if bonuses := cursor.take(races):
        said.saves_race = bonuses[1].lower()


def read_morale(cursor: Cursor, said: Said, book: FamilyRules, usual: str, from_zero: bool) -> None:
    """`usual` are the dice that this style of block rolls for morale."""
    rules = book.encounters.morale
    shape = rf"({'[+-]?' * from_zero}\d{{1,3}})%?{WHOLE}|[a-z ]*\((\d\d?)(?:-\d\d?)?\)"
    if rules and cursor.take(r"fearless(?!\s*\()"):
        said.figures["morale"] = rules.fearless
    elif cursor.take(r"n/?a|nil|-(?!\d)"):
        said.figures["morale"] = 0
    elif rules and (found := cursor.take(shape)):
        score = int(found[1] or found[2]) + _USUAL_MORALE * from_zero
        theirs = "1d20" if score > 12 and usual == "2d6" else usual
        theirs = "1d100" if score > 20 else "2d10" if found[2] else theirs

        def convert(score: int) -> int:
            chance = _chance_to_hold(theirs, score)
            scores = range(2, rules.fearless + (chance == 1))
            nearest = min(scores, key=lambda it: abs(_chance_to_hold(rules.dice, it) - chance))
            return nearest if score and theirs != rules.dice else score

        said.figures["morale"] = ours = convert(score)
        if score and theirs != rules.dice:
            said.conversions.append(f"Morale {score} on {theirs} is {ours} on {rules.dice}")
        elif 0 < score <= 12 and theirs != "2d6":
            said.conversions.append(f"Morale {score} is taken to be on {theirs} already")
        if not from_zero and (other := cursor.take(_MORALE_WHEN) or cursor.take(_MORALE_ALONE)):
            when = " ".join(other[2].split()) or f"Its other morale, {other[1]}"
            then = convert(int(other[1]))
            change = "fearless" if then >= rules.fearless else then - ours
            said.figures["morale_when"] = {when[0].upper() + when[1:]: change}


def _chance_to_hold(rolled: str, score: int) -> Fraction:
    """Returns the chance of rolling at or under a score. Dice too odd to count roll evenly."""
    plain = re.fullmatch(r"([1-3]?)d(\d\d?|(?<=1d)100)", rolled)
    top = dice.parse(rolled).roll(dice.AverageDice(), "").total * 2
    count, sides = (int(plain[1] or 1), int(plain[2])) if plain else (1, max(1, top))
    totals = [sum(faces) for faces in product(range(1, sides + 1), repeat=count)]
    return Fraction(sum(total <= score for total in totals), len(totals))


def read_experience(cursor: Cursor, said: Said) -> None:
    number = rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,7}}){WHOLE}"
    # A level may come first: "III/65", or "2/30" after "CL/XP".
    cursor.take(r"(?:(?-i:[IVX]+|[AB])|\d\d?) ?/(?= ?\d)")
    if cursor.take(r"-|nil|none"):
        said.figures["xp"] = 0
    elif said.hit_dice and (
        by_point := cursor.take(rf"({number}) ?\+ ?(\d\d?) ?(?:/|per) ?(?:hp|hit\spoint)")
    ):
        usual = sum(dice.parse(said.hit_dice.points).span()) // 2
        points = sum(said.points) // len(said.points) if said.points else usual
        said.figures["xp"] = int(by_point[1].replace(",", "")) + int(by_point[2]) * points
        said.conversions.append(f"Its experience is for {points} hit points")
    elif not cursor.peek(rf"{number}\s*(?:\(?total|HD)") and (
        found := cursor.take(rf"{number}(?:,\s+{number}(?! *[a-z]))*")
    ):
        each = [int(it.replace(",", "")) for it in re.findall(number, found[0])]
        said.figures["xp"] = average = round(sum(each) / len(each))
        if len(set(each)) > 1:
            said.conversions.append(f"Each is worth their average, {average:,} XP")
        cursor.take(r"each|ea\b\.?|XP")
