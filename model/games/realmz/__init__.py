"""Realmz."""

import resources
from model.character import Character
from model.games.common.clock import add_clock
from model.games.common.finish import finished
from model.games.common.powers import add_powers
from model.games.game import Game
from model.games.realmz import monsters
from model.games.realmz.chances import add_saves, add_special_actions
from model.games.realmz.combat import add_combat
from model.games.realmz.hero import ASSUMED, Hero
from model.games.realmz.levels import add_levels, add_scores
from model.games.realmz.magic import add_spells, add_turning
from model.games.realmz.rules import Rules
from model.sheet.sheet import Sheet


def derive(character: Character, book: Rules) -> Sheet:
    hero = Hero(character, book)
    hero.sheet.tab_names["skills"] = "Abilities"
    add_scores(hero)
    add_levels(hero)
    add_saves(hero)
    add_combat(hero)
    add_special_actions(hero)
    add_turning(hero)
    add_spells(hero)
    add_powers(hero)
    add_clock(hero, ASSUMED.format("rate of healing"))
    return finished(hero)


GAME = Game(resources.FOLDER / "games" / "realmz", Rules, derive, monsters.INPUTS, monsters.worth)
