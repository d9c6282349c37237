"""Ways to come by things: the shop, the player's own items, treasure, and a change of armor."""

from functools import partial

from model import limits
from model.belongings import Item
from model.character import Character
from model.games.common import inventory
from model.games.common.adjustments import modifier_inputs, typed_modifiers
from model.games.common.hero import BaseHero
from model.games.common.item_actions import item_fields, item_inputs
from model.games.common.possessions import counted_name, possessions_of
from model.games.common.purse import money, paid, price_input, tithed, typed_price, worth
from model.sheet.action import Act, Action
from model.sheet.blocks import Cell
from model.sheet.inputs import Input, Option
from model.sheet.sheet import Sheet
from model.words import decimal, dotted

_OWN_KINDS = {
    "gear": "Gear",
    "clothing": "Something worn: a ring, a cloak",
    "consumable": "Something used up: a scroll, a potion",
    "weapon": "A weapon",
    "container": "A container",
    "mount": "A mount or pack animal",
}
_CARRIED = "carried:"


def add_shop(hero: BaseHero, sheet: Sheet) -> None:
    book, command = hero.book, sheet.command
    quantity = Input("quantity", "How many", "number", 1, lowest=1, highest=limits.QUANTITY // 1000)
    priced = any(gear.price for gear in book.gear.values())
    buying = [
        Input("item", "Item", "choice", options=partial(_wares, hero)),
        quantity,
        price_input(book, "Price", hint="The book's" if priced else "The book gives none"),
        Input("free", "Add for free", "flag"),
    ]
    purse = f"The purse holds {money(book, worth(book, hero.character.coins))}."
    command(
        Action(
            "buy",
            "Buy gear",
            partial(_buy, hero),
            buying,
            about=purse,
            words=["buy", "shop"],
            button="Shop",
            verb="Buy",
            menu="character",
            repeats=True,
        )
    )
    own = [
        Input("name", "Name"),
        Input("like", "Works as", "choice", "own:gear", partial(_models, hero)),
        quantity._replace(highest=limits.QUANTITY),
        *item_inputs(hero, None),
        *modifier_inputs(hero.figures, optional=True),
    ]
    command(
        Action(
            "own_item",
            "Add your own item",
            partial(_add_own, hero),
            own,
            button="Own item",
            verb="Add",
            menu="character",
        )
    )
    treasure = [
        Input("name", "Treasure", hint="A ruby, a silver cup…"),
        price_input(book, "Value of one"),
        quantity,
    ]
    command(
        Action(
            "treasure",
            "Add treasure",
            partial(_add_treasure, hero),
            treasure,
            button="Treasure",
            verb="Add",
            menu="character",
        )
    )
    _add_armor_field(hero, sheet)


def _wares(hero: BaseHero) -> list[Option]:
    book = hero.book
    return [
        Option(
            key,
            gear.name,
            dotted(
                "" if gear.price is None else money(book, gear.price),
                f"{decimal(gear.weight)} lb" if gear.weight else "",
                gear.summary(),
                gear.kind,
            ),
            hero.objection(gear),
        )
        for key, gear in book.gear.items()
    ]


def _models(hero: BaseHero) -> list[Option]:
    return [Option(f"own:{kind}", name) for kind, name in _OWN_KINDS.items()] + _wares(hero)


def _buy(hero: BaseHero, act: Act) -> Character:
    book, base, count = hero.book, act.text("item"), act.number("quantity")
    gear = book.gear[base]
    each = typed_price(book, act.decimal("price")) if act.given("price") else gear.price or 0
    cost = 0 if act.flag("free") else each * count
    # Where the book gives no price, the one typed is all that says what it is worth.
    value = each // gear.bundle if gear.price is None and each else None
    return act.logged(
        f"{'Bought' if cost else 'Added'} {counted_name(gear.name, count)}",
        f"for {money(book, cost)}" if cost else "",
        coins=paid(book, act.character.coins, cost),
        items=inventory.acquired(act.character, book, base, count, value),
    )


def _add_own(hero: BaseHero, act: Act) -> Character:
    like, modifiers = act.text("like"), typed_modifiers(act)
    model = {"kind": like.removeprefix("own:")} if like.startswith("own:") else {"base": like}
    fields = {"id": act.text("name"), "quantity": act.number("quantity"), "modifiers": modifiers}
    item = Item.model_validate(fields | model | item_fields(hero, act))
    character = act.character.changed(items=inventory.with_item(act.character.items, item))
    new = possessions_of(character.items[-1:], hero.book.gear)[0]
    worn = modifiers and not new.works_when_used
    return inventory.put_on(character, hero.book, new.item.id) if worn else character


def _add_treasure(hero: BaseHero, act: Act) -> Character:
    name, count = act.text("name"), act.number("quantity")
    price = typed_price(hero.book, act.decimal("price"))
    item = Item(id=name, name=name, kind="treasure", price=price, quantity=count)
    act.character = tithed(hero.book, act.character, price * count)
    return act.logged(
        f"Found {name}",
        f"worth {money(hero.book, price * count)}",
        items=inventory.with_item(act.character.items, item),
    )


def _add_armor_field(hero: BaseHero, sheet: Sheet) -> None:
    book, suit = hero.book, hero.best_worn("armor")

    def options() -> list[Option]:
        owned = [possession for possession in hero.possessions if possession.kind == "armor"]
        plain = {possession.item.base for possession in owned if _is_plain(possession.item, hero)}
        return [
            Option("", "No armor"),
            *(
                Option(
                    _CARRIED + possession.item.id,
                    possession.name,
                    "yours",
                    hero.objection(possession.gear),
                )
                for possession in owned
            ),
            *(
                Option(key, gear.name, gear.summary(), hero.objection(gear))
                for key, gear in book.gear.items()
                if gear.kind == "armor" and key not in plain
            ),
        ]

    def edit(act: Act) -> Character:
        chosen, items = act.text("armor"), act.character.items
        for possession in hero.worn:
            if possession.kind == "armor":
                items = inventory.edited(items, possession.item.id, worn=False)
        if chosen.startswith(_CARRIED):
            return inventory.put_on(act.character, book, chosen.removeprefix(_CARRIED))
        if chosen:
            # Naming other armor corrects the sheet; only armor of the player's own is kept.
            if suit and _is_plain(suit.item, hero):
                items = inventory.without(items, suit.item)
            items = inventory.with_item(items, inventory.from_catalog(book, chosen, worn=True))
        return act.character.changed(items=items)

    current = _CARRIED + suit.item.id if suit else ""
    ask = Input("armor", "Armor", "choice", current, options, optional=True)
    action = sheet.command(Action("armor", "Armor worn", edit, [ask], words=["armor"]))
    sheet.header.append(Cell(suit.name if suit else "No armor", "quiet", None, action))


def _is_plain(item: Item, hero: BaseHero) -> bool:
    if item.base not in hero.book.gear:
        return False
    return item == inventory.from_catalog(hero.book, item.base, worn=item.worn).changed(id=item.id)
