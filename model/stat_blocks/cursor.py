"""What the grammar's rules read with: a place in the text, and a list of what they passed over."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from model.basics import dice
from model.basics.errors import RollbookError
from model.basics.words import in_words, plain_signs
from model.stat_blocks.mending import mend, unescape

BRACKETED = r"\((?:[^()]|\([^()]{0,80}\)){0,240}\)|\[[^\[\]]{0,240}\]"
DICE = r"\d{0,2}d\d{1,3}(?!\d)"
RANGE = r"\d{1,3}(?: ?- ?| to )\d{1,3}(?![\dd])"
NUMBERS = {in_words(number): str(number) for number in range(1, 41)}
_IN_WORDS = NUMBERS | {"a pair of": "2", "a dozen": "12", "fifty": "50"}
_IN_WORDS |= {"two dozen": "24", "a hundred": "100", "one hundred": "100"}
COUNT = rf"{DICE}(?:[+-]\d\d?|[x×]10\b)?|{RANGE}|\d{{1,4}}|" + "|".join(
    reversed(_IN_WORDS)
).replace(" ", r"\s")
LIST_END = r"(?=\s*(?:[,;.☐]|and\b|\+\s(?-i:[A-Z])|\((?:and\s)?see\s|\Z))"
"""The end of an entry in a list of abilities, gear or spells."""
_USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_MARKS = str.maketrans(
    "’‘′”“″\u00a0\u202f\u2009\u200b\u200e\ufeff\r\\`{}⁄□❑❏◻▢★", "'''\"\"\"           /☐☐☐☐☐*"
)
_EMPHASIS = re.compile(r"(?<![\w*)½])(\*{1,3}|_{1,2})(?=[^\s*_,;])([^\n]{1,300}?)(?<!\s)\1")
_LINK = re.compile(
    r"\[(?i:(?:anchor|edit|permalink)(?=\]))?([^\[\]\n]{0,80})\]"
    r"\((?:/|#|http)(?:[^()\n]|\([^()\n]*\)){0,300}\)"
)
_BACKTICK = re.compile(r"(?<=\w)`(?=[\w-])|(?<=\d0)`")
"""One that stands for an apostrophe or for feet, and marks no code."""
_NEGATIVE = re.compile(r"(?<![\w-])-\d")
_SPACE = re.compile(r"[\s|]*")
_PADDING = " \t\n|,;.:-•*>#☐"


class Span(NamedTuple):
    """A stretch of the text, by the places of its first character and of the one after its last."""

    start: int
    end: int

    def of(self, text: str) -> str:
        """Returns these words of the text, on one line."""
        return " ".join(text[self.start : self.end].split())


def blank_markup(text: str) -> str:
    """Blanks out Markdown and plains the typography. Every character keeps its place."""

    def keep(found: re.Match[str], group: int) -> str:
        return (" " * (found.start(group) - found.start()) + found[group]).ljust(len(found[0]))

    text = _LINK.sub(lambda link: keep(link, 1), _BACKTICK.sub("'", plain_signs(text)))
    return mend(unescape(_EMPHASIS.sub(lambda words: keep(words, 2), text)).translate(_MARKS))


def trim(text: str, span: tuple[int, int]) -> Span | None:
    """Returns the span without the punctuation at its ends, or None if it has no words."""
    words = text[slice(*span)]
    if not any(letter.isalnum() for letter in words):
        return None
    start = span[1] - len(words.lstrip(_PADDING + ")]"))
    # A minus belongs to its figure.
    start -= bool(start > span[0] and _NEGATIVE.match(text, start - 1))
    return Span(start, span[0] + len(words.rstrip(_PADDING + "([")))


def dice_for_range(low: int, high: int) -> str:
    """Returns the dice that older books mean by a range: `2d4` for 2-8, `1d6+6` for 7 to 12."""
    if high <= low:
        return str(low) if high == low else ""
    if low and high % low == 0 and high // low in _USUAL_DICE[2:]:
        return f"{low}d{high // low}"
    spread = high - low
    counts = range(1, min(10, low + 1) + 1)
    fitting = (n for n in counts if spread % n == 0 and spread // n + 1 in _USUAL_DICE)
    count = next(fitting, 1)
    return f"{count}d{spread // count + 1}" + (f"{low - count:+}" if low != count else "")


def read_amount(words: str) -> str:
    """Returns dice, a range or a number as dice that can be rolled, or "" if they can't."""
    words = _IN_WORDS.get(" ".join(words.lower().split()), words)
    if re.fullmatch(RANGE, words):
        words = dice_for_range(*map(int, re.findall(r"\d+", words)))
    words = re.sub(r"^d", "1d", "".join(words.lower().split()))
    try:
        dice.parse(words)
    except RollbookError:
        return ""
    return words


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compiles a terminal of the grammar, in any case, and so that it can't end inside a word."""
    return re.compile(rf"(?:{pattern})(?:(?<![a-z])|(?![a-z]))", re.IGNORECASE)


@dataclass
class Cursor:
    text: str
    at: int
    end: int
    unread: list[Span] = field(default_factory=list)

    def peek(self, pattern: str) -> re.Match[str] | None:
        """Matches what comes next, past any spaces."""
        spaces = _SPACE.match(self.text, self.at, self.end)
        return compiled(pattern).match(self.text, spaces.end() if spaces else self.at, self.end)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Matches what comes next, and moves past it."""
        if found := self.peek(pattern):
            self.at = found.end()
        return found

    def within(self, span: tuple[int, int]) -> "Cursor":
        """Returns a cursor for a part of the text, which adds to the same list of the unread."""
        return Cursor(self.text, *span, self.unread)

    def after(self, at: int) -> "Cursor":
        """Returns a cursor for the rest of these words, to look ahead with."""
        return self.within((at, self.end))

    def mark(self, start: int, end: int) -> None:
        """Notes words as not understood."""
        if span := trim(self.text, Span(start, end)):
            self.unread.append(span)

    def unmark(self, *spans: Span) -> None:
        """Notes that words which were marked are understood after all."""
        understood = set(spans)
        self.unread[:] = [it for it in self.unread if it not in understood]

    def take_up_to(self, stop: str) -> Span:
        """Moves past the words before a `stop` that isn't in brackets."""
        start = self.at
        while self.take(rf"{BRACKETED}|[^\W_]+|\S") and not self.peek(stop):
            pass
        return Span(start, self.at)

    def skip_to(self, stop: str) -> None:
        """Marks the words up to a `stop` as not understood."""
        self.mark(*self.take_up_to(stop))

    def skip_rest(self) -> None:
        self.mark(self.at, self.end)
        self.at = self.end

    @property
    def done(self) -> bool:
        return bool(self.peek(r"[\s|,;.]*\Z"))
