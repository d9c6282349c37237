"""The export dialog, driven by clicks and keys, with real child processes."""

import multiprocessing
import tempfile
from multiprocessing.connection import Connection

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

from gui.printing import dialog as dialog_module
from gui.printing import spooler
from gui.printing.dialog import ExportDialog
from model.party.record import Party
from model.printing.attachment import characters_in
from tests.builders import sheet_of

PATIENCE_MS = 60_000


def monk(name="Korg", **fields):
    return sheet_of("realmz", "human", "monk", name=name, party="Odd", **fields)


@pytest.fixture
def opened(qtbot, tmp_path, monkeypatch):
    """Opens dialogs, and checks that they leave no process or scratch file behind."""
    scratch, window, dialogs = tmp_path / "scratch", QWidget(), []
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("print/folder", str(tmp_path))

    def open_dialog(sheets, **more):
        dialogs.append(ExportDialog(window, sheets, settings, **more))
        dialogs[-1].show()
        return dialogs[-1]

    yield open_dialog
    for dialog in dialogs:
        dialog.done(0)
    window.deleteLater()
    assert not multiprocessing.active_children()
    assert not [*scratch.iterdir()]


@pytest.fixture
def click(qtbot):
    return lambda button: qtbot.mouseClick(
        button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2)
    )


@pytest.fixture
def takes_the_offered_name(monkeypatch):
    monkeypatch.setattr(
        dialog_module, "file_to_save", lambda parent, title, offered, kinds: offered
    )


@pytest.fixture
def exported(qtbot, click, takes_the_offered_name):
    def export(dialog):
        with qtbot.waitSignal(dialog.accepted, timeout=PATIENCE_MS):
            click(dialog.export_button)
        return dialog.exported

    return export


def test_the_preview_follows_the_options_and_turns_pages(opened, qtbot, click):
    dialog = opened([monk(notes="A long night.\n" * 160)])
    preview = dialog.preview
    qtbot.waitUntil(lambda: preview.caption.text() == "Page 1 of 2", timeout=PATIENCE_MS)
    first = preview.page.image
    assert not preview.back.isEnabled()
    click(preview.forward)
    assert preview.caption.text() == "Page 2 of 2"
    assert preview.page.image != first
    click(dialog.form.flags["notes"])
    qtbot.waitUntil(lambda: preview.caption.text() == "Page 1 of 1", timeout=PATIENCE_MS)


def test_the_options_are_remembered(opened, qtbot, click):
    form = opened([monk()]).form
    click(form.flags["journal"])
    click(form.flags["notes"])
    qtbot.keyClick(form.paper, Qt.Key.Key_End)
    options = opened([monk()]).form.job().options
    assert (options.paper, options.journal, options.notes) == ("letter", True, False)


def test_enter_asks_for_a_name_and_exports(opened, qtbot, tmp_path):
    def type_name():
        name = QApplication.activeModalWidget().findChild(QLineEdit, "fileNameEdit")
        name.selectAll()
        qtbot.keyClicks(name, "hero")
        qtbot.keyClick(name, Qt.Key.Key_Return)

    sheet = monk()
    dialog = opened([sheet])
    QTimer.singleShot(0, type_name)
    with qtbot.waitSignal(dialog.accepted, timeout=PATIENCE_MS):
        qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert characters_in((tmp_path / "hero.pdf").read_bytes()) == [sheet.character]


def test_the_rest_of_the_party_can_share_the_file(opened, click, exported):
    dialog = opened([monk()], others=lambda: [monk("Vashti")])
    click(dialog.form.with_others)
    path = exported(dialog)
    assert path.name == "Odd.pdf"
    assert [each.name for each in characters_in(path.read_bytes())] == ["Korg", "Vashti"]


def test_a_party_starts_on_the_party_sheet(opened, exported):
    path = exported(opened([monk(), monk("Vashti")], party=Party(name="Odd", coins={"gp": 77})))
    [page] = PdfReader(path).pages
    assert all(words in page.extract_text() for words in ("Korg", "Vashti", "77 gp"))


def test_a_blank_sheet_is_for_the_chosen_class(opened, qtbot, click, exported):
    dialog = opened([monk()])
    click(dialog.form.kinds["blank"])
    qtbot.keyClicks(dialog.form.classes, "Ench")
    text = PdfReader(exported(dialog)).pages[0].extract_text()
    assert "Enchanter" in text
    assert "Korg" not in text


def test_a_long_export_shows_progress_and_escape_cancels_it(
    opened, qtbot, click, tmp_path, takes_the_offered_name
):
    earlier = tmp_path / "Odd.pdf"
    earlier.write_bytes(b"earlier")
    dialog = opened([monk()] * 2_000)
    click(dialog.export_button)
    qtbot.waitUntil(lambda: dialog.progress.value() > 0, timeout=PATIENCE_MS)
    assert dialog.progress.maximum() == 2_000
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.isVisible()
    assert dialog.export_button.isEnabled()
    assert earlier.read_bytes() == b"earlier"
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert (dialog.isVisible(), dialog.result()) == (False, QDialog.DialogCode.Rejected)


def test_a_failure_is_shown_and_the_dialog_stays(
    opened, qtbot, click, tmp_path, takes_the_offered_name
):
    (tmp_path / "Korg.pdf").mkdir()
    dialog = opened([monk()])
    click(dialog.export_button)
    qtbot.waitUntil(dialog.error.isVisible, timeout=PATIENCE_MS)
    assert dialog.error.text().endswith("Korg.pdf: Not a file.")
    assert dialog.export_button.isEnabled()


def test_a_typesetter_that_dies_is_reported(opened, qtbot):
    dialog = opened([monk()])
    [child] = multiprocessing.active_children()
    child.kill()
    qtbot.waitUntil(lambda: "unexpectedly" in dialog.preview.caption.text(), timeout=PATIENCE_MS)


def test_print_sends_the_pages_asked_for(opened, qtbot, click, tmp_path, monkeypatch):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "tray.pdf"))
    printer.setFromTo(2, 3)
    monkeypatch.setattr(spooler, "chosen_printer", lambda *_: printer)
    dialog = opened([monk(), monk("Vashti"), monk("Pip")])
    with qtbot.waitSignal(dialog.accepted, timeout=PATIENCE_MS):
        click(dialog.print_button)
    pages = PdfReader(tmp_path / "tray.pdf").pages
    assert len(pages) == 2
    for page in pages:
        assert not page["/Resources"].get("/XObject")
        # A filled shape for each letter, with no second one drawn round it.
        drawn = page.get_contents().get_data()
        assert drawn.count(b"\nf") > 300 > drawn.count(b"h f")


def test_page_one_is_copied_or_saved_as_a_picture(opened, qtbot, click, takes_the_offered_name):
    dialog = opened([monk(), monk("Vashti")])
    with qtbot.waitSignal(QApplication.clipboard().dataChanged, timeout=PATIENCE_MS):
        click(dialog.copy_button)
    copied = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    with qtbot.waitSignal(dialog.accepted, timeout=PATIENCE_MS):
        click(dialog.picture_button)
    assert dialog.exported.name == "Odd.png"
    assert QImage(str(dialog.exported)) == copied
    assert copied.width() > 1_000


def test_a_typesetter_that_dies_without_closing_its_pipe_is_reported(opened, qtbot, monkeypatch):
    """As on Windows, where the parent holds the pipe open until the child has started."""
    monkeypatch.setattr(Connection, "poll", lambda self: False)
    dialog = opened([monk()])
    [child] = multiprocessing.active_children()
    child.kill()
    qtbot.waitUntil(lambda: "unexpectedly" in dialog.preview.caption.text(), timeout=10_000)
