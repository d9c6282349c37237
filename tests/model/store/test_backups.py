"""Backups, and the library's index."""

import os

import pytest

from model.store import backups
from model.store.files import encode, open_sheet
from model.store.library import Library
from tests.cases import worked

DAY = 86_400
NOW = 20_000 * DAY


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


def test_they_thin_with_age_and_keep_the_first_and_the_latest(tmp_path):
    character, path = worked("Nix"), tmp_path / "Nix.rollbook"
    ages = [*range(700 * DAY, DAY, -3 * DAY), *range(7200, -1, -60)]
    for xp, age in enumerate(ages):
        backups.back_up(character.id, path, encode(character.changed(xp=xp)), "saved", NOW - age)
    kept = backups.history(character.id)
    left = [NOW - backup.milliseconds / 1000 for backup in kept]
    assert [open_sheet(backup.path).character.xp for backup in (kept[0], kept[-1])] == [
        len(ages) - 1,
        0,
    ]
    assert 12 <= sum(age < 3600 for age in left) <= 13
    assert 12 <= sum(age > 360 * DAY for age in left) <= 15
    assert len(kept) < 100


def test_the_last_good_one_is_found_by_the_files_place_or_what_is_left_of_it(tmp_path):
    character, path = worked("Nix"), tmp_path / "Nix.rollbook"
    for xp in (1, 2):
        backups.back_up(
            character.id, path, encode(character.changed(xp=xp)), "saved", NOW + xp * DAY
        )
    renamed = tmp_path / "Renamed.rollbook"
    renamed.write_bytes(encode(character)[:200])
    path.write_bytes(b"")
    assert [open_sheet(backups.last_good(each).path).character.xp for each in (path, renamed)] == [
        2,
        2,
    ]
    backups.history(character.id)[0].path.write_bytes(b"rot")
    assert open_sheet(backups.last_good(path).path).character.xp == 1
    assert backups.last_good(tmp_path / "Stranger.rollbook") is None


def test_the_index_follows_the_folder_and_a_bad_one_does_no_harm(home):
    library = Library(home / "library")
    nix, rook = library.add([worked("Nix"), worked("Rook")])
    list(library.refresh())
    library.save_index()
    assert {card.name for card in Library(home / "library").cards.values()} == {"Nix", "Rook"}
    nix.write_bytes(encode(worked("Korg")))
    rook.unlink()
    for index in (None, "{broken", '{"for": 1}', "[]"):
        if index:
            (home / "index.jsonl").write_text(index)
        library = Library(home / "library")
        list(library.refresh())
        assert [card.summary for card in library.cards.values()] == ["Half-Orc Fighter 8"]


def saves(path, character, *states):
    for moment, changes in states:
        backups.back_up(character.id, path, encode(character.changed(**changes)), "saved", moment)
    return [open_sheet(backup.path).character for backup in backups.history(character.id)]


def test_thinning_spares_what_came_just_before_a_removal(tmp_path):
    notes = ["", "a", "a secret", "x", "x y", "x y z", "x y z w"]
    states = [(NOW + n, {"notes": text}) for n, text in enumerate(notes)]
    later = [(NOW + 900 * DAY + n, {"notes": notes[-1], "xp": n}) for n in range(3)]
    kept = saves(tmp_path / "Nix.rollbook", worked("Nix"), *states, *later)
    assert [each.notes for each in kept] == [notes[-1], notes[-1], "a secret", ""]


def test_cutting_short_a_text_without_spaces_is_a_removal(tmp_path):
    notes = ["", "龍" * 80, "龍" * 90, "龍" * 9]
    states = [(NOW + n, {"notes": text}) for n, text in enumerate(notes)]
    kept = saves(tmp_path / "Nix.rollbook", worked("Nix"), *states)
    assert [len(each.notes) for each in kept] == [9, 90, 0]


@pytest.mark.parametrize("wrong", [[400], [400, 401, 402], [-400, -399]])
def test_saves_under_a_wrong_clock_cost_no_backup(tmp_path, wrong):
    days = [*range(10), *wrong, *range(10, 20)]
    states = [(NOW + day * DAY, {"xp": n}) for n, day in enumerate(days)]
    kept = saves(tmp_path / "Nix.rollbook", worked("Nix"), *states)
    assert [each.xp for each in kept] == [*range(len(days))][::-1]
