"""Reads a roster: a character to a row."""

import re

from model.errors import RollbookError, plainly, suggestion
from model.exchange.arrivals import Arrival, Arrivals
from model.exchange.cells import tidied
from model.exchange.grids import Grid, read_grids
from model.exchange.roster_columns import columns_of, recognized
from model.exchange.roster_row import Rules, character_from_cells
from model.words import words_of

_BLANKS = {"", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "nan"}
_FREE_TEXT = ("name", "notes", "party")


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


def _refuse_split_number(row: list[str], columns: list[str]) -> None:
    """Experience typed as 17,500, without quotation marks, makes a cell too many."""
    if len(row) > len(columns) and "xp" in columns:
        joined = ",".join(row[columns.index("xp") :][:2])
        if re.fullmatch(r"\d{1,3},\d{3}", joined):
            raise RollbookError(
                f"It has more cells than the header. If the experience is {joined}, drop the comma."
            )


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
        if not words_of("".join(row)[:500]):
            continue  # A ruled line.
        cells, remarks = {}, []
        for index, cell in enumerate(row):
            column, text = columns[index] if index < len(columns) else "", tidied(cell)
            if column and text and (column in _FREE_TEXT or text.casefold() not in _BLANKS):
                cells[column] = text
            elif text and not column:
                heading = grid.header[index].strip() if index < len(columns) else ""
                remarks.append(f"{heading or f'Column {index + 1}'}: {text}")
        try:
            _refuse_split_number(row, columns)
            with plainly():
                character = character_from_cells(cells, rules, remarks)
            arrivals.found.append(Arrival(character, where, remarks))
        except RollbookError as error:
            arrivals.errors.append(f"{where}: {error}")
