"""Poisons, barding, vehicles and loads, against the book's text."""

import re

from model.games.catalog import rulebook
from tests.books.reading import Tally, between, book_text, number

BOOK = rulebook("oncewas", ())


def test_poisons():
    tally = Tally()
    text = between(book_text("rulebooks/oncewas/equipment.qmd"), "## Poisons", "## Clerical Spell")
    ours = {it.name: it for it in BOOK.compendium.magic_items.values() if it.category == "Poison"}
    for section in text.split("### ")[1:]:
        poison = ours[section.partition("\n")[0].strip()]
        tally.same(poison.price, 100 * number(re.search(r"Cost: (\d+)", section)[1]), poison.name)
        missing = set(re.findall(r"\d+d\d+", section)) - set(re.findall(r"\d+d\d+", poison.text))
        tally.same(missing, set(), poison.name)
    tally.close(17 * 2)


def test_vehicles():
    tally, ours = Tally(), {gear.name: gear for gear in BOOK.gear.values()}
    text = between(book_text("rulebooks/oncewas/vehicles.qmd"), "## Land", "## Notes")
    for name, *cells in (
        [it.strip() for it in line.split("|")[1:-1]] or [""] for line in text.splitlines()
    ):
        if name in ours:
            cargo = next(cell for cell in cells if "lbs" in cell or "ton" in cell)
            amount = float(cargo.split()[0].replace(",", "").replace("½", ".5"))
            tally.same(ours[name].capacity, amount * (2000 if "ton" in cargo else 1), name)
            tally.same(ours[name].price, 100 * number(cells[-1]), name)
    tally.close(13 * 2)


def test_loads_of_mounts():
    text = " ".join(book_text("rulebooks/oncewas/monsters.qmd").split())
    pattern = r"light load for an? ([a-z ]+) is up to (\d+) pounds; a heavy load, up to (\d+)"
    printed = {name: (int(light), int(heavy)) for name, light, heavy in re.findall(pattern, text)}
    names = {"camel": "camel", "donkey-mule": "mule", "horse-draft": "draft horse", "pony": "pony"}
    names |= {"horse-riding": "riding horse", "horse-war": "warhorse"}
    for key, name in names.items():
        assert (BOOK.gear[key].light_load, BOOK.gear[key].capacity) == printed[name]
