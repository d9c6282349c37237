"""Armor class and saving throws."""

from collections.abc import Iterator

from model.games.common.possessions import Possession
from model.games.common.rolls import check_row, roll_at_least
from model.games.oncewas.hero import Hero, figures_of
from model.sheet.blocks import Block, Tile, number
from model.sheet.stat import Situation, Term


def _protection(possession: Possession | None) -> Iterator[Term]:
    if possession:
        yield Term(
            possession.gear.protection(), possession.item.name, f"gear.{possession.item.base}"
        )
        if possession.item.magic:
            yield Term(possession.item.magic, f"Magic of {possession.item.name}", "", "item")


def add_armor_class(hero: Hero) -> None:
    listed = hero.armor and figures_of(hero.armor).armor_class
    unarmored = None if listed else Term(hero.book.combat.unarmored, "No armor", "combat.unarmored")
    dexterity = hero.bonus("dex")
    caught = next((state.name for state in hero.conditions if state.flat_footed), "")
    if caught and dexterity.amount > 0:
        hero.passing("armor_class", -dexterity.amount, f"{caught}: no Dexterity bonus")
    stat = hero.stat(
        "armor_class",
        "Armor class",
        unarmored,
        *_protection(hero.armor),
        *_protection(hero.shield),
        dexterity,
    )
    hero.sheet.tiles.append(Tile(stat.label, stat))
    hero.sheet.glance["Armor"] = number(stat)


def add_saves(hero: Hero) -> None:
    book = hero.book
    rows = [part.row(part.entry.saves, "saves") for part in hero.parts]
    note = "A natural 1 fails and a natural 20 succeeds."
    note += " A combination class takes the better table." * (len(rows) > 1)
    for key, name in book.saves.items():
        stat = hero.stat(
            f"save.{key}",
            f"Save vs {name}",
            min(Term(row[key], source, cite) for row, source, cite in rows),
            hero.racial(-hero.race.saves.get(key, 0), f"saves.{key}"),
            style="{}+",
            lower_is_better=True,
            note=note,
            situations=[
                Situation(f"Against {threat}", -hero.bonus(situation.score).amount)
                for threat, situation in book.save_situations.items()
                if key in situation.saves
            ],
        )
        hero.sheet.glance[key.capitalize()] = number(stat)
    hero.sheet.show("play", lambda: _blocks(hero))


def _blocks(hero: Hero) -> Iterator[Block]:
    rows = []
    for key, name in hero.book.saves.items():
        stat = hero.sheet.stats[f"save.{key}"]
        # So that `save poison` and `save charm` find the save that they usually call for.
        usual = any(each.saves[-1:] == (key,) for each in hero.book.save_situations.values())
        roll = roll_at_least(stat, [f"save {key}", *["save", "save vs"] * usual], naturals=True)
        rows.append(check_row(name, stat, roll, min(95, max(5, (21 - stat.value) * 5))))
    yield Block("saves", "Saving throws", rows, "checks")
