"""The six scores, and ability checks."""

from collections.abc import Iterator

from model.games.common.identity import score_row
from model.games.common.rolls import roll_adding
from model.games.family.hero import FamilyHero
from model.sheet.blocks import Block, Cell
from model.sheet.sheet import Sheet


def add_scores(hero: FamilyHero, sheet: Sheet) -> None:
    for key, name in hero.book.scores.items():
        hero.stat(f"check.{key}", f"{name} check", hero.bonus(key), style="{:+}")
    sheet.families["check.*"] = "All ability checks"
    sheet.show("play", lambda: _blocks(hero))


def _blocks(hero: FamilyHero) -> Iterator[Block]:
    rows = []
    for key, name in hero.book.scores.items():
        bonus, check = hero.stats[f"bonus.{key}"], hero.stats[f"check.{key}"]
        # The chip shows what a click will add, which a condition can lower.
        shown, other = (check, bonus) if check.shaken else (bonus, check)
        roll = Cell(
            shown.shown,
            "chip",
            shown,
            roll_adding(check, [key, name]),
            on_paper=bonus.shown if check.shaken else None,
        )
        rows.append(score_row(hero, key, roll)._replace(also=[other]))
    yield Block("scores", "Scores", rows, "scores", column="left")
