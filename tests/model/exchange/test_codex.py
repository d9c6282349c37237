"""Characters exported from CODEX.QUEST."""

import json

import pytest

from model.exchange.sources import read_source
from model.games.catalog import derive

SCORES = {
    "strength": 13,
    "dexterity": 16,
    "constitution": 9,
    "intelligence": 15,
    "wisdom": 8,
    "charisma": 11,
}
EXPORT = {
    "id": "abc",
    "name": "Tilde",
    "race": "half-elf",
    "class": "fighter-magic-user",
    "level": 3,
    "xp": 9_500,
    "abilities": {name: {"value": value, "modifier": 0} for name, value in SCORES.items()},
    "hp": {"current": 9, "max": 14, "die": "1d6", "desc": "a limp"},
    "currency": {"gold": 12.5, "silver": 3},
    "equipment": [
        {"name": "Chain Mail", "amount": 1, "weight": 40, "AC": 15, "wearing": True},
        {"name": "Shortsword/Cutlass", "amount": 1, "damage": "1d6"},
        {"name": "Backpack (Standard or Halfling)", "amount": 1},
        {"name": "Torches, 6", "amount": 2},
        {
            "name": "Whip",
            "amount": 1,
            "weight": 2,
            "damage": "1d3",
            "costValue": 3,
            "costCurrency": "gp",
        },
        {"name": "Tower Shield", "amount": 1, "weight": 12, "AC": "+1", "wearing": True},
    ],
    "spells": [
        {
            "name": "Sleep",
            "range": "90'",
            "duration": "5 rounds/level",
            "description": "Lulls.",
            "level": {"cleric": None, "magic-user": 1},
        }
    ],
    "cantrips": [{"name": "Flare", "classes": ["magic-user"], "description": ""}],
    "languages": ["Common", "Elvish", "Goblin"],
    "desc": "Left-handed.",
    "avatar": "/faces/elf.webp",
    "settings": {"version": 2.6},
}


@pytest.fixture
def read(tmp_path):
    def read(**changes):
        (tmp_path / "tilde.json").write_text(json.dumps(EXPORT | changes))
        return read_source(tmp_path / "tilde.json")

    return read


def test_it_becomes_an_oncewas_character(read):
    sheet = derive(read().found[0].character)
    character = sheet.character
    assert (sheet.summary, character.xp, character.coins) == (
        "Half-Elf Fighter/Magic-User 3",
        9_500,
        {"gp": 12, "sp": 3, "cp": 50},
    )
    assert [
        sheet.stats[key].value for key in ("hit_points", "hit_points.current", "armor_class")
    ] == [14, 9, 17]
    assert [(each.base or each.name, each.quantity) for each in character.items] == [
        ("chain-mail", 1),
        ("shortsword", 1),
        ("backpack", 1),
        ("torch", 12),
        ("Whip", 1),
        ("Tower Shield", 1),
    ]
    assert [(spell.name, spell.level) for spell in character.spells] == [("Flare", 0), ("Sleep", 1)]
    assert (character.spell_notes, character.picks) == (
        {"sleep": "Lulls."},
        {"language": ("elvish",)},
    )


def test_what_cannot_be_carried_over_is_reported_and_kept(read):
    (arrival,) = read(race="faun", **{"class": "assassin"}).found
    assert (arrival.character.race, arrival.character.class_id) == ("human", "thief")
    assert arrival.character.notes.startswith("Left-handed.")
    for word in (
        "faun",
        "assassin",
        "Tower Shield",
        "Goblin",
        "Sleep. Lulls.",
        "a limp",
        "elf.webp",
    ):
        assert word in arrival.character.notes
        assert any(word in remark for remark in arrival.remarks)


def test_a_clerics_prepared_spells_stay_prepared(read):
    spell = {
        "name": "Light",
        "level": {"cleric": 1},
        "preparation": {"slotLevel": 1, "slotIndex": 0},
    }
    character = read(spells=[spell], **{"class": "cleric"}).found[0].character
    assert [(each.name, each.level) for each in character.prepared] == [("Light", 1)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"abilities": {}}, "Strength is missing"), ({"level": "x"}, "level:"), ({"hp": None}, "hp:")],
)
def test_a_bad_export_names_the_field(read, changes, cause):
    assert cause in read(**changes).errors[0]


def test_a_chain_to_swing_isnt_chain_mail_and_studded_leather_is_armor(read):
    equipment = [
        {"name": "Chain††", "damage": "1d4", "wearing": True},
        {"name": "Studded Leather Armor", "AC": 14, "wearing": True},
    ]
    items = read(equipment=equipment).found[0].character.items
    assert [(each.kind, each.base) for each in items] == [("weapon", ""), (None, "ring-mail")]
