"""Finds a rulebook's gear by the names that people give it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from model import limits
from model.belongings import Item
from model.character import Character, HouseRules
from model.errors import RollbookError, quoted, suggestion
from model.games.catalog import rulebook
from model.games.common.inventory import edited, from_catalog, hands_in_use, with_item
from model.games.common.possessions import possessions_of
from model.rules.rulebook import Rulebook
from model.words import whole_number, words_of


def _short(name: str) -> str:
    return name.removesuffix(" Armor").removesuffix(" Mail")


def gear_names(book: Rulebook) -> dict[frozenset[str], str]:
    """The id of each thing by its words in any order, so `Long Sword` finds `Sword, Long`."""
    names: dict[frozenset[str], str] = {}
    for key, gear in book.gear.items():
        short = _short(gear.name)
        for name in (key, gear.name, gear.each, short, *gear.name.replace(" or ", "/").split("/")):
            for spelling in spellings(name):
                names.setdefault(spelling, key)
        if gear.kind == "armor":
            for each, ending in product(short.split(" or "), ("armor", "mail")):
                names.setdefault(frozenset(words_of(f"{each} {ending}")), key)
    return names


def spellings(name: str) -> list[frozenset[str]]:
    words = words_of(name.casefold().replace("armour", "armor"))
    joined = ("".join(words), "".join(reversed(words)))
    return [frozenset(words), *(frozenset([word]) for word in joined)] if words else []


def find_gear(catalog: dict[frozenset[str], str], names: Iterable[str]) -> str:
    """The id for the first of these names that `gear_names` has, or else ""."""
    return next((catalog[key] for name in names for key in spellings(name) if key in catalog), "")


@lru_cache(maxsize=8)
def _catalog(game: str, rules: tuple[HouseRules, ...]) -> dict[frozenset[str], str]:
    return gear_names(rulebook(game, rules))


def without_magic(name: str) -> tuple[str, int]:
    """`Chain Mail +1` is `Chain Mail`, and 1."""
    magic = re.search(r"\(?(\+\d{1,2}|(?<!\w)[−-]\d{1,2})\)?(?!\w)", name)
    if not magic:
        return name.strip(), 0
    return " ".join(name.replace(magic[0], " ").split()), whole_number(magic[1], "Magic")


def _near_miss(name: str, book: Rulebook) -> str:
    known = (each for gear in book.gear.values() for each in (gear.name, _short(gear.name)))
    return suggestion(name, known, closeness=0.75)


def worn_items(
    text: str, game: str, rules: tuple[HouseRules, ...], remarks: list[str]
) -> tuple[Item, ...]:
    """A name close to one in the book is a slip, and refused. Any other is the player's own."""
    if len(text) > limits.LINE:
        raise RollbookError(f"What is worn takes more than {limits.LINE:,} characters.")
    book, catalog = rulebook(game, rules), _catalog(game, rules)

    def look_up(written: str) -> Item | None:
        name, magic = without_magic(written)
        name = re.sub(r"^(.+?) (?:\((\d{1,4})\)|[x×] ?(\d{1,4}))$", r"\2\3 \1", name)
        counted = re.fullmatch(r"(\d{1,4}) ?[x×]? (.+)", name)
        names = (
            (counted[2], counted[2].removesuffix("s"), counted[2].removesuffix("es"))
            if counted
            else (name,)
        )
        base = find_gear(catalog, names)
        count = {"quantity": int(counted[1])} if counted else {}
        return from_catalog(book, base, worn=True).changed(magic=magic, **count) if base else None

    def pieces(part: str) -> list[str]:
        """A comma or a stroke may be part of a name (`Sword, Long`), or stand between two."""
        if look_up(part):
            return [part]
        finest = re.split(r"[,&]| and | with | w/|/", part)
        return finest if any(map(look_up, finest)) else re.split(r"[,&]| and ", part)

    items: tuple[Item, ...] = ()
    for part in re.split(r"\+(?!\d)|[;\n]", text):
        for name in map(str.strip, pieces(part)):
            if item := look_up(name):
                items = with_item(items, item)
            elif hint := _near_miss(name, book):
                raise RollbookError(f"Unknown gear {quoted(name)}.{hint}")
            elif words_of(name) not in ([], ["no", "armor"], ["nothing"]):
                remarks.append(f"Wearing {name}, which the book has no figures for")
                if not name.isdigit():
                    items = with_item(items, Item(id=name, name=name, kind="clothing", worn=True))
    return items


def with_two_hands(character: Character, book: Rulebook) -> Character:
    """Of several weapons listed, those after the first are in hand only while one is free."""
    possessions = possessions_of(character.items, book.gear)
    held = [possession for possession in possessions if possession.kind == "shield"]
    for place, weapon in enumerate(
        possession for possession in possessions if possession.kind == "weapon"
    ):
        if place and hands_in_use(character, book, [*held, weapon]) > 2:
            character = character.changed(items=edited(character.items, weapon.item.id, worn=False))
        else:
            held.append(weapon)
    return character
