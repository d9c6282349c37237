"""Windows' shells pass * and ? on as they were typed."""

import json

import pytest

from main import main
from model.store.files import encode
from tests.cases import worked


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[old] party").mkdir()
    for name in ("Nix", "Rook", "Korg"):
        (tmp_path / "[old] party" / f"{name}.rollbook").write_bytes(encode(worked(name)))
    (tmp_path / "[old] party" / "._Nix.rollbook").write_bytes(b"left by macOS")

    def run(*paths):
        status = main(["show", "--json", *paths])
        out, errors = capsys.readouterr()
        return status, [json.loads(line)["name"] for line in out.splitlines()], errors

    return run


def test_wildcards_name_the_files_that_match(show):
    assert show("[old] party/*.rollbook") == (0, ["Korg", "Nix", "Rook"], "")
    assert show("*/?o??.rollbook") == (0, ["Korg", "Rook"], "")
    assert show("*party") == (0, ["Korg", "Nix", "Rook"], "")


def test_a_pattern_that_matches_nothing_says_so_and_the_rest_go_on(show):
    assert show("*.pdf", "*/N*") == (1, ["Nix"], "*.pdf: No file matches.\n")


def test_the_window_is_given_the_files_that_match(show, monkeypatch):
    given = []
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr("gui.startup.app.run", given.extend)
    main(["*/?o??.rollbook", "Nobody*"])
    assert [path.name for path in given] == ["Korg.rollbook", "Rook.rollbook", "Nobody*"]
