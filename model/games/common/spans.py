"""Lengths of time, and times of day, in words."""

from model.rules.rulebook import Play
from model.words import plural

_TURNS_TOLD_IN_ROUNDS = 5


def clock_text(play: Play, clock: int) -> str:
    turns, rounds = divmod(clock, play.rounds_per_turn)
    day, turn = divmod(turns, play.turns_per_day)
    text = f"Day {day + 1}, turn {turn + 1}"
    return f"{text}, round {rounds + 1}" if rounds else text


def span_text(play: Play, rounds: int) -> str:
    whole_turns, odd_rounds = divmod(rounds, play.rounds_per_turn)
    if rounds <= play.rounds_per_turn or (odd_rounds and whole_turns < _TURNS_TOLD_IN_ROUNDS):
        return plural(rounds, "round")
    turns = -(-rounds // play.rounds_per_turn)
    if turns <= play.turns_per_day:
        return plural(turns, "turn")
    return plural(-(-turns // play.turns_per_day), "day")
