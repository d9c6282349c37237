"""The list of what a character owns, and the supplies at hand in play."""

from collections.abc import Iterator
from functools import lru_cache, partial

from model import dice
from model.character import Character
from model.entries import Effect
from model.games.common.adjustments import describe_modifier
from model.games.common.hero import BaseHero
from model.games.common.hoards import stow_action
from model.games.common.inventory import fewer, hands_in_use
from model.games.common.item_actions import count_action, item_menu, wear_action
from model.games.common.item_uses import Reader, use_actions
from model.games.common.possessions import Possession, weights_held
from model.games.common.purse import add_purse, money
from model.games.common.shop import add_shop
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button, editable, pips, quiet, tick
from model.sheet.outcome import Impact
from model.sheet.sheet import Sheet
from model.words import decimal, dotted, listed, plural

_WEARABLE = ("weapon", "armor", "shield", "clothing", "ammunition")


def add_gear(hero: BaseHero, sheet: Sheet, reader: Reader) -> None:
    for possession in hero.worn:
        if objection := hero.objection(possession.gear):
            sheet.problems.append(objection)
    sheet.problems += [
        f"{possession.name} isn't in the rules in use, so its figures are missing."
        for possession in hero.possessions
        if possession.item.base and not possession.gear.name
    ]
    held = [possession for possession in hero.worn if possession.kind == "weapon"]
    held += filter(None, [hero.best_worn("shield")])
    if hands_in_use(hero.character, hero.book, held) > 2:
        sheet.problems.append(
            f"{listed(possession.name for possession in held)} take more than two hands."
        )
    add_shop(hero, sheet)
    sheet.command(stow_action(hero))
    add_purse(hero, sheet)
    _add_pack(hero, sheet)
    commands = sheet.commands
    sheet.show("gear", lambda: _inventory(hero, commands))
    sheet.show("play", lambda: _supplies(hero, reader, commands.get("pack")))


def _add_pack(hero: BaseHero, sheet: Sheet) -> None:
    packs = [
        possession.item
        for possession in hero.possessions
        if possession.gear.pack and not possession.depth
    ]
    if not packs:
        return
    drop = not all(pack.left_behind for pack in packs)

    def edit(act: Act) -> Character:
        items = [
            item.changed(left_behind=drop) if item in packs else item
            for item in act.character.items
        ]
        return act.logged("Dropped the pack" if drop else "Picked up the pack", items=items)

    label = "Drop pack" if drop else "Pick up pack"
    sheet.command(Action("pack", label, edit, words=[label, "pack"], menu="table"))


def _inventory(hero: BaseHero, commands: dict[str, Action]) -> Iterator[Block]:
    held = weights_held(hero.possessions)
    rows = [
        _row(hero, possession, held.get(possession.item.id, 0)) for possession in hero.possessions
    ]
    weighed = any(row.cells[2].text for row in rows)
    yield Block(
        "gear",
        "Gear",
        rows,
        headings=("Item", "Qty", "lb" if weighed else "", "In use"),
        actions=[commands[key] for key in ("buy", "own_item", "treasure")],
        empty="Nothing yet. Visit the shop, or add an item of your own.",
        wide=True,
    )


def _row(hero: BaseHero, possession: Possession, held: float) -> Row:
    item, facts = possession.item, [f"{decimal(held)} lb inside"] if held else []
    if item.price:
        facts.append(money(hero.book, item.price))
    for modifier in item.modifiers:
        facts.append(describe_modifier(hero, modifier))
    return Row(item.id, _cells(possession, *facts), partial(item_menu, hero, possession))


# An edit seldom touches more than one item, and there may be hundreds.
@lru_cache(maxsize=2048)
def _cells(possession: Possession, *facts: str) -> tuple[Cell, ...]:
    item, summary, weight = possession.item, possession.gear.summary(), possession.weight
    charges = "" if item.charges is None else plural(item.charges, "charge")
    detail = dotted(
        "" if possession.present else "left behind",
        summary,
        item.damage,
        *facts,
        charges,
        item.note,
    )
    lasting = possession.modifiers and not possession.works_when_used
    wearable = item.worn or lasting or summary or possession.kind in _WEARABLE
    return (
        Cell(
            possession.name,
            "plain" if possession.present else "quiet",
            detail=detail,
            indent=min(possession.depth, 4),
        ),
        editable(f"{item.quantity:,}", count_action(possession)),
        quiet(decimal(weight) if weight else ""),
        tick(item.worn, wear_action(possession)) if wearable else Cell(),
    )


def _supplies(hero: BaseHero, reader: Reader, pack: Action | None) -> Iterator[Block]:
    rows = []
    for possession in hero.possessions:
        item = possession.item
        if not (possession.present and possession.spendable):
            continue
        count = item.quantity if item.charges is None else item.charges
        action = (
            _light_action(hero, possession)
            if possession.gear.burns
            else use_actions(hero, possession, reader)[0]
        )
        cells = (Cell(possession.name), pips(count, count), button(action))
        rows.append(Row(item.id, cells, partial(item_menu, hero, possession), item.note))
    if rows or pack:
        actions = [pack] if pack else []
        yield Block("supplies", "Supplies", rows, actions=actions, empty="None at hand.")


def _light_action(hero: BaseHero, possession: Possession) -> Action:
    item = possession.item

    def edit(act: Act) -> Character:
        turns = dice.parse(possession.gear.burns).roll(act.dice, f"Turns that {item.name} burns")
        rounds = max(1, turns.total) * hero.book.play.rounds_per_turn
        act.suffer(Impact(item.name, effects=(Effect(name=item.name, light=True),), rounds=rounds))
        detail = f"{turns.detail}: burns for {plural(turns.total, 'turn')}"
        return act.logged(f"Lit {item.name}", detail, items=fewer(act.character.items, item))

    label, why = f"Light {item.name}", "" if item.quantity else f"{item.name} is used up."
    words = [label, item.name, f"light {possession.gear.burns_in or item.name}"]
    return Action(f"light.{item.id}", label, edit, unavailable=why, words=words, button="Light")
