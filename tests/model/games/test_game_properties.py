"""What holds for any character, after any edits."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from model.character import Character
from model.creation import random_character
from model.dice import RandomDice
from model.errors import RollbookError
from model.games.catalog import GAMES, derive, rulebook
from model.games.common import purse
from model.games.common.adjustments import adjustment_actions
from model.perform import perform
from model.store.files import decode, encode

QUICK = settings(derandomize=True, deadline=None, suppress_health_check=[*HealthCheck])
NUMBERS = (0, 1, 1, 2, 3, 5, 12, 40, -1, -7, 999, 10**12, -(10**12))
TEXTS = ("", " ", "1d6", "2d4-9", "-1d4", "0", "1.5", "!!!", "Zoë", "a.*", "龍" * 200, "x" * 201)


def answer(ask, chance, texts):
    """Mostly of the kind that is asked for, so that edits get through."""
    if chance.random() < 0.03:
        return chance.choice((*NUMBERS, *texts, None))
    if ask.kind == "flag":
        return chance.random() < 0.3
    if chance.random() < 0.5 and (ask.optional or ask.default is not None):
        return ask.default
    if options := ask.options():
        return chance.choice(options).value
    numeric = ask.kind in ("number", "decimal", "hit_die") or isinstance(ask.default, int)
    return chance.choice(NUMBERS if numeric else texts)


def any_action(sheet, chance):
    """By kind first, or the long lists of skills and spells would crowd out the rest."""
    stat = chance.choice([*sheet.stats.values()])
    menus = (action for row in sheet.rows() for action in row.menu())
    kinds = {}
    for action in (*sheet.actions(), *sheet.offers, *menus, *adjustment_actions(sheet, stat)):
        kinds.setdefault(action.id.partition(".")[0], []).append(action)
    return chance.choice(chance.choice([*kinds.values()]))


def play(game, seed, steps, texts=TEXTS):
    chance = Random(seed)
    sheet = derive(random_character(game, chance, level=chance.randint(1, 12)))
    for _ in range(steps):
        action = any_action(sheet, chance)
        answers = {ask.key: answer(ask, chance, texts) for ask in action.inputs}
        with suppress(RollbookError):
            sheet = perform(sheet, action, answers, RandomDice(chance))
        yield sheet


@pytest.mark.parametrize("game", GAMES)
@settings(QUICK, max_examples=10)
@given(seed=st.integers(0, 2**32), text=st.text())
def test_any_edits_are_refused_or_survive_saving(game, seed, text):
    for sheet in play(game, seed, 25, (*TEXTS, text)):
        assert decode(encode(sheet.character), Character) == sheet.character


@pytest.mark.parametrize("game", GAMES)
@settings(QUICK, max_examples=8)
@given(seed=st.integers(0, 2**32))
def test_every_stat_is_the_sum_of_its_terms(game, seed):
    for sheet in play(game, seed, 15):
        for stat in sheet.stats.values():
            assert stat.result or stat.value == sum(term.amount for term in stat.terms), stat.key
            assert all(term.source for term in stat.terms), stat.key


@settings(QUICK, max_examples=200)
@given(
    coins=st.dictionaries(st.sampled_from(["pp", "gp", "ep", "sp", "cp"]), st.integers(0, 30)),
    cost=st.integers(0, 6000),
)
def test_paying_conserves_value(coins, cost):
    book, worth = rulebook("oncewas", ()), {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
    held = sum(worth[name] * count for name, count in coins.items())
    if cost > held:
        with pytest.raises(RollbookError):
            purse.paid(book, coins, cost)
    else:
        left = purse.paid(book, coins, cost)
        assert all(count > 0 for count in left.values())
        assert sum(worth[name] * count for name, count in left.items()) == held - cost
