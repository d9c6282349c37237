"""Writes sheets to a PDF file. A failure leaves any earlier file as it was."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

from model.errors import RollbookError
from model.party.record import Party
from model.printing.manuscripts import Progress, party_manuscript, sheet_manuscripts
from model.printing.options import PrintOptions
from model.printing.typeset import Manuscript
from model.sheet.sheet import Sheet
from model.store import disk


def export_sheets(
    sheets: Sequence[Sheet], path: Path, options: PrintOptions, progress: Progress | None = None
) -> None:
    with disk.about(path):
        _require_some(sheets)
        disk.write(path, bound(sheet_manuscripts(sheets, len(sheets), options, progress)))


def export_party(
    sheets: Sequence[Sheet], path: Path, options: PrintOptions, party: Party | None = None
) -> None:
    with disk.about(path):
        _require_some(sheets)
        disk.write(path, party_manuscript(sheets, options, party).pdf())


def bound(manuscripts: Iterable[Manuscript]) -> bytes:
    """One PDF of them all, with their bookmarks and attachments."""
    first, *rest = [manuscript.pdf() for manuscript in manuscripts]
    if not rest:
        return first
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(BytesIO(first))
    for part in rest:
        reader = PdfReader(BytesIO(part))
        writer.append(reader)
        for file in reader.attachment_list:
            writer.add_attachment(file.name, file.content)
    whole = BytesIO()
    writer.write(whole)
    return whole.getvalue()


def _require_some(sheets: Sequence[Sheet]) -> None:
    if not sheets:
        raise RollbookError("There are no characters to print.")
