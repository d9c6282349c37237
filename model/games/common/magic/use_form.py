"""The form in which a player says what an item or a spell of their own does."""

from collections.abc import Iterable, Iterator

from model.basics import limits
from model.games.common.effects.adjustments import Numbers, modifier_inputs
from model.games.common.uses.fields import FIELDS, HITTING, LASTING, LEVELS, LIFE, OTHER
from model.rules.entries import names_of
from model.rules.rulebook import Rulebook
from model.sheet.inputs import Input, Option, choice

ITSELF = "itself"
_WHOM = {
    "self": "The user",
    "ally": "One friend",
    "party": "Every friend",
    "foe": "One foe",
    "area": "Several foes",
}
_SAVE_DOES = {"negates": "to avoid it", "halves": "for half", "resists": "to take only the damage"}
_ATTACKS = {
    "": "None",
    "melee": "In melee",
    "missile": "As a missile",
    "melee touch": "A touch, ignoring armor",
    "missile touch": "A ray, ignoring armor",
}
_JOININGS = {
    "": "A power of its own",
    "part": "Part of the last power",
    "lesser": "What befalls those who save against the last",
}
_ABSORBED = {"": "One attack", "level": "One level drained", "point": "One point of damage"}
_RAISINGS = {"": "No", "raises": "With 1 hit point", "costs": "At the cost of a level"}
_UNITS = {unit: f"{unit.capitalize()}s" for unit in ("round", "turn", "hour", "day", "week")}


def use_inputs(book: Rulebook, numbers: Numbers, item: bool, adding: bool = False) -> list[Input]:
    """An `item` can also cast one of the book's spells, and has charges or daily uses.

    With `adding`, there is an earlier power that this can be part of.
    """

    def spells() -> list[Option]:
        names = sorted(book.spell_names().items(), key=lambda pair: pair[1])
        return [Option("", "None"), *(Option(key, name) for key, name in names)]

    saves = {"": "None"} | {
        f"{key}:{does}": f"{name}, {words}"
        for key, name in book.saves.items()
        for does, words in _SAVE_DOES.items()
    }
    conditions = {"": "None"} | names_of(book.conditions)
    changes = modifier_inputs(numbers, optional=True)
    casts = Input("spell", "Casts", "choice", options=spells, optional=True)
    return [
        choice("whom", "Affects", _WHOM),
        *([casts] if item and book.spell_lists() else []),
        *_plain_inputs("", item),
        _flag("dice_by_level", "Those dice are for each caster level"),
        choice("save", "Save", saves),
        *(ask for ask in changes if not ask.folded),
        _count("lasts", "Lasts", "Until ended"),
        choice("unit", "Counted in", _UNITS),
        *([_count("per_day", "Uses a day", "No limit")] if item else []),
        *([choice("joins", "It is", _JOININGS)] if adding else []),
        *_under(HITTING, [*_hitting(book), *_plain_inputs(HITTING, item)]),
        *_under(LEVELS, _growth(item)),
        *_under(LASTING, [*(ask for ask in changes if ask.folded), *_lasting(conditions, item)]),
        *_under(LIFE, [*_plain_inputs(LIFE, item), *_life(book, conditions)]),
        *_under(OTHER, _other(item)),
    ]


def _plain_inputs(fold: str, item: bool) -> Iterator[Input]:
    """Yields the inputs under one heading that a field's description alone can make."""
    for key, label, kind, heading, hint, *_, item_only in FIELDS:
        if heading != fold or kind == "own" or (item_only and not item):
            continue
        if kind in ("count", "signed"):
            yield _count(key, label, hint)._replace(lowest=0 if kind == "count" else -limits.LEVEL)
        elif kind == "tags":
            yield Input(key, label, optional=True, hint=hint)
        else:
            yield _flag(key, label) if kind == "flag" else _dice(key, label, hint)


def _hitting(book: Rulebook) -> list[Input]:
    attackers = {"": "The user", ITSELF: "Itself, with only the bonus below"} | {
        key: f"Itself, as a {entry.name} of the caster's level"
        for key, entry in book.classes.items()
        if len(book.parts(key)) == 1 and book.attack_at(key, book.highest_level)
    }
    return [
        choice("attack", "Roll to hit", _ATTACKS),
        choice("attacker", "Made by", attackers),
        Input("save_bonus", "Bonus to save", "number", lowest=-999, highest=999, optional=True),
    ]


def _growth(item: bool) -> list[Input]:
    return [
        _dice("once", "Added once", "To dice that are for each level"),
        _count("per", "Levels to each step", "1"),
        _count("most", "Up to level", "No limit"),
        _flag("times_by_level", "The missiles or blows are for each step"),
        _flag("lasts_by_level", "It lasts that long for each caster level"),
        *([_count("caster_level", "Caster level", "The least that casts it")] if item else []),
    ]


def _lasting(conditions: dict[str, str], item: bool) -> list[Input]:
    return [
        *([choice("causes", "Causes", conditions)] if len(conditions) > 1 else []),
        *_plain_inputs(LASTING, item),
        Input("damage_by_round", "Damage round by round", optional=True, hint="0, 1d4, 2d4, 1d4"),
    ]


def _life(book: Rulebook, conditions: dict[str, str]) -> list[Input]:
    return [
        *([choice("cures", "Cures", conditions)] if len(conditions) > 1 else []),
        _count("siphons", "User has the damage", "As temporary points, for so many turns"),
        _count("saps", "Takes off each score"),
        _flag("mends_score", "It mends the worst-hurt score"),
        choice("which_score", "Or else this score", {"": "The worst"} | book.scores),
        _dice("mends_by", "But by only", "All that was lost"),
        choice("raises", "Raises the dead", _RAISINGS),
    ]


def _other(item: bool) -> list[Input]:
    return [
        Input("use_name", "Called", optional=True, hint="If it has several powers"),
        _dice("roll", "Other dice"),
        Input("roll_name", "Which decide", optional=True, hint="Creatures summoned, feet…"),
        *(_spending() if item else []),
    ]


def _spending() -> list[Input]:
    return [
        _count("cost", "Charges spent", "1"),
        *_plain_inputs(OTHER, item=True),
        choice("absorbs_by", "A charge pays for", _ABSORBED),
        _dice("absorbs_up_to", "Each use absorbs", "So much in all, and then ends"),
    ]


def _under(heading: str, inputs: Iterable[Input]) -> list[Input]:
    return [ask._replace(folded=heading) for ask in inputs]


def _count(key: str, label: str, hint: str = "") -> Input:
    return Input(key, label, "number", lowest=0, highest=limits.LEVEL, optional=True, hint=hint)


def _dice(key: str, label: str, hint: str = "") -> Input:
    return Input(key, label, "dice", optional=True, hint=hint)


def _flag(key: str, label: str) -> Input:
    return Input(key, label, "flag")
