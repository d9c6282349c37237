"""What differs between two sheets: for a level-up, a house rule, a backup or an undo."""

from typing import NamedTuple

from model.belongings import Item
from model.character import Character
from model.record import Record
from model.sheet.sheet import Sheet
from model.words import plural

NOTHING = "–"
_SHOWN_AS_NUMBERS, _IDS = ("xp", "damage"), ("id", "party_id")


class Difference(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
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


def changed_entries(before: Character, after: Character) -> list[Difference]:
    """What the player entered, field by field."""
    found = []
    for name, info in Character.model_fields.items():
        old, new = getattr(before, name), getattr(after, name)
        if old == new or name in _SHOWN_AS_NUMBERS + _IDS:
            continue
        label = (info.alias or name).replace("_", " ").capitalize().replace("Xp", "XP")
        if isinstance(old, dict):
            found += [
                Difference(f"{label}: {key}", *_both(old.get(key, ""), new.get(key, "")))
                for key in old | new
                if old.get(key) != new.get(key)
            ]
        elif name == "portrait":
            found.append(
                Difference(label, "one" if old else NOTHING, "another" if new else NOTHING)
            )
        else:
            found.append(Difference(label, *_both(old, new)))
    return found


def _both(old: object, new: object) -> tuple[str, str]:
    """Each side in brief, without what the two share."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        ours, theirs = set(old), set(new)
        return _entries([x for x in old if x not in theirs]), _entries(
            [x for x in new if x not in ours]
        )
    if isinstance(old, str) and isinstance(new, str) and max(len(old), len(new)) > 60:
        same = next(
            (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
            min(len(old), len(new)),
        )
        if same > 20:
            old, new = "…" + old[same - 20 :], "…" + new[same - 20 :]
    return _brief(old), _brief(new)


def _entries(entries: list[object]) -> str:
    if len(entries) > 4:
        return plural(len(entries), "entry", "entries")
    return ", ".join(map(_brief, entries)) or NOTHING


def _brief(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return _entries(list(value))
    if isinstance(value, Item) and value.quantity != 1:
        return f"{value.quantity:,} {_brief(value.name)}"
    for name in ("name", "title", "text", "why", "points", "gained", "target"):
        if not isinstance(value, str) and getattr(value, name, None):
            value = getattr(value, name)
            break
    if isinstance(value, Record):
        return "one"
    text = " ".join(str("" if value is None else value)[:200].split())
    return f"{text[:60]}…" if len(text) > 60 else text or NOTHING


def latest_entry(before: Sheet, after: Sheet) -> str:
    return after.character.log[-1].line if after.character.log != before.character.log else ""
