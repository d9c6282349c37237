"""Points of a score that are lost for a time, and mend at one a day."""

from collections.abc import Iterable

from model.character import Character
from model.entries import Effect
from model.games.common.hero import BaseHero
from model.modifier import Modifier
from model.sheet.action import Act, Action
from model.sheet.inputs import Input, choice
from model.sheet.outcome import Impact
from model.sheet.sheet import Sheet
from model.use import Sapping
from model.words import signed

CONDITION = "ability-damaged"


def add_ability_damage(hero: BaseHero, sheet: Sheet) -> None:
    if CONDITION in hero.book.conditions:
        inputs = [
            choice("score", "Score", hero.book.scores)._replace(default=None),
            Input("points", "Points lost", "number", lowest=1, highest=99),
        ]
        label, words = "Suffer ability damage", ["ability damaged", "lose"]
        sheet.command(
            Action("ability_damage", label, _suffer, inputs, words=words, menu="character")
        )


def _suffer(act: Act) -> Character:
    key, points = act.text("score"), act.number("points")
    target, source, name = f"score.{key}", f"damaged/{key}", f"{act.book.scores[key]} damage"
    earlier = [effect for effect in act.character.effects if effect.source == source]
    bonus = sum(each.bonus for effect in earlier for each in effect.modifiers) - points
    modifiers = (Modifier(target=target, bonus=bonus),)
    effect = Effect(name=name, source=source, condition=CONDITION, modifiers=modifiers)
    act.suffer(Impact(name, effects=(effect,)))
    return act.logged(name, f"{signed(bonus)} in all, and a point returns each day", None, "bad")


def worst_damage(effects: Iterable[Effect]) -> Effect | None:
    damaged = (effect for effect in effects if effect.condition == CONDITION)
    return min(damaged, key=lambda it: sum(each.bonus for each in it.modifiers), default=None)


def sapped(hero: BaseHero, effect: Effect, sapping: Sapping) -> Effect:
    """With its toll of each score, counting that of the last of its kind."""
    earlier = [old for old in hero.character.effects if old.source == effect.source]
    lost = {each.target: -each.bonus for old in earlier for each in old.modifiers}
    modifiers = []
    for score in map(hero.score, hero.book.scores):
        more = max(0, min(sapping.points, score.value - sapping.lowest))
        if loss := min(sapping.most, lost.get(score.key, 0) + more):
            modifiers.append(Modifier(target=score.key, bonus=-loss))
    return effect.changed(modifiers=modifiers)


def mended(effects: Iterable[Effect]) -> list[Effect]:
    """After a day."""
    kept = []
    for effect in effects:
        if effect.condition != CONDITION:
            kept.append(effect)
        elif left := [it.changed(bonus=it.bonus + 1) for it in effect.modifiers if it.bonus < -1]:
            kept.append(effect.changed(modifiers=left))
    return kept
