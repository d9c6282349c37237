"""`rollbook rules`."""

import json
from collections import Counter

import pytest

from main import main


@pytest.fixture
def rules(capsys):
    def run(line):
        return main(["rules", *line.split()]), *capsys.readouterr()

    return run


def test_with_no_words_every_entry_is_listed(rules):
    status, out, _ = rules("--game oncewas --json")
    entries = [json.loads(line) for line in out.splitlines()]
    kinds = Counter(entry["kind"] for entry in entries)
    assert (status, kinds["god"], kinds["skill"], kinds["kit"]) == (0, 36, 42, 3)
    assert all(kinds[kind] >= 38 for kind in ("spell", "magic-item", "condition", "rule"))
    assert [entry["name"] for entry in entries if not entry["text"]] == []


def test_the_best_match_is_printed_whole_and_the_rest_a_line_each(rules):
    _, out, _ = rules("paralyzed --game OnceWas")
    assert out.startswith("Paralyzed · Condition\n")
    assert "\nHelpless (Condition) · " in out.partition("Also found:")[2]


def test_a_kind_narrows_the_search(rules):
    _, out, _ = rules("fireball --game oncewas --kind magic-item --json")
    assert json.loads(out.splitlines()[0])["name"] == "Wand of Fireballs"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("qqq --game realmz", "Nothing in the rules of Realmz matches"),
        ("--game oncewas --kind spel", "Did you mean spell?"),
        ("--game oncewaz", "Did you mean OnceWas?"),
    ],
)
def test_what_cannot_be_found_is_refused(rules, line, why):
    status, out, errors = rules(line)
    assert (status, out) == (1, "")
    assert why in errors


def test_a_monster_has_values_for_scripts(rules):
    _, out, _ = rules("goblin --game basic-fantasy --kind monster --json")
    goblin = json.loads(out.splitlines()[0])
    assert (goblin["name"], goblin["values"]["armor_class"], goblin["values"]["xp"]) == (
        "Goblin",
        14,
        10,
    )


def test_a_spell_listed_at_two_levels_has_one_entry(rules):
    lines = rules("--game oncewas --kind spell --json")[1].splitlines()
    assert len({json.loads(line)["name"] for line in lines}) == len(lines) == 297


def test_a_spell_is_told_as_the_house_rules_cast_it(capsys, tmp_path):
    file = tmp_path / "Winter.toml"
    file.write_text("""
        name = "Winter"
        game = "oncewas"
        [spells.magic-user]
        iceball = { name = "Iceball", like = "fireball" }
        fireball.uses = [{ target = "area", damage = "3d8" }]
        shield.duration = "1 hour"
    """)

    def facts(name):
        main(["rules", name, "--game", "oncewas", "--kind", "spell", "--json", f"--rules={file}"])
        return json.loads(capsys.readouterr().out.splitlines()[0])["facts"]

    assert facts("iceball")["Save"] == "Spells for half"
    assert (facts("fireball")["Damage"], facts("shield")["Lasts"]) == ("3d8", "1 hour")
