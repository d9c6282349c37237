"""Points of a score that are lost for a time, and mend at one a day."""

from collections.abc import Iterable

from model.basics.dice import Dice
from model.basics.words import signed, slug
from model.games.common.creature import Creature
from model.games.common.hero import BaseHero
from model.records.character import Character
from model.records.effect import Effect
from model.records.modifier import Modifier
from model.records.use import Sapping
from model.sheet.action import Act, Action
from model.sheet.contents import Contents
from model.sheet.inputs import Input, choice
from model.sheet.outcome import Impact, SaveRoll

CONDITION = "ability-damaged"
_MORE_THAN_ONE = "mending"
"""The tag of a loss that was greater, and has begun to mend."""
_LAST_POINT = Modifier(target="score.con", bonus=-1)


def add_ability_damage(hero: BaseHero, sheet: Contents) -> None:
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
    tags = (slug(name),)
    effect = Effect(name=name, source=source, condition=CONDITION, modifiers=modifiers, tags=tags)
    act.suffer(Impact(name, effects=(effect,)))
    return act.logged(name, f"{signed(bonus)} in all, and a point returns each day", None, "bad")


def worst_damage(effects: Iterable[Effect], score: str = "") -> Effect | None:
    """To this score, or to any."""

    def toll(effect: Effect) -> int:
        return sum(each.bonus for each in effect.modifiers if _lowers(each, score))

    damaged = (effect for effect in effects if effect.condition == CONDITION)
    return min((it for it in damaged if toll(it) or not score), key=toll, default=None)


def _lowers(modifier: Modifier, score: str) -> bool:
    return not score or modifier.target == f"score.{score}"


def sapped(who: Creature, effect: Effect, sapping: Sapping) -> Effect:
    """With its toll of each score that it changes, or of all, counting the last of its kind's."""
    earlier = [old for old in who.vitals.effects if old.source == effect.source]
    lost = {each.target: -each.bonus for old in earlier for each in old.modifiers}
    modifiers, named = [], {each.target: -each.bonus for each in effect.modifiers}
    scores = who.scores()
    for score in [each for each in scores if each.key in named] or scores:
        more = max(0, min(sapping.points or named.get(score.key, 0), score.value - sapping.lowest))
        if loss := min(sapping.most, lost.get(score.key, 0) + more):
            modifiers.append(Modifier(target=score.key, bonus=-loss))
    return effect.changed(modifiers=modifiers)


def with_last_point_tried(hero: BaseHero, dice: Dice, told: list[str]) -> BaseHero:
    """The last of several points of Constitution takes a save, or is lost for good."""
    for effect in hero.character.effects:
        due = _MORE_THAN_ONE in effect.tags and _LAST_POINT in effect.modifiers
        if not (due and (needed := hero.bare_save("death"))):
            continue
        save = SaveRoll.rolled(needed, 0, False, dice, "The last point of Constitution")
        fate = "returns" if save.made else "is lost for good"
        told.append(f"The last point of Constitution {fate} ({save})")
        if not save.made:
            character = hero.character
            rest = effect.changed(modifiers=[it for it in effect.modifiers if it != _LAST_POINT])
            effects = [rest if each.id == effect.id else each for each in character.effects]
            scores = character.scores | {"con": max(1, character.scores["con"] - 1)}
            hero = hero.again(character.changed(scores=scores, effects=effects))
    return hero


def mended(effects: Iterable[Effect], points: int = 1, score: str = "") -> list[Effect]:
    """A day mends one point of every score."""
    kept = []
    for effect in effects:
        if effect.condition != CONDITION:
            kept.append(effect)
        elif left := [
            it.changed(bonus=it.bonus + points) if _lowers(it, score) else it
            for it in effect.modifiers
            if it.bonus < -points or not _lowers(it, score)
        ]:
            tags = {*effect.tags, _MORE_THAN_ONE}
            kept.append(effect.changed(modifiers=left, tags=sorted(tags)))
    return kept
