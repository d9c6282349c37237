"""The one kind of error that is shown to users, and ways to word it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError


class RollbookError(Exception):
    """Something a user can put right. The message is one line and names the cause."""


def suggestion(text: str, names: Iterable[str], closeness: float = 0.6) -> str:
    """A sentence naming the nearest valid name, or nothing when none is near."""
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in names}
    close = get_close_matches(text.casefold()[:80], folded, n=1, cutoff=closeness)
    return f" Did you mean {folded[close[0]]}?" if close else ""


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = " ".join("".join(c if c.isprintable() else " " for c in str(value)[:200]).split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def describe(error: ValidationError) -> str:
    """The first thing that pydantic objects to, as `key.path: cause`."""
    first = error.errors(include_url=False)[0]
    where = ".".join(" ".join(str(part)[:60].split()) for part in first["loc"])
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        cause = "not a known field"
    elif where and isinstance(first["input"], str | int | float):
        cause += f" (found {quoted(first['input'])})"
    return f"{where}: {cause}" if where else cause


@contextmanager
def plainly() -> Iterator[None]:
    """Puts whatever pydantic objects to inside in a user's terms."""
    try:
        yield
    except ValidationError as error:
        raise RollbookError(describe(error)) from error
