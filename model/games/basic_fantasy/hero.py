"""A Basic Fantasy character before any topic."""

from model.entries import Effect
from model.games.basic_fantasy import entries
from model.games.basic_fantasy.rules import Rules
from model.games.family.hero import ClassedHero
from model.sheet.outcome import Impact
from model.words import dotted, plural


class Hero(ClassedHero[entries.CharacterClass]):
    book: Rules
    race: entries.Race

    def softened(self, impact: Impact) -> Impact:
        rule = self.book.slow_poison
        if not (rule and impact.kills and "poison" in impact.tags):
            return impact
        poison = Effect(name="Deadly poison", tags=("poison",), damage_each_round=rule.damage)
        rounds = rule.rounds_if_bleeding if self.book.play.bleeds else rule.rounds
        remark = dotted(
            impact.remark, f"{rule.damage} damage a round for {plural(rounds, 'round')}"
        )
        effects = (*impact.effects, poison)
        return impact._replace(kills=False, effects=effects, rounds=rounds, remark=remark)
