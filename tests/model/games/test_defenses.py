"""OnceWas armor class, saves and requirements."""

import pytest

from tests.builders import do, item, pick, sheet_of


def wearing(*keys, class_id="fighter", race="human", **fields):
    items = [item(key, worn=True) for key in keys]
    return sheet_of("oncewas", race, class_id, items=items, **fields)


def test_armor_class_adds_shield_dexterity_and_magic():
    items = [item("chain-mail", worn=True, magic=2), item("shield", worn=True)]
    sheet = sheet_of("oncewas", "human", "fighter", scores={"dex": 16}, items=items)
    assert pick(sheet, "armor_class") == (15 + 2 + 1 + 2,)
    assert pick(wearing(scores={"dex": 1}), "armor_class") == (10 - 3,)
    assert pick(wearing(scores={"dex": 25}), "armor_class") == (10 + 5,)


def test_one_suit_and_one_shield_count():
    items = [item(key, worn=True) for key in ("leather-armor", "plate-mail", "shield")]
    items.append(item("shield", id="spare", worn=True))
    assert pick(sheet_of("oncewas", "human", "fighter", items=items), "armor_class") == (18,)


def test_armor_counted_down_to_none_protects_no_more():
    assert pick(do(wearing("chain-mail"), "count.chain-mail", quantity=0), "armor_class") == (10,)


@pytest.mark.parametrize(
    ("class_id", "key", "allowed"),
    [
        ("druid", "hide", True),
        ("druid", "shield", True),
        ("druid", "ring-mail", False),
        ("thief", "leather-armor", True),
        ("thief", "shield", False),
        ("thief", "ring-mail", False),
        ("magic-user", "padded-armor", False),
        ("magic-user", "longsword", False),
        ("fighter/magic-user", "full-plate", True),
        ("fighter/magic-user", "shield", True),
        ("magic-user/thief", "leather-armor", True),
        ("magic-user/thief", "longsword", True),
        ("magic-user/thief", "chain-mail", False),
    ],
)
def test_forbidden_gear_is_a_problem(class_id, key, allowed):
    assert bool(wearing(key, class_id=class_id, race="elf").problems) != allowed


def test_forbidden_armor_still_counts():
    assert pick(wearing("plate-mail", class_id="magic-user"), "armor_class") == (17,)


def test_requirements_test_the_natural_scores():
    assert len(wearing(class_id="paladin", race="dwarf").problems) == 3
    assert wearing(race="halfling", scores={"str": 18}).problems
    for bonus in (-5, 9):
        sheet = do(
            wearing(race="halfling"), "effect", name="Spell", target="score.str", bonus=bonus
        )
        assert not sheet.problems


@pytest.mark.parametrize(
    ("face", "modifier", "tone"),
    [(12, 0, "good"), (11, 0, "bad"), (1, 30, "bad"), (20, -30, "good")],
)
def test_a_dwarfs_save_against_breath(face, modifier, tone):
    sheet = do(wearing(race="dwarf"), "roll.save.breath", face, modifier=modifier)
    assert sheet.character.log[-1].tone == tone


@pytest.mark.parametrize(
    ("save", "threat", "total"),
    [("death", "poison", "13"), ("spells", "illusion", "9"), ("spells", "charm", "11")],
)
def test_scores_help_a_save_only_when_ticked(save, threat, total):
    sheet = wearing(scores={"con": 18, "int": 7, "wis": 13})
    assert pick(sheet, "save.death", "save.spells") == (12, 17)
    rolled = do(sheet, f"roll.save.{save}", 10, **{f"against-{threat}": True})
    assert rolled.character.log[-1].figure == total
