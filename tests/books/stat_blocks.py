"""Reads the monster chapters, whose tables are drawn in three ways."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from tests.books.reading import book_text

CHAPTERS = {
    "oncewas": ("oncewas/monsters.qmd", "oncewas/monstersAll.qmd"),
    "basic-fantasy": ("basic-fantasy/part6-monsters.md",),
}
LABEL = re.compile(
    r"Armor Class|Hit Dice|Attacks|Damage|Movement|Appearing|Save As|Morale|Treasure|XP"
)
MARKUP = re.compile(r"!\[[^\]]*\]\([^)]*\)(\{[^}]*\})?|\[\]\{[^}]*\}|\]\([^)]*\)")


class Block(NamedTuple):
    """One column of figures."""

    heading: str
    title: str
    """What stands over the column."""
    cells: dict[str, str]
    section: str


def chapter(game):
    text = "\n".join(book_text(f"rulebooks/{name}") for name in CHAPTERS[game])
    return MARKUP.sub("", text)


def sections(game):
    """By heading. What OnceWas sets out under subheadings stays with its monster."""
    parts = r"(?!Desc|Abil|Damage|Sens|Lang|Attack|Spec.* Tr|Assem|Constr|Auto|Carry|Hid|Water Ad)"
    found = re.split(rf"^#{{2,4}} {parts}(.*)", chapter(game), flags=re.MULTILINE)
    return {
        plain(name).strip("* "): body for name, body in zip(found[1::2], found[2::2], strict=True)
    }


def plain(cell):
    return " ".join(re.sub(r"[\\^]", "", cell).split())


def rows(section):
    starts = []
    for line in section.splitlines():
        if re.fullmatch(r"\s+-{3,}( -+)*\s*", line):
            starts = [*(rule.start() for rule in re.finditer("-+", line)), None]
        elif line.startswith("|"):
            if re.search(r"\w", line):
                yield [plain(cell) for cell in line.strip()[1:].removesuffix("|").split("|")]
        elif starts and line.startswith("  ") and line.strip():
            yield [plain(line[start:end]) for start, end in pairwise(starts)]


def tables(section):
    """Each table's titles, and its rows by label. A row with no label continues the last."""
    found, above, label = [], [], None
    for first, *cells in rows(section):
        named = LABEL.search(first) if ":" in first else None
        if named and named[0] == "Armor Class":
            found.append((above, {}))
        if named or first == "No. of":
            label = named[0] if named else "Attacks"
        elif first or (label == "XP" and not re.search(r"\d", "".join(cells))):
            label = None
        if label:
            so_far = found[-1][1].get(label, [])
            found[-1][1][label] = [
                f"{a} {b}".strip() for a, b in zip_longest(so_far, cells, fillvalue="")
            ]
        else:
            above = cells
    return found


def cell(row, column):
    """A blank or a ditto stands for the row's first cell."""
    own = row[column] if column < len(row) else ""
    return (row[0] if re.fullmatch(r"\W*(same)?\W*", own, re.IGNORECASE) else own).strip("- ")


def blocks(game):
    return [
        Block(
            heading,
            " ".join(titles[column : column + 1]),
            {label: cell(row, column) for label, row in table.items()},
            section,
        )
        for heading, section in sections(game).items()
        for titles, table in tables(section)
        for column, xp in enumerate(table["XP"])
        if xp
    ]
