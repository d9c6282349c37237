"""Reads a roster: a character to a row."""

import re
from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from model import limits
from model.character import Character, HouseRules, PaperTotal
from model.errors import RollbookError, describe, suggestion
from model.exchange.arrivals import Arrival, Arrivals, notes_with
from model.exchange.cells import cell_number, tidied
from model.exchange.grids import Grid, read_grids
from model.exchange.roster_columns import columns_of, recognized
from model.exchange.wearing import worn_items
from model.games.catalog import GAMES, find_game, rulebook
from model.rules.rulebook import Entry
from model.words import find_id, words_of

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
    for needed in ("name", "race", "class"):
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
        if recognized(row) == recognized(grid.header) or not words_of("".join(row)[:500]):
            continue  # The header again, from joining two rosters, or a ruled line.
        cells, remarks = {}, []
        for index, cell in enumerate(row):
            column, text = columns[index] if index < len(columns) else "", tidied(cell)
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
    if "race" not in cells and "class" not in cells:
        raise RollbookError("Not a character: it has no race or class.")
    game = _game(cells)
    book = rulebook(game, rules.get(game, ()))
    race = _entry(_needed(cells, "race", "The race"), book.races, "race")
    class_id = _entry(_needed(cells, "class", "The class"), book.classes, "class")
    scores = {
        key: cell_number(_needed(cells, key, name), name, 0, limits.SCORE)
        for key, name in book.scores.items()
    }
    xp = cell_number(cells["xp"], "Experience", 0, limits.NUMBER) if "xp" in cells else None
    level = book.level_for(class_id, xp or 0)
    if "level" in cells:
        level = cell_number(cells["level"], "Level", 1, book.highest_level)
    rolls = [
        None if face == "?" else cell_number(face, "A hit roll", 1, limits.SIDES)
        for face in re.split(r"[\s,;+]+", cells.get("hit_rolls", ""))
        if face
    ]
    if len(rolls) > 1 and "level" not in cells and xp is None:
        raise RollbookError("The level is missing, and there is no experience to tell it from.")
    paper = None
    if "hp" in cells:
        paper = PaperTotal(
            points=cell_number(cells["hp"], "Hit points", 1, 999_999),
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
    items = worn_items(cells.get("wearing", ""), game, rules.get(game, ()))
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
