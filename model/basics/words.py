"""Names and numbers, as people write and read them."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping
from functools import lru_cache
from math import ceil

from model.basics.errors import RollbookError, quoted, suggestion
from model.basics.plurals import singular

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_WORD = re.compile(r"[^\W_]+")
_SIGNS, _TYPED = re.compile("[\u2212\u2010-\u2014\uff0d\uff0b]"), {"\uff0b": "+"}
# Letters that Unicode doesn't take apart into a plain one and an accent.
_PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
_UNTYPED = re.compile(f"[\u0300-\u036f'’{''.join(_PLAIN_LETTERS)}]")
_THOUSANDS = r"[1-9]\d{0,2}(?:[, \u00a0\u202f]\d{3}){1,4}"
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def words_of(text: str) -> list[str]:
    return _WORD.findall(
        unicodedata.normalize("NFKC", text).casefold().replace("'", "").replace("’", "")
    )


def searchable(text: str) -> str:
    """Strips text of case, accents and apostrophes, so that `zoe` finds Zoë."""
    if text.isascii():
        return text.lower().replace("'", "")
    folded = unicodedata.normalize("NFKD", text).casefold()
    return _UNTYPED.sub(lambda found: _PLAIN_LETTERS.get(found[0], ""), folded)


def search_words(typed: str) -> list[tuple[str, str]]:
    """Splits a search into words, each as typed and as a singular. A `searchable` text must have
    every word in one of its two forms.
    """
    return [(word, singular(word) if len(word) > 3 else word) for word in spaced_out(typed).split()]


def spaced_out(text: str) -> str:
    """Makes text `searchable`, and turns the punctuation between words into spaces."""
    text = plain_signs(searchable(text))
    for mark in ",;:/()-\n\t":
        text = text.replace(mark, " ")
    return text


def search_for(typed: str) -> Callable[[str], bool]:
    """Returns a test of whether a text has every word typed, in any order, case or accent."""
    words = search_words(typed)

    def finds(text: str) -> bool:
        folded = searchable(text)
        return all(word in folded or one in folded for word, one in words)

    return finds


def slug(text: str) -> str:
    return "-".join(words_of(text))


def unused_id(name: str, taken: Container[str]) -> str:
    stem = slug(name)[:60] or "item"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


# Each search of a list spells all its names again.
@lru_cache(maxsize=4096)
def _join_words(name: str) -> str:
    return "".join(words_of(name))


@lru_cache(maxsize=4096)
def _sort_words(name: str) -> str:
    return " ".join(sorted(words_of(searchable(name))))


def id_named(text: str, names: Mapping[str, str]) -> str:
    """Returns the id whose spelling or name is `text`, however loosely written, or else ""."""
    return _matching_id(text, names) or ""


def _matching_id(text: str, names: Mapping[str, str]) -> str | None:
    """Returns None if nothing matches, since "" is itself the id of a choice such as None."""
    if text in names:
        return text
    for spelled in (str, _join_words, _sort_words):
        wanted = spelled(text)
        for key, name in names.items():
            if wanted and wanted in (spelled(key), spelled(name)):
                return key
    return None


def find_id(text: str, names: Mapping[str, str], what: str) -> str:
    """Returns the id that `text` names, or raises an error that suggests the nearest."""
    if (key := _matching_id(text, names)) is not None:
        return key
    raise RollbookError(f"Unknown {what} {quoted(text)}.{suggestion(text, names.values())}")


def plain_signs(text: str) -> str:
    """Replaces typographic minus signs, dashes and pluses with those of a keyboard."""
    return text if text.isascii() else _SIGNS.sub(lambda sign: _TYPED.get(sign[0], "-"), text)


def whole_number(text: str, what: str) -> int:
    """Parses `-3`, `+3`, `−3` or `41,200`. `what` names the value in any error."""
    tidy = plain_signs(text.strip())
    if not re.fullmatch(rf"([+-] ?)?(\d{{1,15}}|{_THOUSANDS})", tidy):
        raise RollbookError(f"{what} must be a whole number, not {quoted(text)}.")
    return int(re.sub(r"[^\d-]", "", tidy))


def decimal_number(text: str, what: str) -> float:
    """Reads `0.125`, `0,125`, `1,250.5`, `1/8` and `1½`. `1,250` is in thousands, as printed."""
    tidy = re.sub(r"^([+-]) ", r"\1", plain_signs(text.strip()))
    if re.fullmatch(rf"[+-]?{_THOUSANDS}(\.\d+)?", tidy):
        return float(re.sub(r"[,\s]", "", tidy))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}([.\s]\d{3}){1,4},\d+", tidy):
        return float(re.sub(r"[.\s]", "", tidy).replace(",", "."))
    if re.fullmatch(r"[+-]?(\d{1,15}|\d{0,15}[.,]\d+)([eE][+-]?\d\d?)?", tidy):
        return float(tidy.replace(",", "."))
    spelled = re.sub(r"[¼-¾⅐-⅞]", lambda it: " " + unicodedata.normalize("NFKC", it[0]), tidy)
    if parts := re.fullmatch(r"([+-]?)(?:(\d{1,9}) )? ?(\d{1,4})[/\u2044]([1-9]\d{0,3})", spelled):
        size = int(parts[2] or 0) + int(parts[3]) / int(parts[4])
        return -size if parts[1] == "-" else size
    raise RollbookError(f"{what} must be a number, not {quoted(text)}.")


def figure(number: int, style: str = "{:,}") -> str:
    """Formats a number with thousands separators and a true minus sign: `−1,200`."""
    return style.format(number).replace("-", "−")


def signed(number: int) -> str:
    """Formats a number with its sign: `+3`, `−2`."""
    return figure(number, "{:+,}")


def decimal(number: float) -> str:
    """Formats a number to two decimal places at most: `1,250.5`."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def weight_text(weight: float) -> str:
    """Formats a weight to a tenth, rounded up so that it never looks within a limit it passes."""
    return decimal(ceil(round(weight, 2) * 10 - 1e-6) / 10)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """Writes a count with its noun: `1 day`, `3 days`. `nouns` is an irregular plural."""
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


def capitalized(text: str) -> str:
    """Gives the first letter a capital, and unlike `str.capitalize` leaves the rest alone."""
    return text[:1].upper() + text[1:]


def dotted(*parts: str) -> str:
    """Joins the parts that aren't empty with ` · `."""
    return " · ".join(filter(None, parts))


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Joins names as a sentence would: `a, b and c`."""
    *first, last = [*names] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last
