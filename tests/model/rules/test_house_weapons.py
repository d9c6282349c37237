"""House rules that change weapons and the rate of attack."""

import pytest

from tests.builders import item, pick, sheet_of
from tests.model.rules.test_house_rules import rules


def armed(text, *items, game="oncewas"):
    own = rules(text, game)
    return sheet_of(game, "human", "fighter", items=items, scores={"str": 18}, house_rules=own)


def damage_of(sheet, key):
    return next(row for row in sheet.rows() if row.id == key).cells[-1].text


@pytest.mark.parametrize("changed", ["longbow", "longbow-arrow"])
def test_a_new_die_counts_whether_the_bow_or_its_arrow_has_it(changed):
    sheet = armed(f'[gear.{changed}]\ndamage = "1d10"', item("longbow"), item("longbow-arrow"))
    assert damage_of(sheet, "missile.longbow") == "1d10"


def test_strength_adds_to_a_slings_stone_and_not_to_a_small_crossbow():
    held = map(item, ("light-crossbow", "light-quarrel", "sling", "stone"))
    sheet = armed('[gear.light-crossbow]\nsize = "S"', *held)
    assert damage_of(sheet, "missile.light-crossbow") == "1d6"
    assert damage_of(sheet, "missile.sling") == "1d3+3"


@pytest.mark.parametrize("game", ["oncewas", "realmz"])
def test_a_rule_for_a_weapon_reaches_whatever_works_as_one(game):
    text = '[[modifiers]]\ntarget = "damage.melee.mace"\nbonus = 20'
    sheet = armed(text, item("mace"), item("mace", id="skullcap", name="Skullcap"), game=game)
    plain, own = pick(sheet, "damage.melee.mace", "damage.melee.skullcap")
    assert plain == own > 20


def test_a_situational_attack_isnt_counted_in_the_rate():
    sheet = armed('[[modifiers]]\ntarget = "attacks_per_round"\nbonus = 1\nwhen = "Hasted"')
    assert pick(sheet, "attacks_per_round") == ("1/1",)
    assert "only if Hasted" in sheet.stats["attacks_per_round"].terms[-1].source
