"""Tells a variety of one of the book's monsters from a creature that only shares its name."""

from functools import lru_cache

from model.basics import limits
from model.games.family.tables.rules import FamilyRules
from model.rules.articles import Monster
from model.stat_blocks.names import PLAIN, RANKS, in_book, stems
from model.stat_blocks.rider_uses import has_rider
from model.stat_blocks.said import Said

_AGES = {"giant", "baby", "adult", "old", "elder", "ancient", "greater", "lesser", "small"}
_AGES |= {"normal", "common", "headed", "head"}
_HAUNTS = {"rock", "timber", "mountain", "desert", "forest", "jungle", "swamp", "marsh", "river"}
_CROSSES = {"half", "were", "demon", "devil", "clockwork", "mechanical", "paper", "toy"}
_FAMILIES = {"drake", "monkey", "bird", "fish", "toad", "moth", "wasp", "slug"}
_AT_ANY_SIZE = {"skeleton", "zombie", "dragon", "hydra"}
_SERVING = {"guard", "soldier", "warrior", "archer", "priest", "shaman", "mage", "servant"}


def is_another_creature(said: Said, known: Monster, book: FamilyRules) -> bool:
    """An Armored Troll is a troll, but an Ant Lion is no lion, nor a Half-Orc an orc."""
    words, animal = stems(said.name), "animal" in known.tags
    if in_book(words, book):
        return False
    if animal and (said.calling or (words[-1] in _SERVING and "," not in said.name)):
        return True
    own, extra = _own_words(known), _other_words(said, known)
    others = extra - _HAUNTS
    family, comma, kind = said.name.partition(", ")
    # In an index, "Lizard, Minotaur" is a lizard, though "Cat, Lion" is a lion.
    if comma and not animal and {*stems(family)[-1:]} & {*_creatures(book), *_FAMILIES} - own:
        return True
    if others & _CROSSES:
        return True
    if not extra or own & _AT_ANY_SIZE:
        return False
    odd = animal and not in_book(stems(kind), book)
    if odd and others & {"sea", *_creatures(book)}:
        return True
    # An Iron Cobra with a poison of its own has none of a cobra's.
    described = said.riders or any(it.riders for it in said.usual_blows)
    if odd and described and not all(it.endswith(("ed", "ing", "ous")) for it in others):
        return True
    ours = said.hit_dice.level if said.hit_dice else known.level
    least, most = sorted(max(1, it) for it in (ours, known.level))
    # Far from the book's size, a monster is another if it has special attacks of its own.
    return most > least * 1.5 + 0.5 if animal else most > least * 2 + 1 and bool(said.reminders)


def has_other_attacks(said: Said, known: Monster, text: str) -> bool:
    """Whether a variety lists special attacks of its own, and none of the book's monster's."""
    others = _other_words(said, known)
    if all(it.endswith(("ed", "ing")) for it in others) or _own_words(known) & _AT_ANY_SIZE:
        return False
    blows = (*said.usual_blows, *said.specials)
    riders = [*said.riders, *(it for blow in blows for it in blow.riders)]
    uses = (*known.attacks, *known.powers)
    if any(has_rider(use, it.kind) for use in uses for it in riders):
        return False
    spans = [*said.reminders, *(it.span for it in riders), *(it.span for it in said.specials)]
    words = {word for it in spans for word in stems(it.of(text))}
    theirs = {word for use in uses if not use.attack for word in stems(use.name)}
    return bool(words) and not words & {*theirs, "special", "see"}


def _own_words(known: Monster) -> set[str]:
    return {word for name in (known.name, *known.aliases) for word in stems(name)}


def _other_words(said: Said, known: Monster) -> set[str]:
    """Returns the words of its name that are neither the book's, nor a size or a rank."""
    kind = said.name.partition(", ")[2]
    # In "Onslow, Hill Giant", the first is his own name.
    named = set(stems(kind)) - PLAIN - RANKS == set(stems(known.name))
    words = {
        it
        for it in stems(kind if named and "animal" not in known.tags else said.name)
        if not it.isdigit()
    }
    return words - _own_words(known) - PLAIN - RANKS - _AGES


@lru_cache(limits.RULEBOOKS)
def _creatures(book: FamilyRules) -> frozenset[str]:
    """Returns the last word of each monster's name."""
    names = (it["name"].partition(" (")[0] for it in book.compendium.monsters.unchecked.values())
    return frozenset(stems(name)[-1] for name in names if stems(name))
