"""Choosing a roster's encoding and game before it is imported."""

from gui.library.importing import ImportDialog

HEADER = "name,race,class,str,int,wis,dex,con,cha,karma\n"


def test_an_encoding_and_a_game_can_be_chosen(player, tmp_path):
    player.launch()
    paths = [tmp_path / "old.csv", tmp_path / "new.csv"]
    paths[0].write_text(HEADER + "Łukasz,human,fighter,9,9,9,9,9,9,\n", "cp1250")
    paths[1].write_text(HEADER + "Zoë,human,fighter,9,9,9,9,9,9,9\n", "utf-8")
    dialog = ImportDialog(player.window, player.window.workspace, paths, imported=list, offer=list)
    dialog.open_at(820, 560)

    def names():
        player.wait(dialog.confirm.isEnabled)
        return [arrival.character.name for arrival in dialog.arrivals.found]

    assert names() == ["£ukasz"]
    assert all(said in dialog.report.toPlainText() for said in ("Windows-1252", "game is missing"))
    dialog.encoding.setFocus()
    player.type("Cen", enter=False)
    assert names() == ["Łukasz"]
    dialog.game.setFocus()
    player.type("Onc", enter=False)
    assert names() == ["Łukasz", "Zoë"]
