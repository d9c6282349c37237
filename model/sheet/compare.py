"""What differs between two sheets: for a level-up, a house rule, a backup or an undo."""

from typing import NamedTuple

from model.sheet.sheet import Sheet

NOTHING = "–"


class Difference(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        if self.before == NOTHING:
            return f"{self.label} {self.after} (new)"
        return f"{self.label} {self.before} → {self.after}"


def changed_values(before: Sheet, after: Sheet) -> list[Difference]:
    found = []
    for key, stat in (after.stats | before.stats).items():
        old, new = (
            sheet.stats[key].shown if key in sheet.stats else NOTHING for sheet in (before, after)
        )
        if old != new and not key.endswith(".percent"):
            found.append(Difference(stat.label, old, new))
    if before.character.damage == after.character.damage:
        return [change for change in found if change.label != after.health.current.label]
    return found
