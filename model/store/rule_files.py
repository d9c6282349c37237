"""House-rule files on disk: the examples, and the library's own."""

from pathlib import Path

import resources
from model.character import Character, HouseRules
from model.errors import RollbookError
from model.games.catalog import GAMES, derive, find_game, rulebook
from model.rules.house import parse_rules
from model.store import disk
from model.store.text import decode_text

FOLDER = "House rules"
EXAMPLES = resources.FOLDER / "house-rules"


def game_of(rules: HouseRules) -> str:
    return find_game(parse_rules(rules.toml).game)


def checked_rules(text: str) -> HouseRules:
    rules = HouseRules(name=parse_rules(text).name, toml=text)
    check_targets(rules)
    return rules


def check_targets(rules: HouseRules) -> None:
    """A modifier aimed at a misspelt key would silently do nothing."""
    game = game_of(rules)
    rulebook(game, (rules,))


def read_rules(path: Path) -> HouseRules:
    with disk.about(path):
        return checked_rules(decode_text(disk.read(path)).replace("\r\n", "\n"))


def rule_files(library: Path) -> list[Path]:
    return [*sorted((library / FOLDER).glob("*.toml")), *sorted(EXAMPLES.glob("*.toml"))]


def with_rules(character: Character, rules: HouseRules, on: bool = True) -> Character:
    """Turns house rules on, in place of any of the same name, or off."""
    if on and game_of(rules) != character.game:
        raise RollbookError(f"{rules.name} is for {GAMES[game_of(rules)]}.")
    by_name = {entry.name: entry for entry in character.house_rules} | {rules.name: rules}
    kept = [entry for name, entry in by_name.items() if on or name != rules.name]
    changed = character.changed(house_rules=kept)
    try:
        derive(changed)
    except RollbookError as error:
        raise RollbookError(
            f"{character.display_name} needs the rules as they are. {error}"
        ) from error
    return changed
