"""Attacks and effects that a block lists apart or describes, and what they do in a fight."""

import pytest

from model.party.foes import Band, Fight, Foe
from tests.model.monsters.arena import WorstDice, dead, fight, hurt, pip
from tests.model.party.tables import table_with
from tests.model.stat_blocks.test_reader import beast, blows, read


def grue(special, attacks="1 bite (1d6)", name="Grue"):
    return read(f"{name}: HD 4; AC 5[14]; Atk {attacks}; Move 9; Special: {special}").monster


def facing(monster):
    band = Band(monster=monster, foes=[Foe(maximum=20)])
    return table_with(pip("basic-fantasy"), fight=Fight(bands=[band]))


@pytest.mark.parametrize(
    ("special", "power", "save", "per_day"),
    [
        ("spits tar 3d6 (2/day, save for half)", "Tar spit", ("breath", "halves"), 2),
        ("3/day: 3d6 ember cone, save vs. wands for half", "Ember cone", ("wands", "halves"), 3),
        ("hail 3-18, 20' radius, save vs. spells negates", "Hail", ("spells", "negates"), 0),
        ("if angered, it breathes ash (3d6)", "Ash breath", ("breath", "halves"), 0),
        ("Charge (3-18)", "Charge", None, 0),
        ("triple tail slap for 3d6 damage", "Triple tail slap", None, 0),
    ],
)  # fmt: skip
def test_a_described_attack_has_its_damage_and_its_terms(special, power, save, per_day):
    (use,) = grue(special).powers
    assert blows([use]) == [(1, power, "3d6")]
    assert (use.save and (use.save.against, use.save.does), use.per_day) == (save, per_day)


@pytest.mark.parametrize(
    "special",
    [
        "summons 2d6 rats",
        "regenerates 1d4 hp a turn",
        "surprises on 1-4 in 6",
        "mirror image (1d4 images)",
        "ink cloud lasts 2d4 rounds",
        "breathe underwater",
        "splits into 1d4 lesser grues",
        "if it smells garlic, it must save vs. poison or flee",
    ],
)
def test_dice_that_are_no_damage_make_no_attack(special):
    monster = grue(special)
    assert (blows(monster.attacks), monster.powers) == ([(1, "Bite", "1d6")], ())
    assert monster.unread


@pytest.mark.parametrize(
    ("words", "condition", "against", "bonus", "lasts"),
    [
        ("save or sleep for 1d6 rounds", "asleep", "spells", 0, "1d6 round"),
        ("save vs. poison at -2 or be paralysed for 2h", "paralyzed", "death", -2, "2 hour"),
        ("poison (save or be blinded for a turn)", "blinded", "death", 0, "1 turn"),
        ("stun (+1 to save, 2 rds)", "stunned", "paralysis", 1, "2 round"),
        ("save vs. spells or flee", "frightened", "spells", 0, None),
    ],
)
def test_a_save_or_an_outcome(words, condition, against, bonus, lasts):
    monster = beast("1 bite", f"1d6 + {words}")
    (bite,) = monster.attacks
    assert (bite.conditions, bite.kills, monster.unread) == ((condition,), False, ())
    assert (bite.save.against, bite.save.bonus) == (against, bonus)
    assert (bite.lasts and f"{bite.lasts.base} {bite.lasts.unit}") == lasts


def test_automatic_paralysis_allows_no_save():
    (touch,) = beast("1 touch", "1d8 + automatic paralysis").attacks
    assert (touch.conditions, touch.save) == (("paralyzed",), None)


@pytest.mark.parametrize("special", ["non-lethal poison", "poison (weakness)", "sleep poison"])
def test_a_poison_that_is_said_to_do_something_else_does_not_kill(special):
    assert not dead(fight(facing(grue(special, "1 bite (1d6 + poison)")), "grue attacks pip"))


def test_a_poison_that_does_damage_replaces_the_books():
    monster = beast("1 bite", "1d4 + poison (save or take 2d6)", "Pit Viper")
    table = fight(facing(monster), "viper attacks pip")
    assert (hurt(table), dead(table)) == (4 + 12, False)
    assert hurt(fight(facing(monster), "viper attacks pip", WorstDice(save=20))) == 4


def test_a_breath_of_its_hit_points_weakens_as_it_is_hurt():
    table = facing(grue("fire breath (damage equal to its current hit points, save for half)"))
    assert hurt(fight(table, "grue fire breath pip")) == 20
    assert hurt(fight(table, "grue -7; grue fire breath pip")) == 13
    assert hurt(fight(table, "grue -8; grue fire breath pip", WorstDice(save=20))) == 6


def test_rolled_ability_damage_adds_up():
    table = facing(grue("none", "1 touch (1d4 points of Wisdom)"))
    wisdom = table.sheets[0].stats["score.wis"].value
    table = fight(table, "grue attacks pip; round; grue attacks pip")
    assert (table.sheets[0].stats["score.wis"].value, hurt(table)) == (wisdom - 8, 0)


@pytest.mark.parametrize(("face", "damage"), [(20, 6 + 16), (19, 6 + 16), (18, 6)])
def test_what_follows_a_natural_roll(face, damage):
    table = facing(grue("crushes for 2d8 on a natural 19 or 20"))
    assert hurt(fight(table, "grue attacks pip", WorstDice(d20=face))) == damage


@pytest.mark.parametrize(
    ("special", "attacks", "damage"),
    [
        ("double damage on a charge", "2 hooves (1d10), 1 horn (1d8)", "2d8"),
        ("it does double damage on a charge", "1 lance (1d8)", "2d8"),
        ("+3 damage when charging", "1 butt (2d4)", "2d4+3"),
        ("none", "1 gore (1d6, 3d6 when charging)", "3d6"),
    ],
)
def test_a_charge_is_a_power(special, attacks, damage):
    powers = grue(special, attacks).powers
    assert (blows(powers), powers[0].to_hit) == ([(1, "Charge", damage)], 2)


def test_a_plus_to_hit_and_the_hit_dice_that_it_attacks_as():
    assert [it.to_hit for it in grue("+2 to hit", "2 claws (1d4), 1 bite (1d6)").attacks] == [2, 2]
    assert grue("attacks as an 8 HD monster").attack_bonus == 8


def test_among_spells_a_bare_effect_is_no_part_of_a_hit():
    monster = grue("fireball, dispel magic, paralysis, fly")
    assert monster.attacks[0].conditions == ()
    assert "paralysis" in monster.unread[0]


def test_a_spell_with_its_dice_and_its_uses_is_the_books():
    (spell,) = grue("fireball (5d6) 2/day").powers
    assert (spell.spell, spell.damage.base, spell.per_day) == ("fireball", "5d6", 2)
    assert hurt(fight(facing(grue("fireball (5d6) 2/day")), "grue fireball pip")) == 30


@pytest.mark.parametrize(
    ("name", "hit_dice", "article"),
    [
        ("Armored Troll", 6, "troll"),
        ("Ancient Troll", 16, "troll"),
        ("Starving Wolf", 2, "wolf"),
        ("Cat, Mountain Lion", 3, "mountain-lion"),
        ("Sea Horse", 2, ""),
        ("Beetle Lion", 5, ""),
        ("Temple Dog", 7, ""),
        ("Half-Orc", 1, ""),
        ("Lizard, Gorgon", 8, ""),
    ],
)
def test_a_creature_that_only_shares_a_name_has_none_of_the_books_rules(name, hit_dice, article):
    foe = read(f"{name}: AC 14, HD {hit_dice}, #At 1, Dam 1d8")
    assert foe.article.removeprefix("monster/") == article


def test_a_variety_with_attacks_of_its_own_keeps_only_the_books_defenses():
    wight = grue("chokes with dust", "1 touch (1d6)", "Salt Wight")
    assert (wight.attacks[0].drains, wight.harmed_by, "undead" in wight.tags) == (
        None,
        "silver",
        True,
    )
    assert grue("none", "1 touch (1d6)", "Salt Wight").attacks[0].drains


@pytest.mark.parametrize(
    ("attacks", "usual", "instead"),
    [
        ("1 swoop and rake (2d6)", [(1, "Swoop and rake", "2d6")], []),
        ("1 weapon, usually mace (1d8) or bow (1d4)", [(1, "Mace", "1d8")], [(1, "Bow", "1d4")]),
        (
            "2 fists or clubs (1d4) and 1 bite (1d8)",
            [(2, "Fist", "1d4"), (1, "Bite", "1d8")],
            [(2, "Club", "1d4")],
        ),
        ("2 attacks from claws (1d4), or 1 tail (1d8)", [(2, "Claw", "1d4")], [(1, "Tail", "1d8")]),
        ("No normal attack", [], []),
    ],
)  # fmt: skip
def test_how_many_attacks_a_list_of_names_makes(attacks, usual, instead):
    monster = grue("none", attacks)
    assert (blows(monster.attacks), blows(monster.powers)) == (usual, instead)


def test_hit_points_alone_give_the_hit_dice():
    foe = read("Clockwork Sentry (AC 15, hp 27, #At 1, Dam 1d8)")
    assert (foe.monster.level, foe.monster.attack_bonus) == (6, 6)
    assert "It gives no hit dice, and has 6, by its hit points" in foe.conversions


def test_a_minus_stays_with_the_words_that_are_marked():
    assert grue("-2 to hit in fog").unread == ("-2 to hit in fog",)


@pytest.mark.parametrize(
    "special", ["+2 save vs. spells, paralysis", "paralysis, +2 save vs. spells"]
)
def test_its_own_bonus_to_saves_is_no_term_of_its_attack(special):
    monster = grue(special)
    assert (monster.attacks[0].save.bonus, monster.unread) == (0, ("+2 save vs. spells",))


def test_an_effect_goes_with_the_blow_that_would_do_nothing_without_it():
    monster = grue("paralysis", "1 mace (1d8) or 1 touch")
    assert [it.conditions for it in (*monster.attacks, *monster.powers)] == [(), ("paralyzed",)]


def test_the_dice_tell_which_of_the_books_attacks_is_which():
    wyvern = read("Wyvern: AC 3; HD 7; #AT 2; D 1-6/2-16").monster
    assert [(it.name, it.kills) for it in wyvern.attacks] == [("Sting", True), ("Bite", False)]


def test_a_list_of_abilities_goes_on_at_a_line_that_starts_with_a_figure():
    assert grue("regenerates\n2hp/round, immune to fire.").regenerates == 2


@pytest.mark.parametrize(("armor", "follows"), [("7 [12]", False), ("19", True)])
def test_an_octopus_bites_in_every_round_only_in_other_games(armor, follows):
    text = f"Giant Octopus: AC {armor}, HD 8, #At 8 tentacles/1 bite, Dam 1d3 per tentacle/1d6"
    assert any(it.follows and it.name == "Bite" for it in read(text).monster.powers) == follows


@pytest.mark.parametrize(
    ("attacks", "damage", "usual", "instead"),
    [
        ("1-4 tentacles", "1d6", [("1d4", "1d6")], []),
        ("3-2 claws/1 bite", "1d4/1d4/1d8", [("2", "1d4"), ("1", "1d8")], []),
        ("2 claws", "2d6/claw", [("2", "2d6")], []),
        ("1+1", "2-8 + 3-12", [("1", "2d4"), ("1", "3d4")], []),
        ("1 or 3", "1-2/1-2/1-6", [("1", "1d2")], [("2", "1d2"), ("1", "1d6")]),
        ("1 lance, 1 mace or 1 club", "1d8/1d8/1d4", [("1", "1d8")], [("1", "1d8"), ("1", "1d4")]),
    ],
)
def test_how_often_each_blow_is_struck(attacks, damage, usual, instead):
    monster = beast(attacks, damage)
    assert [
        [(it.times.base if it.times else "1", it.damage.base) for it in uses]
        for uses in (monster.attacks, monster.powers)
    ] == [usual, instead]


def test_what_is_added_to_a_blow_with_dice_of_its_own_follows_only_a_hit():
    table = facing(beast("1 bite + throttle", "1d4 bite, 1d8 throttle"))
    assert hurt(fight(table, "thing attacks pip")) == 4 + 8
    assert hurt(fight(table, "thing attacks pip", WorstDice(d20=1))) == 0


@pytest.mark.parametrize(
    ("words", "count", "name"),
    [
        ("a pale, eyeless toad", "", "Pale Eyeless Toad"),
        ("[2d6] toads", "2d6", "Toad"),
        ("a lamia named Ash, Ember or Cinder", "", "Lamia"),
        ("1d4 witches with a cauldron and 6 cats", "1d4", "Witch"),
        ("2 of the men are sentries", "2", "Sentry"),
        ("a six armed idol", "", "Six-armed Idol"),
    ],
)
def test_who_a_description_is_about(words, count, name):
    foe = read(f"{words} (HD 3 AC 6 1d8 F3 ML 8)")
    assert (foe.count, foe.monster.name) == (count, name)


def test_spells_may_be_listed_as_its_special_attacks():
    monster = grue("Spells: 1-sleep, shield; 2-web")
    assert ([it.spell for it in monster.powers], monster.unread) == (["sleep", "shield", "web"], ())


@pytest.mark.parametrize(
    ("sentence", "powers"),
    [
        ("The fire does 1d6 damage.", []),
        ("A dart (1d4, save vs. poison or die).", []),
        ("It spits acid for 2d4 damage.", [(1, "Acid spit", "2d4")]),
    ],
)
def test_a_sentence_after_a_block_gives_an_attack_only_if_it_is_the_monsters(sentence, powers):
    assert (
        blows(read(f"Grue: AC 14, HD 2, #At 1, Dam 1d6, Ml 8. {sentence}").monster.powers) == powers
    )


def explained(attacks, line):
    return read(f"Grue\nAC 5 [14], HD 6, Att {attacks}, THAC0 14 [+5], ML 9\n▶ {line}").monster


def test_a_line_below_gives_the_figures_that_the_list_of_attacks_leaves_out():
    (touch,) = explained(
        "1 × touch (energy drain)", "Energy drain: One hit loses two levels."
    ).attacks
    line = "Constriction: It holds on, for 1d4 automatic damage per round."
    (coil,) = explained("1 × coil (1d6 + constriction)", line).attacks
    assert (touch.drains.base, coil.damage_each_round.base) == ("2", "1d4")
    line = "Breath: A cone of ash. 4d6 damage (save versus breath for half). Up to 3 times per day."
    (breath,) = explained("1 × bite (1d6) or breath", line).powers
    assert (breath.damage.base, breath.save.does, breath.per_day) == ("4d6", "halves", 3)
    line = "Mundane damage immunity: Can only be harmed by silver weapons or magic."
    assert explained("1 × bite (1d6)", line).harmed_by == "silver"


def test_save_or_take_is_no_label_of_its_saves():
    (poison,) = read(
        "Grue (AC 5; HD 4; #AT 1; D 1-6; SA poison: save or take 3-18 damage)"
    ).monster.powers
    assert (poison.damage.base, poison.kills) == ("3d6", False)
