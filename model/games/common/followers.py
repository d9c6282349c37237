"""Retainers and hirelings, as short rows on their employer's sheet."""

from collections.abc import Iterator
from functools import partial

from model.belongings import Follower
from model.character import Character, replaced
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, editable, quiet
from model.sheet.inputs import Input
from model.sheet.sheet import Sheet
from model.words import dotted, figure

_NO_ONE = Follower.model_construct(name="")


def add_followers(sheet: Sheet) -> None:
    index = len(sheet.character.followers)
    inputs = _inputs(_NO_ONE)
    hire = Action("hire", "Add a follower", partial(_store, index), inputs, button="Add")
    hire.menu = "character"
    sheet.command(hire)
    sheet.show("gear", lambda: _blocks(sheet))


def _inputs(follower: Follower) -> list[Input]:
    return [
        Input("name", "Name", default=follower.name),
        Input("hit_points", "Hit points", "number", follower.hit_points, lowest=1),
        Input("armor", "Armor", "number", follower.armor),
        Input("attack", "Attack", default=follower.attack, optional=True, hint="Spear +1, 1d6"),
        Input("loyalty", "Loyalty", "number", follower.loyalty),
        Input("wage", "Wage", default=follower.wage, optional=True, hint="5 gp a month"),
        Input("retainer", "A retainer, who shares in experience", "flag", follower.retainer),
    ]


def _store(index: int, act: Act) -> Character:
    followers = act.character.followers
    fields = {key: "" if answer is None else answer for key, answer in act.answers.items()}
    follower = (followers[index] if index < len(followers) else _NO_ONE).changed(**fields)
    return act.character.changed(followers=replaced(followers, index, follower))


def _blocks(sheet: Sheet) -> Iterator[Block]:
    yield Block(
        "followers",
        "Followers",
        [_row(index, follower) for index, follower in enumerate(sheet.character.followers)],
        headings=("", "Hit points", "Armor", "Loyalty"),
        actions=[sheet.commands["hire"]],
        empty="No retainers or hirelings.",
    )


def _row(index: int, follower: Follower) -> Row:
    def put(act: Act, *new: Follower) -> Character:
        return act.character.changed(followers=replaced(act.character.followers, index, *new))

    name, most = follower.name, follower.hit_points
    wound = Action(
        f"follower.{index}.points",
        f"Hit points of {name}",
        lambda act: put(act, follower.changed(damage=most - act.number("points"))),
        [Input("points", "Hit points", "number", most - follower.damage, highest=most)],
    )
    experience = f"{follower.xp:,} XP" if follower.xp else ""
    role = "retainer" if follower.retainer else "hireling"
    cells = (
        Cell(name, detail=dotted(role, follower.attack, follower.wage, experience)),
        editable(f"{figure(most - follower.damage)} / {most}", wound),
        quiet(figure(follower.armor)),
        quiet(figure(follower.loyalty)),
    )
    menu = [
        Action(f"follower.{index}.edit", f"Edit {name}", partial(_store, index), _inputs(follower)),
        Action(f"follower.{index}.dismiss", f"Dismiss {name}", put),
    ]
    return Row(str(index), cells, lambda: menu)
