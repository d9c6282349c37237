"""Finds the book's monster, weapon, class or spell from the name that a stat block gives it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from model.basics import limits
from model.basics.plurals import singular
from model.basics.words import searchable, words_of
from model.games.family.tables.rules import FamilyRules

LIMBS = frozenset(
    "claw bite tail horn hoof sting stinger gore touch fist beak talon tentacle kick butt tusk hug "  # noqa: SIM905
    "pincer paw slam trample wing arm head fang mandible punch rake crush stomp ram spike arrow "
    "bolt rock boulder dart whip pseudopod tongue antler peck squeeze foot hand blade".split()
)
"""The parts of a body, and the missiles, that attacks are named for."""
_POWERS = frozenset(
    "breath gaze song spell spray scream shriek wail stench aura spore web special magic gas "  # noqa: SIM905
    "cloud howl roar heat whirlwind power".split()
)
_SPELLINGS = {"grey": "gray", "mould": "mold", "boulder": "rock", "breathe": "breath"}
_SPELLINGS |= {"confuse": "confusion", "wpn": "weapon", "wooly": "woolly", "toothed": "tooth"}
RANKS = frozenset(
    "king queen chief chieftain subchief leader boss captain sergeant lieutenant lord guard "  # noqa: SIM905
    "bodyguard warrior soldier archer scout hunter sentry raider shaman priest champion war "
    "male female wife young child cub pup whelp mother patrol servant minion elite mage "
    "prisoner captive mate noble jarl".split()
)
PLAIN = frozenset(
    "cave cellar sewer dungeon tomb wild pet hungry large huge big great dire black brown "  # noqa: SIM905
    "gray".split()
)
"""Words that make no other kind of a creature."""
_SORT = re.compile(r", (?:\d.*|Common|Normal|Small|Large|Huge|Giant|Greater|Lesser)\Z", re.I)
_ONLY_KIN = ("merman",)
"""The book describes these under another's name, but they haven't that one's powers."""
_WEAPONS = {"sword": "longsword", "broadsword": "longsword", "bastardsword": "longsword"}
_WEAPONS |= {"axe": "battleaxe", "bow": "shortbow", "crossbow": "lightcrossbow", "knife": "dagger"}
_WEAPONS |= {"staff": "quarterstaff", "hammer": "warhammer", "halberd": "polearm"}
_WEAPONS |= {"greatsword": "twohandedsword", "javelin": "spear", "pike": "polearm"}
_WEAPONS |= {"trident": "spear", "morningstar": "mace", "cudgel": "club", "lance": "spear"}
_WEAPONS |= {"pick": "warhammer", "rapier": "shortsword", "glaive": "polearm", "flail": "mace"}
_WEAPONS |= {"arrow": "shortbow"}
_CLASS_WORDS = {
    "fighter": "f r ftr pal rgr monk ranger paladin barbarian",
    "cleric": "c p cl pr clr drd druid priest",
    "thief": "a t th asn thf bard rogue assassin",
    "magic-user": "i m w mu wiz mage wizard sorcerer illusionist necromancer",
}
_CLASSES = {word: key for key, words in _CLASS_WORDS.items() for word in words.split()}
RACES = {"d": "dwarf", "e": "elf", "h": "halfling", "elven": "elf", "dwarven": "dwarf"}
RACES |= {race: race for race in ("dwarf", "elf", "halfling", "human", "half-elf", "gnome")}
RACES |= {"half-elven": "half-elf"}


@lru_cache(4096)
def stems(name: str) -> tuple[str, ...]:
    """Returns a name's words, spelled so that its plural and its singular are alike."""
    return tuple(_SPELLINGS.get(it, it) for it in map(singular, words_of(searchable(name))))


def is_power(name: str) -> bool:
    """Whether it names an attack that needs no roll to hit. A magic sword is no power."""
    words = stems(name)
    return not _POWERS.isdisjoint(words[-1:]) or words[:1] + words[-1:] == ("breath", "weapon")


@lru_cache(limits.RULEBOOKS)
def monster_ids(book: FamilyRules) -> dict[str, str]:
    entries = book.compendium.monsters.unchecked.items()
    others = [(name, key) for key, it in entries for name in it.get("aliases", ())]
    others += [(it["plural"], key) for key, it in entries if it.get("plural")]
    names = [*others, *((it["name"], key) for key, it in entries)]
    in_any_order = {"".join(sorted(stems(name))): key for name, key in names}
    return in_any_order | {"".join(stems(name)): key for name, key in names}


def in_book(words: Iterable[str], book: FamilyRules) -> bool:
    """Whether these stems, in any order, are the whole name of one of the book's monsters."""
    return "".join(sorted(words)) in monster_ids(book)


def find_monster(name: str, book: FamilyRules, level: int | None = None) -> str:
    """Returns the id of the book's monster in a name such as `Armored Troll` or `Orc Chief`."""
    known, words = monster_ids(book), stems(name)
    kinds = [words, tuple(sorted(words))]
    kinds += [(word,) for word in words if word in ("skeleton", "zombie")]
    while words:
        for at in range(len(words)):
            # A Cave Rat is the book's Giant Rat, but neither a Stone Guard nor an Ice Toad grows.
            grown = ("giant", *words[at:])
            a_giant = known.get("".join(grown), "").endswith("-giant")
            plain = not a_giant and PLAIN.issuperset(words[:at])
            kinds += [words[at:], grown] if plain else [words[at:]]
        words = words[:-1] if words[-1] in RANKS else ()
    keys = [known[it] for it in map("".join, kinds) if it in known and it not in _ONLY_KIN]
    # A Cellar Rat is one creature, and not the book's pack of them.
    key = next((it for it in keys if not it.endswith("-pack") or len(stems(name)) < 2), "")
    key = keys[0] if keys and keys[0] == known.get("".join(stems(name))) else key
    if not key and (sort := _SORT.search(name)):
        key = find_monster(name[: sort.start()], book, level)
        return "" if key.endswith("-pack") else key
    if not key and name.count(",") > 1:
        return find_monster(name.rpartition(",")[0], book, level)
    if key and ", " in name and _is_of_another_kind(stems(name.partition(", ")[0]), key, book):
        return ""
    sized = f"{book.compendium.monsters.unchecked[key]['name']} {level} HD" if key else ""
    return known.get("".join(stems(sized)), key)


def _is_of_another_kind(kind: tuple[str, ...], key: str, book: FamilyRules) -> bool:
    """A `Snake, Vampire` is a snake and no vampire, though a `Cat, Tiger` is a tiger."""
    entries = book.compendium.monsters.unchecked
    kin = [{*it.get("tags", ())} for it in entries.values() if stems(it["name"])[-1:] == kind[-1:]]
    own = entries[key]
    alike = any(it & {*own.get("tags", ())} for it in kin) or {*kind} <= {*stems(own["name"])}
    return bool(kin) and not alike


@lru_cache(limits.RULEBOOKS)
def _weapon_dice(book: FamilyRules) -> dict[str, str]:
    found = {
        "".join(stems(name)): str(getattr(gear, "damage", ""))
        for gear in book.gear.values()
        if gear.kind == "weapon"
        for name in gear.name.split("/")
    }
    return {name: found.get(usual, "") for name, usual in _WEAPONS.items()} | found


def weapon_damage(name: str, book: FamilyRules) -> str:
    """Returns the dice of the weapon that a name ends with, or "" if it is no weapon."""
    words, known = stems(name), _weapon_dice(book)
    endings = ("".join(words[start:]) for start in range(len(words)))
    return next((known[it] for it in endings if it in known), "")


def is_gear(name: str, book: FamilyRules) -> bool:
    """Whether it names some of the book's gear that is no weapon, as `rope` does."""
    words = set(stems(name))
    plain = (gear for gear in book.gear.values() if gear.kind != "weapon")
    return any(words <= set(stems(gear.name)) for gear in plain)


def find_class(name: str, book: FamilyRules) -> str:
    """Returns the id of a class, or of the nearest that this game has, or ""."""
    parts = ["-".join(stems(part)) for part in name.split("/")]
    parts = [part if part in book.classes else _CLASSES.get(part, "") for part in parts]
    whole = (key for key in book.classes if sorted(book.parts(key)) == sorted(parts))
    return next(whole, parts[0] if parts[0] in book.classes else "")


def class_for_race(race: str, book: FamilyRules) -> str:
    """Returns the class of one whose race is their class."""
    return find_class("fighter/magic-user" if race == "elf" else "fighter", book)


@lru_cache(limits.RULEBOOKS)
def _spell_names(book: FamilyRules) -> dict[str, tuple[str, str]]:
    """Maps the joined stems of each spell's name, reversed ones too, to its id and name."""
    names = [(key, name) for key, name, _ in book.listed_spells()]
    for key, entry in book.compendium.spells.unchecked.items():
        forms = [use.get("name", "") for use in entry.get("uses", ()) if use.get("reversed")]
        names += [(key, entry["name"]), *(("-".join(words_of(it)), it) for it in forms[:1])]
    return {"".join(stems(name)): (key, name) for key, name in names if name}


def find_spell(name: str, book: FamilyRules) -> tuple[str, str] | None:
    """Returns the id and the name of the book's spell that goes by this name."""
    return _spell_names(book).get("".join(stems(name)))
