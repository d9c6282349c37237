"""`import`, `show`, `export` and `new`."""

import json

import pytest
from pypdf import PdfReader

from main import main
from tests.cases import EXPECTED, ROSTER

HEADER = "name,game,race,class,level,str,int,wis,dex,con,cha\n"


@pytest.fixture
def rollbook(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main([*line.split(), *map(str, more)])
        out, errors = capsys.readouterr()
        return status, out, errors.splitlines()

    return run


def shown(rollbook, path):
    status, out, errors = rollbook("show --json", path)
    assert (status, errors) == (0, [])
    return [json.loads(line) for line in out.splitlines()]


def test_the_worked_characters_match_the_books(rollbook):
    assert rollbook("import --to party", ROSTER)[0] == 0
    actual = {each["name"]: each for each in shown(rollbook, "party")}
    expected = [json.loads(line) for line in EXPECTED.read_text("utf-8").splitlines()]
    assert len(actual) == len(expected) == 37
    for case in expected:
        sheet = actual[case["name"]]
        assert {key: sheet["values"].get(key) for key in case["values"]} == case["values"], case[
            "name"
        ]
        assert (not sheet["problems"]) == case["legal"], case["name"]
    assert [actual["Vashti"][key] for key in ("game", "race", "class", "level", "sex")] == [
        "realmz",
        "drow-elf",
        "enchanter",
        7,
        "female",
    ]
    assert actual["Korg"]["scores"]["str"] == 20
    assert "turn.spectre" not in actual["Brother Aldous"]["values"]


def test_import_never_overwrites_and_goes_on_past_bad_rows(rollbook, tmp_path):
    rows = [
        "A/B,oncewas,elf,thief,1,9,9,9,9,9,9",
        "C,oncewas,elff,thief,1,9,9,9,9,9,9",
        "D,oncewas,elf,thief,1,abc,9,9,9,9,9",
    ]
    (tmp_path / "r.csv").write_text(HEADER + "\n".join(rows))
    for _ in range(2):
        status, _, errors = rollbook("import gone.csv r.csv --to out")
    assert status == 1
    assert errors[0].startswith("gone.csv: ")
    assert errors[1:] == [
        "r.csv, row 3: Unknown race “elff”. Did you mean Elf?",
        "r.csv, row 4: Strength must be a whole number, not “abc”.",
    ]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "A B (2).rollbook",
        "A B.rollbook",
    ]


def test_a_damaged_file_stops_no_other(rollbook, tmp_path):
    rollbook("new --game realmz --count 2 --seed 1 --to out")
    (tmp_path / "out" / "Bad.rollbook").write_text('{"format": 1,\n "name": ')
    for line in ("show out", "export out -o all.pdf"):
        status, _, errors = rollbook(line)
        assert (status, len(errors)) == (1, 1)
        assert "Bad.rollbook: Broken JSON at line 2" in errors[0]
    assert len(shown(rollbook, "all.pdf")) == 2


def test_show_as_text_and_export_on_either_paper(rollbook, tmp_path):
    rollbook("import --to party", ROSTER)
    assert (
        "Diviner · Outlaw — Neutral Elf Magic-User/Thief 5"
        in rollbook("show", "party/Ilsabet Wren.rollbook")[1]
    )
    for paper, width in (("a4", 595), ("letter", 612)):
        assert rollbook(f"export party/Nix.rollbook -o nix.pdf --paper {paper}")[0] == 0
        assert round(PdfReader(tmp_path / "nix.pdf").pages[0].mediabox.width) == width
    assert rollbook("import nix.pdf --to again")[0] == 0
    assert shown(rollbook, "again") == shown(rollbook, "party/Nix.rollbook")


def test_export_does_not_replace_a_character(rollbook, tmp_path):
    rollbook("import --to party", ROSTER)
    before = (tmp_path / "party/Rook.rollbook").read_bytes()
    assert rollbook("export party/Nix.rollbook -o party/Rook.rollbook")[0] == 1
    assert (tmp_path / "party/Rook.rollbook").read_bytes() == before


def test_a_party_sheet_has_eight_to_a_page(rollbook, tmp_path):
    rollbook("new --game oncewas --count 9 --seed 2 --to nine")
    assert rollbook("export nine -o party.pdf --party")[0] == 0
    assert len(PdfReader(tmp_path / "party.pdf").pages) == 2


@pytest.mark.parametrize(("game", "classes"), [("oncewas", 9), ("realmz", 8)])
def test_new_is_repeatable_complete_and_draws_on_every_class(rollbook, tmp_path, game, classes):
    for folder in "ab":
        assert rollbook(f"new --game {game} --level 4 --count 50 --seed 7 --to {folder}")[0] == 0
    first, second = (
        [path.read_bytes() for path in sorted((tmp_path / folder).iterdir())] for folder in "ab"
    )
    assert first == second
    sheets = shown(rollbook, "a")
    assert len({sheet["class"] for sheet in sheets}) == classes
    assert not any(sheet["problems"] or sheet["choices"] for sheet in sheets)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game oncewaz", "Did you mean OnceWas?"),
        ("--game oncewas --class theif", "Did you mean Thief?"),
        ("--game oncewas --level 21", "from 1 to 20"),
        ("--game realmz --level 99999999", "from 1 to 999"),
        ("--game realmz --count 0", "count must be"),
        ("--game realmz --race orc --class monk", "isn't open to the Orc race"),
    ],
)
def test_new_names_what_is_wrong(rollbook, tmp_path, options, cause):
    status, _, errors = rollbook(f"new {options} --to out")
    assert (status, len(errors), (tmp_path / "out").exists()) == (1, 1, False)
    assert cause in errors[0]
