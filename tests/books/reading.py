"""Reads the books and their facts, from the folder that ROLLBOOK_BOOKS names."""

import csv
import os
import re
from pathlib import Path

import pytest


def book_text(name: str) -> str:
    if not (folder := os.environ.get("ROLLBOOK_BOOKS")):
        pytest.skip("set ROLLBOOK_BOOKS to the folder that holds rulebooks/ and facts/")
    return (Path(folder) / name).read_text(encoding="utf-8")


def facts(name: str) -> list[dict[str, str]]:
    return [*csv.DictReader(book_text(f"facts/oncewas/{name}.csv").splitlines())]


def between(text: str, start: str, end: str = "") -> str:
    rest = text[text.index(start) + len(start) :]
    return rest[: rest.index(end)] if end else rest


def pipe_table(text: str, heading: str) -> list[list[str]]:
    """The rows of the first table whose heading has these words, without their empty cells."""
    body = text[text.index(heading) :]
    rows: list[list[str]] = []
    for line in body.splitlines()[1:]:
        cells = [cell.strip() for cell in line.split("|") if cell.strip()]
        if line.startswith("|---") or (not rows and not line.startswith("|")):
            continue
        if not line.startswith("|") or (rows and _is_heading(cells)):
            break
        rows.append(cells)
    return rows


def _is_heading(cells: list[str]) -> bool:
    return bool(re.search(r"Level|Lvl|Alignment|Spell Bonus|Fighting Bonus", " ".join(cells[:2])))


def number(cell: str) -> int:
    """A dash, a dot or a blank is nothing."""
    digits = re.sub(r"[,%*]", "", cell)
    return int(digits) if re.search(r"\d", digits) else 0


def span(cell: str) -> range:
    low, _, high = cell.partition("-")
    return range(int(low), int(high or low) + 1)


class Tally:
    """Counts comparisons, so that a check can't pass by reading nothing."""

    def __init__(self) -> None:
        self.count = 0
        self.wrong: list[str] = []

    def same(self, ours: object, printed: object, *where: object) -> None:
        self.count += 1
        if ours != printed:
            self.wrong.append(f"{where}: ours is {ours!r}, and the book's {printed!r}")

    def close(self, expected: int) -> None:
        assert not self.wrong, "\n".join(self.wrong[:20])
        assert self.count == expected
