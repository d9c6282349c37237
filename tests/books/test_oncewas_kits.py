"""The class kits' tables and the gods, against the book's text."""

import re

from model.games.catalog import rulebook
from tests.books.reading import Tally, book_text, number

BOOK = rulebook("oncewas", ())


def test_kit_tables():
    lines = re.findall(r"^\|\s*\d+\s*\|.*", book_text("rulebooks/oncewas/multiClass.qmd"), re.M)
    printed = [[cell.strip() for cell in line.split("|")[2:] if cell.strip()] for line in lines]
    theurge, warden, harbinger = BOOK.kits.values()
    ours = [
        *(
            [it.xp, it.lay_hands, it.holy_burst, it.borrows_up_to, it.ranks]
            for it in theurge.levels.values()
        ),
        *(
            [it.xp, it.affinity_uses, it.ranks, *warden.slots[n].values(), 0, 0]
            for n, it in warden.levels.items()
        ),
        *([*row.values()] for row in warden.affinity.values()),
        *([it.xp, it.strikes_a_day, it.ranks] for it in harbinger.levels.values()),
        *([*row.values()] for row in harbinger.thief.values()),
    ]
    printed[84][0] = "12"  # Open Locks at level 5, by a ruling.
    tally = Tally()
    for place, (row, cells) in enumerate(zip(ours, printed, strict=True)):
        tally.same(
            row, [it if it.isalpha() else number(it.partition("/")[0]) for it in cells], place
        )
    tally.close(5 * 20)


def test_gods():
    text, tally = book_text("rulebooks/oncewas/gods.qmd").replace("’", "'"), Tally()
    for key, god in BOOK.gods.items():
        tally.same(god.name in text, True, key)
        rank = BOOK.compendium.topics[f"god/{key}"].facts["Rank"]
        tally.same(god.rank, rank.lower().replace(" ", "-"), key)
    tally.close(36 * 2)
