"""A Realmz character, while their sheet is being worked out."""

from model.character import Character
from model.games.common.hero import BaseHero
from model.games.realmz import rules
from model.rules.rulebook import Gear

ASSUMED = "The manual gives no {}. This is Rollbook's assumption, and a house rule can change it."


class Hero(BaseHero):
    book: rules.Rules
    race: rules.Race
    character_class: rules.CharacterClass

    def __init__(self, character: Character, book: rules.Rules) -> None:
        super().__init__(character, book)
        self.path = f"classes.{character.class_id}"
        self.grant(self.race.abilities, self.race.name)
        self.grant(self.character_class.abilities, self.character_class.name)

    def objection(self, gear: Gear) -> str:
        permitted = gear.classes if isinstance(gear, rules.Gear) else ()
        if permitted and {self.character.class_id, self.character_class.like}.isdisjoint(permitted):
            return f"{gear.name} isn't permitted to the {self.character_class.name} class."
        return ""
