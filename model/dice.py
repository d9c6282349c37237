"""Dice expressions, and the sources of their faces."""

import re
from functools import lru_cache
from random import Random
from typing import Annotated, NamedTuple, Protocol

from pydantic import AfterValidator

from model import limits
from model.errors import RollbookError, quoted
from model.words import signed

_PART = r"(?:\d{0,9}d(?:\d{1,9}|%)|\d{1,9})"
_EXPRESSION = re.compile(rf"([+-]?{_PART}(?:[+-]{_PART}){{0,19}})(?:[*x×](\d{{1,4}}))?")


class Dice(Protocol):
    """Where faces come from: chance, or a player's real dice. Edits take one, and so stay pure."""

    def roll(self, count: int, sides: int, why: str) -> list[int]:
        """Each face. Of real dice, a player may give just the total."""


class RandomDice:
    def __init__(self, chance: Random | None = None) -> None:
        self._chance = chance or Random()

    def roll(self, count: int, sides: int, why: str) -> list[int]:
        return [self._chance.randint(1, sides) for _ in range(count)]


class AverageDice:
    """For previews, which mustn't roll."""

    def roll(self, count: int, sides: int, why: str) -> list[int]:
        return [sides // 2 + 1] * count


class Rolled(NamedTuple):
    total: int
    detail: str


class Expression(NamedTuple):
    """Such as `2d6+1` or `3d6×10`. A negative count subtracts those dice."""

    groups: tuple[tuple[int, int], ...]
    plus: int = 0
    times: int = 1

    @property
    def highest(self) -> int:
        faces = sum(count * sides if count > 0 else count for count, sides in self.groups)
        return (faces + self.plus) * self.times

    def roll(self, dice: Dice, why: str) -> Rolled:
        total, parts = self.plus, list[str]()
        for count, sides in self.groups:
            faces = dice.roll(abs(count), sides, why)
            total += sum(faces) if count > 0 else -sum(faces)
            sign = "− " if count < 0 else "+ " if parts else ""
            name = f"{abs(count) if abs(count) > 1 else ''}d{sides}"
            parts.append(f"{sign}{name} {'+'.join(map(str, faces))}")
        parts += [signed(self.plus)] * bool(self.plus) + [f"× {self.times}"] * (self.times != 1)
        return Rolled(total * self.times, " ".join(parts))

    def __str__(self) -> str:
        text = "".join(f"{signed(count)}d{sides}" for count, sides in self.groups)
        text = (text + (signed(self.plus) if self.plus or not text else "")).removeprefix("+")
        if self.times == 1:
            return text
        return f"({text})×{self.times}" if self.plus else f"{text}×{self.times}"


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    match = _EXPRESSION.fullmatch(
        re.sub(r"\s*([-+*x×])\s*", r"\1", text.strip().lower().replace("−", "-"))
    )
    if not match:
        raise RollbookError(f"{quoted(text)} isn't a number, or dice like 2d6+1.")
    groups, plus = [], 0
    for sign, count, sides in re.findall(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+|%))?", match[1]):
        if sides:
            groups.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
        else:
            plus += int(sign + count)
    if sum(abs(count) for count, _ in groups) > limits.DICE or not all(
        count and 1 <= sides <= limits.SIDES for count, sides in groups
    ):
        raise RollbookError(f"Roll 1 to {limits.DICE} dice, of at most {limits.SIDES:,} sides.")
    return Expression(tuple(groups), plus, int(match[2] or 1))


def _checked(text: str) -> str:
    try:
        if text:
            parse(text)
    except RollbookError as error:
        raise ValueError(str(error)) from error
    return text


DiceText = Annotated[str, AfterValidator(_checked)]


def added(first: Expression, second: Expression) -> Expression:
    """Their sum, with like dice together."""
    if not (first.groups or first.plus):
        return second
    counts: dict[int, int] = {}
    for count, sides in first.groups + second.groups:
        counts[sides] = counts.get(sides, 0) + count
    groups = tuple((count, sides) for sides, count in counts.items() if count)
    return Expression(groups, first.plus + second.plus, first.times)


def repeated(expression: Expression, times: int) -> Expression:
    """The sum of so many rolls of it."""
    groups = tuple((count * times, sides) for count, sides in expression.groups if times)
    return Expression(groups, expression.plus * times, expression.times)
