"""Names and numbers, as people write and read them."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping

from model.errors import RollbookError, quoted, suggestion

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_WORD = re.compile(r"[^\W_]+")
_SIGNS = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014\uff0d\uff0b", "-------+")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def words_of(text: str) -> list[str]:
    return _WORD.findall(
        unicodedata.normalize("NFKC", text).casefold().replace("'", "").replace("’", "")
    )


def searchable(text: str) -> str:
    """Without case or accents, so that `zoe` finds Zoë."""
    if text.isascii():
        return text.lower()
    folded = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in folded if not unicodedata.combining(c))


def slug(text: str) -> str:
    return "-".join(words_of(text))


def unused_id(name: str, taken: Container[str]) -> str:
    stem = slug(name)[:60] or "item"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def find_id(text: str, names: Mapping[str, str], what: str) -> str:
    """The id whose own spelling or printed name is `text`, whatever its case and punctuation."""
    if text in names:
        return text
    wanted = "".join(words_of(text))
    for key, name in names.items():
        if wanted and wanted in ("".join(words_of(key)), "".join(words_of(name))):
            return key
    raise RollbookError(f"Unknown {what} {quoted(text)}.{suggestion(text, names.values())}")


def plain_signs(text: str) -> str:
    """With the minus signs and dashes of print as the hyphen of a keyboard."""
    return text.translate(_SIGNS)


def whole_number(text: str, what: str) -> int:
    """Reads `-3`, `+3`, `−3` and `41,200`."""
    tidy = plain_signs(text.strip())
    if not re.fullmatch(r"[+-]?(\d{1,15}|\d{1,3}([, \u00a0\u202f]\d{3}){1,4})", tidy):
        raise RollbookError(f"{what} must be a whole number, not {quoted(text)}.")
    return int(re.sub(r"[^\d-]", "", tidy))


def figure(number: int, style: str = "{:,}") -> str:
    return style.format(number).replace("-", "−")


def signed(number: int) -> str:
    return figure(number, "{:+,}")


def decimal(number: float) -> str:
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def in_words(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_SMALL[number % 10]}" if number % 10 else "")
    rest = f" and {in_words(number % 100)}" if number % 100 else ""
    return f"{in_words(number // 100)} hundred{rest}"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def listed(names: Iterable[str], joint: str = "and") -> str:
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last
