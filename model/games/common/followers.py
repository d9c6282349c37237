"""Retainers and hirelings, as short rows on their employer's sheet."""

from collections.abc import Iterator
from functools import partial

from model.belongings import Follower
from model.character import Character
from model.games.common.hero import BaseHero
from model.record import with_entry, without_entry
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, editable, quiet
from model.sheet.inputs import Input
from model.sheet.sheet import Sheet
from model.words import dotted, figure

_NO_ONE = Follower.model_construct(name="")


def add_followers(hero: BaseHero, sheet: Sheet) -> None:
    hire = Action("hire", "Add a follower", partial(_store, None), _inputs(_NO_ONE), button="Add")
    hire.menu, hire.verb = "character", "Add"
    sheet.command(hire)
    sheet.show("gear", lambda: _blocks(hero.character, hire))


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


def _store(old: Follower | None, act: Act) -> Character:
    fields = {key: "" if answer is None else answer for key, answer in act.answers.items()}
    follower = old.changed(**fields) if old else Follower.model_validate(fields)
    return act.character.changed(followers=with_entry(act.character.followers, follower))


def _blocks(character: Character, hire: Action) -> Iterator[Block]:
    yield Block(
        "followers",
        "Followers",
        [*map(_row, character.followers)],
        headings=("", "Hit points", "Armor", "Loyalty"),
        actions=[hire],
        empty="No retainers or hirelings.",
        for_referee=True,
    )


def _row(follower: Follower) -> Row:
    def put(act: Act, new: Follower) -> Character:
        return act.character.changed(followers=with_entry(act.character.followers, new))

    def dismiss(act: Act) -> Character:
        return act.character.changed(followers=without_entry(act.character.followers, follower.id))

    name, most = follower.name, follower.hit_points
    wound = Action(
        f"follower.{follower.id}.points",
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
        Action(
            f"follower.{follower.id}.edit",
            f"Edit {name}",
            partial(_store, follower),
            _inputs(follower),
        ),
        Action(f"follower.{follower.id}.dismiss", f"Dismiss {name}", dismiss),
    ]
    return Row(follower.id, cells, lambda: menu)
