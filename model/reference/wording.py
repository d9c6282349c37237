"""A rulebook's data in a player's words: names for ids, units on numbers."""

import re
from collections.abc import Mapping
from typing import Any

from model.basics.words import capitalized, decimal, figure, signed
from model.games.common.gear.purse import money
from model.reference import labels
from model.reference.entry import FigureTable
from model.rules.rulebook import Rulebook
from model.sheet.card import Fact, facts_from

Fields = Mapping[Any, Any]
_HIDDEN_WHEN_ONE = ("level", "strikes")


def key_as_words(key: object) -> str:
    words = str(key).replace("_", " ").replace("-", " ")
    return capitalized(words)


def heading_for(key: object) -> str:
    return labels.HEADINGS.get(str(key)) or key_as_words(key)


def expand_shorthand(printed: str) -> str:
    """Writes out a range or duration from the book's shorthand, such as `100' + 10'/level`."""
    words = re.sub(r"(?<=\d)'", " ft", printed)
    words = re.sub(r"(?<=[a-z]) ?\+ ?(?=\d.*/)", " + ", words)
    words = re.sub(r"/(\d+ levels)", r" every \1", words).replace("/level", " a level")
    return labels.SHORTHAND.get(words.lower(), words)


def is_numbered_table(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(key, int) for key in value)


class Wording:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.data: Fields = book.model_dump()

    def name(self, field: object, key: object) -> str:
        """Returns the book's name for an id that is used in this field, or "" if it has none."""
        found = self.data.get(labels.REFERS_TO.get(str(field)), {}).get(key)
        named = found.get("name") if isinstance(found, dict) else found
        return (
            named if isinstance(named, str) else labels.WORDS.get(str(field), {}).get(str(key), "")
        )

    def value(self, field: object, value: object) -> str:
        """Formats a field's value for a player, with its units and with names in place of ids."""
        if value is None or value == "":
            return ""
        if isinstance(value, bool):
            return "Yes" if value else "No"
        if isinstance(value, dict):
            return ", ".join(self._member(field, *member) for member in value.items() if member[1])
        form = labels.FORMS.get(str(field), "{}")
        if isinstance(value, tuple | list):
            if all(isinstance(part, int) for part in value):
                return form.format(" / ".join(map(str, value)))
            return ", ".join(self.name(field, part) or self.value("", part) for part in value)
        if isinstance(value, int):
            if str(field).endswith("price") or field == "value":
                return money(self.book, value)
            return form.format(signed(value) if field in labels.SIGNED else figure(value))
        if isinstance(value, float):
            return form.format(decimal(value))
        return form.format(self.name(field, value) or value)

    def _member(self, field: object, key: str, amount: object) -> str:
        """Formats one pair of a mapping, as `Strength 9`, or `Spells +2` for what a race adds."""
        if isinstance(amount, int) and field in ("saves", "thief", "actions"):
            shown = labels.FORMS.get(str(field), "{}").format(signed(amount))
        else:
            shown = self.value(field, amount)
        return f"{self.name(field, key) or key_as_words(key).lower()} {shown}"

    def facts(self, fields: Fields) -> list[Fact]:
        values = {
            label: self.value(field, value)
            for field, label in labels.FACTS.items()
            if (value := fields.get(field))
            and not is_numbered_table(value)
            and not (field in _HIDDEN_WHEN_ONE and value == 1)
        }
        return facts_from(values)

    def table(self, path: str, rows: Fields) -> FigureTable:
        """Formats a rulebook table, whether its rows are by level or score, by name, or single
        figures.
        """
        field = path.rpartition(".")[2]
        if not is_numbered_table(rows) and not all(isinstance(row, dict) for row in rows.values()):
            figures = {
                str(key): [
                    heading_for(key),
                    self.value(field if field in labels.SIGNED else key, value),
                ]
                for key, value in rows.items()
                if isinstance(value, int | float | str)
            }
            return FigureTable(heading_for(field), ["Rule", "Figure"], figures, path)
        single = "text" if field in labels.STEPS else field
        records = {
            key: row if isinstance(row, dict) else {single: row} for key, row in rows.items()
        }
        columns = [
            column
            for column in dict.fromkeys(column for row in records.values() for column in row)
            if column not in labels.UNSHOWN and _is_worth_showing(column, records)
        ]
        if is_numbered_table(rows):
            first, names = labels.STEPS.get(field, "Level"), _range_labels(sorted(rows))
        else:
            first, names = (
                "",
                {key: row.get("name") or heading_for(key) for key, row in rows.items()},
            )
        cells = {
            str(key): [name, *(self._cell(column, records[key].get(column)) for column in columns)]
            for key, name in names.items()
        }
        headings = [self.name(field, column) or heading_for(column) for column in columns]
        return FigureTable(heading_for(field), [first, *headings], cells, path)

    def _cell(self, column: object, value: object) -> str:
        """Formats a table's cell, with a dash if it is empty."""
        empty = not value and column not in ("xp", "cost", "bonus")
        return "—" if empty else self.value(column, value)


def _is_worth_showing(column: object, records: Fields) -> bool:
    """Whether a column has any value other than an empty one or a rate of one a round."""
    return any(row.get(column) not in (None, 0, "", "1/1", ()) for row in records.values())


def _range_labels(steps: list[int]) -> dict[int, str]:
    """Labels each row with the range that it covers, up to the next row: `1–3`, `4–8`, `9+`."""
    ends = [following - 1 for following in steps[1:]] + steps[-1:]
    gaps = any(step != end for step, end in zip(steps, ends, strict=True))
    names = {
        step: f"{step}–{end}" if end > step else str(step)
        for step, end in zip(steps, ends, strict=True)
    }
    return names | {steps[-1]: f"{steps[-1]}+"} if gaps else names
