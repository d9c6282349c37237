"""Thief abilities, wilderness craft and a Halfling's hiding."""

import pytest

from tests.builders import do, item, pick, sheet_of


def wearing(race, class_id, level, *keys, **scores):
    items = [item(key, worn=True) for key in keys]
    return sheet_of("oncewas", race, class_id, level, items=items, scores=scores)


@pytest.mark.parametrize(
    ("keys", "needed", "percent"),
    [
        ((), 13, 40),
        (("padded-armor",), 15, 30),
        (("hide",), 15, 30),
        (("leather-armor", "shield"), 17, 20),
        (("ring-mail",), 19, 10),
        (("splint-mail",), 19, 10),
        (("field-plate",), 23, 0),
    ],
)
def test_an_elf_opening_locks(keys, needed, percent):
    sheet = wearing("elf", "thief", 1, *keys, dex=16)
    assert pick(sheet, "thief.open_locks", "thief.open_locks.percent") == (needed, percent)


def test_the_number_is_not_clamped_but_the_percentage_is():
    sheet = wearing("human", "thief", 20, str=18)
    assert pick(sheet, "thief.climb_walls", "thief.climb_walls.percent") == (-4, 100)


def test_a_first_level_thief_deciphers_on_19_and_has_no_scrolls():
    sheet = wearing("human", "thief", 1, "leather-armor")
    assert pick(sheet, "thief.decipher", "thief.use_scroll") == (19, None)


@pytest.mark.parametrize(("face", "noticed"), [(1, True), (7, True), (8, False), (15, False)])
def test_a_clumsy_pickpocket_is_noticed(face, noticed):
    sheet = do(wearing("human", "thief", 1, "leather-armor"), "roll.thief.pick_pockets", face)
    assert ("noticed" in sheet.character.log[-1].detail) == noticed


def test_a_ranger_holds_after_fifteen_and_only_tracks_in_mail():
    keys = "ranger.move_silently", "ranger.hide", "ranger.track"
    assert pick(wearing("human", "ranger", 18, "hide"), *keys) == (90, 90, 100)
    assert pick(wearing("human", "ranger", 1, "ring-mail"), *keys) == (None, None, 30)


@pytest.mark.parametrize(("face", "tone"), [(28, "good"), (29, "bad")])
def test_a_ranger_is_two_points_worse_in_town(face, tone):
    sheet = do(wearing("human", "ranger", 1), "roll.ranger.track", face, **{"in-a-town": True})
    assert sheet.character.log[-1].tone == tone


def test_any_halfling_hides_as_a_thief_and_as_a_ranger():
    sheet = wearing("halfling", "cleric", 4, "leather-armor", int=13)
    assert pick(sheet, "hide.indoors", "hide.outdoors") == (15 - 1 - 1, 35)
