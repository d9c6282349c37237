"""A sheet for a class, with its labels and nothing filled in."""

from model.character import HouseRules
from model.creation import blank_character, with_starting_gear
from model.games.catalog import derive, rulebook
from model.printing.options import PrintOptions
from model.printing.pages import page, printed_blocks
from model.printing.panels import Data
from model.sheet.blocks import Block, Cell, Row
from model.sheet.sheet import Sheet

_BLANK = Cell("", "number")
_AMPLE_COINS = 1_000
# A space stands for a line to write a score's bonus on.
_BONUS_LINE = " "


def blank_page(
    game: str, class_id: str, rules: tuple[HouseRules, ...], options: PrintOptions
) -> Data:
    sheet = _stand_in(game, class_id, rules)
    blocks = [
        _emptied(block, sheet)
        for tab, block in printed_blocks(sheet, options)
        if tab != "advancement"
    ]
    data = page(sheet, options, blocks)
    for panel in data["panels"]:
        names_only = not any(
            row["asides"] or row["cells"] or row["detail"] for row in panel["rows"]
        )
        panel["ruled"] = panel["spare"] + 1 if panel["spare"] or names_only else 0
    for plaque in (data["health"], data["experience"], *data["tiles"]):
        plaque.update(value="", note="")
    # A tile's own label can tell of the stand-in, as "Light load" does.
    for plaque, tile in zip(data["tiles"], sheet.tiles, strict=True):
        plaque["label"] = min(tile.label, tile.stat.label, key=len)
    scores = [row for block in blocks if block.kind == "scores" for row in block.rows]
    for plaque, row in zip(data["scores"], scores, strict=True):
        plaque["note"] = _BONUS_LINE * (_BLANK in row.cells[2:])
    blanks = ["Name", "Race", "Level", *["Alignment"] * bool(sheet.book.alignments), "Player"]
    return data | {"name": sheet.class_name, "byline": "", "legend": "", "blanks": blanks}


def _stand_in(game: str, class_id: str, rules: tuple[HouseRules, ...]) -> Sheet:
    """Of the race that adds the least, and equipped, so that every list of the class appears."""
    book = rulebook(game, rules)
    race = min(book.races, key=lambda key: len(book.races[key].abilities))
    plain = blank_character(game, rules).changed(race=race, class_id=class_id)
    sheet = derive(plain)
    if not book.classes[class_id].starting_gear:
        return sheet
    sheet.character = plain.changed(coins=dict.fromkeys(book.coins, _AMPLE_COINS))
    return derive(with_starting_gear(sheet).changed(coins={}))


def _emptied(block: Block, sheet: Sheet) -> Block:
    rows = [
        row._replace(cells=[row.cells[0], *map(_unfilled, row.cells[1:])])
        for row in block.rows
        if not _is_the_players_choice(row, sheet)
    ]
    # A list that has lost rows is one that the player writes in.
    empty = block.title if len(rows) < len(block.rows) else block.empty
    return block._replace(rows=rows, caption="", empty=empty)


def _is_the_players_choice(row: Row, sheet: Sheet) -> bool:
    items = tuple(item.name for item in sheet.character.items)
    first, *rest = row.cells
    return first.text.startswith(items) or any(cell.text == sheet.race_name for cell in rest)


def _unfilled(cell: Cell) -> Cell:
    if cell.look in ("number", "chip", "field"):
        return _BLANK
    counts = cell.look == "pips" or cell.text.endswith("%") or cell.text.startswith("0 ")
    return Cell() if cell.stat or counts else cell
