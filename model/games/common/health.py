"""Damage, healing, and the states from hale to dead."""

from functools import partial

from model import dice
from model.character import Character, PreparedSpell
from model.errors import RollbookError
from model.games.common.hero import BaseHero
from model.sheet.action import Act, Action
from model.sheet.inputs import Input
from model.sheet.sheet import Health
from model.sheet.stat import Stat, Term, unless_zero
from model.words import dotted, figure, signed

DEAD, DYING = "Dead", "Dying"
_AMOUNT = Input("amount", "Amount", "dice", hint="5, or 1d8+1")
_MOST = 99_999


def add_health(hero: BaseHero, maximum: Stat) -> None:
    character, sheet = hero.character, hero.sheet
    current = hero.stat(
        f"{maximum.key}.current",
        f"Current {maximum.label.lower()}",
        Term(maximum.value, "Maximum"),
        unless_zero(-character.damage, "Damage taken"),
        restated=True,
    )
    state = _state(hero, current.value)
    sheet.health = Health(current, maximum, state)
    sheet.command(
        Action(
            "damage",
            "Damage",
            partial(_damage, hero),
            [_AMOUNT],
            menu="table",
            words=["damage", "hurt"],
        )
    )
    sheet.command(
        Action(
            "heal",
            "Heal",
            partial(heal, hero),
            [_AMOUNT],
            why_no_healing(hero),
            words=["heal"],
            menu="table",
        )
    )
    if state == DYING:
        stabilize = Action("stabilize", "Stabilize", _stabilize, words=["stabilize"], menu="table")
        sheet.offers.append(sheet.command(stabilize))


def _state(hero: BaseHero, points: int) -> str:
    play, character = hero.book.play, hero.character
    if points <= play.dead_at or character.negative_levels >= hero.level:
        return DEAD
    if points < 0 and play.bleeds:
        return "Unconscious, stable" if character.stabilized else DYING
    return "Unconscious" if points <= 0 else ""


def why_down(hero: BaseHero, name: str) -> str:
    """For spells and powers, which take a conscious character."""
    state = hero.sheet.health.state
    return f"{state}: {name} can't be used." if state else ""


def why_dead(hero: BaseHero) -> str:
    """For whatever would raise the maximum, and so undo a death by the back door."""
    dead = hero.sheet.health.state == DEAD
    return f"{hero.character.display_name} is dead, and must be brought back first." * dead


def why_no_healing(hero: BaseHero) -> str:
    if hero.sheet.health.state == DEAD:
        return f"{hero.character.display_name} is dead, and past healing."
    for condition in hero.conditions:
        if condition.stops_healing == "all":
            return f"{condition.name}: no hit points are regained until it ends."
    return ""


def spells_lost(character: Character) -> list[PreparedSpell]:
    return [spell.changed(cast=True) for spell in character.prepared]


def wounded(hero: BaseHero, amount: int) -> dict[str, object]:
    """The changes that damage makes."""
    character = hero.character
    changes: dict[str, object] = {"damage": character.damage + amount, "stabilized": False}
    if hero.sheet.health.current.value <= amount:
        changes["prepared"] = spells_lost(character)
    return changes


def points_text(health: Health, change: int) -> str:
    current, maximum, _ = health
    return f"{current.shown} → {figure(current.value + change)} {maximum.label.lower()}"


def _amount(act: Act, why: str) -> tuple[int, str]:
    """A typed number, or dice and what they showed."""
    expression = dice.parse(act.text("amount"))
    if not 1 <= expression.highest <= _MOST:
        raise RollbookError(f"Amount must be from 1 to {_MOST:,}.")
    rolled = expression.roll(act.dice, why)
    return max(0, rolled.total), rolled.detail * bool(expression.groups)


def _damage(hero: BaseHero, act: Act) -> Character:
    amount, rolled = _amount(act, "Damage taken")
    detail = dotted(rolled, points_text(hero.sheet.health, -amount))
    falls = 0 < hero.sheet.health.current.value <= amount
    if falls and not all(spell.cast for spell in act.character.prepared):
        detail += "; prepared spells are lost"
    return act.logged("Took damage", detail, signed(-amount), "bad", **wounded(hero, amount))


def heal(hero: BaseHero, act: Act, title: str = "Healed", amount: int = 0) -> Character:
    if why := why_no_healing(hero):
        raise RollbookError(why)
    damage = act.character.damage
    amount, rolled = (amount, "") if amount else _amount(act, "Healing")
    amount = min(damage, amount)
    return act.logged(
        title,
        dotted(rolled, points_text(hero.sheet.health, amount)),
        signed(amount),
        "good",
        damage=damage - amount,
        stabilized=hero.sheet.health.current.value + amount < 0,
    )


def _stabilize(act: Act) -> Character:
    return act.logged("Stabilized", "The bleeding has stopped", "", "good", stabilized=True)


def revived(act: Act, maximum: int, title: str, detail: str = "", shown: str = "") -> Character:
    """Back among the living, with 1 point."""
    return act.logged(title, detail, shown, "good", damage=max(0, maximum - 1), stabilized=False)
