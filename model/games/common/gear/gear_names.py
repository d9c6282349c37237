"""Finds a rulebook's gear by the names that people give it."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from model.basics.errors import suggestion
from model.basics.words import capitalized, searchable, whole_number, words_of
from model.games.common.gear.everyday_names import DESCRIBING, LIKELY, SAME
from model.games.common.gear.item_uses import reversed_spells
from model.rules.entries import Gear
from model.rules.rulebook import Rulebook, per_rulebook

_SAME = {"armour": "armor", "bolt": "quarrel", "2": "two", "ax": "axe", "knive": "knife"}
_DESCRIBING = re.compile(rf"\b(?:{DESCRIBING})\b", re.IGNORECASE)
_OF_A_SPELL = re.compile(r"(wand|staff|rod|ring|potion)s? of (.+)|staves of (.+)", re.IGNORECASE)
_FILLERS = ("of", "a", "an", "the", "and", "ft", "foot", "feet", "type", "style")


class GearMatch(NamedTuple):
    base: str
    name: str
    """What to call it: of `Longsword/Scimitar`, the one that was meant."""
    guessed: bool = False
    """Whether something else in the book would fit as well."""
    enchantment: str = ""
    spell: str = ""
    vessel: str = ""
    """The wand, staff, ring or potion that holds the spell, if that isn't on a scroll."""


def _singular(word: str) -> str:
    return (
        re.sub(r"(?:(?<=ch)|(?<=x)(?<!ax)|(?<=ss))es$|(?<=[^s])s$", "", word)
        if len(word) > 3
        else word
    )


@lru_cache(maxsize=4096)
def stems(name: str) -> tuple[str, ...]:
    """Returns a name's words, without accents, plurals or differences of spelling."""
    words = (_singular(word) for word in words_of(searchable(name)) if word not in _FILLERS)
    return tuple(_SAME.get(word, word) for word in words)


def _lookup_keys(name: str) -> list[str]:
    """Returns keys for a name, so that `Long Sword` and `Longsword` both find `Sword, Long`."""
    words = stems(name)
    return [" ".join(sorted(words)), "".join(words), "".join(reversed(words))] if words else []


def _without_armor_suffix(name: str) -> str:
    return name.removesuffix(" Armor").removesuffix(" Mail")


def _ways_to_say(key: str, gear: Gear) -> Iterator[tuple[str, str]]:
    """Yields each wording that means this gear, with the name that the item then gets."""
    usual = gear.each or gear.name.partition("/")[0]
    for said in (gear.name, gear.each, re.sub(r"\(.*\)", "", gear.name)):
        yield said, usual
    alternatives = re.split(r"/| or ", gear.name)
    for name in alternatives:
        called = capitalized(name) if len(alternatives) > 1 else usual
        yield name, called
        if gear.kind == "armor":
            for ending in ("armor", "mail"):
                yield f"{_without_armor_suffix(name)} {ending}", called
    yield key, usual
    yield _without_armor_suffix(gear.name), usual


class _NameWords(NamedTuple):
    every: set[str]
    head: tuple[str, ...]
    """The words before any comma or bracket, which say what the thing is."""
    tail: set[str]
    """The words after a comma: `flint and steel`."""

    def fit(self, words: tuple[str, ...]) -> bool:
        """Whether the typed words are all in the name, and are enough to identify it."""
        typed = set(words)
        if len(typed) < len(words) or not typed <= self.every:
            return False
        if len(typed) > 1:
            return typed == self.tail or not typed.isdisjoint(self.head)
        return words == self.head


def _words_for(gear: Gear, users: list[str]) -> _NameWords:
    """Collects the words of the gear's name, and of what shoots it, for `sling bullets`."""
    head = stems(re.split(r"[,(]", gear.name)[0])
    return _NameWords(
        {*stems(" ".join((gear.name, gear.each, *users)))},
        head[-1:] if gear.kind == "ammunition" else head,
        {*stems(gear.name.partition(",")[2])},
    )


class GearNames:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self._exact: dict[str, GearMatch] = {}
        self._loose: dict[str, _NameWords] = {}
        for key, gear in book.gear.items():
            for said, name in _ways_to_say(key, gear):
                for spelling in _lookup_keys(said):
                    self._exact.setdefault(spelling, GearMatch(key, name))
            # Half the name of a weapon or of armor is too little to give it figures by.
            if gear.kind not in ("weapon", "armor", "shield"):
                users = [user.name for user in book.gear.values() if user.needs() == key]
                self._loose[key] = _words_for(gear, users)

    def find_exact(self, name: str) -> GearMatch | None:
        """Finds plain gear by its whole name, in any spelling or word order."""
        return next((self._exact[key] for key in _lookup_keys(name) if key in self._exact), None)

    @cached_property
    def _magic(self) -> dict[str, GearMatch]:
        found: dict[str, GearMatch] = {}
        for key, entry in self.book.compendium.magic_items.unchecked.items():
            usual = entry["name"]
            for name in (usual, *entry.get("aliases", ())):
                # A ring's other form keeps its own name; another wording of it doesn't.
                called = usual if {*stems(name)} <= {*stems(usual)} else name
                for spelling in _lookup_keys(name):
                    found.setdefault(spelling, GearMatch("", called, enchantment=key))
        turned = {key: name for key, (name, _) in reversed_spells(self.book).items()}
        spells = [
            (key, name, name) for key, name in (*self.book.spell_names().items(), *turned.items())
        ]
        # People leave out the inventor of `Isoma's Mirror Image`.
        spells += [
            (key, name, re.sub(r"^\w+'s ", "", name)) for key, name, _ in spells if "'s " in name
        ]
        for key, name, said in spells:
            for spelling in _lookup_keys(f"Scroll {said}") + _lookup_keys(f"Spell scroll {said}"):
                found.setdefault(spelling, GearMatch("", f"Scroll of {name}", spell=key))
        return found

    def magic(self, name: str) -> GearMatch | None:
        """Finds one of the book's magic items by name, or else something that holds a spell."""
        if found := self._listed_magic(name):
            return found
        said = _OF_A_SPELL.fullmatch(name)
        if not (said and (scroll := self._listed_magic(f"Scroll of {said[2] or said[3]}"))):
            return None
        vessel = (said[1] or "staff").capitalize()
        called = scroll.name.replace("Scroll", vessel, 1)
        return scroll._replace(name=called, vessel=vessel) if scroll.spell else None

    def _listed_magic(self, name: str) -> GearMatch | None:
        # The order of the words tells Stone to Flesh from Flesh to Stone.
        keys = "".join(stems(name)), *_lookup_keys(name)
        return next((self._magic[key] for key in keys if key in self._magic), None)

    def find_loose(self, name: str, beside: Collection[str] = ()) -> GearMatch | None:
        """Finds gear by part of its name, preferring ammunition for the weapon ids in `beside`."""
        gear = self.book.gear
        words = stems(name)
        fitting = [key for key, its in self._loose.items() if its.fit(words)]
        needed = {gear[key].needs() for key in beside if key in gear}
        if not (fitting := [key for key in fitting if key in needed] or fitting):
            return None
        return GearMatch(
            fitting[0], gear[fitting[0]].each or gear[fitting[0]].name, len(fitting) > 1
        )

    @cached_property
    def _everyday(self) -> dict[str, GearMatch]:
        found: dict[str, GearMatch] = {}
        for table in (SAME, LIKELY):
            for name, others in table.items():
                if match := self.find_exact(name) or self.find_loose(name):
                    for key in (key for other in others.split(", ") for key in _lookup_keys(other)):
                        found.setdefault(key, match._replace(guessed=table is LIKELY))
        return found

    def find_everyday(self, name: str, beside: Collection[str] = ()) -> GearMatch | None:
        """Finds gear by any name that a player might use. `Wooden shield` keeps that name."""
        bare = _DESCRIBING.sub("", name)
        for said in dict.fromkeys((name, _DESCRIBING.sub("", name, 1), bare)):
            everyday = (self._everyday[key] for key in _lookup_keys(said) if key in self._everyday)
            if (
                found := self.find_exact(said)
                or self.find_loose(said, beside)
                or next(everyday, None)
            ):
                counted = self.book.gear[found.base].kind in ("consumable", "ammunition")
                plain = said == name or counted or not re.fullmatch(r"[\w '-]+[^s]", name)
                return found if plain else found._replace(name=capitalized(name))
        return None

    def near_miss(self, name: str) -> str:
        """Returns "Did you mean…?" if the name looks like misspelt gear, or else ""."""
        known = {
            each
            for gear in self.book.gear.values()
            for each in (*gear.name.split("/"), _without_armor_suffix(gear.name))
        }
        return suggestion(name, (it for it in known if abs(len(it) - len(name)) <= 2), 0.8)


@per_rulebook
def gear_names_of(book: Rulebook) -> GearNames:
    return GearNames(book)


def find_gear(catalog: GearNames, names: Iterable[str]) -> str:
    """Returns the gear id for the first of these names that the book has, or else ""."""
    return next((found.base for name in names if (found := catalog.find_exact(name))), "")


def split_plus(name: str) -> tuple[str, int]:
    """Splits the magic bonus from a name: `Chain Mail +1` gives `Chain Mail` and 1."""
    magic = re.search(r"\(?(\+ ?\d{1,2}|(?<!\w)[−-]\d{1,2})\)?(?!\w)", name)
    if not magic:
        return name.strip(), 0
    return " ".join(name.replace(magic[0], " ").split()), whole_number(magic[1], "Magic")
