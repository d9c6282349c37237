"""Checks a house rule's modifiers, since one with a misspelt key would silently do nothing."""

from collections.abc import Iterator

from model.character import HouseRules
from model.creation import blank_character
from model.errors import RollbookError, quoted, suggestion
from model.games.catalog import derive, game, rulebook
from model.rules.house import parse_rules
from model.rules.tables import bundled

_PER_WEAPON = ("hit.", "damage.")


def value_keys(game_id: str, rules: tuple[HouseRules, ...]) -> set[str]:
    """Every key that some character of the game can have."""
    book, blank = rulebook(game_id, rules), blank_character(game_id, rules)
    top = min(book.highest_level, 40)
    characters = [blank.changed(race=race) for race in book.races]
    characters += [blank.changed(class_id=key, level=top) for key in book.classes]
    keys = {key for character in characters for key in derive(character).stats}
    return keys | {target for _, target in _targets(bundled(game(game_id).folder), "")}


def check_targets(game_id: str, rules: HouseRules) -> None:
    file, keys = parse_rules(rules.toml), value_keys(game_id, (rules,))
    families = {key[: index + 1] + "*" for key in keys for index, c in enumerate(key) if c == "."}
    for where, target in _targets(file.changes | {"modifiers": file.modifiers}, ""):
        if target not in keys | families and not target.startswith((*_PER_WEAPON, "uses.")):
            hint = suggestion(target, keys | families)
            raise RollbookError(f"{where}: no value has the key {quoted(target)}.{hint}")


def _targets(data: object, path: str) -> Iterator[tuple[str, str]]:
    parts = (
        data.items()
        if isinstance(data, dict)
        else enumerate(data)
        if isinstance(data, list)
        else ()
    )
    for key, value in parts:
        if key == "target" and isinstance(value, str):
            yield f"{path}target", value
        elif isinstance(value, dict | list):
            yield from _targets(value, f"{path}{key}.")
