"""What a block only seems to give as an attack, and effects that need care in a fight."""

import pytest

from model.adventures.wording import special_words
from model.lines import route
from tests.model.monsters.arena import WorstDice, dead, fight, hurt, running
from tests.model.stat_blocks.test_reader import BOOK, beast, blows, read
from tests.model.stat_blocks.test_specials import facing, grue


class InTurn(WorstDice):
    """Rolls to hit show these faces in turn."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = [*faces]

    def roll(self, count, sides, why):
        to_hit = sides == 20 and "save" not in why.lower()
        return [self.faces.pop(0)] if to_hit else super().roll(count, sides, why)


def score(table, key):
    return table.sheets[0].stats[f"score.{key}"].value


@pytest.mark.parametrize(
    "special",
    [
        "holy water does 2d4 damage",
        "fire weakness (+1d6 damage)",
        "cold causes paralysis",
        "impervious to frost, poison, paralysis",
        "half damage from fire, cold, and poison",
        "+4 save vs. poison, paralysis",
        "invisible, -4 to hit",
        "calls bats (10d10) 1/day",
        "mirror image (1d4) 1/day",
        "bite does an additional 1d6 damage",
        "shock 2d6 on a hit",
        "acid (+1d4 damage)",
        "poison bite 1/day",
        "bite does damage equal to current hit points",
    ],
)
def test_a_weakness_a_defense_or_a_part_of_a_hit_is_marked_and_changes_no_attack(special):
    monster, plain = grue(special), grue("none")
    assert (monster.attacks, monster.powers) == (plain.attacks, ())
    assert special.split()[-1] in " ".join(monster.unread)


@pytest.mark.parametrize(
    "sentence",
    [
        "Poison needle: save vs. poison or die.",
        "Anyone drinking must save vs. poison or die.",
        "Falling rocks do 2d6 damage.",
        "It must save vs. spells or flee.",
    ],
)
def test_the_rooms_dangers_are_not_the_monsters(sentence):
    monster = read(f"Grue: AC 14, HD 2, #At 1 spear, Dam 1d6, Ml 8. {sentence}").monster
    assert (monster.powers, monster.attacks[0].kills, len(monster.unread)) == ((), False, 1)


@pytest.mark.parametrize(("face", "killed"), [(20, True), (19, False)])
def test_a_poison_on_a_natural_roll_is_the_victims(face, killed):
    table = fight(facing(grue("poison on a natural 20")), "grue attacks pip", WorstDice(d20=face))
    assert (dead(table), table.foes[0].health.dead) == (killed, False)


@pytest.mark.parametrize(
    ("special", "faces", "damage"),
    [
        ("poison bite (save or take 2d6)", (19, 19, 1), 3 + 3),
        ("poison bite (save or take 2d6)", (1, 1, 19), 8 + 12),
        ("hug for 2-8 if both claws hit", (19, 1, 19), 3 + 8),
        ("hug for 2-8 if both claws hit", (19, 19, 1), 3 + 3 + 8),
    ],
)
def test_what_follows_one_of_several_unnamed_attacks_follows_only_that(special, faces, damage):
    monster = read(f"Grue (AC 5; HD 4; #AT 3; D 1-3/1-3/1-8; SA {special})").monster
    assert hurt(fight(facing(monster), "grue attacks pip", InTurn(*faces))) == damage


@pytest.mark.parametrize("effect", ["poison", "disease"])
def test_a_death_that_takes_time_comes_when_that_is_up(effect):
    table = facing(beast("1 bite", f"1d6 + {effect} (save or die in 2 rounds)"))
    assert not dead(table := fight(table, "thing attacks pip; round"))
    assert dead(fight(table, "round; round"))


def test_a_poison_hurts_for_its_rounds_though_the_monster_is_dead():
    table = facing(beast("1 bite", "1d6 + poison (save or take 1d4 per round for 3 rounds)"))
    table = fight(table, "thing attacks pip; thing -99; turn")
    assert (hurt(table), running(table)) == (6 + 3 * 4, [])


def test_a_save_for_half_of_a_score_is_left_to_the_referee():
    monster = beast("1 bite", "1d6 + poison (1d6 Str damage, save for half)")
    assert (monster.attacks[0].save, len(monster.unread)) == (None, 1)


def test_each_of_two_scores_is_drained_and_rolled_losses_mend_a_point_a_day():
    table = facing(beast("1 touch", "1d4 Int + 1 Wis"))
    mind, will = score(table, "int"), score(table, "wis")
    table = fight(table, "thing attacks pip; round; thing attacks pip")
    assert (score(table, "int"), score(table, "wis")) == (mind - 8, will - 2)
    assert score(fight(table, "thing -99; end fight; rest"), "int") == mind - 7


def test_a_dragon_of_three_unnamed_attacks_has_claws_and_a_bite():
    dragon = read("Black Dragon (AC 3; HD 7; #AT 3; D 1-4/1-4/3-18)").monster
    assert blows(dragon.attacks) == [(2, "Claw", "1d4"), (1, "Bite", "3d6")]


def test_the_booklet_has_a_powers_uses_a_day_and_a_spells_own_dice():
    breath, spell = special_words(grue("breath 3d6 (2/day), fireball (8d6) 1/day"), BOOK)
    assert (breath.endswith("2 a day"), spell) == (True, "Fireball: 8d6")


def test_editing_a_foe_in_a_fight_reaches_its_charge():
    table = facing(grue("double damage on a charge", "1 horn (1d8)"))
    edit = route.read(table, "grue edit")[0]._replace(answers={"damage.1": "2d12"})
    table = route.play(table, edit, WorstDice())
    assert hurt(fight(table, "grue charge pip")) == 24
    assert hurt(fight(table, "grue attacks pip")) == 8
