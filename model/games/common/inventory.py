"""Pure edits to a character's items."""

from collections.abc import Iterable

from model.belongings import Item
from model.character import Character
from model.games.common.possessions import Possession, possessions_of
from model.rules.rulebook import Rulebook
from model.sheet.inputs import Input
from model.words import unused_id

Items = tuple[Item, ...]
HELD = ("weapon", "shield")
_PACKED = ("gear", "consumable", "treasure")
_STACKED = (*_PACKED, "ammunition")


def edited(items: Items, item_id: str, **fields: object) -> Items:
    return tuple(item.changed(**fields) if item.id == item_id else item for item in items)


def without(items: Items, gone: Item) -> Items:
    """What it held stays, in its place."""
    return tuple(
        item.changed(inside=gone.inside, left_behind=item.left_behind or gone.left_behind)
        if item.inside == gone.id
        else item
        for item in items
        if item.id != gone.id
    )


def how_many(item: Item) -> Input:
    """All of a stack, unless the player says fewer."""
    return Input("quantity", "How many", "number", item.quantity, lowest=1, highest=item.quantity)


def fewer(items: Items, item: Item, count: int = 1) -> Items:
    if count >= item.quantity:
        return without(items, item)
    return edited(items, item.id, quantity=item.quantity - count)


def with_item(items: Items, new: Item) -> Items:
    return (*items, new.changed(id=unused_id(new.id, {item.id for item in items})))


def hands_in_use(character: Character, book: Rulebook, possessions: Iterable[Possession]) -> int:
    return sum(
        book.hands_for(possession.gear, character.race) if possession.kind == "weapon" else 1
        for possession in possessions
        if possession.kind in HELD
    )


def put_on(character: Character, book: Rulebook, item_id: str) -> Character:
    """Wears or wields an item, putting away whatever can't be used along with it."""
    possessions = possessions_of(character.items, book.gear)
    new = next(possession for possession in possessions if possession.item.id == item_id)
    items, kept = character.items, [new]
    others = [
        possession for possession in possessions if possession.item.worn and possession is not new
    ]
    # A shield stays on the arm in preference to a second weapon.
    for possession in sorted(others, key=lambda possession: possession.kind != "shield"):
        rival = possession.kind == new.kind and new.kind in ("armor", "shield")
        if rival or (
            possession.kind in HELD and hands_in_use(character, book, [*kept, possession]) > 2
        ):
            items = edited(items, possession.item.id, worn=False)
        else:
            kept.append(possession)
    return character.changed(items=edited(items, item_id, worn=True, inside="", left_behind=False))


def from_catalog(book: Rulebook, base: str, bundles: int = 1, worn: bool = False) -> Item:
    gear = book.gear[base]
    quantity = bundles * gear.bundle
    return Item(id=base, name=gear.each or gear.name, base=base, quantity=quantity, worn=worn)


def acquired(
    character: Character, book: Rulebook, base: str, bundles: int = 1, price: int | None = None
) -> Items:
    """Adds catalog gear where a player would put it: on, in hand, in the pack or on the pile."""
    kind = book.gear[base].kind
    possessions = [
        possession
        for possession in possessions_of(character.items, book.gear)
        if possession.carried
    ]
    first_of_kind = not any(
        possession.item.worn and possession.kind == kind for possession in possessions
    )
    worn = kind == "clothing" or (kind in ("armor", "shield", "weapon") and first_of_kind)
    new = from_catalog(book, base, bundles, worn).changed(price=price)
    in_use = [possession for possession in possessions if possession.item.worn] + possessions_of(
        [new], book.gear
    )
    if kind in HELD and hands_in_use(character, book, in_use) > 2:
        new = new.changed(worn=False)
    for old in (
        possession.item
        for possession in possessions
        if kind in _STACKED and possession.item.base == base
    ):
        if old == new.changed(id=old.id, quantity=old.quantity, inside=old.inside):
            return edited(character.items, old.id, quantity=old.quantity + new.quantity)
    packs = [possession.item.id for possession in possessions if possession.gear.pack]
    if packs and kind in _PACKED:
        new = new.changed(inside=packs[0])
    return with_item(character.items, new)
