"""The attack bonus, initiative, and the block that lists the attacks."""

from collections.abc import Iterator, Mapping, Sequence

from model.games.common.rolls import roll_adding
from model.games.family.attack_lines import attack_lines
from model.games.family.fighting import Fighting
from model.games.family.hero import FamilyHero
from model.games.family.strikes import attack_row
from model.sheet.blocks import Block, Row, Tile
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat, Term
from model.words import dotted


def add_attack_bonus(hero: FamilyHero, sheet: Sheet) -> Stat:
    bonus = hero.stat("attack_bonus", "Attack bonus", hero.best("attack"), style="{:+}")
    racial = hero.racial(hero.race.initiative_bonus, "initiative_bonus")
    initiative = hero.stat("initiative", "Initiative", hero.bonus("dex"), racial, style="{:+}")
    roll = sheet.command(roll_adding(initiative, ["init"], hero.book.play.initiative_die))
    sheet.tiles += [Tile("Attack", bonus), Tile(initiative.label, initiative, action=roll)]
    return bonus


def add_attacks(
    fighting: Fighting,
    sheet: Sheet,
    more_rates: Mapping[str, Stat] = {},
    more_rows: Sequence[Row] = (),
    more_stats: Sequence[Stat] = (),
) -> None:
    """`more_rates` join the caption, each under the word that follows its figure."""
    hero = fighting.hero
    sheet.families |= {
        "hit.*": "All attacks",
        "hit.melee.*": "Melee attacks",
        "hit.missile.*": "Missile attacks",
        "damage.*": "All damage",
        "damage.melee.*": "Melee damage",
        "damage.missile.*": "Missile damage",
    }
    rows = [part.row(part.entry.levels, "levels") for part in hero.parts]
    row, source, cite = max(rows, key=lambda found: found[0].attacks != "1/1")
    table = Term(0, source, cite)
    rate = hero.figures.result("attacks_per_round", "Attacks a round", row.attacks, table)
    rates = {"a round": rate, **more_rates}
    sneak = None
    if (multiplier := hero.best("sneak_attack")).amount:
        sneak = hero.stat("sneak_attack", "Sneak attack multiplier", multiplier, style="×{}")
    attacks = attack_lines(fighting, sneak)

    def blocks() -> Iterator[Block]:
        yield Block(
            "attacks",
            "Attacks",
            [*(attack_row(fighting, attack) for attack in attacks), *more_rows],
            caption=dotted(*(f"{stat.shown} {noun}" for noun, stat in rates.items())),
            stats=[*rates.values(), *more_stats],
            column="left",
            for_referee=True,
        )

    sheet.show("play", blocks)
