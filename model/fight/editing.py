"""Changing a foe's name and figures in the middle of a fight."""

from collections.abc import Sequence

from model.basics.dice import Dice
from model.fight.attacks import name_of, power_name
from model.games.common.monster_creature import MonsterCreature
from model.party.foes import band_name
from model.party.log import News
from model.party.table import Table
from model.records.use import Use
from model.rules.articles import Monster
from model.rules.rulebook import Rulebook
from model.sheet.inputs import Answers, Input, as_number
from model.sheet.outcome import Event

NEW_NAME = Input("name", "New name", "long", highest=80)


def points_input(foe: MonsterCreature) -> Input:
    return Input("points", "Hit points", "number", foe.points, lowest=1, highest=99_999)


def set_points(
    table: Table, foes: Sequence[MonsterCreature], answers: Answers, roller: Dice
) -> Table:
    """Sets the hit points that are left. They are the most too, for one unhurt or with fewer."""
    points, after = as_number(answers["points"]), []
    for foe in foes:
        most = max(points, foe.health.maximum.value) if foe.vitals.damage else points
        after.append(
            foe.with_vitals(
                maximum=most + foe.vitals.drained_points, damage=most - points, dead=False
            )
        )
    return table.with_foes(after).logged(
        News(Event(f"{name_of(table, foes)}: hit points", total=points))
    )


def rename(table: Table, foes: Sequence[MonsterCreature], answers: Answers, roller: Dice) -> Table:
    """Names one foe, or else their band."""
    name = " ".join(str(answers["name"]).split())
    news = News(Event(f"{name_of(table, foes)}: now called {name}"))
    if len(foes) == 1:
        return table.with_foes([foes[0].with_vitals(name=name)]).logged(news)
    return table.with_band(table.band(foes[0].group).changed(name=name)).logged(news)


def edit_inputs(monster: Monster, book: Rulebook) -> list[Input]:
    def number(key: str, label: str, lowest: int = -99) -> Input:
        return Input(key, label, "number", getattr(monster, key), lowest=lowest, highest=10**7)

    inputs = [number("armor_class", "Armor"), number("attack_bonus", "Attack bonus")]
    for place, use in enumerate((*monster.attacks, *monster.powers)):
        usual, dice = place < len(monster.attacks), _damage_text(use, monster)
        name = (use.name or "Attack") if usual else power_name(use, book)
        if usual or dice:
            inputs.append(Input(f"damage.{place}", f"{name} damage", "dice", dice, optional=True))
    if book.encounters.hit_per_level:
        inputs += [
            number("level", "Level", 0),
            number("plus", "Its plus"),
            number("plus_needed", "Plus needed to hit it", 0),
        ]
    inputs += [number("morale", "Morale", 0)] if book.encounters.morale else []
    return [*inputs, number("xp", "Experience", 0)]


def _damage_text(use: Use, monster: Monster) -> str:
    return str(use.damage.at(max(1, monster.level))) if use.damage else ""


def edit_band(
    table: Table, foes: Sequence[MonsterCreature], answers: Answers, roller: Dice
) -> Table:
    """Changes the figures of the foes' whole band."""
    band = table.band(foes[0].group)
    figures = {key: value for key, value in answers.items() if key in Monster.model_fields}
    monster, uses = band.monster, [*band.monster.attacks, *band.monster.powers]
    for place, use in enumerate(uses):
        shown = _damage_text(use, monster)
        if (dice := answers.get(f"damage.{place}", shown)) != shown:
            uses[place] = use.changed(damage=dice)
    attacks, powers = uses[: len(monster.attacks)], uses[len(monster.attacks) :]
    band = band.changed(monster=monster.changed(**figures, attacks=attacks, powers=powers))
    return table.with_band(band).logged(News(Event(f"{band_name(band)}: figures changed")))
