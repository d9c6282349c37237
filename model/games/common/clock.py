"""Time: rounds, turns and rest, and all that runs out with them."""

from functools import partial
from itertools import pairwise

from model.character import Character, Effect, Tone
from model.errors import RollbookError
from model.games.catalog import derive
from model.games.common.aftermath import settled
from model.games.common.health import DEAD, DYING, points_text
from model.games.common.hero import BaseHero
from model.games.common.inventory import fewer
from model.rules.rulebook import Play
from model.sheet.action import Act, Action
from model.sheet.inputs import Input
from model.sheet.sheet import Health
from model.sheet.stat import Term
from model.words import dotted, plural, signed

ENCOUNTER = "encounter."
"""Starts the key of any uses that are renewed when a turn passes."""

_TURNS_TOLD_IN_ROUNDS = 5


def clock_text(play: Play, clock: int) -> str:
    turns, rounds = divmod(clock, play.rounds_per_turn)
    day, turn = divmod(turns, play.turns_per_day)
    return f"Day {day + 1}, turn {turn + 1}" + f", round {rounds + 1}" * bool(rounds)


def span_text(play: Play, rounds: int) -> str:
    whole_turns, odd_rounds = divmod(rounds, play.rounds_per_turn)
    if rounds <= play.rounds_per_turn or (odd_rounds and whole_turns < _TURNS_TOLD_IN_ROUNDS):
        return plural(rounds, "round")
    turns = -(-rounds // play.rounds_per_turn)
    return (
        plural(turns, "turn")
        if turns <= play.turns_per_day
        else plural(-(-turns // play.turns_per_day), "day")
    )


def rounds_in(play: Play, action_id: str, clock: int) -> int:
    """How long each of the clock's actions takes, starting at `clock`."""
    turn = play.rounds_per_turn
    day = turn * play.turns_per_day
    until_morning = max(day - clock % day, day // 3)
    spans = {"round": 1, "turn": turn, "day": day, "short_rest": turn * play.short_rest_turns}
    return (spans | {"rest": until_morning, "bed_rest": until_morning}).get(action_id, 0)


def add_clock(hero: BaseHero, note: str = "") -> None:
    play, command = hero.book.play, hero.sheet.command
    night = Term(play.night_heals, "A night's rest", "play.night_heals")
    healing = hero.stat("healing", "Healing a night", night, lowest=0, note=note).value
    for unit in ("round", "turn", "day"):
        count = Input("count", f"{unit.capitalize()}s", "number", 1, lowest=1, highest=9999)
        label = f"Next {unit}"
        command(
            Action(
                unit,
                label,
                partial(_wait, hero, unit),
                [count],
                asks=False,
                words=[unit, label],
                menu="table",
            )
        )
    why = {DYING: "Stop the bleeding first.", DEAD: "The dead need no rest."}.get(
        hero.sheet.health.state, ""
    )
    rests = {"rest": ("Rest", healing)}
    if play.bed_rest_heals:
        rests["bed_rest"] = ("Bed rest", max(healing, play.bed_rest_heals))
    for key, (label, points) in rests.items():
        about = f"Until morning: heals {points} and renews daily uses."
        command(
            Action(
                key,
                label,
                partial(_sleep, hero, key, points),
                unavailable=why,
                words=[label],
                about=about,
                menu="table",
                settles=True,
            )
        )
    if any(condition.rest == "short" for condition in hero.book.conditions.values()):
        label = f"Rest for {plural(play.short_rest_turns, 'turn')}"
        command(
            Action(
                "short_rest",
                label,
                partial(_short_rest, hero),
                unavailable=why,
                words=["short rest"],
                menu="table",
            )
        )


def _run_out(character: Character, clock: int) -> list[Effect]:
    return [each for each in character.effects if each.ends is not None and each.ends <= clock]


def _health_at(hero: BaseHero, clock: int) -> Health:
    """Once the effects that have run out by then are gone, and before any bleeding."""
    over = _run_out(hero.character, clock)
    if not any(each.modifiers or each.condition for each in over):
        return hero.sheet.health
    left = [effect for effect in hero.character.effects if effect not in over]
    return settled(hero.sheet, derive(hero.character.changed(effects=left))).health


def _bleeding(hero: BaseHero, until: int) -> tuple[int, Health]:
    """The points lost by then, and the health that they come off. An effect's end can start it."""
    character, play, health, lost = hero.character, hero.book.play, hero.sheet.health, 0
    ends = {each.ends for each in character.effects if each.ends and each.modifiers}
    between = sorted(end for end in ends if character.clock < end < until)
    for start, end in pairwise([character.clock, *between, until]):
        health = _health_at(hero, start)
        points = health.current.value - lost
        if play.bleeds and points < 0 and not character.stabilized and health.state != DEAD:
            lost += max(0, min(end - start, points - play.dead_at))
        if health.current.value - lost <= play.dead_at:
            break
    return lost, health


def after(hero: BaseHero, character: Character, rounds: int) -> tuple[Character, list[str]]:
    """The character once these rounds have gone by, and what happened in them."""
    play, now = hero.book.play, character.clock + rounds
    over = _run_out(character, now)
    events = [f"{effect.name} {'burned out' if effect.light else 'ended'}" for effect in over]
    changes: dict[str, object] = {
        "clock": now,
        "effects": [effect for effect in character.effects if effect not in over],
    }
    if rounds >= play.rounds_per_turn:
        changes["used"] = {k: n for k, n in character.used.items() if not k.startswith(ENCOUNTER)}
    lost, health = _bleeding(hero, now)
    died = health.current.value - lost <= play.dead_at and hero.sheet.health.state != DEAD
    # An effect that ends after the death gives nothing back.
    regained = max(0, _health_at(hero, now).current.value - health.current.value) if died else 0
    changes["damage"] = character.damage + lost + regained
    if lost:
        events.append(f"Bled{' to death' * died}: {points_text(health, -lost)}")
    day = play.rounds_per_turn * play.turns_per_day
    days = now // day - character.clock // day
    if days and health.state != DEAD and any(gear.food for gear in hero.book.gear.values()):
        items, hungry = character.items, days
        for possession in hero.possessions:
            if (
                possession.gear.food
                and possession.present
                and (eaten := min(hungry, possession.item.quantity))
            ):
                items, hungry = fewer(items, possession.item, eaten), hungry - eaten
        changes["items"] = items
        events += [f"Ate {plural(days - hungry, 'ration')}"] * (days > hungry)
        events += [f"No rations for {plural(hungry, 'day')}"] * bool(hungry)
    return character.changed(**changes), events


def _wait(hero: BaseHero, unit: str, act: Act) -> Character:
    rounds = rounds_in(hero.book.play, unit, 0) * act.number("count")
    act.character, events = after(hero, act.character, rounds)
    if not events:
        return act.character
    tone: Tone = "bad" if act.character.damage > hero.character.damage else ""
    return act.logged(clock_text(hero.book.play, act.character.clock), dotted(*events), "", tone)


def _rested(hero: BaseHero, character: Character, night: bool) -> tuple[list[Effect], list[str]]:
    effects, events = [], []
    conditions = hero.book.conditions
    for effect in character.effects:
        condition = conditions.get(effect.condition)
        if not condition or not (condition.rest == "short" or (night and condition.rest)):
            effects.append(effect)
        elif condition.becomes and not night:
            effects.append(
                Effect(name=conditions[condition.becomes].name, condition=condition.becomes)
            )
            events.append(f"{effect.name} eased")
        else:
            events.append(f"{effect.name} ended")
    return effects, list(dict.fromkeys(events))


def _short_rest(hero: BaseHero, act: Act) -> Character:
    act.character, events = after(hero, act.character, rounds_in(hero.book.play, "short_rest", 0))
    effects, eased = _rested(hero, act.character, night=False)
    return act.logged("Took a short rest", dotted(*eased, *events), effects=effects)


def _sleep(hero: BaseHero, action_id: str, points: int, act: Act) -> Character:
    rounds = rounds_in(hero.book.play, action_id, act.character.clock)
    act.character, events = after(hero, act.character, rounds)
    if act.character.damage > hero.character.damage:
        name = hero.character.display_name
        raise RollbookError(f"{name} would bleed when an effect ends in the night. Heal first.")
    lasting = [hero.book.conditions.get(effect.condition) for effect in act.character.effects]
    hindrances = [condition.name for condition in lasting if condition and condition.stops_healing]
    effects, eased = _rested(hero, act.character, night=True)
    act.character, health = act.character.changed(effects=effects, used={}), hero.sheet.health
    if act.character.effects != hero.character.effects:
        # The night's healing comes on top of whatever their ending does to the maximum.
        woken = settled(hero.sheet, derive(act.character))
        act.character, health = woken.character, woken.health
    healed = 0 if hindrances or health.state == DEAD else min(points, act.character.damage)
    healing = (
        f"{hindrances[0]}: no healing" if hindrances else points_text(health, healed) * bool(healed)
    )
    return act.logged(
        "Rested until morning",
        dotted(healing, *eased, *events),
        signed(healed) * bool(healed),
        "good",
        damage=act.character.damage - healed,
    )
