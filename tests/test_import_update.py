"""`rollbook import` of someone who is already in the folder."""

from main import main
from model.store import backups
from model.store.files import encode, open_sheet
from tests.builders import item
from tests.cases import worked


def send(tmp_path, character, *options):
    (sent := tmp_path / "sent.rollbook").write_bytes(encode(character))
    assert main(["import", str(sent), "--to", str(tmp_path / "table"), *options]) == 0
    files = sorted((tmp_path / "table").glob("*.rollbook"), key=lambda path: len(path.name))
    return [open_sheet(path).character for path in files]


def test_an_update_keeps_the_party_and_the_notes_and_a_backup(tmp_path, capsys):
    nix = worked("Nix", party="Owls", notes="Ours")
    send(tmp_path, nix, "--update")
    theirs = nix.changed(name="Nixie", xp=41_000, party="", notes="")
    assert send(tmp_path, theirs, "--update") == [nix.changed(name="Nixie", xp=41_000)]
    assert "Experience 40,000 → 41,000" in capsys.readouterr().out
    assert open_sheet(backups.history(nix.id)[-1].path).character == nix


def test_a_copy_with_an_id_of_its_own_is_known_but_a_namesake_is_not(tmp_path):
    send(tmp_path, nix := worked("Nix"))
    assert send(tmp_path, nix.as_new().changed(xp=1), "--update") == [nix.changed(xp=1)]
    assert len(send(tmp_path, worked("Rook").changed(name="Nix"), "--update")) == 2


def test_without_update_nothing_is_replaced_and_the_party_gains_no_twin(tmp_path):
    send(tmp_path, nix := worked("Nix", party="Owls"))
    first, second = send(tmp_path, nix.changed(xp=1))
    assert (first, second.party, second.xp, second.id == nix.id) == (nix, "", 1, False)


def test_what_differs_is_told_by_name_and_keeps_an_items_secret(tmp_path, capsys):
    dagger = item("dagger", name="Dagger", worn=True)
    send(tmp_path, nix := worked("Nix", items=[dagger], coins={}, picks={}))
    ring = item("torch", name="Ring of Wishes", disguise="A brass ring")
    theirs = nix.changed(
        items=[dagger.changed(worn=False), ring],
        coins={"gp": 1200},
        scores=nix.scores | {"str": 15},
        picks={"feat": ["point-blank-shot"]},
        clock=10,
    )
    capsys.readouterr()
    send(tmp_path, theirs, "--update")
    assert [line.strip() for line in capsys.readouterr().out.splitlines()[1:7]] == [
        "Strength as rolled 10 → 15",
        "Feat Point Blank Shot (new)",
        "Item: Dagger worn → not worn",
        "Item: A brass ring 1 (new)",
        "Money 1,200 gp (new)",
        "Time Day 1, turn 1 → Day 1, turn 2",
    ]
