"""Spreadsheets of any kind, as rows of text under a header."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from model import limits
from model.errors import RollbookError
from model.store.text import decode_text

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_LONGEST_UNPACKED = 10 * limits.FILE_BYTES
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    sheet: str
    header: list[str]
    rows: list[tuple[int, list[str]]]
    """With the numbers that a spreadsheet shows."""


def read_grids(data: bytes, recognized: Callable[[list[str]], int]) -> Iterator[Grid]:
    """The header is the early row with the most cells that are `recognized`."""
    tables = (
        _workbook(data) if data.startswith((b"PK", _OLD_EXCEL)) else {"": _text(data, recognized)}
    )
    for name, rows in tables.items():
        _check_size(len(rows), limits.COLUMNS + any(any(row[limits.COLUMNS :]) for row in rows))
        scores = [recognized(row[: limits.COLUMNS]) for row in rows[:_HEADER_WITHIN]]
        if max(scores, default=0) >= 3:
            at = scores.index(max(scores))
            body = [
                (number, row)
                for number, row in enumerate(rows, 1)
                if number > at + 1 and any(cell.strip() for cell in row)
            ]
            yield Grid(name if len(tables) > 1 else "", rows[at], body)


def _check_size(rows: int, columns: int) -> None:
    if rows > limits.ROWS:
        raise RollbookError(f"More than the limit of {limits.ROWS:,} rows.")
    if columns > limits.COLUMNS:
        raise RollbookError(f"More than the limit of {limits.COLUMNS} columns.")


def _text(data: bytes, recognized: Callable[[list[str]], int]) -> list[list[str]]:
    text = decode_text(data)
    csv.field_size_limit(limits.FILE_BYTES)

    def rows(separator: str, most: int, strict: bool = False) -> list[list[str]]:
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        return list(islice(reader, most))

    def fit(separator: str) -> int:
        return max(
            (recognized(row[: limits.COLUMNS]) for row in rows(separator, _HEADER_WITHIN)),
            default=0,
        )

    separator = max(_SEPARATORS, key=fit)
    try:
        return rows(separator, limits.ROWS + 1, strict=True)
    except csv.Error as error:
        # An unclosed quotation mark would swallow the later rows; a stray one is harmless.
        lenient = rows(separator, limits.ROWS + 1)
        if "end of data" in str(error):
            raise RollbookError(f"Row {len(lenient)}: a quotation mark is never closed.") from error
        return lenient


def _workbook(data: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > _LONGEST_UNPACKED:
                    raise RollbookError(
                        f"It unpacks to more than {_LONGEST_UNPACKED // 1_000_000} MB."
                    )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _check_size(last_row + 1, last_column + 1)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            tables[name] = [[_cell(value) for value in row] for row in rows]
        return tables
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise RollbookError(
            f"Not a spreadsheet that can be read: {' '.join(str(error).split())}"
        ) from error


def _cell(value: object) -> str:
    return re.sub(r"\.0$", "", str(value)) if isinstance(value, float) else str(value)
