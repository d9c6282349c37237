"""What a foe must roll to surprise the character."""

from model.games.oncewas.hero import Hero
from model.rules.encounters import SURPRISED
from model.sheet.stat import Term


def add_surprise(hero: Hero) -> None:
    if rule := hero.book.encounters.surprise:
        usual = Term(rule.number, "Anyone", "rule/surprise")
        hero.stat(SURPRISED, "Surprised on", usual, style="{}+")
