"""Energy drain, and restoration from it."""

from functools import partial

from model.character import Character
from model.errors import RollbookError
from model.games.common.health import why_dead, wounded
from model.games.oncewas.hero import Hero
from model.modifier import Modifier
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button
from model.words import plural, signed

_WEAKENED = ("hit.*", "save.*", "check.*", "skill.*", "thief.*", "hide.indoors")


def add_drain(hero: Hero) -> None:
    sheet, levels = hero.sheet, hero.character.negative_levels
    sheet.command(
        Action(
            "drain", "Suffer energy drain", partial(_drain, hero), words=["drain"], menu="character"
        )
    )
    if not levels:
        return
    name = plural(levels, "negative level")
    sheet.afflictions.append(name)
    hero.figures.modify((Modifier(target=key, bonus=-levels) for key in _WEAKENED), name, "passing")
    restore = Action(
        "restore",
        "Restore a level",
        partial(_restore, hero),
        words=["restore"],
        button="Restore",
        menu="character",
    )
    lost = plural(hero.character.drained_points, "hit point")
    detail = f"{signed(-levels)} to attacks, saves and checks; {lost} lost"
    row = Row("drain", (Cell(name, detail=detail), button(sheet.command(restore))))
    sheet.show("play", lambda: [Block("drain", "Energy drain", [row])])


def _drain(hero: Hero, act: Act) -> Character:
    character = act.character
    lost, levels = act.roll(hero.hit_die, "Hit points drained"), character.negative_levels + 1
    detail = f"d{hero.hit_die} {lost}; {plural(levels, 'negative level')}"
    # The points come off the maximum, which stays at least 1, and the current figure with it.
    changes = wounded(hero, min(lost, hero.sheet.health.maximum.value - 1))
    changes |= {"damage": character.damage, "drained_points": character.drained_points + lost}
    return act.logged(
        "Energy drained",
        detail + ", which is death" * (levels >= hero.level),
        signed(-lost),
        "bad",
        negative_levels=levels,
        **changes,
    )


def restored(character: Character) -> Character:
    """One level back, with its share of the points lost. Halves round up."""
    points, levels = character.drained_points, character.negative_levels
    share = (2 * points + levels) // (2 * levels)
    return character.changed(negative_levels=levels - 1, drained_points=points - share)


def _restore(hero: Hero, act: Act) -> Character:
    if why := why_dead(hero):
        raise RollbookError(why)
    lost = act.character.drained_points
    act.character = after = restored(act.character)
    left = f"{plural(after.negative_levels, 'negative level')} left"
    return act.logged("A level restored", left, signed(lost - after.drained_points), "good")
