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


@pytest.mark.parametrize(("dice", "total"), [("max", 13), ("min", 3)])
def test_loaded_dice(file, capsys, dice, total):
    main(["do", str(file), "2d6+1", "--dice", dice, "--json"])
    assert json.loads(capsys.readouterr().out)["total"] == total


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["frobnicate"], "nothing that matches"),
        (["damage"], "needs more: amount"),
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
