"""Text files as people save them."""

from typing import NamedTuple

from model.errors import RollbookError, quoted

ENCODINGS = {
    "cp1252": "Western European (Windows-1252)",
    "mac_roman": "Western European (Mac Roman)",
    "cp850": "Western European (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859_2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
}
"""Those that are offered by name. Any that Python knows can be given."""
ASSUMED = "cp1252"
_UNLESS_TOLD = ["utf_8", "utf_16", ASSUMED]


class EncodingError(RollbookError):
    """Another encoding may read it."""


class Decoded(NamedTuple):
    text: str
    assumed: bool
    """It isn't Unicode and no encoding was given, so its accents may be wrong."""


def decoded(data: bytes, encoding: str = "") -> Decoded:
    if encoding:
        try:
            return Decoded(data.decode(encoding).removeprefix("\ufeff"), False)
        except UnicodeError as error:
            raise EncodingError(f"Not text in {ENCODINGS.get(encoding, encoding)}.") from error
        except (LookupError, ValueError) as error:
            raise RollbookError(f"Unknown encoding {quoted(encoding)}.") from error

    from charset_normalizer import from_bytes

    # The first that fits is taken. Left to guess, it turns Zoë into Zoė or ZoÃ«.
    fitting = from_bytes(data, cp_isolation=_UNLESS_TOLD, threshold=float("inf"))
    if not fitting:
        raise EncodingError("Not text in UTF-8, UTF-16 or Windows-1252.")
    first = min(fitting, key=lambda match: _UNLESS_TOLD.index(match.encoding))
    return Decoded(str(first), first.encoding == ASSUMED)


def decode_text(data: bytes) -> str:
    return decoded(data).text
