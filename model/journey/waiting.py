"""When a group's action takes time, as preparing spells does, the others wait for it."""

from functools import partial

from model.dice import Dice
from model.errors import RollbookError
from model.fight.harm import lapsed
from model.fight.table import Table
from model.games.catalog import hero_of
from model.games.common.time.clock import waited
from model.party.together import DiceOf
from model.perform import perform
from model.sheet.action import Action
from model.sheet.health import State
from model.sheet.sheet import Sheet


def after_waiting(before: Table, after: Table, roller: Dice) -> Table:
    """Everyone, and the party's own clock, has moved on as far as whoever took longest."""
    pairs = zip(before.sheets, after.sheets, strict=True)
    taken = [new.character.clock - old.character.clock for old, new in pairs]
    if (longest := max(taken)) <= 0:
        return after

    def waiting(sheet: Sheet, rounds: int) -> Sheet:
        if sheet.health.state is State.DYING:
            raise RollbookError(
                f"{sheet.character.display_name} is dying, and can't wait for that."
            )
        wait = Action(
            "wait", "Wait", partial(waited, hero_of(sheet.hero.character, sheet.hero), rounds)
        )
        return perform(sheet, wait, {}, DiceOf(sheet, roller))

    sheets = [
        waiting(sheet, longest - own) if own < longest else sheet
        for sheet, own in zip(after.sheets, taken, strict=True)
    ]
    return Table(
        lapsed(after.party.changed(clock=after.party.clock + longest), after.book)[0], sheets
    )
