"""The six scores, their bonuses, and ability checks."""

from collections.abc import Iterator

from model.games.common.identity import score_row
from model.games.common.rolls import roll_adding
from model.games.oncewas.hero import Hero
from model.rules.rulebook import row_at
from model.sheet.blocks import Block, Cell
from model.sheet.stat import Term


def add_scores(hero: Hero) -> None:
    for key, name in hero.book.scores.items():
        score = hero.add_score(key).value
        row, cite = row_at(hero.book.ability_bonus, score, "ability_bonus")
        hero.stat(
            f"bonus.{key}", f"{name} bonus", Term(row.bonus, f"{name} {score}", cite), style="{:+}"
        )
        hero.stat(f"check.{key}", f"{name} check", hero.bonus(key), style="{:+}")
    hero.sheet.families["check.*"] = "All ability checks"
    hero.sheet.show("play", lambda: _blocks(hero))


def _blocks(hero: Hero) -> Iterator[Block]:
    rows = []
    for key, name in hero.book.scores.items():
        bonus, check = hero.sheet.stats[f"bonus.{key}"], hero.sheet.stats[f"check.{key}"]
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
    yield Block("scores", "Scores", rows, "scores")
