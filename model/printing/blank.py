"""A sheet for a class, with its labels and nothing filled in."""

from model.character import HouseRules
from model.creation import blank_character
from model.games.catalog import derive, rulebook
from model.printing.options import PrintOptions
from model.printing.pages import page
from model.printing.panels import Data
from model.sheet.blocks import Block, Cell, Row
from model.sheet.output import paper_blocks

_BLANK = Cell("", "number")


def blank_page(
    game: str, class_id: str, rules: tuple[HouseRules, ...], options: PrintOptions
) -> Data:
    book = rulebook(game, rules)
    # The race is the player's to choose, so the one that adds the least stands in.
    race = min(book.races, key=lambda key: len(book.races[key].abilities))
    sheet = derive(blank_character(game, rules).changed(race=race, class_id=class_id))
    printed = {block.id: block for _, block in paper_blocks(sheet, options.sections)}
    blocks = []
    for tab in sheet.tabs:
        for block in sheet.blocks(tab):
            if block.id in printed:
                blocks.append(_emptied(printed[block.id], sheet.race_name))
            elif not block.rows and not block.section:
                blocks.append(_emptied(block, sheet.race_name))
    data = page(sheet, options, blocks, before=[], after=[])
    for plaque in (data["health"], data["experience"], *data["tiles"], *data["scores"]):
        plaque.update(value="", note="")
    for score, row in zip(data["scores"], _score_rows(blocks), strict=True):
        score["note"] = " " * any(cell.look == "number" for cell in row.cells[2:])
    blanks = ["Name", "Race", "Level", *["Alignment"] * bool(book.alignments), "Player"]
    return data | {"name": sheet.class_name, "byline": "", "legend": "", "blanks": blanks}


def _score_rows(blocks: list[Block]) -> list[Row]:
    return [row for block in blocks if block.kind == "scores" for row in block.rows]


def _emptied(block: Block, race: str) -> Block:
    rows = [
        row._replace(cells=[row.cells[0], *map(_unfilled, row.cells[1:])])
        for row in block.rows
        if all(cell.text != race for cell in row.cells[1:])
    ]
    return block._replace(rows=rows, caption="")


def _unfilled(cell: Cell) -> Cell:
    if cell.look in ("number", "chip", "field"):
        return _BLANK
    return Cell() if cell.stat or cell.look == "pips" or cell.text.endswith("%") else cell
