"""What can be done to one item."""

from functools import partial

from model import limits
from model.belongings import Item
from model.character import Character, replaced
from model.games.common.adjustments import describe_modifier, modifier_inputs, typed_modifiers
from model.games.common.hero import BaseHero
from model.games.common.hoards import is_hoard, unstow_action
from model.games.common.inventory import edited, fewer, how_many, put_on, with_item, without
from model.games.common.possessions import HOLDERS, Possession, counted_name, with_contents
from model.games.common.purse import added, in_coins, money, price_input, typed_price
from model.sheet.action import Act, Action
from model.sheet.inputs import Input, choice

_NOTHING_YET = Item.model_construct(id="", name="")


def set_fields(item_id: str, act: Act, **fields: object) -> Character:
    return act.character.changed(items=edited(act.character.items, item_id, **fields))


def count_action(possession: Possession) -> Action:
    item = possession.item
    return Action(
        f"count.{item.id}",
        f"Quantity of {item.name}",
        lambda act: set_fields(item.id, act, quantity=act.number("quantity")),
        [Input("quantity", "Quantity", "number", item.quantity, lowest=0, highest=limits.QUANTITY)],
    )


def wear_action(possession: Possession) -> Action:
    item = possession.item
    on, off = ("Wield", "Put away") if possession.kind == "weapon" else ("Wear", "Take off")
    label = f"{off if item.worn else on} {item.name}"

    def edit(act: Act) -> Character:
        if item.worn:
            return set_fields(item.id, act, worn=False)
        return put_on(act.character, act.book, item.id)

    return Action(f"wear.{item.id}", label, edit, words=[label])


def item_inputs(hero: BaseHero, possession: Possession | None) -> list[Input]:
    """What a player can say about an item of their own, or change in one from the shop."""
    item = possession.item if possession else _NOTHING_YET
    weight = (
        f"{possession.gear.weight / possession.gear.bundle:.3g}"
        if possession and possession.gear.weight
        else ""
    )
    return [
        Input(
            "weight",
            "Weight of one (lb)",
            "decimal",
            item.weight,
            lowest=0,
            highest=limits.WEIGHT,
            optional=True,
            hint=weight,
        ),
        price_input(hero.book, "Value of one", item.price),
        Input(
            "magic",
            "Magic bonus",
            "number",
            item.magic or None,
            lowest=-99,
            highest=99,
            optional=True,
            hint="For weapons and armor",
        ),
        Input("damage", "Damage", "dice", item.damage, optional=True, hint="Such as 1d8"),
        Input("charges", "Charges", "number", item.charges, lowest=0, optional=True),
        Input("note", "Note", "long", item.note, highest=2000, optional=True),
    ]


def item_fields(hero: BaseHero, act: Act) -> dict[str, object]:
    return {
        "name": act.text("name"),
        "weight": act.decimal("weight") if act.given("weight") else None,
        "price": typed_price(hero.book, act.decimal("price")) if act.given("price") else None,
        "magic": act.number("magic"),
        "damage": act.text("damage"),
        "charges": act.number("charges") if act.given("charges") else None,
        "note": act.text("note"),
    }


def item_menu(hero: BaseHero, possession: Possession) -> list[Action]:
    item, key = possession.item, possession.item.id
    inputs = [Input("name", "Name", default=item.name), *item_inputs(hero, possession)]
    used_up = possession.kind == "consumable"
    leave = "Pick up" if item.left_behind else "Leave behind"
    return [
        Action(
            f"edit.{key}",
            f"Edit {item.name}",
            lambda act: set_fields(key, act, **item_fields(hero, act)),
            inputs,
            button="Edit",
        ),
        Action(
            f"enchant.{key}",
            f"Make {item.name} change a number",
            lambda act: set_fields(key, act, modifiers=item.modifiers + typed_modifiers(act)),
            modifier_inputs(hero.figures),
            about=f"It counts {'once it is used' if used_up else 'while the item is worn'}.",
            button="Make it change a number",
        ),
        *(
            Action(
                f"disenchant.{key}.{index}",
                f"Remove {describe_modifier(hero, modifier)}",
                partial(set_fields, key, modifiers=replaced(item.modifiers, index)),
            )
            for index, modifier in enumerate(item.modifiers)
        ),
        _move_action(hero, possession),
        Action(
            f"leave.{key}",
            f"{leave} {item.name}",
            partial(set_fields, key, left_behind=not item.left_behind),
            button=leave,
        ),
        unstow_action(item) if is_hoard(possession, hero.book) else _sell_action(hero, possession),
        Action(
            f"discard.{key}",
            f"Discard {item.name}",
            lambda act: act.character.changed(items=without(act.character.items, item)),
            button="Discard",
        ),
    ]


def _move_action(hero: BaseHero, possession: Possession) -> Action:
    item = possession.item
    own = {held.item.id for held in with_contents(hero.possessions, item.id)}
    places = {"": "On the person"} | {
        other.item.id: other.name
        for other in hero.possessions
        if other.kind in HOLDERS and other.item.id not in own
    }

    def edit(act: Act) -> Character:
        place, count = act.text("place"), act.number("quantity")
        if count in (0, item.quantity):
            return set_fields(item.id, act, inside=place, worn=item.worn and not place)
        part = item.changed(quantity=count, inside=place, worn=False)
        return act.character.changed(items=with_item(fewer(act.character.items, item, count), part))

    inputs = [choice("place", "Place", places, item.inside)]
    if item.quantity > 1:
        inputs.append(how_many(item))
    return Action(f"move.{item.id}", f"Move {item.name}", edit, inputs, button="Move", verb="Move")


def _sell_action(hero: BaseHero, possession: Possession) -> Action:
    item, book = possession.item, hero.book

    def edit(act: Act) -> Character:
        count = act.number("quantity")
        each = (
            typed_price(book, act.decimal("price")) if act.given("price") else possession.price or 0
        )
        proceeds = round(each * count)
        return act.logged(
            f"Sold {counted_name(possession.name, count)}",
            f"for {money(book, proceeds)}",
            items=fewer(act.character.items, item, count),
            coins=added(act.character.coins, in_coins(book, proceeds)),
        )

    value = f"Its value, {money(book, round(possession.price))}" if possession.price else ""
    inputs = [
        how_many(item),
        price_input(book, "Price of one", hint=value)._replace(optional=bool(value)),
    ]
    return Action(f"sell.{item.id}", f"Sell {item.name}", edit, inputs, button="Sell", verb="Sell")
