"""What a referee looks up about each member, as the columns of two tables."""

from collections.abc import Iterable, Sequence

from model.sheet.blocks import Cell
from model.sheet.sheet import Sheet
from model.words import dotted

Columns = dict[str, list[Cell]]
"""By heading, a cell for each member."""

_EXPLORING = ("Player", "Perception", "Darkvision", "Light", "Rations", "Loyalty", "Languages")
_TOO_LONG_FOR_A_CARD = ("Conditions", "Light", "Languages")
_NONE = Cell()


def whose_retainer(sheet: Sheet, others: Sequence[Sheet]) -> str:
    own = sheet.character
    if not own.employer:
        return ""
    present = (it.character.display_name for it in others if it.character.id == own.employer)
    name = next(present, own.service.employer_name)
    return f"{name}'s retainer" if name else "Retainer"


def for_fighting(sheet: Sheet) -> dict[str, Cell]:
    keys = sorted(sheet.glance, key=lambda key: sheet.glance_order.get(key, 0))
    return {key: sheet.glance[key] for key in keys if key not in _EXPLORING}


def at_a_glance(sheet: Sheet) -> str:
    """In one line, less the saves."""
    return dotted(
        *(
            f"{heading} {cell.text}"
            for heading, cell in sheet.glance.items()
            if cell.text
            and heading not in _TOO_LONG_FOR_A_CARD
            and not (cell.stat and cell.stat.key.startswith("save."))
        )
    )


def fighting_columns(sheets: Sequence[Sheet]) -> Columns:
    glances = []
    for place, sheet in enumerate(sheets, 1):
        own, health = sheet.character, sheet.health
        about = dotted(f"{sheet.class_name} {own.level}", "retainer" if own.employer else "")
        points = Cell(health.points, stat=health.current)
        first = {"#": Cell(str(place)), "Name": Cell(f"{own.display_name}\n{about}")}
        glances.append(first | {sheets[0].health.maximum.label: points} | for_fighting(sheet))
    return _columns(glances, dict.fromkeys(key for glance in glances for key in glance))


def exploring_columns(sheets: Sequence[Sheet]) -> Columns:
    """Without those that no one's sheet has."""
    glances = []
    for place, sheet in enumerate(sheets, 1):
        own = sheet.character
        texts = {"#": str(place), "Name": own.display_name, "Player": own.details.get("Player", "")}
        glances.append(sheet.glance | {key: Cell(text) for key, text in texts.items()})
    keys = [key for key in ("#", "Name", *_EXPLORING) if any(key in each for each in glances)]
    return _columns(glances, keys)


def _columns(glances: Sequence[dict[str, Cell]], keys: Iterable[str]) -> Columns:
    return {key: [glance.get(key, _NONE) for glance in glances] for key in keys}
