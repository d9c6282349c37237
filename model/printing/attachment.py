"""The character that a PDF carries inside it."""

import logging
from collections.abc import Iterator
from io import BytesIO

from model import limits
from model.character import Character
from model.errors import RollbookError
from model.printing.options import PrintOptions
from model.store.disk import require_within
from model.store.files import decode, encode, is_character_file


def carried(character: Character, options: PrintOptions) -> bytes:
    """The character's file, less whatever was left out of the print."""
    left_out: dict[str, object] = {"log": ()}
    if not options.notes:
        left_out |= {"notes": ""}
    if not options.journal:
        left_out |= {"journal": (), "awards": ()}
    return encode(character.changed(**left_out))


def characters_in(pdf: bytes) -> list[Character]:
    require_within(len(pdf), limits.PDF_BYTES)
    characters, size = [], 0
    for data in _character_files(pdf):
        size += len(data)
        require_within(size, limits.PDF_BYTES)
        characters.append(decode(data, Character))
    if not characters:
        raise RollbookError("This PDF has no Rollbook character in it.")
    return characters


def _character_files(pdf: bytes) -> Iterator[bytes]:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError, LimitReachedError

    # pypdf logs each flaw that it works around, and a failure is to be one line.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    encrypted = "The PDF is encrypted, so its character can't be read."
    try:
        reader = PdfReader(BytesIO(pdf))
        if not reader.is_encrypted:
            yield from (
                file.content for file in reader.attachment_list if is_character_file(file.name)
            )
            return
    except DependencyError as error:
        raise RollbookError(encrypted) from error
    except LimitReachedError as error:
        raise RollbookError("What the PDF carries is too large to read.") from error
    except Exception as error:  # A damaged file can make pypdf raise nearly anything.
        raise RollbookError("The PDF is damaged, or isn't a PDF.") from error
    raise RollbookError(encrypted)
