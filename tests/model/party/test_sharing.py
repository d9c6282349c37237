"""Shares of experience and treasure, and handing things over."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.errors import RollbookError
from model.games.common.purse import worth
from model.party.record import Party
from model.party.rewards import award_experience, handed_over, split_treasure
from model.party.together import roll_for_all, roll_options
from tests.builders import Faces, item, sheet_of


def dwarf(**fields):
    return sheet_of("oncewas", "dwarf", "fighter", **fields)


def test_2000_among_four_and_a_retainer_is_444_and_222():
    party = [
        dwarf(followers=[{"name": "Wat"}, {"name": "Mule boy", "retainer": False}]),
        dwarf(),
        dwarf(),
        dwarf(),
    ]
    after = award_experience(party, 2000, "The barrow", with_retainers=True).sheets
    assert [sheet.character.xp for sheet in after] == [444] * 4
    assert [follower.xp for follower in after[0].character.followers] == [222, 0]


@given(
    st.dictionaries(
        st.sampled_from(["pp", "gp", "ep", "sp", "cp"]), st.integers(7, 5000), min_size=1
    ),
    st.integers(1, 7),
)
def test_a_split_is_even_and_loses_not_a_coin(coins, members):
    sheets = [dwarf()] * members
    party, outcome = split_treasure(Party(name="P", coins=coins), sheets)
    shares = [worth(sheet.book, sheet.character.coins) for sheet in outcome.sheets]
    left = worth(sheets[0].book, party.coins)
    assert (len(set(shares)), sum(shares) + left) == (1, worth(sheets[0].book, coins))
    assert left < members


def test_a_container_goes_with_its_contents_and_a_pile_can_be_divided():
    giver = dwarf(
        items=[
            item("backpack"),
            item("torch", inside="backpack", quantity=6),
            item("mace", worn=True),
        ]
    )
    receiver = dwarf(items=[item("backpack")])
    gave, got = handed_over(giver, receiver, "backpack")
    assert [each.id for each in gave.character.items] == ["mace"]
    assert [(each.id, each.inside) for each in got.sheet.character.items] == [
        ("backpack", ""),
        ("backpack-2", ""),
        ("torch", "backpack-2"),
    ]
    gave, got = handed_over(giver, receiver, "torch", 2)
    assert (gave.character.items[1].quantity, got.sheet.character.items[1].quantity) == (4, 2)
    with pytest.raises(RollbookError, match="only 6"):
        handed_over(giver, receiver, "torch", 7)


def test_a_dead_retainer_takes_no_share():
    (after,) = award_experience([dwarf(followers=[{"name": "Wat", "damage": 11}])], 300, "", True)[
        0
    ]
    assert (after.character.xp, after.character.followers[0].xp) == (300, 0)


def test_each_saves_against_poison_with_their_own_bonus():
    party = [dwarf(scores={"con": score}) for score in (10, 18)]
    option = next(each for each in roll_options(party) if each.label.endswith("Against poison"))
    after = roll_for_all(party, option.value, {}, Faces(5, 5)).sheets
    assert [sheet.character.log[-1].figure for sheet in after] == ["5", "8"]


def test_a_thief_and_a_ranger_each_move_silently_in_their_own_way():
    party = [sheet_of("oncewas", "human", class_id) for class_id in ("thief", "ranger")]
    (option,) = (each for each in roll_options(party) if each.label == "Move Silently")
    after = roll_for_all(party, option.value, {}, Faces(20, 99)).sheets
    assert [sheet.character.log[-1].tone for sheet in after] == ["good", "bad"]
