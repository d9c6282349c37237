"""Automatic backups: one at every save, thinned as they age."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple
from uuid import UUID
from zlib import crc32

from model.errors import RollbookError
from model.store import disk
from model.store.files import SUFFIX, read_sheet
from model.store.home import home

Source = Literal["saved", "found", "replaced"]
"""Written here; found on disk, as after a sync; or about to give way to a restored backup."""

_MINUTE, _HOUR, _DAY, _YEAR = 60, 3600, 86400, 360 * 86400
_SPACING = ((_HOUR, 5 * _MINUTE), (_DAY, _HOUR), (30 * _DAY, _DAY), (_YEAR, 7 * _DAY))
"""Up to each age, one backup is kept in each span of this length."""
_OLDEST_SPACING = 28 * _DAY
_NAME = re.compile(rf"(\d+)-([0-9a-f]{{8}})-(\w+){SUFFIX}")
_ID = re.compile(rb'"id": ?"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"')


class Backup(NamedTuple):
    milliseconds: int
    origin: str
    """Which file it is of, since one copied outside Rollbook has the same identity."""
    source: str
    path: Path


def origin_of(path: Path) -> str:
    return f"{crc32(os.fsencode(os.path.realpath(path))):08x}"


def _matching(folder: Path, pattern: str) -> list[Backup]:
    named = ((_NAME.fullmatch(path.name), path) for path in folder.glob(pattern))
    return sorted(
        (Backup(int(name[1]), name[2], name[3], path) for name, path in named if name), reverse=True
    )


def history(identity: UUID) -> list[Backup]:
    """The newest first."""
    return _matching(home() / "backups" / str(identity), "*")


def back_up(
    identity: UUID, file: Path, data: bytes, source: Source, now: float | None = None
) -> None:
    """`data` must be known to be good, so that nothing damaged displaces a good backup.

    Failing to write one is no reason to stop anything else, so it is passed over.
    """
    now, origin = now or time.time(), origin_of(file)
    with suppress(OSError, RollbookError):
        earlier = [backup for backup in history(identity) if backup.origin == origin]
        if earlier and source != "replaced" and earlier[0].path.read_bytes() == data:
            return
        stamp = max(int(now * 1000), earlier[0].milliseconds + 1 if earlier else 0)
        folder = home() / "backups" / str(identity)
        folder.mkdir(parents=True, exist_ok=True)
        newest = Backup(stamp, origin, source, folder / f"{stamp}-{origin}-{source}{SUFFIX}")
        disk.write(newest.path, data)
        _thin([newest, *earlier], now)


def _thin(backups: list[Backup], now: float) -> None:
    """Keeps the first, the last of each span, and for a year any that another hand replaced."""

    def span(backup: Backup) -> tuple[int, int]:
        age = now - backup.milliseconds / 1000
        spacing = next((spacing for limit, spacing in _SPACING if age < limit), _OLDEST_SPACING)
        return spacing, backup.milliseconds // (1000 * spacing)

    for later, backup in pairwise(backups[:-1]):
        handed_over = later.source != backup.source and now - backup.milliseconds / 1000 < _YEAR
        if span(later) == span(backup) and not handed_over:
            backup.path.unlink(missing_ok=True)


def last_good(damaged: Path, read: Callable[[bytes], object] = read_sheet) -> Backup | None:
    """Found by where the file is, or else by any identity that can still be read in it."""
    candidates = _matching(home() / "backups", f"*/*-{origin_of(damaged)}-*")
    with suppress(OSError, RollbookError):
        if found := _ID.search(disk.read(damaged)):
            own = history(UUID(found[1].decode()))
            candidates = ([backup for backup in candidates if backup in own] + own) or candidates
    for backup in candidates:
        with suppress(OSError, RollbookError):
            read(disk.read(backup.path))
            return backup
    return None


def follow_move(damaged: Path, moved: Path) -> None:
    """A damaged file may be known only by where it is."""
    if good := last_good(damaged):
        with suppress(OSError):
            back_up(UUID(good.path.parent.name), moved, good.path.read_bytes(), "found")
