"""Turns a typed line into the actions that it could mean, the likeliest first."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from model import limits
from model.aiming import ALONE, Company, aimed
from model.errors import RollbookError
from model.perform import Answers, perform_among
from model.sheet.action import Action
from model.sheet.compare import changed_values
from model.sheet.inputs import Answer, Input, as_typed
from model.sheet.sheet import Sheet
from model.words import dotted, listed, words_of

HINT = "Try −5, +3, 2d6+1, save breath, xp 500, gp −12 or rest."
_NUMBER = re.compile(r"[+-]?\d[\d,]*")
_DICE = re.compile(r"[+-]?(\d+[+-])*\d*d[\d%][-+*x×d%\d]*")
_MOST_OPTIONS = 8

Rank = tuple[int, ...]


class Meaning(NamedTuple):
    rank: Rank
    label: str
    action: Action
    answers: Answers

    @property
    def complete(self) -> bool:
        """Nothing more needs asking."""
        return not self.lacking

    @property
    def lacking(self) -> str:
        """What a form would have to ask for."""
        asks = self.action.inputs
        needed = [
            ask
            for ask in asks
            if not (ask.optional or ask.kind == "flag" or as_typed(ask.default))
            and ask.key not in self.answers
        ]
        if not self.answers and (self.action.previews or (asks and self.action.asks)):
            return listed(ask.label.lower() for ask in needed or asks) or "a look at its form"
        return listed(ask.label.lower() for ask in needed)


class _WouldRollError(Exception):
    pass


class _NoDice:
    def roll(self, count: int, sides: int, why: str) -> list[int]:
        raise _WouldRollError(f"{count if count > 1 else ''}d{sides}")


def tokens_of(text: str) -> list[str]:
    """Signed numbers and dice stay whole, and the rest is cut into words."""
    tokens: list[str] = []
    for piece in text[: limits.NAME].replace("−", "-").replace("–", "-").split():
        whole = _NUMBER.fullmatch(piece) or _DICE.fullmatch(piece.lower())
        tokens += [piece.lower()] if whole else words_of(piece)
    return tokens


def matched(tokens: Sequence[str], phrase: str) -> tuple[Rank, int] | None:
    """How well the first tokens say the phrase (lower is better), and how many of them it took.

    Each token must start one of its words, in order; words may be skipped.
    """
    words = words_of(phrase)
    at = taken = exact = skipped = 0
    for token in tokens:
        found = next(
            (i for i in range(at, len(words)) if words[i].startswith(token.lstrip("+"))), None
        )
        if found is None:
            break
        exact, skipped = exact + (words[found] == token), skipped + found - at
        at, taken = found + 1, taken + 1
    if words and not taken:
        return None
    return (
        int(exact < len(words)) + (not words),
        -taken,
        int(skipped > 0),
        -exact,
        len(words) - taken,
    ), taken


def meanings(sheet: Sheet, text: str, company: Company = ALONE) -> list[Meaning]:
    compact = re.sub(
        r"\s*([-+*×])\s*",
        r"\1",
        text[: limits.NAME].strip().lower().replace("−", "-").replace("–", "-"),
    )
    if compact[:1] in ("+", "-") and (_NUMBER.fullmatch(compact) or _DICE.fullmatch(compact)):
        action = sheet.commands["heal" if compact[0] == "+" else "damage"]
        return [Meaning((), f"{action.label} {compact[1:]}", action, {"amount": compact[1:]})]
    if _DICE.fullmatch(compact):
        return [Meaning((), f"Roll {compact}", sheet.commands["dice"], {"dice": compact})]
    tokens = tokens_of(text)
    if not tokens or _NUMBER.fullmatch(tokens[0]):
        return []
    best: dict[tuple[str, str], Meaning] = {}
    worded = (action for action in sheet.actions() if action.words or action.menu)
    for action in chain(worded, _in_row_menus(sheet, tokens)):
        for meaning in _meanings_of(
            action, tokens, text, partial(aimed, sheet=sheet, company=company)
        ):
            key = action.id, meaning.label
            if key not in best or meaning.rank < best[key].rank:
                best[key] = meaning
    return sorted(best.values(), key=lambda meaning: meaning.rank)


def _in_row_menus(sheet: Sheet, tokens: list[str]) -> Iterator[Action]:
    """For `sell dagger`. A menu is slow to make, so only those of the gear named are."""
    if len(tokens) > 1 and len(tokens[1]) > 1:
        rows = (row for block in sheet.blocks("gear") for row in block.rows)
        for row in islice((row for row in rows if tokens[1] in row.cells[0].text.casefold()), 3):
            yield from row.menu()


def _meanings_of(
    action: Action, tokens: list[str], text: str, aim: Callable[[Action], Action]
) -> Iterator[Meaning]:
    for phrase in (*action.words, action.label):
        # Most phrases can be passed over without being cut into words.
        if (phrase and tokens[0][:2] not in phrase.casefold()) or not (
            match := matched(tokens, phrase)
        ):
            continue
        rank, taken = match
        action, rest = aim(action), tokens[taken:]
        for answers, said in _answered(action.inputs, rest, text):
            if phrase or any(
                ask.kind == "choice" and ask.key in answers for ask in action.inputs[:1]
            ):
                label = f"{action.label}: {', '.join(said)}" if said else action.label
                # A bare choice, said in full, beats any phrase that only mentions it.
                bare = None if phrase else matched(tokens, said[0])
                best = bare[0] if bare and not bare[0][0] else rank
                yield Meaning((*best, bool(action.unavailable)), label, action, answers)


def _answered(
    inputs: Sequence[Input], tokens: list[str], text: str
) -> Iterator[tuple[dict[str, Answer], list[str]]]:
    """Each way in which every one of these tokens answers an input."""
    if not tokens:
        yield {}, []
        return
    for ask in inputs:
        others = [other for other in inputs if other is not ask]
        for value, said, taken in _readings(ask, tokens, text):
            for answers, more in _answered(others, tokens[taken:], text):
                yield {ask.key: value} | answers, [said, *more]
            if ask.kind in ("number", "hit_die", "dice"):
                return  # A number goes to the first input that takes one.


def _readings(ask: Input, tokens: list[str], text: str) -> Iterable[tuple[Answer, str, int]]:
    """The answers that the first tokens could be: each with its wording, and the tokens taken."""
    first = tokens[0]
    is_number = bool(_NUMBER.fullmatch(first))
    if ask.kind in ("number", "hit_die"):
        return [(first, first.replace("-", "−"), 1)] if is_number else []
    if ask.kind == "dice":
        return [(first, first, 1)] if is_number or _DICE.fullmatch(first) else []
    if is_number:
        return []
    if ask.kind == "flag":
        match = matched(tokens, ask.label) if len(first) > 2 else None
        return [(True, ask.label, match[1])] if match else []
    if ask.kind == "several":
        return _several(ask, tokens)
    if ask.kind == "choice":
        found = [
            (match, option) for option in ask.options() if (match := matched(tokens, option.label))
        ]
        found.sort(key=lambda pair: pair[0][0])
        return [(option.value, option.label, match[1]) for match, option in found[:_MOST_OPTIONS]]
    if ask.kind in ("text", "long") and not ask.default:
        # The player's own spelling, from the word where these tokens begin.
        pieces = text.split()
        start = next(
            (i for i in range(len(pieces)) if tokens_of(" ".join(pieces[i:])) == tokens), None
        )
        typed = " ".join(pieces[start:])
        return (
            []
            if start is None or not (ask.optional or ask.kind == "long")
            else [(typed, typed, len(tokens))]
        )
    return []


def _several(ask: Input, tokens: list[str]) -> list[tuple[Answer, str, int]]:
    """As many options as the tokens name in a row, each by its best match."""
    chosen, taken = dict[str, str](), 0
    while taken < len(tokens):
        matches = ((matched(tokens[taken:], option.label), option) for option in ask.options())
        if not (found := [(match, option) for match, option in matches if match]):
            break
        match, option = min(found, key=lambda pair: pair[0][0])
        chosen[option.value] = option.label
        taken += match[1] + (tokens[taken + match[1] :][:1] == ["and"])
    return [("\n".join(chosen), listed(chosen.values()), taken)] if chosen else []


def foretold(sheet: Sheet, meaning: Meaning, company: Company = ALONE) -> str:
    """What Enter would do. Raises `RollbookError` if it would be refused."""
    if meaning.action.unavailable:
        raise RollbookError(meaning.action.unavailable)
    if not meaning.complete:
        return "Asks for the rest"
    try:
        done = perform_among(company, sheet, meaning.action, meaning.answers, _NoDice())
    except _WouldRollError as dice:
        stat = sheet.stats.get(meaning.action.id.removeprefix("roll."))
        return dotted(f"Rolls {dice}", stat.shown if stat else "")
    if done.events:
        return done.events[-1].detail or done.events[-1].title
    return dotted(*map(str, changed_values(sheet, done.sheet)[:3])) or meaning.action.about
