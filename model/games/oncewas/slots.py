"""Spell slots, and which prepared spells they hold."""

from collections import Counter
from dataclasses import dataclass

from model.character import PreparedSpell
from model.games.oncewas.entries import Casting, Spell
from model.games.oncewas.hero import Hero, Part
from model.rules.rulebook import row_at
from model.sheet.stat import Stat, Term, unless_zero
from model.words import ordinal

_NOTE = "Bonus spells count only at spell levels where the table gives a slot."


@dataclass(eq=False, repr=False)
class Caster:
    hero: Hero
    part: Part
    casting: Casting
    slots: dict[int, Stat]
    prepared: dict[int, PreparedSpell]
    """By place in the character's list. Any beyond the slots, or of another class, lie dormant."""
    catalog: dict[tuple[int, str], Spell]

    def level_name(self, level: int) -> str:
        return f"{ordinal(level)} level" if level else self.casting.lesser

    def at(self, level: int) -> list[PreparedSpell]:
        return [spell for spell in self.prepared.values() if spell.level == level]


def starting_slots(caster: Caster, level: int) -> int:
    """What the character had at level 1, before any magic."""
    book, casting = caster.hero.book, caster.casting
    count = row_at(caster.part.entry.slots, 1)[0].get(level, 0)
    bonus = row_at(book.bonus_spells, caster.hero.character.scores[casting.score])[0]
    return count + bonus.get(level, 0) if count and casting.bonus else count


def _slot_terms(hero: Hero, part: Part, casting: Casting) -> dict[int, list[Term | None]]:
    row, source, cite = part.row(part.entry.slots, "slots")
    score = hero.score(casting.score)
    bonus, bonus_cite = row_at(hero.book.bonus_spells, score.value, "bonus_spells")
    return {
        level: [
            Term(count, source, cite),
            unless_zero(
                bonus.get(level, 0) * casting.bonus, f"{score.label} {score.value}", bonus_cite
            ),
        ]
        for level, count in sorted(row.items())
        if count
    }


def _slots(hero: Hero, part: Part, casting: Casting) -> dict[int, Stat]:
    terms = _slot_terms(hero, part, casting)

    def make(level: int) -> Stat:
        label = f"{ordinal(level)}-level slots" if level else f"Slots for {casting.lesser.lower()}"
        note = _NOTE if casting.bonus else ""
        return hero.stat(f"slots.{level}", label, *terms[level], lowest=0, highest=99, note=note)

    slots = {level: make(level) for level in terms}
    draining = hero.character.negative_levels
    for level in reversed(terms):
        if lost := min(draining, max(0, slots[level].value)):
            hero.passing(f"slots.{level}", -lost, "Energy drain")
            slots[level] = make(level)
            draining -= lost
    return slots


def caster_of(hero: Hero) -> Caster | None:
    part = hero.having(lambda entry: entry.casting)
    if not part or not (casting := part.entry.casting) or hero.fallen:
        return None
    slots = _slots(hero, part, casting)
    catalog = {
        (spell.level, spell.name): spell for spell in hero.book.spells[casting.list].values()
    }
    in_book = {spell.name for spell in hero.character.spells}
    own = in_book if casting.spellbook else {name for _, name in catalog}
    prepared, held = {}, Counter[int]()
    for index, spell in enumerate(hero.character.prepared):
        if spell.name in own or not (
            spell.name in in_book or _listed_elsewhere(hero, casting, spell.name)
        ):
            held[spell.level] += 1
            if spell.level in slots and held[spell.level] <= slots[spell.level].value:
                prepared[index] = spell
    return Caster(hero, part, casting, slots, prepared, catalog) if slots else None


def _listed_elsewhere(hero: Hero, casting: Casting, name: str) -> bool:
    others = (each for key, each in hero.book.spells.items() if key != casting.list)
    return any(spell.name == name for each in others for spell in each.values())
