"""The form in which a player says what an item or a spell of their own does."""

from collections.abc import Sequence
from typing import Any

from model import limits
from model.character import Character
from model.entries import KnownSpell
from model.errors import RollbookError
from model.games.common.adjustments import Numbers, modifier_inputs, typed_modifiers
from model.games.common.hero import BaseHero
from model.games.common.item_uses import spell_usage
from model.record import with_entry
from model.rules.rulebook import Rulebook, names_of
from model.sheet.action import Act, Action
from model.sheet.inputs import Input, Option, choice
from model.use import Use

_WHOM = {
    "self": "The user",
    "ally": "One friend",
    "party": "Every friend",
    "foe": "One foe",
    "area": "Several foes",
}
_DICE = {
    "damage": "Damage",
    "heals": "Heals",
    "temporary": "Temporary hit points",
    "damage_each_round": "Damage each round",
    "heals_each_round": "Heals each round",
    "damage_each_hit": "Added to each hit",
}
_RARE = {
    *("use_name", "temporary", "damage_each_round", "heals_each_round", "most", "lasts_by_level"),
    *("light", "causes", "cures", "cost", "caster_level", "damage_each_hit"),
}
_UNITS = {unit: f"{unit.capitalize()}s" for unit in ("round", "turn", "hour", "day")}


def use_inputs(book: Rulebook, numbers: Numbers, item: bool) -> list[Input]:
    """An `item` can also cast one of the book's spells, and has charges or daily uses."""

    def spells() -> list[Option]:
        names = sorted(book.spell_names().items(), key=lambda pair: pair[1])
        return [Option("", "None"), *(Option(key, name) for key, name in names)]

    def count(key: str, label: str, hint: str = "") -> Input:
        return Input(key, label, "number", lowest=0, highest=limits.LEVEL, optional=True, hint=hint)

    conditions = {"": "None"} | names_of(book.conditions)
    saves = {"": "None"} | {
        f"{key}:{does}": f"{name}, {words}"
        for key, name in book.saves.items()
        for does, words in (("negates", "to avoid it"), ("halves", "for half"))
    }
    inputs = [
        choice("whom", "Affects", _WHOM),
        *(Input(key, label, "dice", optional=True) for key, label in _DICE.items()),
        Input("dice_by_level", "Those dice are for each caster level", "flag"),
        count("most", "Up to level", "No limit"),
        choice("save", "Save", saves),
        *modifier_inputs(numbers, optional=True),
        count("lasts", "Lasts", "Until ended"),
        choice("unit", "Counted in", _UNITS),
        Input("lasts_by_level", "It lasts that long for each caster level", "flag"),
        Input("light", "It gives light", "flag"),
    ]
    if book.conditions:
        inputs += [choice("causes", "Causes", conditions), choice("cures", "Cures", conditions)]
    inputs.append(Input("use_name", "Called", optional=True, hint="If it has several powers"))
    if item:
        inputs += [count("per_day", "Uses a day", "No limit"), count("cost", "Charges spent", "1")]
        inputs.append(count("caster_level", "Caster level", "The least that casts it"))
        if book.spell_lists():
            inputs.insert(1, Input("spell", "Casts", "choice", options=spells, optional=True))
    return [ask._replace(folded=True) if ask.key in _RARE else ask for ask in inputs]


def typed_use(act: Act) -> dict[str, Any]:
    """From the answers to `use_inputs`: only the fields that were filled in."""

    def scaled(text: str, by_level: bool) -> dict[str, object]:
        return {"each" if by_level else "base": text}

    cap = {"most": act.number("most")} if act.number("most") else {}
    use: dict[str, Any] = {
        key: scaled(act.text(key), act.flag("dice_by_level")) | cap
        for key in _DICE
        if act.given(key)
    }
    if act.given("save"):
        use["save"] = dict(zip(("against", "does"), act.text("save").rsplit(":", 1), strict=True))
    if act.number("lasts"):
        use["lasts"] = scaled(act.text("lasts"), act.flag("lasts_by_level"))
        use["lasts"]["unit"] = act.text("unit")
    lists = {
        "modifiers": [each.model_dump(exclude_defaults=True) for each in typed_modifiers(act)],
        "conditions": [act.text("causes")] if act.given("causes") else [],
        "cures": [act.text("cures")] if act.given("cures") else [],
    }
    plain = {"spell": act.text("spell"), "light": act.flag("light"), **lists}
    use |= {key: value for key, value in plain.items() if value}
    if not use:
        return {}
    cast = spell_usage(act.book, act.text("spell")) if act.given("spell") else None
    harms = act.text("whom") == "self" and "damage" in use
    more = {
        "name": act.text("use_name"),
        "target": cast.use.target if cast else "foe" if harms else act.text("whom"),
        "per_day": act.number("per_day"),
        "level": act.number("caster_level"),
    }
    use |= {key: value for key, value in more.items() if value}
    return use | {"charges": act.number("cost")} if act.given("cost") else use


def needed_use(act: Act) -> Use:
    if not (fields := typed_use(act)):
        raise RollbookError("Say what it does: some dice, a number that it changes, or a spell.")
    return Use.model_validate(fields)


def power_actions(hero: BaseHero, spell: KnownSpell) -> list[Action]:
    """Saying what one of the player's own spells does, and taking that back."""

    def put(act: Act, uses: Sequence[Use]) -> Character:
        return act.character.changed(
            spells=with_entry(act.character.spells, spell.changed(uses=uses))
        )

    add = Action(
        f"empower.spell.{spell.id}",
        f"Say what {spell.name} does",
        lambda act: put(act, [*spell.uses, needed_use(act)]),
        use_inputs(hero.book, hero.figures, item=False),
        button="Another way to cast it" if spell.uses else "Say what it does",
    )
    label = f"Clear what {spell.name} does"
    clear = Action(f"disempower.spell.{spell.id}", label, lambda act: put(act, ()))
    return [add, clear] if spell.uses else [add]
