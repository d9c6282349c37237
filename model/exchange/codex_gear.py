"""The equipment in a CODEX.QUEST export."""

import json
from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from model import dice, limits
from model.belongings import Item
from model.errors import RollbookError
from model.games.common.gear_names import GearNames, find_gear, without_magic
from model.games.common.inventory import from_catalog
from model.record import Count, Weight
from model.rules.rulebook import Gear, Rulebook
from model.words import slug

_FILING = ("id", "category", "subCategory")
_GIVEN_BY_THE_BOOK = (*_FILING, "size", "type", "range", "ammo", "missileAC", "twoHandedDamage")


class Equipment(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    amount: Count = 1
    weight: Weight | None = None
    cost: Weight | None = Field(None, alias="costValue")
    coin: str = Field("gp", alias="costCurrency")
    wearing: bool = False
    damage: str | None = None
    armor: int | str | None = Field(None, alias="AC")
    description: str | None = None
    scroll: bool = Field(False, alias="isScroll")
    scroll_spell: str | None = Field(None, alias="scrollSpell")


def leftovers(name: str, record: BaseModel, ignored: Sequence[str]) -> list[str]:
    """A remark for the fields that have no place on a sheet, if it has any."""
    extra = {
        key: value
        for key, value in (record.model_extra or {}).items()
        if value and key not in ignored
    }
    return [f"{name}: {json.dumps(extra, ensure_ascii=False)}"] if extra else []


def items_of(equipment: Sequence[Equipment], book: Rulebook, remarks: list[str]) -> list[Item]:
    catalog, items, seen = GearNames(book), [], Counter[str]()
    for possession in equipment:
        name, magic = without_magic(possession.name)
        names = [name, *name.partition(" (")[0].split("/")]
        base = find_gear(catalog, names)
        if base and possession.damage and book.gear[base].kind == "armor":
            base = ""  # A chain to swing, and not Chain Mail.
        gear = book.gear[base] if base else Gear(name="")
        item = (
            from_catalog(book, base, possession.amount)
            if base
            else Item(id="", name="", quantity=possession.amount)
        )
        exact = base and find_gear(catalog, [name])
        note = " ".join(filter(None, (possession.scroll_spell, possession.description)))
        if len(note) > limits.LINE:
            remarks.append(f"{possession.name}: {note}")
        remarks += leftovers(possession.name, possession, _GIVEN_BY_THE_BOOK if base else _FILING)
        stem = base or slug(name)[:60]
        seen[stem] += 1
        items.append(
            item.changed(
                id=f"{stem}_{seen[stem]}" if seen[stem] > 1 or not stem else stem,
                name=item.name if exact else name,
                magic=magic,
                worn=possession.wearing,
                note=note[: limits.LINE],
                **_own_figures(possession, gear, magic, book, remarks),
            )
        )
    return items


def _own_figures(
    possession: Equipment, gear: Gear, magic: int, book: Rulebook, remarks: list[str]
) -> dict[str, object]:
    """Whatever the export says that the book doesn't."""
    own: dict[str, object] = {"kind": "consumable"} if possession.scroll else {}
    if possession.weight is not None and not gear.name:
        own["weight"] = possession.weight
    coin = book.coins.get(possession.coin)
    if coin and possession.cost and (price := round(possession.cost * coin.value)) != gear.price:
        own["price"] = price // gear.bundle
    if possession.armor and str(possession.armor).lstrip("+") not in map(
        str, (gear.protection(), gear.protection() + magic)
    ):
        remarks.append(
            f"{possession.name}: its AC of {possession.armor} isn't OnceWas's, and isn't counted."
        )
    if possession.damage:
        try:
            damage = dice.parse(possession.damage)
        except RollbookError:
            remarks.append(f"{possession.name}: damage {possession.damage}")
        else:
            # The magic bonus is counted by itself.
            plain = str(damage._replace(plus=0) if damage.plus == magic else damage)
            own |= {"damage": plain} if plain != getattr(gear, "damage", "") else {}
            own |= {} if gear.name else {"kind": "weapon"}
    return own
