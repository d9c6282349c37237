"""Conditions and the player's own timed effects."""

from collections.abc import Iterator
from functools import partial

from model.character import Character, Effect, replaced
from model.games.common.adjustments import describe_modifier, modifier_inputs, typed_modifiers
from model.games.common.clock import clock_text, rounds_in, span_text
from model.games.common.hero import BaseHero
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button, quiet
from model.sheet.inputs import Input, Option, choice
from model.words import dotted

DURATION = [
    Input(
        "duration", "Lasts", "number", lowest=1, highest=99_999, optional=True, hint="Until ended"
    ),
    choice("unit", "Counted in", {"round": "Rounds", "turn": "Turns", "day": "Days"}),
]


def add_effects(hero: BaseHero) -> None:
    sheet, conditions, effects = hero.sheet, hero.book.conditions, hero.character.effects

    def options() -> list[Option]:
        return [
            Option(key, condition.name, condition.text) for key, condition in conditions.items()
        ]

    if conditions:
        inputs = [Input("condition", "Condition", "choice", options=options), *DURATION]
        sheet.command(
            Action(
                "condition",
                "Add a condition",
                partial(_suffer, hero),
                inputs,
                words=["condition", ""],
                button="Condition",
                menu="table",
            )
        )
    inputs = [
        Input("name", "Name", hint="Bless, a potion, a curse…"),
        *DURATION,
        *modifier_inputs(sheet, optional=True),
        Input("light", "It gives light", "flag"),
    ]
    sheet.command(
        Action(
            "effect",
            "Add an effect",
            partial(_add_own, hero),
            inputs,
            button="Effect",
            menu="table",
        )
    )
    sheet.afflictions += dict.fromkeys(effect.name for effect in effects if effect.condition)
    names = dict.fromkeys(
        [*sheet.afflictions, *(effect.name for effect in effects if not effect.light)]
    )
    lights = [dotted(effect.name, _time_left(hero, effect)) for effect in effects if effect.light]
    sheet.glance["Conditions"] = Cell(", ".join(filter(None, (sheet.health.state, *names))))
    sheet.glance["Light"] = Cell(", ".join(lights))
    sheet.show("clock", lambda: _blocks(hero))


def with_condition(hero: BaseHero, act: Act, key: str, ends: int | None = None) -> Character:
    condition, character = hero.book.conditions[key], act.character
    if ends is None and condition.rounds:
        ends = character.clock + condition.rounds
    kept = [effect for effect in character.effects if condition.stacks or effect.condition != key]
    # Suffering it again never shortens it.
    for old in set(character.effects).difference(kept):
        ends = None if ends is None or old.ends is None else max(ends, old.ends)
    effect = Effect(name=condition.name, condition=key, ends=ends)
    return act.logged(condition.name, condition.text, effects=(*kept, effect))


def typed_end(act: Act) -> int | None:
    """From the answers to `DURATION`."""
    if not act.given("duration"):
        return None
    return act.character.clock + act.number("duration") * rounds_in(
        act.book.play, act.text("unit"), 0
    )


def _suffer(hero: BaseHero, act: Act) -> Character:
    return with_condition(hero, act, act.text("condition"), typed_end(act))


def _add_own(hero: BaseHero, act: Act) -> Character:
    modifiers = typed_modifiers(act)
    effect = Effect(
        name=act.text("name"), ends=typed_end(act), modifiers=modifiers, light=act.flag("light")
    )
    detail = dotted(*(describe_modifier(hero.sheet, modifier) for modifier in modifiers))
    return act.logged(effect.name, detail, effects=(*act.character.effects, effect))


def _time_left(hero: BaseHero, effect: Effect) -> str:
    if effect.ends is None:
        return ""
    return span_text(hero.book.play, effect.ends - hero.character.clock)


def _blocks(hero: BaseHero) -> Iterator[Block]:
    commands = hero.sheet.commands
    yield Block(
        "clock",
        clock_text(hero.book.play, hero.character.clock),
        [_row(hero, index, effect) for index, effect in enumerate(hero.character.effects)],
        actions=[
            commands[key] for key in ("round", "turn", "condition", "effect") if key in commands
        ],
    )


def _row(hero: BaseHero, index: int, effect: Effect) -> Row:
    def end(act: Act) -> Character:
        return act.logged(f"{effect.name} ended", effects=replaced(act.character.effects, index))

    condition = hero.book.conditions.get(effect.condition)
    changes = [describe_modifier(hero.sheet, modifier) for modifier in effect.modifiers]
    label = f"End {effect.name}"
    action = Action(f"end.{index}", label, end, words=[label], button="End")
    cells = (Cell(effect.name), quiet(_time_left(hero, effect)), button(action))
    return Row(str(index), cells, about=condition.text if condition else dotted(*changes))
