"""Damage, healing and stabilizing, as the player types them."""

from model import dice
from model.character import Character
from model.errors import RollbookError
from model.games.common.hero import BaseHero
from model.games.common.impacts import why_no_healing
from model.sheet.action import Act, Action
from model.sheet.health import State
from model.sheet.inputs import Input
from model.sheet.outcome import Impact
from model.sheet.sheet import Sheet

_AMOUNT = Input("amount", "Amount", "dice", hint="5, or 1d8+1")
_MOST = 99_999


def add_health(hero: BaseHero, sheet: Sheet) -> None:
    words = ["damage", "hurt"]
    sheet.command(Action("damage", "Damage", _damage, [_AMOUNT], words=words, menu="table"))
    why = why_no_healing(hero)
    sheet.command(Action("heal", "Heal", _heal, [_AMOUNT], why, words=["heal"], menu="table"))
    if hero.health.state is State.DYING:
        stabilize = Action("stabilize", "Stabilize", _stabilize, words=["stabilize"], menu="table")
        sheet.offers.append(sheet.command(stabilize))


def why_down(hero: BaseHero, name: str) -> str:
    """For spells and powers, which take a conscious character."""
    return f"{hero.health.words}: {name} can't be used." if hero.health.state else ""


def _amount(act: Act, why: str) -> tuple[int, str]:
    """A typed number, or dice and what they showed."""
    expression = dice.parse(act.text("amount"))
    if not 1 <= expression.highest <= _MOST:
        raise RollbookError(f"Amount must be from 1 to {_MOST:,}.")
    rolled = expression.roll(act.dice, why)
    return max(0, rolled.total), rolled.detail if expression.random else ""


def _damage(act: Act) -> Character:
    amount, rolled = _amount(act, "Damage taken")
    act.suffer(Impact("Damage", damage=amount))
    return act.logged("Took damage", rolled, amount, "bad")


def _heal(act: Act) -> Character:
    amount, rolled = _amount(act, "Healing")
    act.suffer(Impact("Healing", heals=amount))
    return act.logged("Healed", rolled, amount, "good")


def _stabilize(act: Act) -> Character:
    return act.logged("Stabilized", "The bleeding has stopped", None, "good", stabilized=True)
