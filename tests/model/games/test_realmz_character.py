"""Realmz: scores, stamina, levels, chances and magic."""

import pytest

from model.games.catalog import rulebook
from tests.builders import do, pick, sheet_of

BOOK = rulebook("realmz", ())


def hero(class_id="fighter", level=1, race="human", sex="", rolls=(), **scores):
    return sheet_of("realmz", race, class_id, level, sex=sex, hit_rolls=rolls, scores=scores)


@pytest.mark.parametrize(
    ("class_id", "barred"),
    [
        ("fighter", ""),
        ("thief", ""),
        ("monk", "half-elf orc half-orc dwarf gnome"),
        ("paladin", "half-elf orc half-orc"),
        ("ranger", "dwarf gnome"),
        ("magic-user", "orc half-orc dwarf"),
        ("enchanter", "orc half-orc dwarf"),
        ("cleric", "half-elf half-orc"),
    ],
)
def test_races_and_classes(class_id, barred):
    assert {race for race in BOOK.races if not BOOK.may_be(race, class_id)} == {*barred.split()}


@pytest.mark.parametrize(("sex", "scores"), [("male", (10, 5)), ("female", (8, 7)), ("", (9, 6))])
def test_sex_applies_after_the_minimums(sex, scores):
    sheet = hero(sex=sex, str=9, dex=6)
    assert (pick(sheet, "score.str", "score.dex"), sheet.problems) == (scores, [])


def test_the_minimum_is_the_higher_of_race_and_class():
    assert hero(race="orc", con=14).problems == ["Orc needs Constitution 15, not 14."]
    assert hero(race="dwarf", sex="male", con=12, str=8).problems


@pytest.mark.parametrize(
    ("class_id", "con", "each"),
    [("fighter", 20, 5), ("thief", 20, 3), ("enchanter", 20, 2), ("cleric", 16, 1), ("monk", 3, 0)],
)
def test_stamina(class_id, con, each):
    assert pick(hero(class_id, 12, rolls=(2,) * 12, con=con), "stamina") == (12 * (2 + each),)


@pytest.mark.parametrize(("class_id", "faces"), [("ranger", (8, 7)), ("monk", (6, 5))])
def test_two_dice_at_level_one_are_kept_as_one_figure(class_id, faces):
    assert do(hero(class_id), "hit_dice", *faces).character.hit_rolls == (sum(faces),)


def test_experience_is_cumulative_and_has_no_limit():
    assert pick(hero(level=3), "xp_next") == (8000,)
    assert pick(hero(level=20), "xp_next") == (375_000 + 11 * 250_000,)
    assert pick(do(hero(), "award", amount=50_000), "xp") == (50_000,)


@pytest.mark.parametrize(
    ("class_id", "level", "title"),
    [
        ("fighter", 16, "Kingly Lord"),
        ("fighter", 19, "Kingly Lord (three stars)"),
        ("ranger", 15, "Supreme Ranger (one arrow)"),
        ("paladin", 14, "Holy Paladin (two crosses)"),
        ("monk", 21, "Master of Flowers (four blossoms)"),
        ("thief", 35, "Master Thief (twenty-one daggers)"),
        ("enchanter", 13, "Arch Mage (one crystal)"),
        ("cleric", 40, "Superior Priest"),
        ("magic-user", 40, "Superior Wizard (Black Robe)"),
    ],
)
def test_titles(class_id, level, title):
    assert pick(hero(class_id, level), "title") == (title,)


def test_special_actions_use_the_scores_after_sex():
    sheet = hero("thief", race="drow-elf", sex="female", str=18, dex=18)
    assert pick(sheet, "action.climb_wall", "action.bars_gate_door") == (8 + 5 + 11 + 5, None)
    assert pick(hero(str=3), "action.climb_wall") == (0,)
    assert pick(hero(str=30), "action.bars_gate_door") == (12 + 25,)


@pytest.mark.parametrize("bonus", [9, -5, -30])
def test_special_actions_ignore_magic(bonus):
    sheet = do(hero(), "effect", name="Spell", target="score.str", bonus=bonus)
    assert pick(sheet, "action.bars_gate_door", "score.str") == (12, max(0, 10 + bonus))


@pytest.mark.parametrize(("level", "chance"), [(1, 0), (4, 0), (5, 5), (24, 100), (30, 100)])
def test_only_a_thiefs_read_scroll_grows(level, chance):
    assert pick(hero("thief", level), "action.read_scroll", "action.pick_lock") == (chance, 25)


@pytest.mark.parametrize(("face", "tone"), [(75, "good"), (76, "bad")])
def test_saves_are_fifty_and_the_race_at_or_under(face, tone):
    sheet = hero(race="elf")
    assert do(sheet, "roll.save.charm", face).character.log[-1].tone == tone
    assert "assumption" in sheet.stats["save.charm"].note


def test_death_and_resurrection():
    assert pick(hero(race="dwarf", con=12), "resurrect") == (100,)
    down = do(do(hero(race="elf", rolls=(8,)), "damage", amount=17), "turn")
    assert (down.health.current.value, down.health.words) == (-9, "Unconscious")
    dead = do(down, "damage", amount=1)
    assert do(dead, "raise", 86).health.words == "Dead"
    assert do(dead, "raise", 85).health.current.value == 1


def test_a_night_heals_one():
    assert do(do(hero(), "damage", amount=3), "rest").character.damage == 2


def test_spells_known_run_ahead_with_the_casting_score():
    keys = "spells_known.1", "spells_known.2", "spells_known.3"
    assert pick(hero("magic-user", 3, int=9), *keys) == (3, 1, None)
    assert pick(hero("enchanter", 3, int=18), *keys) == (5, 3, 1)
    assert pick(hero("paladin", 4, wis=18), *keys) == (None, None, None)
    assert pick(hero("paladin", 5, wis=18), *keys) == (12, None, None)
    assert pick(hero("paladin", 40), "spells_known.4", "spells_known.5") == (12, None)


def test_typed_spells_are_counted():
    sheet = do(hero("magic-user", rolls=(3,)), "learn", name="Spark")
    assert (sheet.problems, sheet.choices) == ([], [])
    assert do(sheet, "learn", name="Glow").problems


def test_turning_follows_the_formula():
    assert pick(hero("cleric", 5), "turn.9", "turn.10") == (35, 30)
    assert pick(hero("cleric", 1), "turn.1", "turn.8") == (35, 0)
    assert [pick(hero("paladin", n), "turn.1")[0] for n in (3, 4, 8, 20)] == [None, 35, 75, 100]
    assert "up to level 3" in do(hero("cleric"), "turn_roll", 25).character.log[-1].detail


@pytest.mark.parametrize(
    ("level", "face", "modifier", "reached"), [(12, 50, 0, 20), (12, 90, -20, 8), (1, 10, 10, 8)]
)
def test_turning_goes_by_the_formula_past_the_table(level, face, modifier, reached):
    sheet = do(hero("cleric", level), "turn_roll", face, modifier=modifier)
    assert sheet.character.log[-1].detail.endswith(f"up to level {reached}")
