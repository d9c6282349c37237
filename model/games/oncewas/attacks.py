"""The attack bonus, initiative, rates of attack, and the block that lists the attacks."""

from collections.abc import Iterator

from model.games.common.rolls import roll_adding
from model.games.oncewas.attack_lines import attack_lines
from model.games.oncewas.hero import Hero
from model.games.oncewas.strikes import attack_row, bolt_row
from model.sheet.blocks import Block, Row, Tile
from model.sheet.stat import Stat, Term
from model.words import dotted


def add_attacks(hero: Hero) -> None:
    sheet = hero.sheet
    bonus = hero.stat(
        "attack_bonus", "Attack bonus", hero.best(lambda row: row.attack), style="{:+}"
    )
    initiative = hero.stat(
        "initiative",
        "Initiative",
        hero.bonus("dex"),
        hero.racial(hero.race.initiative_bonus, "initiative_bonus"),
        style="{:+}",
    )
    roll = sheet.command(roll_adding(initiative, ["init"], hero.book.play.initiative_die))
    sheet.tiles += [Tile("Attack", bonus), Tile(initiative.label, initiative, action=roll)]
    sheet.families |= {
        "hit.*": "All attacks",
        "hit.melee.*": "Melee attacks",
        "hit.missile.*": "Missile attacks",
        "damage.*": "All damage",
        "damage.melee.*": "Melee damage",
        "damage.missile.*": "Missile damage",
    }
    rates = _add_rates(hero, bonus)
    hero.stat("critical", "Bonus after a natural 20", style="{:+}")
    attacks = attack_lines(hero)
    bolt = bolt_row(hero)

    def blocks() -> Iterator[Block]:
        rows: list[Row] = [attack_row(hero, attack) for attack in attacks] + bolt
        caption = dotted(*(f"{stat.shown} {noun}" for noun, stat in rates.items()))
        yield Block(
            "attacks",
            "Attacks",
            rows,
            caption=caption,
            stats=[*rates.values(), *filter(None, [sheet.stats.get("attack_bonus.bow")])],
        )

    sheet.show("play", blocks)


def _add_rates(hero: Hero, bonus: Stat) -> dict[str, Stat]:
    rows = [part.row(part.entry.levels, "levels") for part in hero.parts]
    row, source, cite = max(rows, key=lambda found: found[0].attacks != "1/1")
    rates = {
        "a round": hero.figures.result(
            "attacks_per_round", "Attacks a round", row.attacks, Term(0, source, cite)
        )
    }
    for row, source, cite in rows:
        if row.bow is not None:
            expert = Term(row.bow - row.attack, f"Bows: {source}", cite)
            note = "As the table prints it: +2 at levels 1 and 2, then +3."
            hero.stat(
                "attack_bonus.bow",
                "Attack bonus with a bow",
                bonus.term(),
                expert,
                style="{:+}",
                note=note,
            )
            rates["arrows"] = hero.figures.result(
                "arrows_per_round", "Arrows a round", row.arrows, Term(0, source, cite)
            )
    if (sneak := hero.best(lambda row: row.sneak_attack)).amount:
        hero.stat("sneak_attack", "Sneak attack multiplier", sneak, style="×{}")
    return rates
