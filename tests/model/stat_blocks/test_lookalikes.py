"""Blocks that look like something else: a doubled title, another's name, another list of blows."""

import pytest

from model.stat_blocks.reader import read_pasted_foes
from tests.model.stat_blocks.test_reader import BOOK, beast, blows, read

ROWS = "\nArmor Class: 7\nHit Dice: 2 (9 HP)\nAttacks: Bite (1d6)\nMorale: 9"


@pytest.mark.parametrize(
    ("title", "name", "article"),
    [
        ("WightWight", "Wight", "monster/wight"),
        ("Grue, FenFen Grue", "Fen Grue", ""),
        ("Haunt, GrueGrue", "Grue", ""),
        ("Old MacGrue", "Old MacGrue", ""),
        ("## Wight [Anchor](#wight)\n\n| | Wight |", "Wight", "monster/wight"),
        ("Fen Grue\nFen Grue", "Fen Grue", ""),
    ],
)
def test_a_title_that_is_given_twice_names_it_once(title, name, article):
    foe = read(title + ROWS)
    assert (foe.monster.name, foe.article, foe.unread) == (name, article, ())


def test_what_a_repeated_title_adds_is_marked():
    assert "asleep" in read("Fen Grue (asleep)\nFen Grue" + ROWS).monster.unread[0]


def test_a_column_that_is_a_class_or_a_leader_follows_the_title():
    table = "Ogre\nLesser\tMage\tChief\nArmor Class:\t5\t4\t3\nHit Dice:\t3\t5\t7"
    names = [it.monster.name for it in read_pasted_foes(table, BOOK)]
    assert names == ["Lesser Ogre", "Ogre Mage", "Ogre Chief"]


def test_a_merman_has_no_song_and_a_siren_is_said_to():
    merman, siren = (read(f"{it}: AC 13, HD 1, #At 1 spear, Dam 1d6") for it in ("Merman", "Siren"))
    assert not merman.monster.powers
    assert "person" in merman.monster.tags
    assert "From the book it has Song, Song of two" in siren.conversions


def test_a_breath_that_the_block_leaves_out_goes_by_its_hit_dice():
    sizes = read("Red Dragon: AC 21, HD 9 to 11, #At 1 bite, Dam 3d10").sizes
    breaths = [it.monster.powers[0] for it in sizes]
    assert [(it.damage.base, it.per_day) for it in breaths] == [
        ("9d8", 9),
        ("10d8", 10),
        ("11d8", 11),
    ]


def test_the_book_tells_where_a_choice_of_attacks_ends_or_else_the_preview_does():
    block = "{}: AC 14, HD 2, #At 1 club or 1 fist, 1 bite, Dam 1d8 club or 1d3 fist, 1d4 bite"
    baboon = read(block.format("Rock Baboon")).monster
    assert blows(baboon.attacks) == [(1, "Club", "1d8"), (1, "Bite", "1d4")]
    assert blows(baboon.powers) == [(1, "Fist", "1d3")]
    assert "Its bite is taken to go with its fist" in read(block.format("Grue")).conversions


def test_a_weapons_plus_counts_once():
    assert blows(beast("1 weapon", "by weapon +1", "Lizard Man").attacks) == [
        (1, "Weapon", "1d6+1")
    ]


def test_a_boulder_is_thrown_in_place_of_a_weapon():
    brute = read("Brute: AC4[15],HD9,wpn(4d6)/boulder(2d6),ML9").monster
    assert blows(brute.attacks) == [(1, "Weapon", "4d6")]
    assert blows(brute.powers) == [(1, "Boulder", "2d6")]


def test_a_hydras_heads_bite_and_are_not_the_losing_of_one():
    (heads,) = beast("6 heads", "1d10", "Hydra").attacks
    assert (heads.target, heads.attack, heads.modifiers) == ("foe", "melee", ())


def test_the_books_attack_is_said_where_it_stands_for_a_special_one():
    foe = read("Sprite\nArmor Class: 5\nHit Dice: 1\nAttacks: Special")
    assert "Its attack is taken for the book's dagger" in foe.conversions


def test_a_scan_with_short_labels():
    foe = read(
        "Fen Grue\nAC: 3 HD:lo Mv: 9 lnt: Low Align: CE Att: 1 Dmg: id8\n"
        "Spec Att: fire breath (6d6), petrifying gaze SpecDef: immunity to cold XP: 900"
    )
    grue = foe.monster
    assert (grue.hit_points, grue.immune, grue.xp, foe.unread) == ("10d8", ("cold",), 900, ())
    assert blows(grue.attacks) == [(1, "Attack", "1d8")]
    assert blows(grue.powers) == [(1, "Fire breath", "6d6"), (1, "Petrifying gaze", "")]
    assert grue.powers[1].conditions == ("petrified",)


def test_a_special_attack_that_the_book_has_is_the_books():
    golem = read("Iron Golem: AC 25, HD 17, #At 1, Dam 4d10, SA poison breath").monster
    (gas,) = (it for it in golem.powers if "breath" in it.tags)
    assert gas.kills
    assert not gas.damage
    basilisk = read("Basilisk: AC 16, HD 6, #At 1 bite, Dam 1d10, SA petrifying gaze").monster
    assert [it.name for it in basilisk.attacks] == ["Bite", "Gaze"]


def test_hit_points_in_a_row_of_hit_dice_are_one_columns():
    imp, grue = read_pasted_foes(
        "IMP GRUE\nSIZE Small Large\nARMOUR CLASS 9 [11] 4 [16]\nHIT DICE 1d3 hp 5\n"
        "MELEE ATTACKS 1 sting (poison only) 1 bite (2d6)",
        BOOK,
    )
    assert (imp.monster.hit_points, grue.monster.hit_points) == ("1d3", "5d8")
    assert imp.monster.attacks[0].kills
    assert not imp.monster.attacks[0].damage


def test_sizes_share_a_second_armor_class_and_spread_a_range_of_dice():
    sizes = read("Grue: AC 3 [17] or 8 [12], HD 4 to 6, #At 1 bite, Dam 2-6 d4").sizes
    figures = [(it.monster.armor_class, it.monster.attacks[0].damage.base) for it in sizes]
    assert figures == [(17, "2d4"), (17, "4d4"), (17, "6d4")]


def test_rows_with_blank_lines_between_them():
    rows = "Grue|Size: Small|Type: Undead|Armor Class: 4, 8 (Human)|Hit Dice: 3"
    rows += "|Attacks: Bite (1d6) or|Kick (1d4)|Special: Regeneration (2)"
    foe = read(rows.replace("|", "\n\n"))
    grue = foe.monster
    assert blows(grue.powers) == [(1, "Kick", "1d4")]
    assert not foe.unread
    assert "undead" in grue.tags
    assert grue.regenerates == 2
    assert "Armor class 12 (Human)" in foe.conversions


def test_a_time_may_run_into_its_unit():
    grue = read("Grue: AC7[12],HD3,bite(1d4+paralysis),ML9; paralysis 1d6turns(save)").monster
    assert (grue.attacks[0].lasts.base, grue.attacks[0].lasts.unit) == ("1d6", "turn")
