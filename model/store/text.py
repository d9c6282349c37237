"""Text files as people save them."""

from model.errors import RollbookError


def decode_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Left to guess among every encoding, it turns Zoë into Zoė.
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise RollbookError("Not text in UTF-8, UTF-16 or Windows-1252.")
    return str(best)
