"""People as modules write them: a class in letters, weapons and spells after the figures."""

import pytest

from model.stat_blocks.reader import read_pasted_foes
from tests.model.stat_blocks.test_reader import BOOK, blows, read


@pytest.mark.parametrize(
    ("damage", "gear", "usual", "to_hit", "instead"),
    [
        ("by weapon", "longsword +2", (1, "Longsword", "1d8+2"), 2, []),
        ("1-8+3", "longsword +2", (1, "Longsword", "1d8+3"), 2, []),
        (
            "by weapon",
            "mace, light crossbow",
            (1, "Mace", "1d8"),
            0,
            [(1, "Light crossbow", "1d6")],
        ),
    ],
)
def test_an_unnamed_attack_is_with_its_first_weapon(damage, gear, usual, to_hit, instead):
    monster = read(f"Wystan: AC 2; F6; hp 38; #AT 1; D {damage}; {gear}").monster
    assert (blows(monster.attacks), monster.attacks[0].to_hit) == ([usual], to_hit)
    assert (blows(monster.powers), monster.unread) == (instead, ())


@pytest.mark.parametrize(
    ("code", "calling", "level", "bonus"),
    [("D4", "fighter", 4, 3), ("E4", "fighter/magic-user", 4, 3), ("M 6", "magic-user", 6, 3),
     ("F5/MU5", "fighter/magic-user", 5, 4)],
)  # fmt: skip
def test_a_class_in_letters(code, calling, level, bonus):
    monster = read(f"Wystan: AC 4; {code}; hp 24; #AT 1; D 1-6; ML 11").monster
    assert (monster.saves_as, monster.level, monster.attack_bonus) == (calling, level, bonus)
    assert (monster.morale, monster.unread) == (11, ())


def test_a_race_in_the_name_gives_its_saves():
    monster = read("Dwarven sappers (2): AC 4; F2; hp 14, 11; #AT 1; D 1-8").monster
    assert monster.save_bonuses == BOOK.races["dwarf"].saves


def test_an_alignment_of_two_letters_beside_thac0_puts_morale_on_2d10():
    # 12 or less on 2d10 is 64 in 100, and 7 or less on 2d6 is 58.
    assert read("Thug: AL NE; AC 7; F2; hp 9; THAC0 19; #AT 1; Dmg 1d6; ML 12").monster.morale == 7


@pytest.mark.parametrize(
    "below",
    [
        "First level spells: sleep, shield\nSecond level spells: web",
        "S 9 I 17 W 10 D 12 C 10 Ch 11\nSpells: sleep, shield, web",
    ],
)
def test_spells_on_the_lines_below(below):
    monster = read(f"Oda: AC 9; M3; hp 8; #AT 1; D 1-4; ML 8\n{below}").monster
    assert ([it.spell for it in monster.powers], monster.unread) == (["sleep", "shield", "web"], ())


def test_a_leaders_hit_points_among_the_rest():
    foe = read("Bandits (3): AC 6; HD 1+1; hp 9 (leader), 6, 4; #AT 1 at +1; D 1-6")
    assert (foe.points, foe.monster.attacks[0].to_hit) == ((9, 6, 4), 1)


@pytest.mark.parametrize(
    ("words", "name", "kind"),
    [
        ("Skarn, black dragon", "Skarn, Black Dragon", "swamp-dragon"),
        ("Urg (hobgoblin king)", "Urg, Hobgoblin King", "hobgoblin-king"),
        (
            "GNOLL LEADER'S DEN: He has 15 hit points and bullies any visitor",
            "Gnoll Leader",
            "gnoll",
        ),
    ],
)
def test_what_someone_is_may_follow_their_name(words, name, kind):
    foe = read(f"{words} (AC 3; HD 7; #AT 1; D 2-8)")
    assert (foe.count, foe.monster.name, foe.article) == ("", name, f"monster/{kind}")


def test_an_ogres_club_is_the_books_huge_weapon():
    ogre = read("Ogre: AC 5; HD 4+1; #AT 1 club; D by weapon").monster
    assert blows(ogre.attacks) == [(1, "Club", "2d6")]


@pytest.mark.parametrize(
    ("start", "calling", "level"),
    [
        ("Wizard Oda (Level 7) AC 9", "magic-user", 7),
        ("Druid Oda: AC 7; D6", "cleric", 6),
        ("Oda, paladin: AC 2; P5", "fighter", 5),
        ("Oda, human female C5: AC 4", "cleric", 5),
        ("Oda: Normal Man, AC 11", "fighter", 0),
    ],
)
def test_a_class_from_the_words_by_the_name(start, calling, level):
    monster = read(f"{start}; hp 4; #AT 1; D 1-4").monster
    assert (monster.saves_as, monster.level, monster.save_bonuses) == (calling, level, {})


def test_each_level_of_spells_may_be_a_sentence():
    text = "Oda: AC 9; M3; hp 8; #AT 1; D 1-4; Spells: Level 1: sleep. Level 2: web."
    assert [it.spell for it in read(text).monster.powers] == ["sleep", "web"]


def test_two_blocks_in_a_line_that_start_with_their_alignments():
    text = (
        "Ogre (1) AL: C, AC: 5, HD: 4+1, DMG: 1d10, and Goblins (4) AL: C, AC: 6, HD: 1-1, DMG: 1d6"
    )
    assert [(it.count, it.monster.name) for it in read_pasted_foes(text, BOOK)] == [
        ("1", "Ogre"),
        ("4", "Goblin"),
    ]
