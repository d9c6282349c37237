"""Finds a rulebook's gear by the names that people give it."""

import re
from functools import lru_cache

from model import limits
from model.belongings import Item
from model.character import HouseRules
from model.errors import RollbookError, quoted, suggestion
from model.games.catalog import rulebook
from model.games.common.inventory import from_catalog, with_item
from model.rules.rulebook import Rulebook
from model.words import whole_number, words_of


def gear_names(book: Rulebook) -> dict[frozenset[str], str]:
    """The id of each thing by its words in any order, so `Long Sword` finds `Sword, Long`."""
    names: dict[frozenset[str], str] = {}
    for key, gear in book.gear.items():
        short = gear.name.removesuffix(" Armor").removesuffix(" Mail")
        for name in (key, gear.name, gear.each, short, *gear.name.replace(" or ", "/").split("/")):
            for spelling in spellings(name):
                names.setdefault(spelling, key)
        if gear.kind == "armor":
            for ending in ("armor", "mail"):
                names.setdefault(frozenset(words_of(f"{short} {ending}")), key)
    return names


def spellings(name: str) -> list[frozenset[str]]:
    words = words_of(name.casefold().replace("armour", "armor"))
    joined = ("".join(words), "".join(reversed(words)))
    return [frozenset(words), *(frozenset([word]) for word in joined)] if words else []


@lru_cache(maxsize=8)
def _catalog(game: str, rules: tuple[HouseRules, ...]) -> dict[frozenset[str], str]:
    return gear_names(rulebook(game, rules))


def worn_items(text: str, game: str, rules: tuple[HouseRules, ...]) -> tuple[Item, ...]:
    if len(text) > limits.LINE:
        raise RollbookError(f"What is worn takes more than {limits.LINE:,} characters.")
    book, catalog = rulebook(game, rules), _catalog(game, rules)

    def look_up(name: str) -> tuple[str, int]:
        magic = re.search(r"(?:^|\s)\(?([+−-]\d{1,2})\)?(?:\s|$)", name)
        plain = name.replace(magic[0], " ") if magic else name
        base = next((catalog[key] for key in spellings(plain) if key in catalog), "")
        return base, whole_number(magic[1], "Magic") if magic else 0

    items: tuple[Item, ...] = ()
    for part in re.split(r"\+(?!\d)|[;&\n]", text):
        # A comma may be part of a name (`Sword, Long`), or stand between two.
        for name in [part] if look_up(part)[0] else re.split(r",| and ", part):
            base, magic = look_up(name)
            if base:
                items = with_item(items, from_catalog(book, base, worn=True).changed(magic=magic))
            elif words_of(name) not in ([], ["no", "armor"], ["nothing"]):
                raise RollbookError(
                    f"Unknown gear {quoted(name)}.{_nearest_gear(name.strip(), book)}"
                )
    return items


def _nearest_gear(name: str, book: Rulebook) -> str:
    return suggestion(name, (gear.name for gear in book.gear.values()))
