"""Stat blocks of each style, read as the books and the rulings have them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.basics.errors import RollbookError
from model.fight.typed_foes import typed_foe, typed_inputs
from model.games.catalog import rulebook
from model.sheet.inputs import read_answers
from model.stat_blocks.cursor import dice_for_range
from model.stat_blocks.labels import has_stat_block
from model.stat_blocks.reader import read_foes, read_pasted_foes
from tests.builders import sheet_of

BOOK = rulebook("basic-fantasy", ())


def read(text, game="basic-fantasy"):
    (foe,) = read_pasted_foes(text, rulebook(game, ()))
    return foe


def beast(attacks, damage, name="Thing"):
    return read(f"{name}: AC 13, HD 6*, #At {attacks}, Dam {damage}, Mv 30', Sv F2, Ml 9").monster


def blows(uses):
    return [
        (int(it.times.base) if it.times else 1, it.name, it.damage.base if it.damage else "")
        for it in uses
    ]


@pytest.mark.parametrize(
    ("attacks", "damage", "usual", "instead"),
    [
        ("2 claws/1 bite", "1d3/1d3/1d6", [(2, "Claw", "1d3"), (1, "Bite", "1d6")], []),
        ("2 claws, 1 bite", "1d8 bite, 1d4 claw", [(1, "Bite", "1d8"), (2, "Claw", "1d4")], []),
        ("3", "1-3/1-3/2-8", [(2, "Attack", "1d3"), (1, "Attack", "2d4")], []),
        ("1 spear or 1 shortbow", "1d6", [(1, "Spear", "1d6")], [(1, "Shortbow", "1d6")]),
        ("1 weapon", "2d4 or by weapon +1", [(1, "Weapon", "2d4")], []),
        ("1", "Battle axe", [(1, "Battle axe", "1d8")], []),
        ("1 or 2", "1-8 or 1-4/1-4", [(1, "Attack", "1d8")], [(2, "Attack", "1d4")]),
        ("1 bite + 1 tail", "1d8 bite, 1d4 tail", [(1, "Bite", "1d8"), (1, "Tail", "1d4")], []),
        ("1 club", "1d6 + 2", [(1, "Club", "1d6+2")], []),
        (
            "2 claws/1 bite or breath/1 tail",
            "1d4/1d4/2d6 or breath/1d6",
            [(2, "Claw", "1d4"), (1, "Bite", "2d6"), (1, "Tail", "1d6")],
            [(1, "Breath", "6d8")],
        ),
    ],
)
def test_each_attack_has_its_own_damage(attacks, damage, usual, instead):
    monster = beast(attacks, damage)
    assert (blows(monster.attacks), blows(monster.powers), monster.unread) == (usual, instead, ())


@pytest.mark.parametrize(
    ("attacks", "damage", "unread"),
    [
        ("1 bite + gulp on 19/20", "1d6", "gulp on 19/20"),
        ("1 bite", "1d6 + 3 years of bad luck", "+ 3 years of bad luck"),
        ("1 bite", "1d6 + 20% chance of hiccups", "20% chance of hiccups"),
        ("1 bite + gulp on 19 or 20", "1d6", "gulp on 19 or 20"),
        ("1 bite", "1d6 + 1d8/round if swallowed", "1d8/round if swallowed"),
        ("1 bite", "1d6 (2d6 when enraged)", "(2d6 when enraged)"),
    ],
)
def test_no_figure_is_taken_from_words_that_are_not_understood(attacks, damage, unread):
    monster = beast(attacks, damage)
    assert (blows(monster.attacks), monster.unread) == ([(1, "Bite", "1d6")], (unread,))


def test_what_a_hit_does_besides():
    rat = beast("1 bite", "1d3 + 10% chance of fever")
    (fever,) = rat.powers
    assert (blows(rat.attacks), rat.unread) == ([(1, "Bite", "1d3")], ())
    assert (fever.follows.blow, fever.follows.percent) == ("Bite", 10)
    assert fever.conditions == ("diseased",)
    (touch,) = beast("1 touch", "1d4 + 1 point Dexterity loss").attacks
    assert (touch.damage.base, touch.saps.points) == ("1d4", 1)
    assert touch.modifiers[0].target == "score.dex"
    eater = beast("2 claws/1 bite", "1d3/1d3/1d6, all plus paralysis")
    assert [it.conditions for it in eater.attacks] == [("paralyzed",)] * 2
    assert beast("1 touch", "energy drain 2 levels").attacks[0].drains.base == "2"
    (bite,) = beast("1 bite", "1d2 + 1d2/round blood drain").attacks
    assert (bite.damage.base, bite.damage_each_round.base) == ("1d2", "1d2")
    (sting,) = beast("1 sting", "Poison (save at +3)").attacks
    assert (sting.kills, sting.save.against, sting.save.bonus) == (True, "death", 3)


def test_a_name_that_the_book_knows_brings_its_rules():
    wight = beast("1 touch", "energy drain", "Wight*")
    assert ("undead" in wight.tags, wight.turned_as, wight.harmed_by) == (True, "wight", "silver")
    troll = beast("2 claws", "1d6/1d6", "Armored Troll")
    assert (troll.name, troll.regenerates, troll.armor_class) == ("Armored Troll", 1, 13)
    assert blows(troll.attacks) == [(2, "Claw", "1d6")]
    ghoul = read("Ghouls (3): AC 6; HD 2; #AT 3; D 1-3/1-3/1-6").monster
    assert blows(ghoul.attacks) == [(2, "Claw", "1d3"), (1, "Bite", "1d6")]
    assert all("paralyzed" in it.conditions for it in ghoul.attacks)
    assert not beast("1", "1d6", "Troll Doll").regenerates


@pytest.mark.parametrize(
    ("printed", "ours"),
    [("5 [14]", 15), ("3/17", 17), ("7", 13), ("−2", 22), ("14 (11)", 14), ("10", 10)],
)
def test_armor_class_is_converted_by_the_ruling(printed, ours):
    monster = read(f"Thing: AC {printed}, HD 1, #At 1, Dam 1d6").monster
    assert (monster.armor_class, monster.unread) == (ours, ())


def test_an_attack_with_its_damage_in_brackets():
    hawk = read("Thing: AC 13, HD 1, Att 1 × talons or beak (1d6)").monster
    assert blows((*hawk.attacks, *hawk.powers)) == [(1, "Talon", "1d6"), (1, "Beak", "1d6")]
    (sword,) = read("Thing: AC 13, HD 1, Att 1 × sword +1 (1d8+1)").monster.attacks
    assert (sword.to_hit, sword.damage.base) == (1, "1d8+1")


def test_old_school_essentials():
    foe = read(
        "Hill Brute AC 4 [15], HD 3+1 (14hp), Att 1 × maul (1d10), THAC0 16 [+3], MV 90' (30'), "
        "SV D10 W13 P14 B15 S16 (3), ML 9, AL Chaotic, XP 50"
    )
    brute = foe.monster
    assert (brute.armor_class, brute.hit_points, brute.attack_bonus, brute.xp) == (16, "14", 3, 50)
    assert (blows(brute.attacks), brute.unread) == ([(1, "Maul", "1d10")], ())
    # A Fighter 3 saves against Death on 11.
    assert brute.save_bonuses["death"] == 1
    assert foe.conversions == ("Descending armor class 4 is 16",)


@pytest.mark.parametrize(("theirs", "ours"), [(7, 12), (9, 17), (11, 19), (12, 20), (14, 14)])
def test_morale_keeps_its_chance_of_holding(theirs, ours):
    assert read(f"Thing: AC 13, HD 1, Ml {theirs}", "oncewas").monster.morale == ours


@pytest.mark.parametrize(
    ("heading", "rest", "name", "count", "points"),
    [
        ("10 to 15 Marsh Gnats:", "", "Marsh Gnat", "1d6+9", ()),
        ("2 Tollmen:", "XP 37 ea. HP 5, 3", "Tollman", "2", (5, 3)),
        ("Wolves (x3):", "hp 2x7, 4", "Wolf", "3", (7, 7, 4)),
        ("Guards:", "XP 25 ea.\nHP 4 ☐☐☐☐ 2 ☐☐\n3 ☐☐☐", "Guard", "3", (4, 2, 3)),
        ("Beetle, Giant Fire:", "hp 6", "Giant Fire Beetle", "", (6,)),
    ],
)
def test_names_counts_and_listed_hit_points(heading, rest, name, count, points):
    foe = read(f"{heading} AC 13, HD 1, #At 1, Dam 1d6, {rest}")
    assert (foe.monster.name, foe.count, foe.points, foe.unread) == (name, count, points, ())


def test_people_with_classes():
    corvin = read(
        "Corvin, Neutral Fighter 2 Str 15, Int 9, Wis 10, Dex 11, Con 13, Cha 8; AC 4/16, "
        "HP 12 Sword, 3 Daggers, Chainmail, Shield, 50' rope"
    )
    assert (corvin.count, corvin.points, corvin.unread) == ("", (12,), ())
    assert (corvin.monster.armor_class, corvin.monster.attack_bonus) == (16, 2)
    assert blows(corvin.monster.attacks) == [(1, "Sword", "1d8+1")]
    vey = read(
        "Sister Vey, Cleric 5: AC 16, HP 21, #At 1 mace, Dam 1d8, Ml 10. "
        "Spells: Cause Fear, Hold Person (x2), Conjure Lunch"
    ).monster
    assert (vey.saves_as, vey.saves_at, vey.unread) == ("cleric", 5, ("Conjure Lunch",))
    spells = [(it.spell, it.level, it.per_day) for it in vey.powers]
    assert spells == [("cause-fear", 5, 1), ("hold-person", 5, 2)]
    priest = read("Human Cleric 3, wielding a mace: AC 16 (17), #At 1 mace, Dam 1d8").monster
    assert (priest.name, priest.unread) == ("Human Cleric", ("wielding a mace",))
    assert read("4 Tollmen: AC 13, LV NM, #At 1, Dam 1d6, Sv NM").monster.saves_at == 0


@pytest.mark.parametrize(
    "text",
    [
        "Bog Hound\nArmor Class: 13\nHit Dice: 2*\nNo. of Attacks: 1 bite\nDamage: 1d6 bite\n"
        "Movement: 50'\nNo. Appearing: 1d6\nSave As: Fighter: 2\nMorale: 8\nTreasure Type: None\n",
        "**Bog Hound:** **AC** 13, **HD** 2\\*, **Att** 1 × bite (1d6), **ML** 8",
        "## Bog Hound\n\n| Armor Class | 13 |\n|---|---|\n| Hit Dice | 2* |\n"
        "| Attacks | 1 × bite (1d6) |\n| Morale | 8 |",
        "Bog Hound: AC 13, HD\r\n2*, #At 1\r\nbite, Dam 1d6, \r\nMv 50', Ml 8",
    ],
)
def test_every_layout_reads_alike(text):
    hound = read(text).monster
    assert has_stat_block(text)
    assert (hound.name, hound.armor_class, hound.morale, hound.xp) == ("Bog Hound", 13, 8, 100)
    assert (blows(hound.attacks), hound.unread) == ([(1, "Bite", "1d6")], ())


def test_a_table_with_a_column_for_each_monster():
    text = "| | Imp | Fiend |\n| Armor Class: | 13 | 17 |\n| Hit Dice: | 1 | 5 |\n| Damage: | 1d4 |"
    found = [it.monster for it in read_foes(text, BOOK).foes]
    assert [(it.name, it.armor_class, it.level) for it in found] == [
        ("Imp", 13, 1),
        ("Fiend", 17, 5),
    ]


def test_the_foes_in_a_room_and_the_prose_around_them():
    text = (
        "4. CELLAR: The door has AC 15. Behind the casks lurk three giant rats (AC 7; HD ½; #AT 1; "
        "D 1-3) and a wolf (AC 7; HD 2; #AT 1; D 1-6). A sack holds 30 gp."
    )
    found = read_foes(text, BOOK)
    assert [(it.count, it.monster.name) for it in found.foes] == [("3", "Giant Rat"), ("", "Wolf")]
    assert found.foes[1].monster.pasted == "and a wolf (AC 7; HD 2; #AT 1; D 1-6)"
    assert found.prose[-1].of(text) == "A sack holds 30 gp"
    assert read_pasted_foes(text, BOOK)[1].monster.unread == ("A sack holds 30 gp",)
    with pytest.raises(RollbookError, match="isn't a stat block"):
        read_pasted_foes("The door has AC 15.", BOOK)


@pytest.mark.parametrize(
    ("low", "high", "rolled"),
    [
        (1, 8, "1d8"),
        (2, 8, "2d4"),
        (2, 7, "1d6+1"),
        (3, 18, "3d6"),
        (3, 9, "2d4+1"),
        (7, 12, "1d6+6"),
    ],
)
def test_ranges(low, high, rolled):
    assert dice_for_range(low, high) == rolled


def test_the_form_uses_the_grammar_and_converts_nothing():
    sheet = sheet_of("oncewas", "human", "fighter")

    def typed(**answers):
        return typed_foe(sheet, read_answers(typed_inputs(sheet), {"name": "Slug", **answers}))

    slug, points = typed(armor=8, morale=9, damage="1d4 + 5% chance of disease", points="4, 7")
    assert (slug.armor_class, slug.morale, points) == (8, 9, [4, 7])
    assert blows(slug.attacks) == [(1, "Attack", "1d4")]
    with pytest.raises(RollbookError, match="Hit dice are written"):
        typed(hit_dice="lots")
    with pytest.raises(RollbookError, match="Saves are written"):
        typed(saves="badly")


PIECES = [
    *("AC 13", "AC 5 [14]", "HD 2*", "HD 999", "HD 0", "hp 4, 5", "#At", "Att", "Dam", "2 claws"),
    *("1 bite", "99", "0", "1d6", "0d0", "9-2", "1d4+", "or", "\n", "poison", "0% disease", "XP"),
    *("energy drain", "by weapon", "breath", "Sv F99", "Ml 99", "Spells:", "sleep", "Ghoul", "SA"),
    *("Fighter 99", "**", "x0", "Str 99", "THAC0 3", "all", *"/,;.()[]+|"),
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_jumble_is_accounted_for_and_spares_the_next_block(pieces):
    text = f"Thing: AC 12, HD 1, {' '.join(pieces)} zzz.\n\nOrc: AC 14, HD 1, #At 1, Dam 1d8"
    found = read_foes(text, BOOK)
    assert blows(found.foes[-1].monster.attacks) == [(1, "Weapon", "1d8")]
    spans = [*found.prose, *(it.span for it in found.foes)]
    covered = {place for span in spans for place in range(*span)}
    assert all(place in covered for place, letter in enumerate(text) if letter.isalnum())
