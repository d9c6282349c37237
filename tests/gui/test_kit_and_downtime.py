"""A class kit from the guide to play, and a scroll written between adventures."""

from tests.gui.test_character_creation import next_step, type_scores


def test_a_mystic_theurge_is_made_in_the_guide_borrows_a_spell_and_scribes_a_scroll(player):
    player.launch()
    player.press("Guided")
    type_scores(player, next_step(player), (10, 16, 10, 10, 10, 15))
    player.click_option(next_step(player).classes, "Magic-User")
    next_step(player)
    player.fill(name="Ysolde", level=3, kit="Mystic")
    player.press("Finish")
    assert (player.sheet.whole.kit, player.sheet.character.xp) == ("Mystic Theurge 3", 8500)
    assert player.pips("powers", "Holy Burst") == (2, 2)
    player.say("prepare cure light wounds")
    assert player.pips("prepared", "Cure Light Wounds") == (1, 1)
    player.say("gp 600")
    player.say("learn")
    player.fill(spell="Sleep", way="Already")
    player.keys("Return")
    player.press("Done")
    player.tab("Advancement")
    player.click_cell("downtime", "Scribe a scroll", "button")
    player.fill(spell="Sleep")
    player.rolling(1).keys("Return")
    assert [item.name for item in player.sheet.character.items] == ["Scroll of Sleep"]
    player.keys("Ctrl+Z")
    assert not player.sheet.character.items
