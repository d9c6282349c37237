"""What is carried, and how fast it lets a character move."""

from functools import partial
from math import ceil

from model.games.oncewas.hero import Hero
from model.rules.rulebook import row_at
from model.sheet.blocks import Block, Tile, number, stat_row
from model.sheet.stat import Stat, Term, unless_zero
from model.words import decimal

BANDS = ("light", "medium", "heavy")


def add_load(hero: Hero) -> None:
    sheet = hero.sheet
    load, limits = _load(hero), _limits(hero)
    band = next((band for band in BANDS if load.value <= limits[band].value), "")
    if not band:
        heavy = limits["heavy"].value
        sheet.problems.append(f"A load of {load.value:,} lb is past the heavy limit of {heavy} lb.")
    movement = _movement(hero, band)
    sheet.tiles += [
        Tile("Move", movement, "ft"),
        Tile(f"{band.capitalize()} load" if band else "Overloaded", load, "lb"),
    ]
    sheet.glance["Move"] = number(movement)
    sheet.spare_load = limits["medium"].value - load.value
    stats = [load, *limits.values()]
    sheet.show(
        "gear", lambda: [Block("load", "Load, in pounds", [*map(stat_row, stats)], compact=True)]
    )


def _load(hero: Hero) -> Stat:
    halved = hero.race.small
    gear = sum(
        possession.weight / 2 if halved and possession.kind == "armor" else possession.weight
        for possession in hero.possessions
        if possession.carried
    )
    coins = sum(
        coin.weight * hero.character.coins.get(name, 0) for name, coin in hero.book.coins.items()
    )
    total = ceil(round(gear + coins, 2))
    return hero.stat(
        "load",
        "Load",
        Term(round(gear), f"Gear, {decimal(gear)} lb" + ", armor at half weight" * halved),
        unless_zero(total - round(gear), f"Coins, {decimal(coins)} lb, and rounding up"),
        lower_is_better=True,
        lowest=0,
        note="Worn armor counts. What is on a mount or left behind doesn't.",
    )


def _limits(hero: Hero) -> dict[str, Stat]:
    strength = hero.score("str")
    row, cite = row_at(hero.book.carrying, strength.value, "carrying")
    extra = hero.stat("carrying", "Extra carrying", style="{}%")
    owners = ", ".join(term.source for term in extra.terms)
    return {
        band: hero.stat(
            f"load_limit.{band}",
            f"{band.capitalize()} up to",
            Term(getattr(row, band), f"Strength {strength.value}", cite),
            unless_zero(getattr(row, band) * extra.value // 100, f"{owners}, {extra.shown}"),
        )
        for band in BANDS
    }


def _movement(hero: Hero, band: str) -> Stat:
    source = f"{hero.race.name}, {band} load" if band else "Past a heavy load"
    # A medium load too, or shedding weight would slow the character down.
    if band in ("medium", "heavy") and "pack-mule" in hero.feats:
        band, source = "light", f"{source}, as light by Pack Mule"
    feet = getattr(hero.race.movement, band) if band else 0
    term = Term(feet, source, f"races.{hero.character.race}.movement.{band}")
    make = partial(hero.stat, "movement", "Movement", term, lowest=0, note="In feet a round.")
    # Conditions take their share of the speed as adjusted, not as the table gives it.
    stat = make()
    for state in hero.conditions:
        if state.immobile:
            hero.passing("movement", -stat.value, f"{state.name}: no movement")
            stat = make()
        elif state.half_speed:
            hero.passing("movement", stat.value // 2 - stat.value, f"{state.name}: half speed")
            stat = make()
    return stat
