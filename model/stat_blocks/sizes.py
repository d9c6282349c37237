"""Rewrites a block of several sizes, such as `HD 4 to 7`, as a plain block for each."""

import re
from itertools import pairwise

from model.basics import dice
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.blow_lists import list_singly
from model.stat_blocks.blows import read_attacks
from model.stat_blocks.cursor import BRACKETED, DICE, Cursor, Span, compiled, read_amount
from model.stat_blocks.said import Block, Said

_MOST = 30
_SIZE = r"(\d\d?)((?: ?\+ ?\d\d?)?)\**(?: *\(\+\d\d?\))?"
_OR = r"\s*(?:/|,?\s*or|,(?=\s|\dd))\s*"
_TO = r"\s*(?:--?|~|to)\s*"
_SIZES = (
    rf"(?!1/[2348](?!/)){_SIZE}"
    rf"(?:(?:{_TO}|{_OR}){_SIZE}(?![\d%']|/HD|\s*(?!or|to|HD|hit\sd)[a-z×]))+"
)
_FIGURE = r"[F+-]?(?>\d{1,3}(?:,\d{3})+|\d+)(?:\s?\[[+-]?\d+\])?(?:\s?\+\s?\d+/hp)?"
_DAMAGE = rf"{DICE}(?:[+-]\d\d?)?|\d\d?-\d\d?"
_DICE_TO_DICE = rf"(?:from )?({DICE}(?:\+\d)?) to ({DICE}(?:\+\d)?)"
_KEY = r"(?<!\d)(\d\d?)(?:-(\d\d?)|(\+))? ?HD\b"
_OWN = rf"(?:{_DAMAGE})(?:/(?:{_DAMAGE}))*|(?:\d\d?/)?{_FIGURE}"
_KEYED = (
    rf"(?:[,;\s]|--|\bor\b){{0,6}}(?:{_KEY}:?\s*(?P<own>{_OWN})"
    rf"|(?P<first>(?:{_OWN})(?: [a-z]+)?)\s*\({_KEY}\))"
)
_BY_SIZE = rf"(?:varies )?by\s+(?:HD|hit\sdice)\b(?:\s*(?:{BRACKETED}))?|\((?:same )?as Hit Dice\)"
_FIELDS = ("hit_dice", "armor", "points", "thac0", "bonus", "attacks", "damage", "saves", "xp")


def find_sizes(text: str, block: Block) -> tuple[Span, dict[int, str]] | None:
    """Returns where a block lists its sizes, and the hit dice of each by their whole number."""
    field = block.fields.get("hit_dice")
    if not (found := field and Cursor(text, *field).peek(_SIZES)):
        return None
    listed = [*re.finditer(_SIZE, found[0])]
    if not all(0 < int(less[1]) < int(greater[1]) for less, greater in pairwise(listed)):
        return None
    # Stars after the last alone are for all.
    stars = "*" * listed[-1][0].count("*")
    sizes = {int(it[1]): it[0] + stars * ("*" not in it[0]) for it in listed}
    if len(listed) == 2 and re.search(_TO, found[0]):
        between = range(min(sizes) + 1, max(sizes))[:_MOST]
        sizes |= {it: f"{it}{listed[0][2]}{stars}" for it in between}
    return Span(*found.span()), dict(sorted(sizes.items()))


def write_size(text: str, block: Block, level: int, said: Said, book: FamilyRules) -> str:
    """Returns the text with only this size's figures. Every other character keeps its place."""
    listed, sizes = find_sizes(text, block) or (Span(0, 0), {level: ""})
    place, count = [*sizes].index(level), len(sizes)

    def put(span: tuple[int, int], words: str) -> None:
        nonlocal text
        start, end = span
        text = text[:start] + words.strip().rjust(end - start)[: end - start] + text[end:]

    put(listed, sizes[level])
    for key, span in ((it, block.fields[it]) for it in _FIELDS if it in block.fields):
        for found in compiled(_BY_SIZE).finditer(text, *span):
            put(found.span(), "")
        if key == "points" and re.fullmatch(r"\d+-\d+\W*", span.of(text)):
            put(span, "")  # It runs from the least of the least size to the most of the greatest.
        # Each figure may name its size: "4 HD 320, 5 HD 450", "1d4 (1HD), 1d6 (2-3HD)".
        for entry in re.compile(_KEYED).finditer(text, *span) if key != "hit_dice" else ():
            low, high, or_more = re.findall(_KEY, entry[0])[0]
            ours = int(low) <= level and (or_more or level <= int(high or low))
            put(entry.span(), (entry["own"] or entry["first"]) if ours else "")
        ends = rf"({_FIGURE}){_TO}({_FIGURE})(?![\d+]|d\d)"
        for ranged in [*compiled(ends).finditer(text, *span)][:1]:
            leads = key == "attacks" and not text[span.start : ranged.start()].strip()
            counts = leads or text.startswith(("×", " ×"), ranged.end())
            if counts or key in ("armor", "thac0", "bonus", "saves", "xp"):
                put(ranged.span(), _figure_between(ranged, place, count, "" if counts else key))
        hurts = key in ("attacks", "damage")
        for ranged in compiled(r"(\d\d?)-(\d\d?) (d\d\d?)").finditer(text, *span) if hurts else ():
            low, high = int(ranged[1]), int(ranged[2])
            put(ranged.span(), f"{low + round((high - low) * place / (count - 1))}{ranged[3]}")
            said.conversions.append(f"{ranged[0]} is spread over its sizes")
        for ranged in compiled(_DICE_TO_DICE).finditer(text, *span) if hurts else ():
            put(ranged.span(), ranged[1 if 2 * place < count else 2])
            said.conversions.append(f"{ranged[0].capitalize()} is spread over its sizes")
        one = _DAMAGE if hurts else _FIGURE
        joint = r"\s*/\s*" if key == "points" else _OR
        # After "Level/XP", a slash parts those two.
        levels = key == "xp" and ("/" in block.labels.get(key, "") or "/hp" in span.of(text))
        joint = f"(?!/){joint}" if levels else joint
        runs = compiled(rf"(?<![\w,+-])(?:{one})(?:{joint}(?:{one}))+(?![\d']|d\d)(hp)?")
        for run in runs.finditer(text, *span):
            each = re.findall(one, run[0])
            # "2 or 10" among three sizes is a second armor class for each.
            second = key == "armor" and "or" in run[0] and len(each) < count
            if second or len(each) > count or (hurts and not _is_by_size(run, count, block, book)):
                continue
            if len(each) < count:
                said.conversions.append(f"{' '.join(run[0].split())} is spread over its sizes")
            put(run.span(), each[place * len(each) // count] + (run[1] or ""))
    return text


def _figure_between(ends: re.Match[str], place: int, count: int, key: str) -> str:
    """Picks from `14 to 18`. With no `key` it counts attacks, which may not go by size."""
    low, high = (int(re.sub(r"[F,]|[\s[+].*", "", it.lstrip("+"))) for it in ends.groups())
    if not key and high - low != count - 1 and " to " not in ends[0]:
        return ends[0]
    if place in (0, count - 1):
        return ends[2 if place else 1]
    # Experience doesn't rise evenly, so it is left to the hit dice.
    return "" if key == "xp" else str(low + round((high - low) * place / (count - 1)))


def _is_by_size(run: re.Match[str], count: int, block: Block, book: FamilyRules) -> bool:
    """Whether `1d4/1d6/1d8` is the damage of three sizes, and not of three attacks."""
    amounts = [sum(dice.parse(read_amount(it) or "0").span()) for it in re.findall(_DAMAGE, run[0])]
    start, end = block.fields.get("attacks", (0, 0))
    cursor = Cursor(run.string, start, run.start() if start <= run.start() < end else end)
    attacks = list_singly(read_attacks(cursor, Said(), book, "damage" in block.fields))
    either = "or" in run[0] and not any(it.instead for it in attacks)
    fits = len(amounts) == count and len(attacks) not in (0, count)
    rising = amounts == sorted(amounts) and amounts[0] < amounts[-1]
    return rising and (len(attacks) == 1 or (len({*amounts}) == len(amounts) and (either or fits)))
