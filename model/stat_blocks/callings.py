"""The grammar of a person's class and level: `Human Fighter 2`, `3rd-level cleric`, `F5/MU5`."""

import re

from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.cursor import Cursor, compiled
from model.stat_blocks.labels import ORDINAL
from model.stat_blocks.names import RACES, class_for_race, find_class
from model.stat_blocks.said import Said

CLASS = (
    r"fighters?|clerics?|thie(?:f|ves)|magic[- ]users?|mage|wizard|druid|ranger|paladin"
    r"|assassin|illusionist|barbarian|priest|bard|rogue|monk"
)
_RACE = "|".join(race for race in sorted(RACES, reverse=True) if len(race) > 1)
_WHO = (
    r"(?:(?:lawful|neutral|chaotic|good|evil|male|female)\s+){0,3}"
    rf"(?:(?P<race>{_RACE})\s+)?(?P<class>(?:{CLASS})(?:/(?:{CLASS}))?|dwarf|elf|halfling)"
)
_LETTERS = r"(?-i:MU|Ftr|Clr|Thf|Wiz|Rgr|Pal|Drd|Asn|Pr|[FCTMPW]|[DEHARI](?=\d\d?(?:[,;)]|\Z)))"
_CODE = rf"(?P<class>{_LETTERS})\s?(?P<level>\d\d?)\b(?:/(?P<second>{_LETTERS})\s?\d\d?\b)?"
_CALLINGS = (
    rf"\b(?:(?P<level>\d\d?){ORDINAL}(?:[- ]level|(?=\s(?:{CLASS})))|level\s(?P<after>\d\d?))"
    rf"\s+(?:[a-z-]+ )??{_WHO}",
    rf"\b{_WHO},?\s+(?:level\s|lvl?\.? ?|\((?=\d\d?th))?(?P<level>\d\d?)(?:/\d\d?)?(?![\dd])"
    r"(?:(?:st|nd|rd|th)(?:[- ]level)?)?",
    rf"(?:(?<=[(,:])|(?<= -))\s*"
    rf"(?:(?P<race>[hdeg](?=[mf]\s)|{_RACE})(?:[mf]|\s(?:fe)?male)?\s)?{_CODE}",
)


def take_calling(cursor: Cursor, said: Said, book: FamilyRules) -> bool:
    """Reads a class and a level, such as `Human Fighter 2`, `3rd-level cleric` or `MU 4`."""
    if found := cursor.take(_CALLINGS[0]) or cursor.take(_CALLINGS[1]) or cursor.take(_CODE):
        _note_calling(found, said, book)
    return bool(found)


def find_calling(words: str, said: Said, book: FamilyRules) -> re.Match[str] | None:
    """Reads a class and a level anywhere in a heading, and returns where they are."""
    if found := next(filter(None, (compiled(it).search(words) for it in _CALLINGS)), None):
        _note_calling(found, said, book)
    return found


def class_in_name(name: str, book: FamilyRules) -> str:
    """Returns the class of a Priest of Set or a Thief Rolf, or ""."""
    found = re.search(rf"\b(?:{CLASS}|necromancer|sorcerer)\b", name, re.IGNORECASE)
    return find_class(found[0], book) if found else ""


def _note_calling(found: re.Match[str], said: Said, book: FamilyRules) -> None:
    parts = found.groupdict()
    name, said.level = parts["class"].lower(), int(parts["level"] or parts["after"])
    race = (parts.get("race") or "").lower()
    # In "hm F5", the h is a human's, though in a save it is a halfling's.
    said.race = "human" if race == "h" else RACES.get(race, said.race)
    if name in RACES:
        said.race, said.calling = RACES[name], class_for_race(RACES[name], book)
    else:
        said.calling = find_class("/".join(filter(None, (name, parts.get("second")))), book)
    before = re.split(r"[\n.)]", found.string[: found.start()][-80:])[-1]
    # A letter may stand for several: D is a dwarf, but Druid Oswin's is a druid.
    if name in ("d", "p", "m") and (named := class_in_name(f"{said.name} {before}", book)):
        said.race, said.calling = "", named
    elif name == "p" and said.calling:
        said.conversions.append(f"P is read as {book.classes[said.calling].name}")
    if said.calling and len(name) > 2 and name[:3] != said.calling[:3]:
        said.conversions.append(f"{name.title()} is read as {book.classes[said.calling].name}")
