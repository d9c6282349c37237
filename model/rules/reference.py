"""Every table of a rulebook, laid out for reading, from the same data as the sheets."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from model.games.common.purse import money
from model.rules.rulebook import Rulebook
from model.sheet.sheet import Sheet
from model.words import figure, signed

_NOT_RULES = (
    "name",
    "credit",
    "given_names",
    "changed_by",
    "house_modifiers",
    "like",
    "about",
    "starting_gear",
    "favours",
    "lesser",
)
_NAMES = {
    "maximum": "Maximum damage",
    "roll": "Roll damage",
    "mishap": "Mishap to the foe",
    "text": "Description",
    "thief": "Thief abilities",
    "hides": "Hides well",
    "list": "Spell list",
    "darkvision": "Darkvision (ft)",
    "movement": "Movement (ft)",
    "xp_bonus": "XP bonus (%)",
    "tithe": "Tithe (%)",
    "weight": "Weight (lb)",
    "monster_xp": "Monster experience",
    "monster_xp_beyond": "Monster experience, each further hit die",
}
_BONUSES = ("saves", "thief")
"""Where these stand inside a row, as in a race's, they are what it adds."""
_MOST_COLUMNS, _FEW_ROWS = 4, 20


class Table(NamedTuple):
    path: str
    """What a term's citation starts with."""
    title: str
    headings: list[str]
    rows: dict[str, list[str]]

    def mentions(self, words: list[str]) -> bool:
        text = " ".join(
            (self.title, *self.headings, *(" ".join(row) for row in self.rows.values()))
        ).casefold()
        return all(word in text for word in words)


def tables_of(book: Rulebook) -> list[Table]:
    data = book.model_dump()
    general = {
        key: value
        for key, value in data.items()
        if not isinstance(value, dict) and key not in _NOT_RULES
    }
    tables = [_table(book, "general", "General", general)]
    for key, value in data.items():
        if isinstance(value, dict) and value and key not in _NOT_RULES:
            tables += _walk(book, key, _heading(key), value)
    return sorted(tables, key=lambda table: not table.path.startswith(("classes", "races")))


def cited(tables: list[Table], cite: str) -> tuple[Table, str] | None:
    """The table that a citation leads to, and its row."""
    within = [table for table in tables if f"{cite}.".startswith(f"{table.path}.")]
    if within:
        table = max(within, key=lambda table: len(table.path))
        return table, cite[len(table.path) + 1 :].partition(".")[0]
    return next(
        ((table, cite) for table in tables if table.path == "general" and cite in table.rows), None
    )


def citations(sheet: Sheet) -> set[str]:
    """Every row of the book that a character stands on."""
    character = sheet.character
    cites = {
        term.cite for key, stat in sheet.stats.items() if key != "xp_next" for term in stat.terms
    }
    cites |= {f"races.{character.race}", f"classes.{character.class_id}"}
    cites |= {f"gear.{item.base}" for item in character.items}
    cites |= {f"conditions.{effect.condition}" for effect in character.effects}
    cites |= {f"{kind}s.{value}" for kind, values in character.picks.items() for value in values}
    return cites - {""}


def _is_table(value: object) -> bool:
    """Rows by level, or rows that are records themselves."""
    if not isinstance(value, dict) or not value:
        return False
    return all(isinstance(row, dict) for row in value.values()) or all(
        isinstance(key, int) for key in value
    )


def _walk(book: Rulebook, path: str, title: str, data: Mapping[Any, Any]) -> Iterator[Table]:
    if not all(isinstance(row, dict) for row in data.values()):
        yield _table(book, path, title, data)
        return
    if all(isinstance(entry, dict) for row in data.values() for entry in row.values()):
        # Not one table but several, such as the spell lists.
        for key, row in data.items():
            yield _table(book, f"{path}.{key}", f"{title}: {_heading(key)}", row)
        return
    nested = {column for row in data.values() for column, value in row.items() if _is_table(value)}
    yield _table(
        book,
        path,
        title,
        {key: {c: v for c, v in row.items() if c not in nested} for key, row in data.items()},
    )
    for key, row in data.items():
        for column in (column for column in row if column in nested and row[column]):
            name = row.get("name") or _heading(key)
            yield from _walk(
                book, f"{path}.{key}.{column}", f"{name}: {_heading(column).lower()}", row[column]
            )


def _table(book: Rulebook, path: str, title: str, data: Mapping[Any, Any]) -> Table:
    records = {key: row if isinstance(row, dict) else {"value": row} for key, row in data.items()}
    columns = [
        column
        for column in dict.fromkeys(column for row in records.values() for column in row)
        if column not in _NOT_RULES and any(row.get(column) for row in records.values())
    ]
    steps = sorted(key for key in records if isinstance(key, int))
    labels = {
        step: f"{step}–{following - 1}" if following > step + 1 else str(step)
        for step, following in zip(steps, [*steps[1:], 0], strict=False)
    }
    own = columns if steps else _worth_a_column(columns, [*records.values()])
    rest = [column for column in columns if column not in own]
    rows, between = {}, "\n" if len(records) <= _FEW_ROWS else " · "
    for key, row in sorted(records.items()) if steps else records.items():
        cells = [_shown(book, column, row.get(column)) for column in own]
        details = (
            f"{_heading(c)}: {_shown(book, c, row[c])}".removesuffix(": yes")
            for c in rest
            if row.get(c)
        )
        name = labels.get(key) or row.get("name") or _heading(key)
        rows[str(key)] = [name, *cells, *[between.join(details)] * bool(rest)]
    return Table(path, title, ["", *map(_heading, own), *["Details"] * bool(rest)], rows)


def _worth_a_column(columns: list[Any], rows: list[Mapping[Any, Any]]) -> list[Any]:
    """The first few plain ones that most rows fill. The rest share one column."""
    plain = [c for c in columns if not any(isinstance(row.get(c), dict | tuple) for row in rows)]
    filled = [c for c in plain if 2 * sum(bool(row.get(c)) for row in rows) > len(rows)]
    return columns if len(columns) <= _MOST_COLUMNS else filled[:_MOST_COLUMNS]


def _heading(key: object) -> str:
    return _NAMES.get(str(key), str(key).replace("_", " ").capitalize().replace("Xp", "XP"))


def _shown(book: Rulebook, column: object, value: object) -> str:
    if value is None or isinstance(value, bool):
        return "yes" * bool(value)
    if isinstance(value, int):
        return money(book, value) if column == "price" else figure(value)
    if isinstance(value, dict):
        parts = {key: part for key, part in value.items() if part and key not in _NOT_RULES}
        shown = {
            key: signed(part) if column in _BONUSES else _shown(book, key, part)
            for key, part in parts.items()
        }
        return ", ".join(
            f"{book.scores.get(key, key)} {text}".replace("_", " ").removesuffix(" yes")
            for key, text in shown.items()
        )
    if isinstance(value, tuple | list):
        return "; ".join(_shown(book, column, _named(book, part)) for part in value)
    return f"{value:g}" if isinstance(value, float) else book.scores.get(str(value), str(value))


def _named(book: Rulebook, part: object) -> object:
    """An id in a list, as the book names it."""
    key = str(part)
    entry = book.gear.get(key) or book.classes.get(key) or book.races.get(key)
    return entry.name if entry else part
