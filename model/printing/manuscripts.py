"""Gathers sheets into manuscripts, each small enough for Typst to hold in memory."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence

from model.character import HouseRules
from model.party.record import Party
from model.printing.attachment import carried
from model.printing.options import PrintOptions
from model.printing.pages import sheet_page
from model.printing.panels import Data
from model.printing.party import party_page
from model.printing.typeset import Manuscript, is_image, release_memory
from model.sheet.sheet import Sheet
from model.store.disk import file_stem
from model.store.files import SUFFIX

Progress = Callable[[int, int], None]
"""Told how many characters are done, and of how many."""

_MOST_SHEETS = 20
_MOST_LINES = 6_000
_MOST_BYTES = 8_000_000


def sheet_manuscripts(
    sheets: Iterable[Sheet], count: int, options: PrintOptions, progress: Progress | None = None
) -> Iterator[Manuscript]:
    pages: list[Data] = []
    files: dict[str, bytes] = {}
    lines = 0.0
    for number, sheet in enumerate(sheets, 1):
        page, character = sheet_page(sheet, options), sheet.character
        # Attachments are listed by name, so a number keeps them apart and in order.
        prefix = f"{number:0{len(str(count))}} " * (count > 1)
        name = prefix + file_stem(character.display_name) + SUFFIX
        page["attachment"] = {"file": f"c{number}", "name": name}
        files[f"c{number}"] = carried(character, options)
        if (portrait := b64decode(character.portrait)) and is_image(portrait):
            page["portrait"] = f"p{number}"
            files[f"p{number}"] = portrait
        pages.append(page)
        lines += page["lines"]
        size = sum(map(len, files.values()))
        if (
            number == count
            or len(pages) == _MOST_SHEETS
            or lines > _MOST_LINES
            or size > _MOST_BYTES
        ):
            yield _sheets(pages, options, files, count)
            if progress:
                progress(number, count)
            if number < count:
                release_memory()
            pages, files, lines = [], {}, 0


def blank_manuscript(
    game: str, class_id: str, rules: tuple[HouseRules, ...], options: PrintOptions
) -> Manuscript:
    from model.printing.blank import blank_page

    return _sheets([blank_page(game, class_id, rules, options)], options, {}, 1)


def party_manuscript(
    sheets: Sequence[Sheet], options: PrintOptions, party: Party | None
) -> Manuscript:
    return Manuscript(
        "party.typ", party_page(sheets, options, party) | {"paper": options.paper}, {}
    )


def _sheets(
    pages: list[Data], options: PrintOptions, files: dict[str, bytes], count: int
) -> Manuscript:
    title = pages[0]["name"] if count == 1 else f"{count:,} characters"
    return Manuscript(
        "sheets.typ", {"paper": options.paper, "title": title, "sheets": pages}, files
    )
