"""The player's own adjustments and overrides, which any number can take."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from model.character import Character, replaced
from model.errors import RollbookError
from model.games.common.hero import BaseHero
from model.games.common.use_words import modifier_text, number_name
from model.modifier import Modifier
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button
from model.sheet.inputs import Input, Option
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import signed, whole_number


class Numbers(Protocol):
    """A sheet, or the figures of one in the making."""

    stats: dict[str, Stat]
    families: dict[str, str]


def target_name(hero: BaseHero, target: str) -> str:
    stat = hero.stats.get(target)
    return stat.label if stat else number_name(target, hero.book, hero.figures.families)


def describe_modifier(hero: BaseHero, modifier: Modifier) -> str:
    return modifier_text(modifier, target_name(hero, modifier.target))


def modifier_inputs(numbers: Numbers, optional: bool = False) -> list[Input]:
    """Asks which number an item or an effect changes, and by how much."""

    def targets() -> list[Option]:
        names = {"": "Nothing"} if optional else {}
        names |= numbers.families
        names |= {key: stat.label for key, stat in numbers.stats.items() if not stat.result}
        return [Option(key, name) for key, name in names.items()]

    hint = "Positive helps, whichever way the number runs"
    return [
        Input("target", "Changes", "choice", options=targets, optional=optional),
        Input("bonus", "Bonus", "number", 1, lowest=-9999, highest=9999, hint=hint),
    ]


def typed_modifiers(act: Act) -> tuple[Modifier, ...]:
    target = act.text("target")
    return (Modifier(target=target, bonus=act.number("bonus")),) if target else ()


def adjustment_actions(sheet: Sheet, stat: Stat) -> list[Action]:
    """What the player can do to one number."""
    actions = []
    if not stat.result:
        hint = "Lower is better here" if stat.lower_is_better else ""
        inputs = [
            Input("add", "Add", "number", lowest=-(10**9), highest=10**9, hint=hint),
            Input("why", "Reason", hint="Blessing, curse, referee's ruling…"),
        ]
        edit = partial(_adjust, stat.key)
        label = f"Adjust {stat.label}"
        actions.append(
            Action("adjust", label, edit, inputs, button="Add adjustment", verb="Adjust")
        )
    actions.append(override_action(stat))
    adjustments = sheet.character.adjustments
    actions += [_unadjust(modifier) for modifier in adjustments if modifier.target == stat.key]
    return [*actions, _unoverride(stat.key)] if stat.overridden else actions


def override_action(stat: Stat) -> Action:
    value = Input("value", stat.label, default=stat.result or stat.value)
    label, edit = f"Override {stat.label}", partial(_override, stat)
    return Action("override", label, edit, [value], button="Override", verb="Override")


def _adjust(key: str, act: Act) -> Character:
    modifier = Modifier(target=key, add=act.number("add"), why=act.text("why"))
    return act.character.changed(adjustments=(*act.character.adjustments, modifier))


def _override(stat: Stat, act: Act) -> Character:
    value: int | str = act.text("value")
    try:
        value = whole_number(act.text("value").rstrip("+%"), stat.label)
    except RollbookError:
        if not stat.result:
            raise
    return act.character.changed(overrides=act.character.overrides | {stat.key: value})


def _unadjust(modifier: Modifier) -> Action:
    def edit(act: Act) -> Character:
        adjustments = act.character.adjustments
        return act.character.changed(adjustments=replaced(adjustments, adjustments.index(modifier)))

    label = f"Remove {modifier.why or 'adjustment'}"
    return Action(f"unadjust.{modifier.fingerprint()}", label, edit)


def _unoverride(key: str) -> Action:
    def edit(act: Act) -> Character:
        kept = {name: value for name, value in act.character.overrides.items() if name != key}
        return act.character.changed(overrides=kept)

    return Action(f"unoverride.{key}", "Remove override", edit)


def add_adjustments(hero: BaseHero, sheet: Sheet) -> None:
    sheet.show("advancement", lambda: _blocks(hero))


def _blocks(hero: BaseHero) -> Iterator[Block]:
    character, rows = hero.character, list[Row]()

    def add_row(target: str, why: str, figure: str, remove: Action) -> None:
        remove.button = "Remove"
        name = Cell(target_name(hero, target), detail=why)
        cells = (name, Cell(figure, "number", hero.stats.get(target)), button(remove))
        rows.append(Row(f"{remove.id}.{len(rows)}", cells))

    for modifier in character.adjustments:
        add_row(modifier.target, modifier.why, signed(modifier.add), _unadjust(modifier))
    for key, value in character.overrides.items():
        add_row(key, "Override", f"= {value}", _unoverride(key))
    if rows:
        yield Block("adjustments", "Adjustments and overrides", rows)
    if rules := [Row(entry.name, (Cell(entry.name),)) for entry in character.house_rules]:
        yield Block("house_rules", "House rules", rules)
