"""Launches Rollbook, or a bare window, and ends it once it is painted and answering events."""

import gc
import os
import sys
import time


def peak_mb() -> float:
    """Not from getrusage, whose figure starts at that of the parent process."""
    from pathlib import Path

    with Path("/proc/self/status").open() as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000


def report() -> None:
    print(time.time(), peak_mb(), flush=True)
    os._exit(0)


def report_after_painting(kind) -> None:
    from PySide6.QtCore import QTimer

    paint = kind.paintEvent

    def paint_then_report(self, event):
        paint(self, event)
        QTimer.singleShot(0, report)

    kind.paintEvent = paint_then_report


def bare() -> None:
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Window(QMainWindow):
        pass

    report_after_painting(Window)
    app, window = QApplication([]), Window()
    window.resize(1366, 768)
    window.show()
    app.exec()


def rollbook() -> None:
    import main

    # As `main` does before it imports the window, which is done early here to watch the painting.
    gc.disable()
    main.load_model()
    from gui.sheet.block_view import BlockView

    report_after_painting(BlockView)
    main.main([])


if __name__ == "__main__":
    {"bare": bare, "rollbook": rollbook}[sys.argv[1]]()
