"""Makes any text fit to typeset."""

import re
import unicodedata
from typing import Any

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LONG_WORD = re.compile(r"[^ \n]{10,}")
_NATURAL_BREAK = re.compile(r"(?<=\w)[/-](?=[^\W\d])")
_BREAK = "\u200b"
_JOINER = "\u200d"
# In the widths of a small letter: what the narrowest cell holds.
_WIDEST_WORD = 18
_PIECE = 4
_LONGEST_LINE = 4000


def tidied(data: Any) -> Any:
    """JSON data with every text in it tidied."""
    if isinstance(data, str):
        return _LONG_WORD.sub(_breakable, _UNPRINTABLE.sub("", data).replace("\t", " "))
    if isinstance(data, dict):
        return {key: tidied(value) for key, value in data.items()}
    if isinstance(data, list):
        return [tidied(value) for value in data]
    return data


def _breakable(match: re.Match[str]) -> str:
    """Typst lets a word that is too long overprint its neighbour, unless told where to break."""
    word = match[0]
    if len(word) > _LONGEST_LINE:
        # Typst takes time by the square of a run with no space in it.
        pieces = (word[at : at + _LONGEST_LINE] for at in range(0, len(word), _LONGEST_LINE))
        return "\n".join(_LONG_WORD.sub(_breakable, piece) for piece in pieces)
    if max(map(_width, _NATURAL_BREAK.split(word))) <= _WIDEST_WORD:
        return word
    return "".join(
        _BREAK + c if index and not index % _PIECE and _may_part(word[index - 1], c) else c
        for index, c in enumerate(word)
    )


def _width(word: str) -> float:
    return sum(2 if c in "MWmw@%" else 1.4 if c.isupper() else 1 for c in word)


def _may_part(before: str, after: str) -> bool:
    # Scripts without spaces break by their own rules, and a mark stays with its letter.
    return not (
        _JOINER in (before, after)
        or unicodedata.east_asian_width(after) in "WF"
        or unicodedata.name(after, "").startswith(("THAI", "LAO", "KHMER", "MYANMAR"))
        or unicodedata.category(after).startswith("M")
    )
