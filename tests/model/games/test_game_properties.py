"""What holds for any character, after any edits."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.basics.errors import RollbookError
from model.creation.characters import random_character
from model.games.catalog import GAMES, derive, derive_lazily, rulebook
from model.games.common.gear import purse
from model.records.effect import Effect
from model.records.modifier import Modifier
from tests.model.random_play import (
    TEXTS,
    after_any_action,
    assert_as_if_derived_afresh,
    assert_sound,
    random_table,
)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32), text=st.text())
def test_any_edits_are_refused_or_leave_everyone_sound(game, seed, text):
    chance = Random(seed)
    table = random_table(game, chance)
    for _ in range(30):
        before = table
        with suppress(RollbookError):
            table = after_any_action(table, chance, (*TEXTS, text))
        assert_sound(before, table)


@pytest.mark.parametrize(
    ("game", "class_id"), [("oncewas", "magic-user/thief"), ("basic-fantasy", "fighter/magic-user")]
)
def test_a_modifier_counts_alike_after_an_edit_and_afresh(game, class_id):
    sheet = derive(random_character(game, Random(4), "elf", class_id, 9))
    families = {key.partition(".")[0]: key for key in sheet.stats}
    for target in (*families.values(), *(f"{family}.*" for family in families)):
        effect = Effect(name="Charm", modifiers=[Modifier(target=target, bonus=3)])
        charmed = derive_lazily(sheet.character.changed(effects=[effect]), sheet)
        assert_as_if_derived_afresh(charmed)
        assert derive_lazily(sheet.character, charmed).stats == sheet.stats


@settings(max_examples=100)
@given(
    coins=st.dictionaries(st.sampled_from(["pp", "gp", "ep", "sp", "cp"]), st.integers(0, 30)),
    cost=st.integers(0, 6000),
)
def test_paying_conserves_value(coins, cost):
    book, worth = rulebook("oncewas", ()), {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
    held = sum(worth[name] * count for name, count in coins.items())
    if cost > held:
        with pytest.raises(RollbookError):
            purse.pay_from(book, coins, cost)
    else:
        left = purse.pay_from(book, coins, cost)
        assert all(count > 0 for count in left.values())
        assert sum(worth[name] * count for name, count in left.items()) == held - cost
