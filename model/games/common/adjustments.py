"""The player's own adjustments and overrides, which any number can take."""

from collections.abc import Iterator
from functools import partial

from model.character import Character, replaced
from model.errors import RollbookError
from model.modifier import Modifier
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button
from model.sheet.inputs import Input, Option
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import signed, whole_number


def target_name(sheet: Sheet, target: str) -> str:
    stat = sheet.stats.get(target)
    return stat.label if stat else sheet.families.get(target, target)


def describe_modifier(sheet: Sheet, modifier: Modifier) -> str:
    return f"{target_name(sheet, modifier.target)} {signed(modifier.bonus + modifier.add)}"


def modifier_inputs(sheet: Sheet, optional: bool = False) -> list[Input]:
    """Asks which number an item or an effect changes, and by how much."""

    def targets() -> list[Option]:
        return [
            *[Option("", "Nothing")] * optional,
            *(Option(key, name, key) for key, name in sheet.families.items()),
            *(Option(key, stat.label, key) for key, stat in sheet.stats.items() if not stat.result),
        ]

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
        actions.append(Action("adjust", label, edit, inputs, button="Add adjustment"))
    value = Input("value", stat.label, default=stat.result or stat.value)
    edit = partial(_override, stat)
    actions.append(Action("override", f"Override {stat.label}", edit, [value], button="Override"))
    for index, modifier in enumerate(sheet.character.adjustments):
        if modifier.target == stat.key:
            actions.append(_unadjust(index, modifier))
    return actions + [_unoverride(stat.key)] * stat.overridden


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


def _unadjust(index: int, modifier: Modifier) -> Action:
    def edit(act: Act) -> Character:
        return act.character.changed(adjustments=replaced(act.character.adjustments, index))

    return Action(f"unadjust.{index}", f"Remove {modifier.why or 'adjustment'}", edit)


def _unoverride(key: str) -> Action:
    def edit(act: Act) -> Character:
        kept = {name: value for name, value in act.character.overrides.items() if name != key}
        return act.character.changed(overrides=kept)

    return Action(f"unoverride.{key}", "Remove override", edit)


def add_adjustments(sheet: Sheet) -> None:
    sheet.show("advancement", lambda: _blocks(sheet))


def _blocks(sheet: Sheet) -> Iterator[Block]:
    def row(target: str, why: str, figure: str, remove: Action) -> Row:
        remove.button = "Remove"
        name = Cell(target_name(sheet, target), detail=why)
        return Row(
            remove.id, (name, Cell(figure, "number", sheet.stats.get(target)), button(remove))
        )

    rows = [
        row(modifier.target, modifier.why, signed(modifier.add), _unadjust(index, modifier))
        for index, modifier in enumerate(sheet.character.adjustments)
    ] + [
        row(key, "Override", f"= {value}", _unoverride(key))
        for key, value in sheet.character.overrides.items()
    ]
    if rows:
        yield Block("adjustments", "Adjustments and overrides", rows)
    rules = [Row(entry.name, (Cell(entry.name),)) for entry in sheet.character.house_rules]
    if rules:
        yield Block("house_rules", "House rules", rules)
