"""Hit dice by level, a total copied from paper, and the maximum that they come to."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from model import limits
from model.character import Character
from model.dice import Dice, RandomDice
from model.games.common.hero import BaseHero
from model.sheet.action import Act, Action, Choice
from model.sheet.blocks import Block, Cell, Row, editable, quiet
from model.sheet.inputs import Input
from model.sheet.stat import Term, unless_zero

_MOST_ASKED = 10


class HitDie(NamedTuple):
    sides: int = 0
    number: int = 1
    flat: int = 0
    """What a level gives in place of a die."""
    full: bool = False
    """It isn't rolled: it counts its highest face."""

    @property
    def highest(self) -> int:
        return self.number * self.sides

    @property
    def average(self) -> int:
        return -(-self.number * (self.sides + 1) // 2)

    @property
    def rolled(self) -> bool:
        return bool(self.sides) and not self.full

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


class HitDice:
    def __init__(
        self, hero: BaseHero, die_at: Callable[[int], HitDie], bonus_at: Callable[[int], int]
    ) -> None:
        """`bonus_at` gives what a Constitution score adds to each die."""
        self.hero, self.die_at, self._bonus_at = hero, die_at, bonus_at
        paper = hero.character.paper_total
        self.levels = range(paper.level + 1 if paper else 1, hero.level + 1)
        self.missing = [n for n in self.levels if die_at(n).rolled and not self.kept(n)]

    def kept(self, level: int) -> int | None:
        rolls = self.hero.character.hit_rolls
        return rolls[level - 1] if level <= len(rolls) else None

    def face(self, level: int) -> int:
        die, kept = self.die_at(level), self.kept(level) or 0
        return max(die.highest, kept) if die.full else kept or die.average

    def terms(self, bonus: Term) -> list[Term | None]:
        """`bonus` is what Constitution adds to each die now."""
        dice = [level for level in self.levels if self.die_at(level).sides]
        faces = [self.face(level) for level in dice]
        shown = " + ".join(map(str, faces)) if len(faces) <= 12 else f"{len(faces)} of them"
        flat = [self.die_at(level).flat for level in self.levels if not self.die_at(level).sides]
        floor = sum(max(0, 1 - face - bonus.amount) for face in faces)
        cite = f"classes.{self.hero.character.class_id}.hit_die"
        return [
            *self._paper_terms(bonus),
            unless_zero(sum(faces), f"Hit dice: {shown}", cite),
            unless_zero(bonus.amount * len(dice), f"{bonus.source}, × {len(dice)}", bonus.cite),
            unless_zero(floor, "At least 1 a level"),
            unless_zero(sum(flat), f"Flat gain of the later levels, × {len(flat)}"),
        ]

    def _paper_terms(self, bonus: Term) -> Iterator[Term | None]:
        if not (paper := self.hero.character.paper_total):
            return
        then, level = self._bonus_at(paper.constitution), self.hero.level
        yield Term(paper.points, f"Copied from paper, at level {paper.level}")
        above = [self.die_at(n) for n in range(level + 1, paper.level + 1)]
        lost = sum(max(1, die.average + then) if die.sides else die.flat for die in above)
        yield unless_zero(-lost, f"Less the average for the levels above {level}")
        dice = sum(bool(self.die_at(n).sides) for n in range(1, min(level, paper.level) + 1))
        change = (bonus.amount - then) * dice
        yield unless_zero(change, f"{bonus.source}, was {paper.constitution}")
        least = min(level, paper.level, paper.points)
        yield unless_zero(max(0, least - (paper.points - lost + change)), "At least 1 a level")

    def ask(self, level: int) -> Input:
        die = self.die_at(level)
        return Input(
            f"level_{level}",
            f"Level {level}, {die}",
            "hit_die",
            self.kept(level),
            lowest=die.number,
            highest=max(die.highest, self.kept(level) or 0),
            optional=True,
            hint="Blank rolls it",
        )

    def with_rolls(
        self, character: Character, levels: list[int], dice: Dice, typed: Act | None = None
    ) -> Character:
        rolls = [*character.hit_rolls]
        for level in levels:
            die = self.die_at(level)
            rolls += [None] * (level - len(rolls))
            given = typed.number(f"level_{level}") if typed else 0
            rolls[level - 1] = given or sum(dice.roll(die.number, die.sides, f"Level {level}"))
        return character.changed(hit_rolls=rolls)


def add_hit_dice(dice: HitDice) -> None:
    sheet, missing = dice.hero.sheet, dice.missing
    for level in dice.levels:
        die, kept = dice.die_at(level), dice.kept(level)
        if kept and die.sides and not die.number <= kept <= die.highest:
            sheet.problems.append(f"The level {level} roll, {kept}, can't come from {die}.")
    if missing:
        name = sheet.health.maximum.label.lower()
        which = f"level {missing[0]}" if len(missing) == 1 else f"{len(missing)} levels"
        action = Action(
            "hit_dice",
            f"Roll {name}",
            lambda act: dice.with_rolls(act.character, missing, act.dice, act),
            [dice.ask(level) for level in missing[:_MOST_ASKED]],
        )

        def fill(character: Character, chance: Random) -> Character:
            return dice.with_rolls(character, missing, RandomDice(chance))

        text = f"Roll {name} for {which}; the average counts until then."
        sheet.choices.append(Choice(text, "advancement", action, fill))
    sheet.show("advancement", lambda: _blocks(dice))


def _set_roll(level: int, act: Act) -> Character:
    rolls = [*act.character.hit_rolls]
    rolls += [None] * (level - len(rolls))
    rolls[level - 1] = act.number("roll") or None
    return act.character.changed(hit_rolls=rolls)


def _set_paper_total(act: Act) -> Character:
    paper = act.character.paper_total
    assert paper
    points = act.number("points")
    return act.character.changed(paper_total=paper.changed(points=points) if points else None)


def _blocks(dice: HitDice) -> Iterator[Block]:
    rows = []
    if paper := dice.hero.character.paper_total:
        ask = Input("points", "Total", "number", paper.points, lowest=1, optional=True)
        total = editable(str(paper.points), Action("paper", "Paper total", _set_paper_total, [ask]))
        rows.append(Row("paper", (Cell(f"Up to level {paper.level}"), quiet("from paper"), total)))
    for level in dice.levels:
        die, kept = dice.die_at(level), dice.kept(level)
        if die.rolled or (kept and die.sides and kept > die.highest):
            ask = Input(
                "roll", "Roll", "number", kept, lowest=1, highest=limits.SIDES, optional=True
            )
            action = Action(
                f"hit_die.{level}", f"Level {level} roll", partial(_set_roll, level), [ask]
            )
            cells = (
                quiet(f"{die}" if kept else f"{die}, average"),
                editable(str(dice.face(level)), action),
            )
        elif die.sides:
            cells = quiet(f"{die}, in full"), Cell(str(die.highest), "number")
        else:
            cells = quiet("flat"), Cell(str(die.flat), "number")
        rows.append(Row(str(level), (Cell(f"Level {level}"), *cells)))
    actions = [dice.hero.sheet.commands[key] for key in ("level_up", "level_down")]
    yield Block("hit_dice", "Hit dice", rows, actions=actions, compact=True)
