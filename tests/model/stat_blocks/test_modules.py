"""The ways in which adventures write a block in the midst of a room."""

import pytest

from model.stat_blocks.labels import has_stat_block
from model.stat_blocks.reader import read_foes
from tests.model.stat_blocks.test_reader import BOOK, beast, blows, read


@pytest.mark.parametrize("text", ["3 orcs (hp 7, 5, 4)", "Three orcs (H.P.: 7, 5, 4)"])
def test_hit_points_alone_serve_for_one_of_the_books_monsters(text):
    foe = read(text)
    assert has_stat_block(text)
    assert (foe.count, foe.points, foe.monster.armor_class) == ("3", (7, 5, 4), 14)


def test_hit_points_alone_make_no_monster_of_a_door():
    assert read_foes("An oak door (hp 20) bars the way.", BOOK).foes == ()


def test_a_rank_makes_no_giant():
    assert read("Stone Guard: AC 4, HD 3, #AT 1, D 1-8").article == ""


def test_a_class_after_a_race_and_a_sex():
    foe = read("Velna, ef M4: AC 8; hp 11; #AT 1; Dmg 1d4; SA spells. Spells (3/2): 1st-sleep")
    assert (foe.monster.level, foe.monster.saves_as, foe.monster.unread) == (4, "magic-user", ())
    assert [it.spell for it in foe.monster.powers] == ["sleep"]


def test_each_claw_does_what_the_last_does():
    (claws,) = beast("2 claws", "1d3/1d3 + paralysis").attacks
    assert (blows([claws]), claws.conditions) == ([(2, "Claw", "1d3")], ("paralyzed",))


def test_a_touch_that_paralyzes_for_a_time():
    (touch,) = read("Grue: AC 6; HD 2; #AT 1; D 1-3; SA touch paralyzes 3-12 turns").monster.attacks
    assert (touch.conditions, touch.lasts.base, touch.lasts.unit) == (("paralyzed",), "3d4", "turn")


def test_a_hug_with_its_condition_first():
    text = "Grue: HD 7; AC 6[13]; Atk 2 claws (1d6); Special: hug (if both hit, 3d6 extra damage)."
    (hug,) = read(text).monster.powers
    assert (hug.damage.base, hug.gist) == ("3d6", "If both hit")


@pytest.mark.parametrize(
    ("words", "needs"),
    [
        ("only harmed by magic", "magic"),
        ("hit only by silver or +1 or better magical weapons", "silver"),
        ("+2 to hit", ""),
    ],
)
def test_what_harms_it(words, needs):
    assert read(f"Grue: AC 6; HD 2; #AT 1; D 1-3; SA {words}").monster.harmed_by == needs


@pytest.mark.parametrize("who", ["Elf 4", "Fighter/Magic-User 4"])
def test_a_combination_class_has_the_best_attack_bonus_and_saves_of_its_two(who):
    # At level 4 a Fighter attacks at +3 and saves against Death on 11, and a Magic-User saves
    # against Paralysis on 12, where a Fighter needs 13.
    monster = read(f"Ilse, {who}: AC 15, HP 17, #At 1 longsword, Dam 1d8").monster
    saves = BOOK.saves_at(monster.saves_as, monster.saves_at)
    assert (monster.attack_bonus, saves["death"], saves["paralysis"]) == (3, 11, 12)
