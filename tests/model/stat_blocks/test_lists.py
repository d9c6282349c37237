"""The ways in which lists of monsters, and modules in prose, give a foe's figures."""

import pytest

from model.stat_blocks.reader import read_pasted_foes
from tests.model.stat_blocks.test_reader import BOOK, beast, blows, read


@pytest.mark.parametrize(
    ("heading", "count", "name"),
    [
        ("**Grue** x3-12 (3d4):", "3d4", "Grue"),
        ("Monster: Grue\n", "", "Grue"),
        ("Grue ENC: 1d6 (2d6);", "", "Grue"),
        ("GRUE, HAIRY, LONG Freq: Rare; #ENC: 1d4;", "", "Grue, Hairy, Long"),
        ("Will-o`-grue:", "", "Will-o'-grue"),
        ("nine grues sleep beside Orm:", "9", "Grue"),
        ("Nib: a coward,", "", "Nib"),
        ("Orm\n5th Level Cleric\nStrength 11 Wisdom 16 THAC0 18", "", "Orm"),
        ("one\nhundred grues:", "100", "Grue"),
        ("Orm S10 I14 W14 D16 C12 CH12", "", "Orm"),
        ("a grue named Ash, Bane or Cinder:", "", "Grue"),
        ("3 wolves hunting", "3", "Wolf"),
        ("A 5th level fighter:", "", "Fighter"),
    ],
)
def test_a_name_and_a_number(heading, count, name):
    foe = read(f"{heading} AC 5; HD 5; #AT 1; D 1-8")
    assert (foe.count, foe.monster.name) == (count, name)


@pytest.mark.parametrize(
    ("attacks", "usual", "instead"),
    [
        ("3 x claw/claw/bite (1-3/1-3/1-6)", [(2, "Claw", "1d3"), (1, "Bite", "1d6")], []),
        ("1 × club/mace/pole arm (2-8)", [(1, "Club/mace/pole arm", "2d4")], []),
        ("1 × sword or 1 × sling (1d8 or 1d4)", [(1, "Sword", "1d8")], [(1, "Sling", "1d4")]),
        ("1 × weapon (mace 2-7, spear 1-6)", [(1, "Mace", "1d6+1")], [(1, "Spear", "1d6")]),
        ("two-handed sword (1d10)", [(1, "Two-handed sword", "1d10")], []),
        ("spear/dagger 1d4", [(1, "Spear", "1d4")], [(1, "Dagger", "1d4")]),
        ("1 × club 3-12 (d10+2)", [(1, "Club", "1d10+2")], []),
        ("1d8/1d3/1d3 bite + claws", [(1, "Bite", "1d8"), (2, "Claw", "1d3")], []),
    ],
)
def test_attacks_with_their_damage(attacks, usual, instead):
    monster = read(f"Grue: AC 6 [13], HD 3, Att {attacks}, ML 8").monster
    assert (blows(monster.attacks), blows(monster.powers), monster.unread) == (usual, instead, ())


@pytest.mark.parametrize(
    ("attacks", "damage", "usual", "instead"),
    [
        ("None", "None", [], []),
        ("1 tail or trample", "1d8 tail or trample", [(1, "Tail", "1d8")], [(1, "Trample", "1d8")]),
        ("2 claws or 4 claws", "2d6 claw", [(2, "Claw", "2d6")], [(4, "Claw", "2d6")]),
        ("1 bite + cold", "2d8 bite, 1d8 cold", [(1, "Bite", "2d8")], [(1, "Cold", "1d8")]),
        ("1 bite/1 sting + poison", "1/1d3 + poison", [(1, "Bite", "1"), (1, "Sting", "1d3")], []),
        ("1 (or 2)", "1d6", [(1, "Attack", "1d6")], [(2, "Attack", "1d6")]),
        ("1", "2-10/by weapon", [(1, "Attack", "1d9+1")], [(1, "Weapon", "1d6")]),
        ("1 bite or 1 kick", "bite 2d6 kick 3d6", [(1, "Bite", "2d6")], [(1, "Kick", "3d6")]),
        ("2 clubs", "3d6 club, 2d8 club", [(1, "Club", "3d6"), (1, "Club", "2d8")], []),
        ("10 arms, 1 bite", "2d6x10/4d6", [(10, "Arm", "2d6"), (1, "Bite", "4d6")], []),
        ("1 claw", "1d3 claw + 1d4 cold", [(1, "Claw", "1d3+1d4")], []),
        (
            "1 bite, tail, or horn",
            "1d4, 1d6, or 1d8",
            [(1, "Bite", "1d4")],
            [(1, "Tail", "1d6"), (1, "Horn", "1d8")],
        ),
    ],
)
def test_attacks_apart_from_their_damage(attacks, damage, usual, instead):
    monster = beast(attacks, damage)
    assert (blows(monster.attacks), blows(monster.powers)) == (usual, instead)


@pytest.mark.parametrize(
    "text",
    [
        "2 grues, HP 30, 25, 4+1HD, AC5, each does 2-12 points of damage.",
        '2 grues (HP 30, 25) AC5, M12", attack as\n4+1HD, 2-12 points of damage.',
        '2 grues (HP 30, 25) AC5 M9"//6" HD4+1 D2-\n12 AL neutral S Large',
        "2 grues (HP 30, 25) 4+1HD, AC5, does 2-12 points of damage.",
        "2 grues: AC 5, HD 4+1 (30hp, 25hp), #AT 1, D 2-12",
        "2 grues (AC 5, HP 30, 25, fight as ogres, D 2-12)",
    ],
)
def test_figures_in_a_sentence(text):
    foe = read(text)
    assert (foe.points, foe.monster.hit_dice, foe.monster.unread) == ((30, 25), "4+1", ())
    assert blows(foe.monster.attacks) == [(1, "Attack", "2d6")]


def test_a_small_plus_to_hit_is_added_and_a_large_one_is_the_whole_bonus():
    # Six hit dice attack at +6.
    assert beast("1 horn (+2 to hit)", "2d4").attacks[0].to_hit == 2
    assert beast("1 horn (+9 to hit)", "2d4").attacks[0].to_hit == 3


def test_a_poison_that_only_brings_sleep_does_not_kill():
    (sting,) = beast("1 sting + poison", "1d3 + poison (sleep)").attacks
    assert (sting.kills, sting.conditions, sting.save.against) == (False, ("asleep",), "death")


def test_a_save_against_poison_with_its_bonus():
    (bite,) = beast("1 bite", "1 and SV poison (with +4) or die").attacks
    assert (bite.kills, bite.save.bonus) == (True, 4)


def test_a_poison_sting_is_the_last_of_unnamed_attacks():
    claws, sting = read("Grue: AC 5; HD 2; #AT 3; D 1-4/1-4/1-2; SA Poison sting").monster.attacks
    assert (claws.kills, sting.kills) == (False, True)


def test_words_between_the_dice_and_the_limb_are_marked():
    assert beast("1 bite", "1d6 + rotting bite").unread == ("rotting",)


def test_words_after_a_page_number_are_marked():
    foe = read("Grue [AC: 5 | HD: 2 | ATK: 1 | DMG: 1d6 | PAGE: B9 | It glows ]")
    assert foe.monster.unread == ("It glows",)


def test_a_hug_follows_both_claws():
    monster = beast("2 claws + hug", "1d4 claw, 2d8 hug")
    assert blows(monster.attacks) == [(2, "Claw", "1d4")]
    assert [(it.name, it.follows.hits) for it in monster.powers] == [("Hug", 2)]


def test_a_squeeze_is_the_pythons_own_and_not_a_second_one():
    monster = beast("1 bite/1 squeeze", "1d4/2d6", "Python")
    assert (blows(monster.attacks), blows(monster.powers)) == (
        [(1, "Bite", "1d4")],
        [(1, "Squeeze", "2d6")],
    )


def test_an_index_name_is_of_its_first_kind():
    assert read("Snake, Vampire\nAC 13, HD 2, #At 1 bite, Dam 1d3").article == ""


def test_a_column_that_is_copied_alone_keeps_its_dashes():
    monster = read(
        "Grue\nArmor Class: – 15 –\nHit Dice: 2\nAttacks: – 1 bite –\nDamage: 1d4"
    ).monster
    assert (monster.armor_class, monster.attacks[0].to_hit, monster.unread) == (15, 0, ())


def test_a_block_with_no_armor_class_says_so():
    foe = read("Orm (HD 2, hp 8, battle axe)")
    assert (foe.points, blows(foe.monster.attacks)) == ((8,), [(1, "Battle axe", "1d8")])
    assert "It gives no armor class, and has 11" in foe.conversions


def test_a_bonus_to_damage_in_brackets_is_none_to_hit():
    (blow,) = beast("1", "2-8 (+7)").attacks
    assert (blow.damage.base, blow.to_hit) == ("2d4+7", 0)


@pytest.mark.parametrize(
    ("damage", "unread"),
    [("1/hp", "1/hp"), ("By weapon + STR bonus", "STR bonus"), ("1d8 18/00 strength", "strength")],
)
def test_damage_that_has_no_figure_is_marked(damage, unread):
    monster = beast("1", damage)
    assert unread in " ".join(monster.unread)
    assert not monster.attacks[0].saps


def test_extra_damage_if_both_claws_hit_is_a_hug():
    (hug,) = read(
        "Grue: HD 6 AC 5 1d6/1d6/2d6 MV 9; an extra 2d8 if both claws hit."
    ).monster.powers
    assert (hug.damage.base, hug.follows.hits) == ("2d8", 2)


@pytest.mark.parametrize(
    ("figures", "usual", "instead"),
    [
        ("#At 2+1, Dam 1d4/1d4/1d8", [(2, "Attack", "1d4"), (1, "Attack", "1d8")], []),
        ("#At 1 slam, Dam 1d8 +1 point/HD", [(1, "Slam", "1d8+3")], []),
        ("Att Weapon (By weapon) Tail (1d8)", [(1, "Weapon", "1d6"), (1, "Tail", "1d8")], []),
        ("#At 1 (fist, spray), Dam 2d8/2d6", [(1, "Fist", "2d8")], [(1, "Spray", "2d6")]),
        ("#At 1, Dam 2d8 or by weapon", [(1, "Attack", "2d8")], [(1, "Weapon", "1d6")]),
        ("#At 2 claws + rake, Dam 1d4 claw, 2d4 rake", [(2, "Claw", "1d4")], [(1, "Rake", "2d4")]),
        (
            "#At 1, Dam 1d6; SA Breathe fire (9hp)",
            [(1, "Attack", "1d6")],
            [(1, "Fire breath", "9")],
        ),
        ("#At 1 or 2, Dam 2 fists (d10)", [(1, "Fist", "1d10")], [(2, "Fist", "1d10")]),
        ("#At 1 or 2, Dam 1-4/1-4 or by wpn", [(2, "Attack", "1d4")], [(1, "Weapon", "1d6")]),
        ("#At 2, Dam 2 arms (1d8); SA maw(4d6)", [(2, "Arm", "1d8")], [(1, "Maw", "4d6")]),
    ],
)
def test_terse_attacks(figures, usual, instead):
    monster = read(f"Grue: AC 5, HD 3, {figures}").monster
    assert (blows(monster.attacks), blows(monster.powers), monster.unread) == (usual, instead, ())


def test_a_range_of_dice_is_not_a_subtraction():
    monster = read("Grue: AC 5, HD 3, #At 1, Dam d6-d10").monster
    assert (blows(monster.attacks), monster.unread) == ([(1, "Attack", "1d6")], ("d10",))


def test_an_effect_in_brackets_goes_with_each_of_the_attacks_counted():
    (touch,) = read("Grue: AC 5, HD 3, #At 8 (paralysis)").monster.attacks
    assert (touch.times.base, touch.conditions) == ("8", ("paralyzed",))


@pytest.mark.parametrize("name", ["Spider, Shadow", "Missile Toad", "Fungi, Octopus"])
def test_a_word_that_makes_another_kind_brings_none_of_the_books_rules(name):
    monster = read(f"{name}: AC 5, HD 3, #At 1 bite, Dam 1d6").monster
    assert (blows(monster.attacks), monster.powers) == ([(1, "Bite", "1d6")], ())
    assert (monster.attacks[0].save, "undead" in monster.tags) == (None, False)


@pytest.mark.parametrize(
    ("figures", "tag"),
    [
        ("#At 1 bite, 4 claws, Dam 1d4 bite, 1d2 claw (all + poison)", "poison"),
        ("#At 3, Dam 1d6/1d6/1d8 (paralyze)", "paralysis"),
        ("#At 1, Dam 1d4; SA Spells + Paralyzation", "paralysis"),
        ("#At 1 bite, Dam 1d4; Special: Immunity (cold, fire), poison", "poison"),
        ("#At 2 fists, Dam d6+rot+blindness", "blind"),
    ],
)
def test_an_effect_goes_with_every_attack(figures, tag):
    attacks = read(f"Grue: AC 5, HD 3, {figures}").monster.attacks
    assert {tag in it.tags for it in attacks} == {True}


def test_dice_that_the_book_has_follow_a_blow_count_once():
    golem = read("Bronze Golem: AC 0 [19], HD 20, Att 1 × fist (3d10 + 1d10 heat)").monster
    assert blows(golem.attacks) == [(1, "Fist", "3d10")]
    assert (1, "Heat", "1d10") in blows(golem.powers)


def test_choices_of_attack_that_outnumber_those_of_damage_are_marked():
    monster = beast("1 spear or 2 talons/1 bite or crossbow or net", "1d8 or 1d4x2/1d4 or 1d8")
    assert monster.unread == ("1d4x2/1d4 or 1d8",)


@pytest.mark.parametrize(
    ("figures", "points", "unread"),
    [
        ("HD 6+6; hp 7-54", "6d8+6", ()),
        ("HD 10+1-4; hp 10-80+", "10d8+1d4", ()),
        ("HD 4; hp 8-32", "8d4", ()),
        ("HD 2+2; hp 4-20", "1d17+3", ()),
    ],
)
def test_a_range_of_hit_points_holds_where_it_says_more_than_the_hit_dice(figures, points, unread):
    monster = read(f"Grue: AC 2; {figures}; #AT 1; D 2-8").monster
    assert (monster.hit_points, monster.unread) == (points, unread)


def test_attacks_of_a_table_that_cannot_be_parted_for_sure_are_marked():
    row = "1 bite (1d6) 2 claws (1d3) 1 bite (2d6)"
    text = f"GRUE WUMPUS\nARMOUR CLASS 7 [13] 6 [14]\nHIT DICE 1+2 5\nMELEE ATTACKS {row}"
    assert [row in it.monster.unread for it in read_pasted_foes(text, BOOK)] == [True, True]


def test_a_blow_keeps_a_charm_that_the_book_gives_as_a_spell():
    (whip,) = read("Lichen Dryad (HD 3 AC 15 whip d6 + charm)").monster.attacks
    assert "charm" in whip.tags


def test_a_charm_in_a_list_of_powers_is_on_no_blow():
    monster = read("Grue: AC 5; HD 7; #AT 1; D 1-8; SA Charm Person, Levitate").monster
    assert (monster.attacks[0].gist, "Charm Person" in monster.reminders["attacks"]) == ("", True)
