"""Garbage is collected on the window's thread, between events.

Left to itself, Python collects in the middle of a repaint, or on the thread that saves, where
destroying a Qt object is a crash.
"""

import gc
from itertools import count

from PySide6.QtCore import QObject, QTimer

_EVERY_MS, _IN_FULL_EVERY = 3000, 20


def collect_between_events(owner: QObject) -> None:
    gc.disable()
    # What start-up made is never garbage, and looking through it again would cost a frame.
    gc.freeze()
    beats = count(1)
    timer = QTimer(owner, interval=_EVERY_MS)
    timer.timeout.connect(lambda: gc.collect(0 if next(beats) % _IN_FULL_EVERY else 2))
    timer.start()
