"""Names that stand in sentences and indexes, and figures that stand apart from their fields."""

import textwrap

import pytest

from model.stat_blocks.labels import has_stat_block
from model.stat_blocks.reader import read_foes
from tests.model.stat_blocks.test_reader import BOOK, beast, blows, read
from tests.model.stat_blocks.test_styles import listed

FIGURES = "(AC 5, HD 2, #AT 1, D 1-6)"


@pytest.mark.parametrize(
    ("words", "count", "name"),
    [
        ("If called, in 2 rounds the ogre from area 7 arrives", "", "Ogre"),
        ("The 3 chests are guarded by a skeleton", "", "Skeleton"),
        ("There are 12 bunks here and the captain", "", "Captain"),
        ("A dozen grues nest in the rafters", "12", "Grue"),
        ("Six men-at-arms in mail with 2 spears each", "6", "Man-at-arms"),
        ("A grue haunts this place", "", "Grue"),
        ("Grues, 6", "6", "Grue"),
        ("Orm the Red", "", "Orm the Red"),
        ("DEMON, TYPE II", "", "Demon, Type II"),
        ("Dinosaur, Triceratops", "", "Triceratops"),
    ],
)
def test_who_a_sentence_is_about_however_it_is_wrapped(words, count, name):
    text = f"{words} {FIGURES}"
    for each in (text, textwrap.fill(text, 26, break_on_hyphens=False)):
        foe = read(each)
        assert (foe.count, foe.monster.name) == (count, name)


@pytest.mark.parametrize(
    "words", ["A grue and two cubs are by the door", "Guard Room", "A smell fills 3 cells.\n"]
)
def test_a_doubtful_name_is_called_a_guess(words):
    assert "are a guess" in read(f"{words} {FIGURES}").describe()


@pytest.mark.parametrize(("worn", "armor"), [("leather", 13), ("chainmail and shield", 16)])
def test_armor_class_as_the_books_armor(worn, armor):
    text = f"Grue: AC as {worn}, HD 1, #At 1, Dam 1d6"
    assert has_stat_block(text)
    assert (read(text).monster.armor_class, read(text).unread) == (armor, ())


def test_armor_that_the_book_lacks_is_marked():
    assert read("Grue: AC as leather and banded, HD 1, #At 1, Dam 1d6").unread


def test_figures_between_slashes():
    foe = read("**Moss Hounds** _(AC7/2HD+1/9,7/18THAC0/60'/2xBarbed Vine 1d6)_")
    hound = foe.monster
    assert (foe.points, hound.armor_class, hound.hit_dice, foe.unread) == ((9, 7), 13, "2+1", ())
    assert blows(hound.attacks) == [(2, "Barbed vine", "1d6")]


def test_a_cell_between_dashes_is_for_every_column():
    text = (
        "Grue\nPale Dark\nArmor Class: 13 15\nHit Dice: 1 2\nAttacks: – 2 claws –\nDamage: 1d4 1d6"
    )
    assert listed(text) == [
        ("Pale Grue", 13, [(2, "Claw", "1d4")]),
        ("Dark Grue", 15, [(2, "Claw", "1d6")]),
    ]


def test_one_line_is_no_table():
    (foe,) = read_foes("Grue HD 5 → 5d4 AC 4/2 1d6 M5 ML 9", BOOK).foes
    assert blows(foe.monster.attacks) == [(1, "Attack", "1d6")]


@pytest.mark.parametrize(
    ("special", "powers", "unread"),
    [
        ("hug for 2-8 if both hit", [(1, "Hug", "2d4")], ("if both hit",)),
        ("breathes fire (6d6, save for half)", [(1, "Fire breath", "6d6")], ()),
        ("breath weapon", [(1, "Breath", "")], ("breath weapon",)),
        ("surprise on 1-4", [], ("surprise on 1-4",)),
        ("tail stuns 1-4 rounds", [(1, "Tail", "")], ()),
        ("summons 1-4 rats", [], ("summons 1-4 rats",)),
    ],
)
def test_a_special_attack_with_its_damage_is_a_power(special, powers, unread):
    grue = read(f"Grue: AC 5; HD 3; #AT 1; D 1-6; SA {special}").monster
    assert (blows(grue.attacks), blows(grue.powers)) == ([(1, "Attack", "1d6")], powers)
    assert grue.unread == unread


def test_a_power_does_not_take_the_damage_of_a_blow():
    grue = beast("2 claws + bite + song", "1d4/1d4/1d6")
    assert blows(grue.attacks) == [(2, "Claw", "1d4"), (1, "Bite", "1d6")]
    storm = beast("1 strike or 1 thunderclap", "1d12", "Staff Lightning Elemental")
    assert (1, "Thunderclap", "") in blows(storm.powers)


def test_words_and_dice_that_would_be_lost_are_marked():
    assert read("Grue AC 5, HD 1, Att 1 × sting (1d3 + broken stinger)").unread
    assert beast("1 bite", "3d613").unread == ("3d613",)


def test_a_save_may_come_before_what_it_prevents():
    assert beast("1 bite", "1d6 + save vs. poison or die").attacks[0].kills
    assert beast("1 bite", "1d6 + save or be paralyzed").attacks[0].conditions == ("paralyzed",)


def test_morale_that_holds_only_sometimes():
    text = "Grue: AC 13, HD 1, ML 9 (7 if king is dead)"
    assert read(text).monster.morale_when == {"King is dead": -2}
    # On d20, 9 is 17 and 7 is 12.
    assert read(text, "oncewas").monster.morale_when == {"King is dead": -5}


def test_a_defense_that_the_book_has_is_not_marked():
    rest = "AC 13 (½ damage from edged weapons, 1 point only from arrows or bolts), HD 1"
    assert not read(f"Skeleton: {rest}").unread
    assert read(f"Zombie: {rest}").unread


def test_a_named_person_keeps_their_race_and_class():
    assert read("Tollman, Dwarf Fighter 1: AC 13, HP 5").monster.gist == "Dwarf Fighter 1"
