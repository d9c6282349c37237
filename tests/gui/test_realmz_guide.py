"""The guide, for a Realmz caster with and without the Realmz 8 pack."""

import pytest

from tests.gui.test_character_creation import next_step


@pytest.mark.parametrize("pack", [True, False])
def test_the_guide_offers_the_pack_and_no_other_games_help(player, pack):
    player.launch()
    player.keys("Ctrl+N")
    page = player.front.currentPage()
    player.click_option(page.games, "Realmz")
    assert "Realmz 8 pack" in page.rules.about.text()
    if pack:
        page.rules.combo.setFocus()
        player.type("Realmz 8", enter=False)
        assert "Tim Phillips" in page.rules.about.text()
    next_step(player)
    player.click_option(next_step(player).classes, "Enchanter")
    next_step(player)
    player.fill(name="Zed")
    next_step(player)
    assert not next_step(player).about.isVisible()
    if pack:
        player.press("Choose for me")
    else:
        with pytest.raises(AssertionError):
            player.button("Choose for me")
    player.press("Finish")
    assert bool(player.sheet.character.spells) == pack
