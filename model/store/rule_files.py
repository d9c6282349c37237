"""House-rule files on disk: the examples, and the library's own."""

from contextlib import suppress
from pathlib import Path

import resources
from model.character import Character, HouseRules
from model.errors import RollbookError
from model.games.catalog import GAMES, derive, find_game
from model.rules.house import parse_rules
from model.rules.makers import extended, new_file
from model.rules.tables import Data
from model.rules.targets import check_targets
from model.store import disk
from model.store.text import decode_text
from model.words import plural

FOLDER = "House rules"
EXAMPLES = resources.FOLDER / "house-rules"


def game_of(rules: HouseRules) -> str:
    return find_game(parse_rules(rules.toml).game)


def checked_rules(text: str) -> HouseRules:
    rules = HouseRules(name=parse_rules(text).name, toml=text)
    check_targets(game_of(rules), rules)
    return rules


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


def summary_of(rules: HouseRules) -> str:
    """What the file says of itself, and the entries that it adds or changes."""
    file = parse_rules(rules.toml)
    parts = [
        f"{kind.replace('_', ' ')}: {', '.join(entries)}" if isinstance(entries, dict) else kind
        for kind, entries in file.changes.items()
    ]
    parts += (
        [plural(len(file.modifiers), "modifier")]
        if isinstance(file.modifiers, list) and file.modifiers
        else []
    )
    return f"{file.about} It touches {'; '.join(parts) or 'nothing'}.".strip()[:600]


def _file_named(library: Path, name: str) -> tuple[Path, HouseRules] | None:
    for path in sorted((library / FOLDER).glob("*.toml")):
        with suppress(RollbookError):
            if (rules := read_rules(path)).name == name:
                return path, rules
    return None


def keep(library: Path, rules: HouseRules) -> None:
    """Puts a file in the library. An earlier version of it is set aside, and not overwritten."""
    folder, old = library / FOLDER, _file_named(library, rules.name)
    with disk.about(folder):
        if not old:
            disk.Shelf(folder).add(rules.name, ".toml", rules.toml.encode())
        elif old[1] != rules:
            disk.Shelf(folder / "Earlier").add(old[0].stem, ".toml", old[0].read_bytes())
            disk.write(old[0], rules.toml.encode())


def add_to_own(library: Path, character: Character, data: Data) -> HouseRules:
    """Adds to the file that holds the rules made in the window, starting it if need be."""
    name = f"My {GAMES[character.game]} rules"
    found = _file_named(library, name)
    carried = (rules.toml for rules in character.house_rules if rules.name == name)
    text = found[1].toml if found else next(carried, new_file(name, character.game))
    rules = checked_rules(extended(text, data))
    keep(library, rules)
    return rules
