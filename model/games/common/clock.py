"""The actions that pass time: rounds, turns, days and rest."""

from functools import partial

from model.character import Character
from model.entries import Effect, Tone
from model.errors import RollbookError
from model.games.common.hero import BaseHero
from model.games.common.impacts import healed, points_text, with_effects
from model.games.common.spans import clock_text as clock_text
from model.games.common.time_passing import follow, pass_time
from model.rules.rulebook import Play
from model.sheet.action import Act, Action
from model.sheet.health import State
from model.sheet.inputs import Input
from model.sheet.outcome import Event
from model.sheet.sheet import Sheet
from model.sheet.stat import Term
from model.words import dotted, plural

_NO_REST = {State.DYING: "Stop the bleeding first.", State.DEAD: "The dead need no rest."}


def rounds_in(play: Play, action_id: str, clock: int) -> int:
    """How long each of the clock's actions takes, starting at `clock`."""
    turn, day = play.rounds_per_turn, play.rounds_in("day")
    until_morning = max(day - clock % day, day // 3)
    spans = {"round": 1, "turn": turn, "day": day, "short_rest": turn * play.short_rest_turns}
    return (spans | {"rest": until_morning, "bed_rest": until_morning}).get(action_id, 0)


def add_clock(hero: BaseHero, sheet: Sheet, note: str = "") -> None:
    play = hero.book.play
    night = Term(play.night_heals, "A night's rest", "play.night_heals")
    healing = hero.stat("healing", "Healing a night", night, lowest=0, note=note).value
    for unit in ("round", "turn", "day"):
        count = Input("count", f"{unit.capitalize()}s", "number", 1, lowest=1, highest=9999)
        label, edit = f"Next {unit}", partial(_wait, hero, unit)
        sheet.command(
            Action(unit, label, edit, [count], asks=False, words=[unit, label], menu="table")
        )
    why = _NO_REST.get(hero.health.state, "")
    rests = {"rest": ("Rest", healing)}
    if play.bed_rest_heals:
        rests["bed_rest"] = ("Bed rest", max(healing, play.bed_rest_heals))
    for key, (label, points) in rests.items():
        about = f"Until morning: heals {points} and renews daily uses."
        edit = partial(_sleep, hero, key, points)
        sheet.command(Action(key, label, edit, (), why, words=[label], about=about, menu="table"))
    if any(condition.rest == "short" for condition in hero.book.conditions.values()):
        label, edit = (
            f"Rest for {plural(play.short_rest_turns, 'turn')}",
            partial(_short_rest, hero),
        )
        sheet.command(
            Action("short_rest", label, edit, (), why, words=["short rest"], menu="table")
        )


def _wait(hero: BaseHero, unit: str, act: Act) -> Character:
    _, told = pass_time(hero, act, rounds_in(hero.book.play, unit, 0) * act.number("count"))
    if not told:
        return act.character
    tone: Tone = "bad" if act.character.damage > hero.character.damage else ""
    return act.logged(clock_text(hero.book.play, act.character.clock), dotted(*told), None, tone)


def _rested(hero: BaseHero, night: bool) -> tuple[BaseHero, list[str]]:
    effects, told, conditions = list[Effect](), list[str](), hero.book.conditions
    for effect in hero.character.effects:
        condition = conditions.get(effect.condition)
        if not condition or not (condition.rest == "short" or (night and condition.rest)):
            effects.append(effect)
        elif condition.becomes and not night:
            milder = conditions[condition.becomes].name
            effects.append(effect.changed(name=milder, condition=condition.becomes, ends=None))
            told.append(f"{effect.name} eased")
        else:
            told.append(f"{effect.name} ended")
    return with_effects(hero, effects) if told else hero, [*dict.fromkeys(told)]


def _short_rest(hero: BaseHero, act: Act) -> Character:
    hero, told = pass_time(hero, act, rounds_in(hero.book.play, "short_rest", 0))
    hero, eased = _rested(hero, night=False)
    follow(act, hero)
    return act.logged("Took a short rest", dotted(*eased, *told))


def _sleep(first: BaseHero, action_id: str, points: int, act: Act) -> Character:
    hero, told = pass_time(first, act, rounds_in(first.book.play, action_id, act.character.clock))
    if hero.health.state in _NO_REST:
        name = hero.character.display_name
        raise RollbookError(f"{name} would bleed when an effect ends in the night. Heal first.")
    hindrances = [condition.name for condition in hero.conditions if condition.stops_healing]
    hero, eased = _rested(hero, night=True)
    gain = 0 if hindrances else min(points, hero.character.damage)
    healing = points_text(hero.health, gain) if gain else ""
    follow(act, healed(hero, gain) if gain else hero)
    detail = dotted(f"{hindrances[0]}: no healing" if hindrances else healing, *eased, *told)
    act.events.append(Event("Rested until morning", detail, gain or None, "good", gain or None))
    return act.character.changed(used={})
