"""Adding a haul to what a character has, and saying beforehand what each part of it comes to."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from model.basics import limits
from model.basics.errors import RollbookError
from model.basics.words import capitalized, dotted, listed
from model.games.common import inventory
from model.games.common.gear import purse
from model.games.common.gear.hauls import HaulEntry, TypedHaul
from model.games.common.gear.item_wording import plural_name, singular_name
from model.games.common.gear.magic_items import casts_text, charges_text
from model.games.common.gear.stacking import stack_items
from model.games.common.outfit import known_possessions
from model.games.common.possessions import Possession, possessions_of
from model.records.belongings import Item
from model.records.character import Character
from model.rules.rulebook import Rulebook
from model.sheet.action import Act

_MOST_AT_ONCE = 200
_KINDS = {
    "consumable": "potion elixir scroll",
    "mount": "mule donkey horse pony camel ox cart wagon",
    "container": "backpack knapsack satchel sack bag pouch saddlebag chest",
}


class HaulLine(NamedTuple):
    """What one part of a haul was understood as."""

    text: str
    remark: str = ""
    thing: Possession | None = None
    doubtful: bool = False
    """The player should look at it before going on."""
    faulty: bool = False


def preview_haul(haul: TypedHaul, book: Rulebook, owned: Sequence[Item]) -> Iterator[HaulLine]:
    """Yields a line for the coins gained, one for those spent, and one for each other entry."""
    for sign, remark in ((1, "to the purse"), (-1, "from the purse")):
        if coins := {name: n * sign for name, n in haul.coins.items() if n * sign > 0}:
            yield HaulLine(listed(f"{n:,} {name}" for name, n in coins.items()), remark)
    had = Counter[str]()
    for each in known_possessions(owned, book):
        had[each.name] += each.item.quantity if each.present and not each.item.disguise else 0
    for entry in haul.entries:
        if entry.fault:
            yield HaulLine(entry.fault, faulty=True)
        elif entry.item:
            yield _item_line(entry, dress_own_item(entry.item, entry), book, had)


def dress_own_item(item: Item, entry: HaulEntry) -> Item:
    """Makes a thing of the player's own look like the rest, unless its name was in quotes. An
    animal or a bag can then be loaded, and a potion drunk.
    """
    if not entry.unlisted:
        return item
    head, of, _ = item.name.lower().partition(" of ")
    noun = singular_name(head).rpartition(" ")[2]
    kind = next((kind for kind, nouns in _KINDS.items() if noun in nouns.split()), None)
    # A bag of marbles is no empty bag.
    kind = None if of and kind != "consumable" else kind
    return item.changed(name=capitalized(item.name), kind=kind)


def _item_line(entry: HaulEntry, item: Item, book: Rulebook, had: Counter[str]) -> HaulLine:
    (thing,) = possessions_of([item.as_known()], book.gear, book.compendium.magic_items)
    count, before = item.quantity, had[thing.name]
    had[thing.name] += count
    worth = (item.price or 0) * count if item.kind == "treasure" else 0
    charges = charges_text(item) if entry.charged or not item.disguise else ""
    remark = dotted(
        f"{charges} each" if charges and count > 1 else charges,
        casts_text(thing.item, book),
        "your own: not in the book" if entry.unlisted else "",
        "unidentified" if item.disguise else "",
        f"worth {purse.money(book, worth)}{' in all' * (count > 1)}" if worth else "",
        f"you will have {before + count:,}" if before and not item.disguise else "",
    )
    if entry.doubt and not worth:
        remark = dotted(f"for “{entry.text}”", remark)
    text = f"{count:,} {plural_name(thing.name)}" if count != 1 else thing.name
    return HaulLine(text, remark or thing.summary, thing, bool(entry.doubt or entry.unlisted))


def _shop_price(entry: HaulEntry, book: Rulebook) -> float:
    """Returns what the shop asks for an entry, or 0 if it doesn't sell that."""
    if not (item := entry.item) or item.disguise or not item.base:
        return 0
    price = (
        item.price if item.magic or item.enchantment else possessions_of([item], book.gear)[0].price
    )
    return (price or 0) * item.quantity


def haul_cost(haul: TypedHaul, book: Rulebook) -> int | None:
    """Returns what the shop asks for a haul, or None if it doesn't sell all of it."""
    prices = [_shop_price(entry, book) for entry in haul.entries]
    return math.ceil(round(sum(prices), 6)) if prices and all(prices) else None


def priced_part(haul: TypedHaul, book: Rulebook) -> TypedHaul:
    """Returns the entries that the shop sells, unless coins or valuables show it to be loot."""
    loot = haul.coins or any(item.kind == "treasure" for item in haul.items)
    return haul._replace(entries=[it for it in haul.entries if not loot and _shop_price(it, book)])


def unpriced_text(haul: TypedHaul, book: Rulebook) -> str:
    names = listed((it.describe(book) for it in haul.entries if not _shop_price(it, book)), "or")
    return f"The book has no price for {names}." if names else ""


def newly_in_use(items: Sequence[Item], old_ids: Container[str], book: Rulebook) -> str:
    """Names the new items that have gone on, or into a hand."""
    new = (it for it in known_possessions(items, book) if it.item.id not in old_ids)
    return listed([it.name for it in new if it.item.worn])


def add_haul(haul: TypedHaul, act: Act, cost: int = 0) -> Character:
    """Adds all of a haul, with like things stacked, and pays any `cost` for it."""
    book, owned = act.book, {item.id for item in act.character.items}
    haul.require_understood()
    if not haul.entries:
        raise RollbookError("Name the coins or the things.")
    if len(haul.entries) > _MOST_AT_ONCE:
        raise RollbookError(f"Add at most {_MOST_AT_ONCE} kinds of thing at a time.")
    if haul.buying and not (cost := haul_cost(haul, book) or 0):
        raise RollbookError(
            f"{unpriced_text(haul, book)} Name one in the shop, or add it for free."
        )
    gained = {name: count for name, count in haul.coins.items() if count > 0}
    coins = purse.add_coins(act.character.coins, gained)
    for name, count in haul.coins.items():
        coins = purse.spend_coins(book, coins, name, -count) if count < 0 else coins
    coins = purse.pay_from(book, coins, cost) if cost else coins
    for item in [dress_own_item(it.item, it) for it in haul.entries if it.item]:
        act.character = act.character.changed(items=inventory.stow_item(act.character, book, item))
    worth = sum((it.price or 0) * it.quantity for it in haul.items if it.kind == "treasure")
    income = purse.coins_value(book, gained) + (0 if cost else worth)
    act.character = purse.add_tithe_owed(book, act.character, income)
    items, told = act.character.items, ", ".join(entry.describe(book) for entry in haul.entries)
    donned = newly_in_use(items, owned, book)
    in_use = f"now worn or in hand: {donned}" if donned else ""
    verb = "Bought" if cost else "Added"
    if spent := {name: -count for name, count in haul.coins.items() if count < 0}:
        got = [purse.coins_text(book, gained)] if gained else []
        got += [entry.describe(book) for entry in haul.entries if entry.item]
        paid = purse.coins_text(book, spent)
        verb, told = (verb, f"{', '.join(got)}, and spent {paid}") if got else ("Spent", paid)
    return act.logged(
        f"{verb} {told}"[: limits.LINE],
        dotted(f"for {purse.money(book, cost)}" if cost else "", in_use, haul.remarks)[
            : limits.LINE
        ],
        items=stack_items(items, book, {item.id for item in items} - owned),
        coins=coins,
    )
