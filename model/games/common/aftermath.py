"""What becomes of health when play, and not a wound, moves the maximum."""

from model.character import Character
from model.games.catalog import derive
from model.games.common.health import DEAD, spells_lost
from model.sheet.sheet import Sheet


def settled(before: Sheet, after: Sheet) -> Sheet:
    """Retyping a score or a level is a correction instead, and moves both figures."""
    old, new = before.character, after.character
    change = after.health.maximum.value - before.health.maximum.value
    if not change or _in_play(old) == _in_play(new):
        return after
    # A score lost or regained moves the current figure only if it must, and nothing that is put
    # on a corpse revives it.
    corpse = before.health.state == DEAD and (old.effects, old.items) != (new.effects, new.items)
    if corpse or _scores(before) != _scores(after):
        return derive(new.changed(damage=max(0, new.damage + change)))
    if after.health.current.value <= 0 < before.health.current.value:
        return derive(new.changed(prepared=spells_lost(new)))
    return after


def _in_play(character: Character) -> tuple[object, ...]:
    return character.effects, character.items, character.adjustments, character.overrides


def _scores(sheet: Sheet) -> list[int]:
    return [stat.value for key, stat in sheet.stats.items() if key.startswith(("score.", "bonus."))]
