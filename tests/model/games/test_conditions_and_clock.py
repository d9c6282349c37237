"""Conditions, timed effects, light, rations and rest."""

import pytest

from tests.builders import do, item, pick, sheet_of


def suffering(*conditions, class_id="fighter", **fields):
    sheet = sheet_of("oncewas", "human", class_id, **fields)
    for condition in conditions:
        sheet = do(sheet, "condition", condition=condition)
    return sheet


def names(sheet):
    return [effect.name for effect in sheet.character.effects]


def test_a_condition_changes_the_number_the_roll_and_the_explanation():
    sheet = suffering("shaken", "shaken")
    assert ("Shaken", "+2") in sheet.stats["save.death"].reasons()
    assert pick(sheet, "save.death", "skill.swim", "check.str") == (14, -2, -2)
    assert do(sheet, "roll.save.death", 13).character.log[-1].tone == "bad"


@pytest.mark.parametrize(("dex", "armor"), [(18, 8), (3, 5)])
def test_the_stunned_lose_a_dexterity_bonus_but_keep_a_penalty(dex, armor):
    assert pick(suffering("stunned", scores={"dex": dex}), "armor_class") == (armor,)


def test_prone_hinders_melee_only():
    sheet = suffering("prone", items=[item("dagger")])
    assert pick(sheet, "hit.melee.dagger", "hit.missile.dagger") == (-3, 1)


def test_the_deafened_cannot_listen():
    assert suffering("deafened", class_id="thief").action("roll.thief.listen").refusal()


def test_three_turns_of_rest_ease_exhaustion_and_end_fatigue():
    sheet = suffering("exhausted")
    assert pick(sheet, "score.str", "movement") == (7, 25)
    sheet = do(sheet, "short_rest")
    assert (names(sheet), sheet.character.clock) == (["Fatigued"], 30)
    assert not names(do(sheet, "short_rest"))


def test_sleepless_nights_add_up():
    assert pick(suffering("sleepless", "sleepless"), "save.death") == (14,)


@pytest.mark.parametrize(
    ("conditions", "rest", "healed"),
    [((), "rest", 1), ((), "bed_rest", 2), (("poisoned",), "rest", 0), (("sleepless",), "rest", 0)],
)
def test_rest_heals(conditions, rest, healed):
    assert do(suffering(*conditions, damage=5), rest).character.damage == 5 - healed


def test_poison_stops_all_healing():
    assert suffering("poisoned", damage=5).action("heal").refusal()


@pytest.mark.parametrize(("unit", "rounds"), [("round", 2), ("turn", 20), ("day", 2880)])
def test_effects_run_out(unit, rounds):
    sheet = do(suffering(), "effect", name="Bless", duration=2, unit=unit)
    almost = do(sheet, "round", count=rounds - 1)
    assert (names(almost), names(do(almost, "round"))) == (["Bless"], [])


@pytest.mark.parametrize(("light", "turns"), [("torch", 3 + 4), ("oil", 18 + 3)])
def test_lights_burn_out(light, turns):
    sheet = do(suffering(items=[item(light, quantity=2)]), f"light.{light}", 3)
    assert sheet.character.items[0].quantity == 1
    assert names(do(sheet, "turn", count=turns - 1))
    assert not names(do(sheet, "turn", count=turns))


def test_each_day_eats_a_ration():
    sheet = do(do(suffering(items=[item("rations", quantity=7)]), "rest"), "day", count=2)
    assert sheet.character.items[0].quantity == 4


def test_a_power_used_once_a_fight_returns_after_a_turn():
    sheet = do(suffering(level=2, picks={"feat": ["battle-cry"]}), "power.encounter.battle-cry")
    assert do(sheet, "round").action("power.encounter.battle-cry").refusal()
    assert not do(sheet, "turn").action("power.encounter.battle-cry").refusal()


@pytest.mark.parametrize(("first", "second", "ends"), [(None, 1, None), (8, 1, 8), (1, 8, 8)])
def test_suffering_a_condition_again_never_shortens_it(first, second, ends):
    sheet = suffering()
    for rounds in (first, second):
        sheet = do(sheet, "condition", condition="blinded", duration=rounds)
    assert [effect.ends for effect in sheet.character.effects] == [ends]
