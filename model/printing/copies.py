"""The copy of a character that a PDF carries: what was printed, and no more."""

from collections.abc import Collection
from typing import NamedTuple

from model.character import Character

# The parts that a copy may be without, and the fields that each is made of.
PARTS = {
    "log": ("log",),
    "notes": ("notes",),
    "journal": ("journal", "awards"),
    "portrait": ("portrait",),
    "trackers": ("damage", "stabilized", "effects", "used", "clock"),
}


class Copy(NamedTuple):
    character: Character
    left_out: frozenset[str]
    """Names from `PARTS`. The character has these empty, whatever the original had."""

    def completed(self, own: Character) -> Character:
        """The copy, with whatever it left out taken from the same character as we have it."""
        fields = {field: getattr(own, field) for part in self.left_out for field in PARTS[part]}
        whole = self.character.changed(**fields)
        whole = whole.changed(spell_notes=own.spell_notes | whole.spell_notes)
        return _with_trackers_of(whole, own) if "trackers" in self.left_out else whole


def without(character: Character, parts: Collection[str]) -> Character:
    fields = (field for part in parts for field in PARTS[part])
    less = character.changed(**{field: Character.model_fields[field].default for field in fields})
    if "trackers" not in parts:
        return less
    return less.changed(
        prepared=[spell.changed(cast=False) for spell in less.prepared],
        followers=[follower.changed(damage=0) for follower in less.followers],
    )


def _with_trackers_of(character: Character, own: Character) -> Character:
    cast = [spell.changed(cast=False) for spell in own.prepared if spell.cast]
    prepared = [*character.prepared]
    for spell in cast:
        if spell in prepared:
            prepared[prepared.index(spell)] = spell.changed(cast=True)
    wounds = {follower.name: follower.damage for follower in own.followers}
    followers = [each.changed(damage=wounds.get(each.name, 0)) for each in character.followers]
    return character.changed(prepared=prepared, followers=followers)
