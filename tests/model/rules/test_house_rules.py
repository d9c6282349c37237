"""House-rule files."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.basics.errors import RollbookError
from model.creation.characters import random_character
from model.games.catalog import derive, rulebook
from model.records.house_rules import HouseRules
from model.sheet.output import as_text
from model.store.files import encode, read_sheet
from model.store.rule_files import (
    EXAMPLES,
    examples,
    game_of,
    read_rules,
    validate_rules,
    with_rules,
)
from tests.builders import character, do, pick, sheet_of

MANUAL = (Path(__file__).parents[3] / "docs" / "house-rules.md").read_text("utf-8")
SNIPPETS = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
TUESDAY = """
[races.gnome]
name = "Gnome"
like = "dwarf"

[classes.knight]
name = "Knight"
like = "paladin"

[[modifiers]]
target = "save.death"
add = -1
why = "Blessing of the Vale"
"""


def rules(text, game="oncewas"):
    return (
        validate_rules(
            text if text.startswith("name") else f'name = "Tuesday table"\ngame = "{game}"\n{text}'
        ),
    )


def test_a_new_race_and_class_start_from_those_they_are_like():
    gnome = sheet_of("oncewas", "gnome", "fighter", house_rules=rules(TUESDAY))
    knight = sheet_of(
        "oncewas", "human", "knight", 3, scores={"wis": 11, "cha": 11}, house_rules=rules(TUESDAY)
    )
    assert (pick(gnome, "save.death", "movement"), gnome.problems) == ((7, 40), [])
    assert (pick(knight, "save.death", "lay_hands.uses", "xp_next"), knight.problems) == (
        (10, 2, 8_800),
        [],
    )
    assert knight.stats["save.death"].reasons() == [
        ("Knight table, level 3 (Tuesday table)", "11"),
        ("Blessing of the Vale (Tuesday table)", "−1"),
    ]


def test_a_bonus_helps_whichever_way_a_number_runs():
    text = "".join(
        f'[[modifiers]]\ntarget = "{key}"\nbonus = 2\n' for key in ("save.*", "armor_category")
    )
    assert pick(
        sheet_of("realmz", "human", "thief", house_rules=rules(text, "realmz")),
        "save.heat",
        "armor_category",
    ) == (52, 8)


def test_one_cell_of_a_table_changes_and_is_named():
    sheet = sheet_of(
        "oncewas",
        "human",
        "fighter",
        3,
        house_rules=rules("[classes.fighter.saves.2]\nbreath = 12"),
    )
    assert pick(sheet, "save.breath", "save.wands") == (12, 12)
    assert "Tuesday table" in sheet.stats["save.breath"].terms[0].source


def test_the_realmz_assumptions_and_the_way_of_rolling_change():
    own = rules(
        "assumptions.base_save = 40\nplay.night_heals = 3\nrolling = "
        "{ dice = 1, keep = 1, sides = 2 }",
        "realmz",
    )
    sheet = sheet_of("realmz", "human", "fighter", 3, damage=5, house_rules=own)
    assert (sheet.stats["save.cold"].value, do(sheet, "rest").character.damage) == (40, 2)
    assert random_character("realmz", Random(1), "human", "fighter", rules=own).scores["int"] <= 2


def test_a_character_carries_its_rules_and_keeps_its_choices_without_them():
    own = rules('[feats.lucky]\nname = "Lucky"\nmodifiers = [{ target = "save.*", bonus = 1 }]')
    lucky = character("oncewas", "human", "thief", 2, picks={"feat": ["lucky"]}, house_rules=own)
    assert read_sheet(encode(lucky)).stats["save.spells"].value == 13
    without = derive(with_rules(lucky, own[0], on=False))
    assert (without.stats["save.spells"].value, without.problems) == (
        14,
        ["The feat lucky isn't in the rules in use."],
    )
    assert with_rules(without.character, own[0]) == lucky
    with pytest.raises(RollbookError, match="needs the rules"):
        with_rules(
            character("oncewas", "gnome", "thief", house_rules=rules(TUESDAY)), own[0], on=False
        )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            TUESDAY.replace('"dwarf"', '"dwraf"'),
            "races.gnome.like: “dwraf” is unknown. Did you mean dwarf?",
        ),
        (TUESDAY.replace("add =", "ad ="), "modifiers.0.ad: not a known field. Did you mean add?"),
        (
            TUESDAY.replace("save.death", "saves.death"),
            "modifiers.0.target: no number has the key “saves.death”. Did you mean save.death?",
        ),
        (TUESDAY.replace("[classes.", "[clases."), "clases"),
        (
            "[races.elf]\ndarkvison = 9",
            "races.elf.darkvison: not a known field. Did you mean darkvision?",
        ),
        (
            "[races.elf]\nclasses = ['theif']",
            "races.elf.classes: “theif” is unknown. Did you mean thief?",
        ),
        (
            "[classes.thief.levels.3]\nxp = 'lots'",
            "classes.thief.levels.3.xp: must be a whole number",
        ),
        ("[classes.thief.saves.3]\ndeath = 9", "classes.thief.saves.3: wands is missing"),
        ("[gear.whip]\nname = 'Whip'\ndamage = '__import__(1)'", "gear.whip.damage"),
        (
            "[gear]\ncolumns = ['name', 'price']\nwhip = ['Whip']",
            "gear.whip: 1 cells for 2 columns",
        ),
        ("x = ", "Not valid TOML"),
        ('name = "A"\ngame = "oncewaz"', "Did you mean OnceWas?"),
    ],
    ids=range(12),
)
def test_a_mistake_is_reported_with_its_key(text, message):
    with pytest.raises(RollbookError, match=re.escape(message)):
        rules(text)


def test_every_example_is_sound():
    assert {*examples()} <= {read_rules(path) for path in EXAMPLES.glob("*.toml")}


def test_the_examples():
    later, gnomes = (
        read_rules(EXAMPLES / name)
        for name in ("realmz-later-saves.toml", "oncewas-gnomes-and-knights.toml")
    )
    printed = (
        "human",
        "drow-elf",
        "elf",
        "orc",
        "halfling",
        "gnome",
        "dwarf",
        "half-elf",
        "half-orc",
    )
    meant = (
        "human",
        "drow-elf",
        "half-elf",
        "elf",
        "orc",
        "half-orc",
        "dwarf",
        "gnome",
        "halfling",
    )
    saves = [f"save.{key}" for key in rulebook("realmz", ()).saves]
    for column, race in zip(printed, meant, strict=True):
        assert pick(sheet_of("realmz", race, "fighter", house_rules=(later,)), *saves) == pick(
            sheet_of("realmz", column, "fighter"), *saves
        )
    for race, class_id in (("gnome", "magic-user"), ("human", "knight")):
        sheet = derive(random_character("oncewas", Random(1), race, class_id, 6, (gnomes,)))
        assert (sheet.problems, sheet.choices) == ([], [])


def test_the_manuals_caster_class_casts():
    (witch,) = (rules(text) for text in SNIPPETS if "classes.witch" in text)
    sheet = derive(
        random_character("oncewas", Random(3), class_id="witch", level=3, rules=witch).changed(
            scores=dict.fromkeys(("str", "int", "wis", "dex", "con", "cha"), 13), prepared=[]
        )
    )
    assert (pick(sheet, "slots.0", "slots.1", "slots.2", "title"), sheet.problems) == (
        (4, 3, 1, "Hedge Witch"),
        [],
    )
    assert (
        do(do(sheet, "prepare.evil-eye"), "cast.evil-eye").character.log[-1].title
        == "Cast Evil Eye"
    )


@pytest.mark.parametrize("text", SNIPPETS, ids=range(len(SNIPPETS)))
def test_every_example_in_the_manual_loads(text):
    own = rules(text)
    assert as_text(derive(random_character(game_of(own[0]), Random(1), rules=own)))


PATHS = [
    "classes.cleric." + key
    for key in (
        "levels",
        "levels.3",
        "titles",
        "saves",
        "slots",
        "slots.2",
        "turning",
        "casting",
        "hit_die",
        "kit",
        "combines",
        "abilities",
    )
]
PATHS += [
    "races",
    "classes",
    "races.human",
    "races.human.movement",
    "scores",
    "scores.dex",
    "coins",
    "coins.gp",
    "gear",
    "gear.mace",
    "spells",
    "skills",
    "saves",
    "undead",
    "feats",
    "languages",
    "conditions",
    "carrying",
    "thief_armor",
    "highest_level",
    "rolling.dice",
    "play",
    "modifiers",
    "critical_mishaps",
    "given_names.male",
]


@settings(max_examples=100)
@given(
    st.sampled_from(PATHS),
    st.sampled_from(
        ['"-"', "0", "-1", "30", '"x"', "[]", "[1]", "{}", "{ x = 1 }", '{ like = "x" }', "true"]
    ),
)
def test_any_mistake_is_refused_or_works(path, value):
    with suppress(RollbookError):
        own = rules(f"{path} = {value}")
        assert as_text(derive(random_character("oncewas", Random(2), class_id="cleric", rules=own)))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('[[modifiers]]\ntarget = "hit.melee.longswrd"\nadd = 1', "no number has the key"),
        ('[[modifiers]]\ntarget = "uses.lay-hand"\nadd = 1', "no number has the key"),
        ("[gear.longswrd]\nprice = 1", "Did you mean longsword?"),
        ('[modifiers]\ntarget = "save.death"\nadd = 1', "double brackets"),
    ],
)
def test_a_rule_that_would_do_nothing_is_refused(text, hint):
    with pytest.raises(RollbookError, match=re.escape(hint)):
        rules(text)


def test_an_entry_like_another_has_a_name_of_its_own():
    book = rulebook("oncewas", rules('[gear.elf-blade]\nlike = "longsword"'))
    assert book.gear["elf-blade"].name == "Elf Blade"


@pytest.mark.parametrize(
    ("table", "key", "kits"),
    [
        ("skills", "religion", ["umbral-harbinger"]),
        ("alignments", "neutral", ["mystic-theurge", "nature-warden"]),
        ("skills", "investigation", None),
        ("conditions", "exhausted", None),
        ("conditions", "paralyzed", None),
    ],
)
def test_what_the_first_release_let_a_rule_remove_can_still_be_removed(table, key, kits):
    toml = f'name = "Less"\ngame = "oncewas"\n[{table}]\n{key} = "-"'
    rules = (HouseRules(name="Less", toml=toml),)
    book = sheet_of("oncewas", "human", "thief", house_rules=rules, scores={"dex": 0}).book
    assert key not in getattr(book, table)
    assert sorted(book.kits) == (kits or ["mystic-theurge", "nature-warden", "umbral-harbinger"])
