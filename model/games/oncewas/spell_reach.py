"""A spell's range or duration, worked out for the caster's level."""

import re
from functools import lru_cache

_UNIT = r"'|round|turn|minute|hour|month|year|yard"
_BY_LEVEL = re.compile(
    rf"(?:(?P<base>\d+) ?(?P<base_unit>{_UNIT})s? ?\+ ?)?"
    rf"(?P<each>\d+) ?(?P<unit>{_UNIT})?s?(?:/| per )level"
)


@lru_cache(maxsize=1024)
def at_level(text: str, level: int) -> str:
    """`100' + 10'/level` is `150'` at level 5. Anything less plain stays as the book has it."""
    match = _BY_LEVEL.fullmatch(text)
    units = {match["base_unit"], match["unit"]} - {None} if match else set()
    if not match or len(units) != 1:
        return text.replace("Instantaneous", "instant")
    amount, unit = int(match["base"] or 0) + int(match["each"]) * level, units.pop()
    return f"{amount}'" if unit == "'" else f"{amount} {unit}{'s' * (amount != 1)}"
