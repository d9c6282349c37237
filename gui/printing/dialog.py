"""Export PDF and Print: the options beside a live preview."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QSize
from PySide6.QtWidgets import QDialog, QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from gui.printing import spooler
from gui.printing.form import PrintForm
from gui.printing.preview import Preview
from gui.printing.typesetter import Typesetter
from gui.widgets.basics import label
from gui.widgets.dialogs import documents_folder, file_to_save
from model.errors import RollbookError
from model.party.record import Party
from model.printing.job import Job
from model.sheet.sheet import Sheet
from model.store import disk

_FOLDER = "print/folder"
_SIDE_WIDTH = 290
_SIZE = QSize(940, 860)


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        sheets: Sequence[Sheet],
        settings: QSettings,
        party: Party | None = None,
        others: Callable[[], Sequence[Sheet]] | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export PDF or print")
        self.exported: Path | None = None
        """The file that was written, once there is one."""
        self._settings = settings
        self._deliver: Callable[[list[Path]], None] | None = None
        self.form = PrintForm(sheets, others() if others else (), party, settings)
        self.preview = Preview()
        self.error = label("", "error", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.export_button = QPushButton("&Export PDF…")
        self.print_button = QPushButton("&Print…", autoDefault=False)
        self.cancel_button = QPushButton(autoDefault=False)
        self._typesetter = Typesetter(self)
        self._spooler = spooler.Spooler(self)
        self._lay_out()
        self._connect()
        self._become_idle()
        self._refresh()

    def reject(self) -> None:
        """Cancels the work in hand, or closes if there is none."""
        if self._deliver:
            self._become_idle()
        else:
            super().reject()

    def done(self, result: int) -> None:
        self._become_idle()
        self.preview.stop()
        super().done(result)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setMinimumWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.form)
        column.addStretch()
        column.addWidget(self.error)
        column.addWidget(self.progress)
        buttons = QHBoxLayout()
        for button in (self.cancel_button, self.print_button, self.export_button):
            buttons.addWidget(button)
        column.addLayout(buttons)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.setSpacing(20)
        layout.addWidget(self.preview, 1)
        layout.addWidget(side)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))
        self.export_button.setDefault(True)
        self.export_button.setFocus()

    def _connect(self) -> None:
        self.form.changed.connect(self._refresh)
        self.export_button.clicked.connect(self._export)
        self.print_button.clicked.connect(self._print)
        self.cancel_button.clicked.connect(self.reject)
        self._typesetter.finished.connect(self._take_files)
        self._spooler.finished.connect(self.accept)
        for worker in (self._typesetter, self._spooler):
            worker.progressed.connect(self._show_progress)
            worker.failed.connect(self._fail)

    def _refresh(self) -> None:
        self.preview.show_job(self.form.job())

    def _export(self) -> None:
        folder = Path(str(self._settings.value(_FOLDER, str(documents_folder()))))
        offered = folder / f"{disk.file_stem(self.form.title())}.pdf"
        if path := file_to_save(self, "Export PDF", offered, "PDF (*.pdf)"):
            self._begin(self.form.job(), partial(self._save, path))

    def _save(self, path: Path, files: list[Path]) -> None:
        try:
            with disk.about(path):
                disk.write(path, files[0].read_bytes())
        except RollbookError as error:
            self._fail(str(error))
        else:
            self.exported = path
            self._settings.setValue(_FOLDER, str(path.parent))
            self.accept()

    def _print(self) -> None:
        job = self.form.job()
        if printer := spooler.chosen_printer(self, job.options.paper, self.form.title()):
            self._begin(job._replace(ppi=spooler.PPI), partial(self._spooler.start, printer))

    def _begin(self, job: Job, deliver: Callable[[list[Path]], None]) -> None:
        self._deliver = deliver
        self.progress.setRange(0, 0)
        self._show_state()
        self.cancel_button.setFocus()
        self._typesetter.start(job)

    def _take_files(self, files: list[Path]) -> None:
        if self._deliver:
            self._deliver(files)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _fail(self, cause: str) -> None:
        self._become_idle()
        self.error.setText(cause)
        self.error.show()

    def _become_idle(self) -> None:
        self._spooler.stop()
        self._typesetter.stop()
        self._deliver = None
        self._show_state()

    def _show_state(self) -> None:
        busy = self._deliver is not None
        for widget in (self.form, self.export_button, self.print_button):
            widget.setEnabled(not busy)
        self.progress.setVisible(busy)
        self.cancel_button.setText("Cancel" if busy else "Close")
        self.error.hide()
