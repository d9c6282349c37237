"""The topics that need nothing of a game, added last."""

from model.games.common.adjustments import add_adjustments
from model.games.common.effects import add_effects
from model.games.common.followers import add_followers
from model.games.common.gear import add_gear
from model.games.common.hero import BaseHero
from model.games.common.identity import add_identity
from model.games.common.rolls import free_roll
from model.sheet.sheet import Sheet


def finished(hero: BaseHero) -> Sheet:
    sheet = hero.sheet
    add_identity(hero)
    add_followers(sheet)
    add_gear(hero)
    add_effects(hero)
    add_adjustments(sheet)
    sheet.command(free_roll())
    sheet.families |= {"save.*": "All saves", "score.*": "All scores"}
    sheet.problems = list(dict.fromkeys(sheet.problems))
    return sheet.handed_out()
