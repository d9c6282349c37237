"""Where a character keeps things, and moving them: on, about the person, in a holder or a stash.

A place is named by one of the constants, by `STASH` and a name, or by the id of a holder.
"""

from collections.abc import Collection, Sequence

from model.basics.errors import RollbookError
from model.basics.words import capitalized, listed, plural
from model.games.common import inventory
from model.games.common.gear.stacking import stack_items
from model.games.common.lights import is_burning
from model.games.common.outfit import Outfit, known_possessions
from model.games.common.possessions import Possession, item_and_contents, name_with_count
from model.records.belongings import Item
from model.records.character import Character
from model.sheet.action import Act, Action
from model.sheet.inputs import Input, Option

WORN, CARRIED, STASH = "worn:", "", "stash:"
"""`STASH` alone is wherever something was left behind."""
_WEARABLE = ("weapon", "armor", "shield", "clothing", "ammunition")
_MOST_NAMED = 3
STASH_NAME = Input("stash", "Where", highest=60, hint="The tower at Elmsford, under the oak…")


def is_wearable(possession: Possession) -> bool:
    lasting = possession.modifiers and not possession.works_when_used
    kind = possession.kind in _WEARABLE
    return bool(possession.item.worn or lasting or possession.summary or kind)


def place_of(possession: Possession) -> str:
    item = possession.item
    if item.left_behind:
        return STASH + item.stash
    return item.inside if possession.depth else WORN if item.worn else CARRIED


def place_names(possessions: Outfit) -> dict[str, str]:
    """Names every place that the owner has, by its id."""
    stashes = sorted({it.item.stash for it in possessions if it.item.left_behind} - {""})
    return {
        WORN: "Worn and in hand",
        CARRIED: "Carried",
        **{it.item.id: it.name for it in possessions.holders},
        **{STASH + name: name for name in stashes},
        STASH: "Left behind",
    }


def places_for(possessions: Outfit, moved: Sequence[Possession]) -> dict[str, str]:
    """Names the places that these things can all be put in. Nothing goes inside itself."""
    holders = {it.item.id for it in possessions.holders}
    barred = {
        inside.item.id
        for each in moved
        if each.item.id in holders
        for inside in item_and_contents(possessions, each.item.id)
    }
    barred |= set() if all(map(is_wearable, moved)) else {WORN}
    return {key: name for key, name in place_names(possessions).items() if key not in barred}


def stash_named(possessions: Outfit, typed: str) -> str:
    """Returns the place of the stash of this name, spelled as it already is if it exists."""
    known = {key.casefold(): key for key in place_names(possessions)}
    return known.get((STASH + typed).casefold(), STASH + capitalized(typed))


def put_in_place(item: Item, place: str) -> Item:
    """Returns the item as it is in any place but `WORN`."""
    away = place.startswith(STASH)
    return item.changed(
        inside="" if away else place,
        stash=place.removeprefix(STASH) if away else "",
        left_behind=away,
        worn=False,
        dropped=False,
    )


def names_of_things(things: Sequence[Possession]) -> str:
    if len(things) > _MOST_NAMED:
        return plural(len(things), "thing")
    return listed(each.name for each in things)


def outermost(possessions: Outfit, ids: Collection[str]) -> list[Possession]:
    """Returns the things with these ids, less those that go along inside one of the others."""
    found, within = [], None
    for each in possessions:
        if within is None or each.depth <= within:
            within = each.depth if each.item.id in ids else None
            found += [] if within is None else [each]
    return found


def move_things(act: Act, ids: Collection[str], place: str, count: int = 0) -> Character:
    """Moves things, or `count` of each, to a place, where each joins the pile of its like."""
    possessions = known_possessions(act.character.items, act.book)
    things = outermost(possessions, {*ids})
    names = places_for(possessions, things)
    if place not in names and not place.startswith(STASH):
        why = "can't be worn" if place == WORN else "can't go there"
        raise RollbookError(f"{names_of_things(things)} {why}.")
    if not (things := [each for each in things if place_of(each) != place]):
        return act.character
    items, moved = {item.id: item for item in act.character.items}, []
    for item in [items[each.item.id] for each in things]:
        inventory.require_removable(item)
        if 0 < count < item.quantity:
            items[item.id] = item.changed(quantity=item.quantity - count)
            item = inventory.with_item((*items.values(),), item.changed(quantity=count))[-1]
        items[item.id] = put_in_place(item, CARRIED if place == WORN else place)
        moved.append(item.id)
    character = act.character.changed(items=[*items.values()])
    for key in moved if place == WORN else ():
        character = inventory.put_on(character, act.book, key)
    now = known_possessions(character.items, act.book)
    # A lit torch isn't among the spare ones, but a lantern's light stays with the lantern.
    lamps = {it.item.id for it in now if not (it.present or it.gear.burns)}
    effects = [it for it in character.effects if not (is_burning(it) and it.weapon in lamps)]
    loose = {*moved} - {it.weapon for it in effects}
    told = name_with_count(names_of_things(things), count)
    return act.logged(
        f"Moved {told}"[:200],
        names.get(place) or place.removeprefix(STASH),
        items=stack_items(character.items, act.book, loose, same_place=True),
        effects=effects,
    )


def move_to_action(things: Sequence[Possession], place: str) -> Action:
    ids = [each.item.id for each in things]
    label = f"Move {names_of_things(things)}"
    return Action("move", label, lambda act: move_things(act, ids, place))


def move_action(possessions: Outfit, possession: Possession) -> Action:
    """Makes the action that asks where a thing is to go, and how many of it."""
    item = possession.item

    def places() -> list[Option]:
        return [Option(*pair) for pair in places_for(possessions, [possession]).items()]

    def edit(act: Act) -> Character:
        return move_things(act, [item.id], act.text("place"), act.number("quantity"))

    inputs = [Input("place", "Place", "choice", place_of(possession), places, optional=True)]
    inputs += [inventory.quantity_input(item)] if item.quantity > 1 else []
    label = f"Move {possession.name}"
    return Action(f"move.{item.id}", label, edit, inputs, button="Move", verb="Move")


def stash_action(possessions: Outfit, things: Sequence[Possession]) -> Action:
    ids = [each.item.id for each in things]

    def edit(act: Act) -> Character:
        name = str(STASH_NAME.read(act.text("stash")))
        return move_things(act, ids, stash_named(possessions, name))

    return Action(
        f"stash.{ids[0]}",
        f"Stash {names_of_things(things)}",
        edit,
        # Only optional text takes the rest of a typed line.
        [STASH_NAME._replace(optional=True)],
        about="What is in a stash stays yours, but isn't carried and can't be used.",
        button="Stash",
        verb="Stash",
    )


def rename_stash_action(possessions: Outfit, place: str) -> Action:
    def edit(act: Act) -> Character:
        others = Outfit(it for it in possessions if place_of(it) != place)
        name = stash_named(others, act.text("stash")).removeprefix(STASH)
        ids = {it.item.id for it in possessions if place_of(it) == place}
        items = [
            it.changed(stash=name, dropped=False) if it.id in ids else it
            for it in act.character.items
        ]
        return act.character.changed(items=stack_items(items, act.book, ids, same_place=True))

    ask = STASH_NAME._replace(default=place.removeprefix(STASH))
    return Action("rename_stash", "Rename the stash", edit, [ask], verb="Rename")
