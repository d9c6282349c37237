"""What holds across the whole window: models, names, contrast, text size, and users' text."""

import pytest
from PySide6.QtCore import QAbstractItemModel, Qt
from PySide6.QtGui import QColor, QRawFont, QTextDocumentFragment
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QLabel

import resources
from gui.widgets import theme
from gui.widgets.focus import tab_stops
from tests.builders import item
from tests.cases import worked
from tests.gui.screens import each_screen

MARKUP = "<b>A&B</b> [*] <img src=x>"


def test_every_model_is_sound_through_edits(player, qtmodeltester):
    player.launch(worked("Ilsabet Wren", party="Owls", items=[item("torch", name="Torch")]))
    for screen in each_screen(player):
        for model in screen.findChildren(QAbstractItemModel):
            if type(model).__module__.startswith("gui"):
                qtmodeltester.check(model, force_py=False)
    player.press("Party")
    player.tab("Play")
    testers = [
        QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning)
        for model in player.window.findChildren(QAbstractItemModel)
        if type(model).__module__.startswith("gui")
    ]
    for line in (
        "buy dagger free",
        "blinded",
        "end blinded",
        "level down",
        "undo",
        "undo",
        "undo",
        "undo",
    ):
        player.say(line)
    assert len(testers) > 10
    assert player.sheet.character.level == 5


def test_tab_goes_round_from_the_quick_line_through_the_library_and_the_sheet(player):
    player.launch(worked("Nix"))
    player.keys("Ctrl+K")
    visited = []
    for _ in tab_stops(player.window):
        player.keys("Tab")
        visited.append(player.window.focusWidget().accessibleName())
    wanted = [
        "Search characters",
        "Characters",
        "Name",
        "Race",
        "Health",
        "Parts of the sheet",
        "Scores",
        "The whole log",
        "Quick line",
    ]
    assert [name for name in visited if name in wanted] == wanted


def test_a_users_text_stays_text(player):
    player.launch(worked("Nix", name=MARKUP, party=MARKUP, items=[item("dagger", name=MARKUP)]))
    assert player.window.windowHandle().title() == f"{MARKUP} — Rollbook"
    table = player.view("attacks").table
    hint = table.index(0, 2).data(Qt.ItemDataRole.ToolTipRole)
    assert MARKUP in QTextDocumentFragment.fromHtml(hint).toPlainText()
    for screen in each_screen(player):
        for label in screen.findChildren(QLabel):
            assert "<b>" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText


def luminance(code):
    channels = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
        for c in QColor(code).getRgbF()[:3]
    ]
    return 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2]


@pytest.mark.parametrize("shade", [0, 1])
def test_text_meets_the_contrast_of_wcag_aa(shade):
    grounds = ("page", "panel", "card", "tint", "chosen")
    pairs = [
        (text, ground) for text in ("ink", "quiet", "accent", "good", "bad") for ground in grounds
    ]
    for pair in [*pairs, ("on_solid", "solid"), ("on_notice", "notice"), ("ink", "avatar")]:
        darker, lighter = sorted(luminance(theme.PALETTE[name][shade]) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_dark_colours_and_larger_text_apply_at_once_and_are_remembered(player, qapp):
    player.launch(worked("Nix"))
    height = player.view("saves").height()
    try:
        player.say("dark colours")
        player.say("larger text")
        assert player.view("saves").height() > height
        assert player.window.grab().toImage().pixelColor(700, 2).lightness() < 60
        assert player.window.workspace.settings.theme == ("dark", 1.2)
    finally:
        theme.apply_theme(qapp, "light")


@pytest.mark.parametrize("face", ["Inter-Regular.otf", "Inter-SemiBold.otf"])
def test_the_bundled_font_has_every_sign_that_the_window_uses(qapp, face):
    """A sign that it lacks is left to whatever fonts the computer has, and slows the start."""
    font, top = QRawFont(str(resources.FOLDER / "fonts" / face), 13), resources.FOLDER.parent
    patterns = ("gui/**/*.py", "model/games/**/*.py", "resources/games/**/*.toml")
    used = {c for each in patterns for path in top.glob(each) for c in path.read_text("utf-8")}
    assert [c for c in used - {"\n"} if not font.supportsCharacter(ord(c))] == []


def test_closing_on_the_partys_page_remembers_the_character_behind_it(player):
    player.launch(worked("Nix", party="Owls"), worked("Rook", party="Owls"))
    player.open_character("Rook")
    player.press("Party")
    player.restart()
    assert player.sheet.character.name == "Rook"
