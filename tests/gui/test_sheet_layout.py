"""Things stay where the hand expects them, and words stay whole."""

import pytest
from PySide6.QtCore import QPoint

from gui.sheet import arrangement, cells
from gui.sheet.block_model import Face
from tests.cases import worked


def place_of(widget):
    return widget.mapTo(widget.window(), QPoint())


def test_next_round_and_the_log_stay_put_whatever_is_explained(player):
    player.launch(worked("Ilsabet Wren"))
    watched = (player.button("Next round"), player.window.side.panes.log, player.view("attacks"))
    before = [*map(place_of, watched)]
    for block, name in (("thief", "Move Silently"), ("saves", "Spells"), ("scores", "STR")):
        player.click_cell(block, name)
        assert [*map(place_of, watched)] == before
    player.say("blinded")
    assert [*map(place_of, watched)] == before


def test_a_large_figure_takes_room_from_its_own_line_only():
    lines = [[Face("Took damage"), Face(figure, "result")] for figure in ("−3", "1,000,000")]
    small, large = arrangement.in_columns(lines, (), 250).strips
    assert small.boxes[0].width > 200 > large.boxes[0].width


@pytest.mark.parametrize("width", range(250, 420, 20))
def test_no_word_of_an_attack_is_broken(width):
    aside = Face("50/100/150 ft · 20 left", "quiet")
    line = [Face("Shortbow, sneak attack"), aside, Face("+5", "chip"), Face("1d6+1", "chip")]
    (strip,) = arrangement.in_columns([line], (), width).strips
    for face, box in zip(line, strip.boxes, strict=True):
        assert cells.longest_word(face) <= box.width <= width - box.x
