"""What reading a source yields."""

from dataclasses import dataclass, field

from model.character import Character
from model.errors import quoted
from model.rules.rulebook import Rulebook
from model.words import words_of


@dataclass
class Arrival:
    character: Character
    where: str
    """The file, and the row if it has rows."""
    remarks: list[str] = field(default_factory=list)
    """What had no place on the sheet. All of it is in the notes too."""


@dataclass
class Arrivals:
    found: list[Arrival] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def notes_with(notes: str, remarks: list[str]) -> str:
    return "\n\n".join(filter(None, (notes, "\n".join(remarks))))


def brief(remark: str) -> str:
    return remark if len(remark) <= 100 and remark.isprintable() else quoted(remark)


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
