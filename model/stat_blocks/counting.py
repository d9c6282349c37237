"""The grammar of how many times each blow of a list is struck."""

import re
from dataclasses import replace

from model.stat_blocks.cursor import DICE, NUMBERS, RANGE, Cursor, read_amount
from model.stat_blocks.names import is_power, stems
from model.stat_blocks.pieces import AMOUNT, ENDS, NAME, Scope
from model.stat_blocks.said import Blow

_TIMES = rf"#?({DICE}|{RANGE}|\d\d?(?![\d%'])|{'|'.join(NUMBERS)})(?![- ]h(?:anded)?\b)"
_BY = r"\s*(?:×|x(?![a-z])|(?<= )\*|@)"
_EACH_ROUND = r"(?:\s*attacks?)?(?:\s*(?:/|per|a)\s*(?:round|rnd|rd))?"


def take_times(cursor: Cursor, blow: Blow, scope: Scope) -> None:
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


def share_counts(blows: list[Blow], joints: list[str], scope: Scope, text: str) -> list[Blow]:
    """Gives a number that leads a list to the blows that it counts."""
    return _spread(_share_total(_as_one(blows, joints, scope)), text)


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
