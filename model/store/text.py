"""Text files as people save them."""

from model.errors import RollbookError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The first that fits is taken. Left to guess, it turns Zoë into Zoė or ZoÃ«.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"))
    if not fitting:
        raise RollbookError("Not text in UTF-8, UTF-16 or Windows-1252.")
    return str(min(fitting, key=lambda match: _ENCODINGS.index(match.encoding)))
