"""What becomes of health when play, and not a wound, moves the maximum."""

from model.character import Character
from model.games.catalog import derive
from model.games.common.health import DEAD, spells_lost
from model.sheet.sheet import Sheet


def settled(before: Sheet, after: Sheet) -> Sheet:
    """Retyping a score or a level is a correction instead, and moves both figures."""
    old, new = before.character, after.character
    was, now = before.health.maximum, after.health.maximum
    if _in_play(old) == _in_play(new):
        return after
    if before.health.state == DEAD and (old.effects, old.items) != (new.effects, new.items):
        # Nothing that is put on a corpse revives it.
        held = now.value - was.value
    else:
        # Constitution lost or regained moves the current figure only if it must.
        held = 0 if was.overridden or now.overridden else now.by_the_book - was.by_the_book
    if held:
        after = derive(new.changed(damage=max(0, new.damage + held)))
    if after.health.current.value <= 0 < before.health.current.value:
        return derive(after.character.changed(prepared=spells_lost(new)))
    return after


def _in_play(character: Character) -> tuple[object, ...]:
    return character.effects, character.items, character.adjustments, character.overrides
