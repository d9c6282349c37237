"""Damage, healing, and the way from fatigued to dead."""

import pytest

from model.character import PreparedSpell
from model.errors import RollbookError
from tests.builders import do, pick, sheet_of


def cleric(points=8, **fields):
    return sheet_of("oncewas", "human", "cleric", damage=8 - points, **fields)


def current(sheet):
    return sheet.health.current.value


@pytest.mark.parametrize(
    ("points", "state"), [(1, ""), (0, "Unconscious"), (-1, "Dying"), (-9, "Dying"), (-10, "Dead")]
)
def test_states(points, state):
    assert cleric(points).health.state == state


def test_fatigue_is_offered_at_one_hit_point():
    assert "fatigue" not in [offer.id for offer in cleric(2).offers]
    sheet = do(cleric(), "damage", amount=7)
    assert "fatigue" in [offer.id for offer in sheet.offers]
    assert pick(do(sheet, "fatigue"), "score.str", "score.dex") == (9, 9)


def test_the_dying_lose_a_point_a_round_until_stabilized():
    assert current(do(cleric(0), "round", count=3)) == 0
    sheet = do(cleric(-3), "round", count=2)
    assert current(sheet) == -5
    stable = do(do(sheet, "stabilize"), "turn")
    assert current(stable) == -5
    assert do(stable, "damage", amount=1).health.state == "Dying"


def test_bleeding_ends_in_death_at_minus_ten():
    sheet = do(cleric(-3), "turn")
    assert (current(sheet), sheet.health.state) == (-10, "Dead")
    with pytest.raises(RollbookError, match="dead"):
        do(sheet, "heal", amount=5)
    assert current(do(sheet, "raise")) == 1


def test_healing_stops_the_bleeding_and_stops_at_the_maximum():
    assert current(do(do(cleric(-5), "heal", amount=2), "round")) == -3
    assert current(do(cleric(5), "heal", amount=50)) == 8


def test_reaching_zero_loses_prepared_spells_until_back_on_foot():
    sheet = cleric(prepared=[PreparedSpell(name="Mend", level=0)])
    assert not do(sheet, "damage", amount=7).action("cast.0.Mend").unavailable
    down = do(sheet, "damage", amount=8)
    for action in ("cast.0.Mend", "prepare_again", "prepare.0.Mend"):
        assert down.action(action).unavailable
    up = do(down, "heal", amount=3)
    assert up.action("cast.0.Mend").unavailable
    assert not do(up, "prepare_again").action("cast.0.Mend").unavailable
