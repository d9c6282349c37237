"""OnceWas."""

import resources
from model.character import Character
from model.games.common.clock import add_clock
from model.games.common.finish import finished
from model.games.common.powers import add_powers
from model.games.game import Game
from model.games.oncewas import monsters
from model.games.oncewas.attacks import add_attacks
from model.games.oncewas.casting import add_casting
from model.games.oncewas.defense import add_armor_class, add_saves
from model.games.oncewas.drain import add_drain
from model.games.oncewas.faith import add_faith, lay_hands_rows
from model.games.oncewas.feats import add_feats
from model.games.oncewas.hero import Hero
from model.games.oncewas.levels import add_levels
from model.games.oncewas.load import add_load
from model.games.oncewas.rules import Rules
from model.games.oncewas.scores import add_scores
from model.games.oncewas.skills import add_skills
from model.games.oncewas.stealth import add_stealth
from model.games.oncewas.training import add_languages, add_weapon_training
from model.games.oncewas.turning import add_turning
from model.sheet.sheet import Sheet


def derive(character: Character, book: Rules) -> Sheet:
    hero = Hero(character, book)
    # Feats and drain come first, since they modify what follows.
    add_feats(hero)
    add_drain(hero)
    add_scores(hero)
    add_levels(hero, top=add_faith(hero))
    add_armor_class(hero)
    add_saves(hero)
    add_weapon_training(hero)
    add_attacks(hero)
    add_load(hero)
    add_stealth(hero)
    add_turning(hero)
    add_casting(hero)
    add_languages(hero)
    add_skills(hero)
    add_powers(hero, lay_hands_rows(hero))
    add_clock(hero)
    return finished(hero)


GAME = Game(resources.FOLDER / "games" / "oncewas", Rules, derive, monsters.INPUTS, monsters.worth)
