"""Spreadsheets of any kind, as rows of text under a header."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from model import limits
from model.errors import RollbookError
from model.store.text import decode_text

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_LONGEST_UNPACKED = 10 * limits.FILE_BYTES
_ENOUGH_HEADINGS = 4
_LAST_ROW = 2**20  # The last that a spreadsheet has.
Numbered = list[tuple[int, list[str]]]
"""Rows, with the numbers that a spreadsheet shows."""
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Grid(NamedTuple):
    sheet: str
    header: list[str]
    rows: Numbered


def read_grids(data: bytes, recognized: Callable[[list[str]], int]) -> Iterator[Grid]:
    """A row with enough `recognized` cells is the header of those below it, up to the next."""
    is_workbook = data.startswith((_ZIP, _OLD_EXCEL))
    tables = _workbook(data) if is_workbook else {"": _text(data, recognized)}
    for name, rows in tables.items():
        grids: list[Grid] = []
        for number, row in rows:
            if recognized(row) >= _ENOUGH_HEADINGS:
                grids.append(Grid(name if len(tables) > 1 else "", row, []))
            elif grids:
                grids[-1].rows.append((number, row))
        # A sheet of the workbook that begins like a roster is one, however little it says.
        if not grids and len(tables) > 1 and len(rows) > 1 and recognized(rows[0][1]) > 1:
            grids.append(Grid(name, rows[0][1], rows[1:]))
        yield from grids


def _filled(rows: Iterable[list[str]]) -> Numbered:
    """The rows that have anything in them."""
    kept = []
    for number, row in enumerate(rows, 1):
        if any(row[limits.COLUMNS :]):
            raise RollbookError(f"Row {number}: more than the limit of {limits.COLUMNS} columns.")
        if "".join(row).strip():
            kept.append((number, row[: limits.COLUMNS]))
        if len(kept) > limits.ROWS or number > _LAST_ROW:
            raise RollbookError(f"More than the limit of {limits.ROWS:,} rows.")
    return kept


def _text(data: bytes, recognized: Callable[[list[str]], int]) -> Numbered:
    text = decode_text(data)
    csv.field_size_limit(limits.FILE_BYTES)

    def rows(separator: str, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    def fit(separator: str) -> int:
        early = islice(rows(separator), _HEADER_WITHIN)
        return max((recognized(row[: limits.COLUMNS]) for row in early), default=0)

    separator = max(_SEPARATORS, key=fit)
    try:
        return _filled(rows(separator, strict=True))
    except csv.Error as error:
        # A stray quotation mark is harmless, unless it has swallowed the rows after it.
        lenient = _filled(rows(separator))
        for number, row in lenient:
            if any("\n" in cell.strip() and cell.count(separator) > 5 for cell in row):
                raise RollbookError(f"Row {number}: a quotation mark is never closed.") from error
        return lenient


def _workbook(data: bytes) -> dict[str, Numbered]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(_ZIP):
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
            if (last_row + 1) * (last_column + 1) > limits.ROWS * limits.COLUMNS:
                raise RollbookError(
                    f"{name} reaches past {limits.ROWS:,} rows of {limits.COLUMNS} columns."
                )
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            tables[name] = _filled([_cell(value) for value in row] for row in rows)
        return tables
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise RollbookError(
            f"Not a spreadsheet that can be read: {' '.join(str(error).split())}"
        ) from error


def _cell(value: object) -> str:
    return re.sub(r"\.0$", "", str(value)) if isinstance(value, float) else str(value)
