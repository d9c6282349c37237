"""Reads a roster: a character to a row."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from pydantic import ValidationError

from model import limits
from model.belongings import Item
from model.character import Character, HouseRules, PaperTotal
from model.errors import RollbookError, describe, quoted, suggestion
from model.exchange.arrivals import Arrival, Arrivals, gear_names, notes_with, spellings
from model.exchange.grids import Grid, read_grids
from model.exchange.roster_columns import columns_of, recognized, restored
from model.games.catalog import GAMES, find_game, rulebook
from model.games.common.inventory import from_catalog, with_item
from model.rules.rulebook import Entry, Rulebook
from model.words import find_id, whole_number, words_of

Rules = Mapping[str, tuple[HouseRules, ...]]
_BLANKS = {"", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "nan"}
_FREE_TEXT = ("name", "notes", "party")
_SEXES = {"female": "Female", "male": "Male"}


def read_roster(data: bytes, name: str, rules: Rules) -> Arrivals:
    arrivals, any_grid = Arrivals(), False
    for grid in read_grids(data, recognized):
        any_grid = True
        _read_grid(grid, ", ".join(filter(None, (name, grid.sheet))), rules, arrivals)
    if not any_grid:
        raise RollbookError("No header row, with columns such as name, race and class, was found.")
    if not arrivals.found and not arrivals.errors:
        raise RollbookError("The roster has a header, but no characters.")
    return arrivals


def _read_grid(grid: Grid, name: str, rules: Rules, arrivals: Arrivals) -> None:
    columns = columns_of(grid.header)
    for needed in ("race", "class"):
        if needed not in columns:
            others = [
                heading for heading, column in zip(grid.header, columns, strict=True) if not column
            ]
            arrivals.errors.append(
                f"{name}: no {needed} "
                f"column.{suggestion(needed, others).replace('Did you mean', 'Is it')}"
            )
            return
    for number, row in grid.rows:
        where = f"{name}, row {number}"
        if recognized(row) == recognized(grid.header):
            continue  # The header again, from joining two rosters.
        cells, remarks = {}, []
        for index, cell in enumerate(row):
            column, text = columns[index] if index < len(columns) else "", restored(cell).strip()
            if column and text and (column in _FREE_TEXT or text.casefold() not in _BLANKS):
                cells[column] = text
            elif text and not column:
                heading = grid.header[index].strip() if index < len(columns) else ""
                remarks.append(f"{heading or f'Column {index + 1}'}: {text}")
        try:
            arrivals.found.append(
                Arrival(character_from_cells(cells, rules, remarks), where, remarks)
            )
        except RollbookError as error:
            arrivals.errors.append(f"{where}: {error}")
        except ValidationError as error:
            arrivals.errors.append(f"{where}: {describe(error)}")


def _number(text: str, what: str, lowest: int, highest: int) -> int:
    # Spreadsheets write whole numbers as 12.0, and some countries group them as 41.200.
    tidy = (
        text.replace(".", "")
        if re.fullmatch(r"\d{1,3}(\.\d{3})+", text) and highest > 9999
        else text
    )
    try:
        number = whole_number(re.sub(r"(?<=\d)[.,]0{1,2}$", "", tidy), what)
    except RollbookError:
        raise RollbookError(f"{what} must be a whole number, not {quoted(text)}.") from None
    if not lowest <= number <= highest:
        raise RollbookError(f"{what} must be from {lowest} to {highest:,}, not {number:,}.")
    return number


def _needed(cells: Mapping[str, str], column: str, what: str) -> str:
    if column not in cells:
        raise RollbookError(f"{what} is missing.")
    return cells[column]


def _game(cells: Mapping[str, str]) -> str:
    """Where the game isn't given, its scores tell."""
    if "game" in cells:
        return find_game(cells["game"])
    fitting = [game for game in GAMES if rulebook(game, ()).scores.keys() <= cells.keys()]
    if len(fitting) != 1:
        raise RollbookError(f"The game is missing: {' or '.join(GAMES.values())}.")
    return fitting[0]


def _entry(text: str, entries: Mapping[str, Entry], what: str) -> str:
    names = {key: entry.name for key, entry in entries.items()}
    with suppress(RollbookError):
        return find_id("/".join(reversed(text.split("/"))), names, what)
    return find_id(text, names, what)


def _by_initial(text: str, names: Mapping[str, str], what: str) -> str:
    initial = [key for key in names if text.casefold().rstrip(".") == key[0]]
    return initial[0] if len(initial) == 1 else find_id(text, names, what)


def character_from_cells(cells: Mapping[str, str], rules: Rules, remarks: list[str]) -> Character:
    game = _game(cells)
    book = rulebook(game, rules.get(game, ()))
    race = _entry(_needed(cells, "race", "The race"), book.races, "race")
    class_id = _entry(_needed(cells, "class", "The class"), book.classes, "class")
    scores = {
        key: _number(_needed(cells, key, name), name, 0, limits.SCORE)
        for key, name in book.scores.items()
    }
    xp = _number(cells["xp"], "Experience", 0, limits.NUMBER) if "xp" in cells else None
    level = book.level_for(class_id, xp or 0)
    if "level" in cells:
        level = _number(cells["level"], "Level", 1, book.highest_level)
    rolls = [
        None if face == "?" else _number(face, "A hit roll", 1, limits.SIDES)
        for face in re.split(r"[\s,;+]+", cells.get("hit_rolls", ""))
        if face
    ]
    paper = None
    if "hp" in cells:
        paper = PaperTotal(
            points=_number(cells["hp"], "Hit points", 1, 999_999),
            level=level,
            constitution=scores["con"],
        )
    alignment = ""
    if book.alignments and "alignment" in cells:
        alignment = _by_initial(cells["alignment"], book.alignments, "alignment")
    used = {*book.scores, *["alignment"] * bool(alignment)}
    remarks += [
        f"{key}: {cells[key]}"
        for key in ("alignment", "cha", "karma")
        if key in cells and key not in used
    ]
    items = _worn(cells.get("wearing", ""), game, rules.get(game, ()))
    return Character.model_validate(
        {
            "game": game,
            "name": " ".join(cells.get("name", "").split()),
            "race": race,
            "class": class_id,
            "level": level,
            "alignment": alignment,
            "scores": scores,
            "hit_rolls": rolls,
            "paper_total": paper,
            "sex": _by_initial(cells["sex"], _SEXES, "sex") if "sex" in cells else "",
            "xp": book.xp_for(class_id, level) if xp is None else xp,
            "items": items,
            "party": " ".join(cells.get("party", "").split()),
            "house_rules": rules.get(game, ()),
            "notes": notes_with(cells.get("notes", "").replace("\r\n", "\n"), remarks),
        }
    )


@lru_cache(maxsize=8)
def _catalog(game: str, rules: tuple[HouseRules, ...]) -> dict[frozenset[str], str]:
    return gear_names(rulebook(game, rules))


def _worn(text: str, game: str, rules: tuple[HouseRules, ...]) -> tuple[Item, ...]:
    if len(text) > limits.LINE:
        raise RollbookError(f"What is worn takes more than {limits.LINE:,} characters.")
    book, catalog = rulebook(game, rules), _catalog(game, rules)

    def look_up(name: str) -> tuple[str, int]:
        magic = re.search(r"(?:^|\s)\(?([+−-]\d{1,2})\)?(?:\s|$)", name)
        plain = name.replace(magic[0], " ") if magic else name
        base = next((catalog[key] for key in spellings(plain) if key in catalog), "")
        return base, whole_number(magic[1], "Magic") if magic else 0

    items: tuple[Item, ...] = ()
    for part in re.split(r"\+(?!\d)|[;&\n]", text):
        # A comma may be part of a name (`Sword, Long`), or stand between two.
        for name in [part] if look_up(part)[0] else re.split(r",| and ", part):
            base, magic = look_up(name)
            if base:
                items = with_item(items, from_catalog(book, base, worn=True).changed(magic=magic))
            elif words_of(name) not in ([], ["no", "armor"], ["nothing"]):
                raise RollbookError(
                    f"Unknown gear {quoted(name)}.{_nearest_gear(name.strip(), book)}"
                )
    return items


def _nearest_gear(name: str, book: Rulebook) -> str:
    return suggestion(name, (gear.name for gear in book.gear.values()))
