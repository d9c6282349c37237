"""`rollbook do`."""

import json

import pytest

from main import main
from model.store.files import encode, open_sheet
from tests.builders import character


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "Aldous.rollbook"
    path.write_bytes(encode(character("oncewas", "human", "cleric", 3, hit_rolls=(8, 6, 6))))
    return path


def test_lines_are_performed_in_order_and_saved(file, capsys):
    lines = ["damage 5", "heal 3", "2d6+1", "-1", "next round"]
    assert main(["do", str(file), *lines, "--dice", "3,5", "--json"]) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each["total"] for each in printed] == [5, 3, 9, 1, None]
    assert "20 → 15" in printed[0]["text"]
    assert open_sheet(file).health.current.value == 17


def test_the_total_of_a_drain_is_the_points_that_it_took(file, capsys):
    main(["do", str(file), "drain", "--dice", "5", "--json"])
    assert json.loads(capsys.readouterr().out)["total"] == 5


@pytest.mark.parametrize(("dice", "total"), [("max", 13), ("min", 3)])
def test_loaded_dice(file, capsys, dice, total):
    main(["do", str(file), "2d6+1", "--dice", dice, "--json"])
    assert json.loads(capsys.readouterr().out)["total"] == total


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["frobnicate"], "nothing that matches"),
        (["damage"], "needs more: amount"),
        (["raise"], "isn't dead"),
        (["gp -12"], "the purse holds"),
        (["2d6", "--dice", "3"], "no face left"),
        (["1d6", "--dice", "7"], "can't show 7"),
    ],
)
def test_a_line_that_fails_saves_nothing(file, capsys, arguments, reason):
    before = file.read_bytes()
    assert main(["do", str(file), "damage 1", *arguments]) == 1
    assert reason in capsys.readouterr().err
    assert file.read_bytes() == before


@pytest.fixture
def played(tmp_path, capsys):
    """The exit status, what was printed, and the saved sheet of one with at most 20 points left."""

    def run(who, lines):
        path = tmp_path / "Pip.rollbook"
        path.write_bytes(encode(character(*who.split(), 5)))
        spare = open_sheet(path).health.current.value - 20
        path.write_bytes(encode(character(*who.split(), 5, damage=max(0, spare))))
        status = main(["do", str(path), *lines.split("; "), "--dice", "min"])
        return status, "".join(capsys.readouterr()), open_sheet(path)

    return run


@pytest.mark.parametrize("game", ["oncewas", "basic-fantasy", "realmz"])
def test_a_week_in_town_heals_a_point_a_night_in_every_game(played, game):
    *_, sheet = played(f"{game} human fighter", "damage 10; rest 7 in town")
    assert sheet.health.current.value == 17


@pytest.mark.parametrize("state", ["poisoned", "dead"])
def test_healing_that_is_barred_is_refused_and_no_skill_is_rolled(played, state):
    status, said, _ = played("oncewas human fighter", f"{state}; heal 3")
    assert status == 1
    assert "no hit points are regained" in said or "past healing" in said


@pytest.mark.parametrize("game", ["oncewas", "basic-fantasy"])
def test_a_number_after_drain_or_restore_counts_levels(played, game):
    *_, sheet = played(f"{game} human fighter", "drain 3; restore 2; drain")
    assert "2 negative levels" in sheet.afflictions


@pytest.mark.parametrize(
    ("who", "lines", "said"),
    [
        ("oncewas human paladin", "damage 5; lay hands self", "15 → 17"),
        ("oncewas human cleric", "prepare light; cast darkness", "Cast Darkness"),
        ("oncewas human cleric", "prepare light; cast light blind", "save vs Death"),
        ("basic-fantasy halfling thief", "hide", "needed 70 or less"),
        ("basic-fantasy human thief", "hide", "needed 30 or less"),
        ("basic-fantasy human thief", "find traps", "needed 40 or less"),
    ],
)
def test_a_line_means_what_the_book_would_have(played, who, lines, said):
    assert said in played(who, lines)[1]


@pytest.mark.parametrize(
    ("game", "lines", "state"),
    [
        ("oncewas", "subdual 1; damage 99", "unconscious"),
        ("basic-fantasy", "subdual 1; damage 19", "unconscious"),
        ("basic-fantasy", "subdual 1; damage 99", "dead"),
        ("oncewas", "subdual 1; heal 99; damage 99", "dead"),
    ],
)
def test_any_subduing_damage_turns_a_fall_into_a_knockout(played, game, lines, state):
    assert played(f"{game} human fighter", lines)[2].health.state == state
