"""Times what a player waits for in the window, from the input to the finished repaint."""

import time
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.startup.app import open_window
from gui.startup.garbage import collect_between_events


def opened(path: Path):
    window = open_window(QApplication.instance() or QApplication([]), [path])
    window.resize(1366, 768)
    QTest.qWait(400)
    while window.workspace.watcher.looking:
        QTest.qWait(50)
    collect_between_events(window)
    return window


def settle() -> None:
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def timed(call, *arguments) -> float:
    """In milliseconds."""
    start = time.perf_counter()
    call(*arguments)
    settle()
    return (time.perf_counter() - start) * 1000


def spread(times: list[float]) -> str:
    """The median, and the 95th percentile."""
    return f"{median(times):.0f} ({sorted(times)[int(len(times) * 0.95)]:.0f})"
