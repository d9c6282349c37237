"""Simple house rules, made from a form instead of written as TOML."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import rtoml

from model.games.common.adjustments import modifier_inputs
from model.games.common.purse import price_input, typed_price
from model.rules.tables import Data
from model.sheet.action import Act
from model.sheet.inputs import Input, Option, choice
from model.sheet.sheet import Sheet
from model.words import slug, unused_id


class Maker(NamedTuple):
    label: str
    inputs: Sequence[Input]
    make: Callable[[Act], Data]


def makers(sheet: Sheet) -> list[Maker]:
    book = sheet.book

    def modifier(act: Act) -> Data:
        return {
            "modifiers": [
                {"target": act.text("target"), "bonus": act.number("bonus"), "why": act.text("why")}
            ]
        }

    def item(act: Act) -> Data:
        entry: Data = {"like": act.text("like")} if act.given("like") else {}
        entry |= {"name": act.text("name")}
        if act.given("price"):
            entry["price"] = typed_price(book, act.decimal("price"))
        if act.given("weight"):
            entry["weight"] = act.decimal("weight")
        if act.given("target"):
            entry["modifiers"] = [{"target": act.text("target"), "bonus": act.number("bonus")}]
        return {"gear": {unused_id(act.text("name"), book.gear): entry}}

    def spell(act: Act) -> Data:
        entry = {
            key: act.text(key) for key in ("name", "range", "duration", "text") if act.given(key)
        }
        return {
            "spells": {
                act.text("list"): {
                    slug(act.text("name")) or "spell": entry | {"level": act.number("level")}
                }
            }
        }

    def models() -> list[Option]:
        return [
            Option("", "Plain gear"),
            *(Option(key, gear.name) for key, gear in book.gear.items()),
        ]

    name = Input("name", "Name")
    found = [
        Maker("Modifier", [*modifier_inputs(sheet), Input("why", "Reason")], modifier),
        Maker(
            "Item",
            [
                name,
                Input("like", "Works as", "choice", options=models, optional=True),
                price_input(book, "Price"),
                Input("weight", "Weight (lb)", "decimal", lowest=0, highest=100_000, optional=True),
                *modifier_inputs(sheet, optional=True),
            ],
            item,
        ),
    ]
    if lists := book.spell_lists():
        found.append(
            Maker(
                "Spell",
                [
                    name,
                    choice("list", "List", lists),
                    Input("level", "Spell level", "number", 1, lowest=0, highest=9),
                    Input("range", "Range", optional=True),
                    Input("duration", "Duration", optional=True),
                    Input("text", "Description", "long", highest=2000, optional=True),
                ],
                spell,
            )
        )
    return found


def extended(toml: str, data: Data) -> str:
    """The file's text with more at its end, so that the player's comments and layout stay."""

    if "modifiers" in data:
        return f"{toml}\n[[modifiers]]\n{rtoml.dumps(data['modifiers'][0])}"
    return f"{toml}\n{rtoml.dumps(data)}"


def new_file(name: str, game: str) -> str:

    return rtoml.dumps({"name": name, "game": game})
