"""All that prints of one character: the data that `resources/print/sheets.typ` sets."""

from model.printing.options import PrintOptions
from model.printing.panels import Data, entry, lines_in, panel, prose, table
from model.sheet.blocks import MARK, Block
from model.sheet.output import MARK_LEGEND, byline, cell_text, paper_blocks
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat
from model.words import dotted, signed


def marked(stat: Stat) -> str:
    return stat.shown + MARK * stat.marked


def legend(sheet: Sheet) -> str:
    return MARK_LEGEND * any(stat.marked for stat in sheet.stats.values())


def health(sheet: Sheet, options: PrintOptions) -> Data:
    current, maximum, state, _ = sheet.health
    now = f"now {marked(current)}" * (current.value != maximum.value or current.marked)
    note = "" if options.blank_trackers else dotted(now, state)
    return {"label": maximum.label, "value": marked(maximum), "note": note}


def tiles(sheet: Sheet) -> list[Data]:
    return [
        {"label": tile.label, "value": marked(tile.stat), "note": tile.unit} for tile in sheet.tiles
    ]


def sheet_page(sheet: Sheet, options: PrintOptions) -> Data:
    # What a turn of play needs comes first, and whatever is burning or hurting is part of that.
    in_order = sorted(
        paper_blocks(sheet, options.sections),
        key=lambda pair: (pair[0] not in ("play", "clock"), pair[1].section != ""),
    )
    blocks = [block for _, block in in_order]
    return page(
        sheet,
        options,
        blocks,
        before=[prose("Problems", sheet.problems)],
        after=[
            prose("Still to choose", [choice.text for choice in sheet.choices]),
            table("Why the numbers are so", _explanations(sheet) if options.explanations else []),
        ],
    )


def page(
    sheet: Sheet, options: PrintOptions, blocks: list[Block], before: list[Data], after: list[Data]
) -> Data:
    """These blocks under the sheet's heading, between any other panels that have rows."""
    panels = [
        *(each for each in before if each["rows"]),
        *(panel(block, options.blank_trackers) for block in blocks if block.kind != "scores"),
        *(each for each in after if each["rows"]),
    ]
    scores = [row.cells for block in blocks if block.kind == "scores" for row in block.rows]
    return {
        "name": sheet.character.display_name,
        "byline": byline(sheet),
        "game": sheet.book.name,
        "credit": sheet.book.credit,
        "legend": legend(sheet),
        "portrait": None,
        "attachment": None,
        "blanks": [],
        "health": health(sheet, options),
        "experience": _experience(sheet),
        "tiles": tiles(sheet),
        "scores": [
            {"label": name.text, "value": score.marked_text, "note": dotted(*map(cell_text, rest))}
            for name, score, *rest in scores
        ],
        "panels": panels,
        "lines": sum(map(lines_in, panels)),
    }


def _experience(sheet: Sheet) -> Data:
    total, goal = sheet.stats.get("xp"), sheet.stats.get("xp_next")
    return {
        "label": "Experience",
        "value": marked(total) if total else f"{sheet.progress.xp:,}",
        "note": f"next at {marked(goal)}" if goal else sheet.progress.text,
    }


def _explanations(sheet: Sheet) -> list[Data]:
    rows = []
    for stat in sheet.stats.values():
        # A percentage restates the roll beside it, and a nought from nowhere needs no reason.
        if stat.key.endswith(".percent") or not (stat.result or any(t.amount for t in stat.terms)):
            continue
        reasons = [f"{source}: {amount}" if amount else source for source, amount in stat.reasons()]
        reasons += [f"{when}: {signed(amount)}" for when, amount in stat.situations if amount]
        value = {"look": "figure", "text": marked(stat)}
        rows.append(entry(stat.label, dotted(*reasons, stat.note)) | {"asides": [value]})
    return rows
