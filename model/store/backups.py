"""Automatic backups: one at every save, thinned as they age."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import UUID
from zlib import crc32

from model.errors import RollbookError
from model.store import disk
from model.store.files import SUFFIX, read_sheet
from model.store.home import home

_MINUTE, _HOUR, _DAY = 60, 3600, 86400
_SPACING = ((_HOUR, 5 * _MINUTE), (_DAY, _HOUR), (30 * _DAY, _DAY), (360 * _DAY, 7 * _DAY))
"""Up to each age, one backup is kept in each span of this length."""
_OLDEST_SPACING = 28 * _DAY
_NAME = re.compile(rf"(\d+)-([0-9a-f]{{8}}){SUFFIX}")


class Backup(NamedTuple):
    milliseconds: int
    origin: str
    """Tells apart copies of a character that were made outside Rollbook."""
    path: Path


def _origin(path: Path) -> str:
    return f"{crc32(bytes(path.resolve())):08x}"


def _matching(pattern: str) -> list[Backup]:
    found = (home() / "backups").glob(pattern)
    named = ((_NAME.fullmatch(path.name), path) for path in found)
    return sorted(
        (Backup(int(name[1]), name[2], path) for name, path in named if name), reverse=True
    )


def history(character_id: UUID) -> list[Backup]:
    """The newest first."""
    return _matching(f"{character_id}/*")


def back_up(character_id: UUID, source: Path, data: bytes, now: float | None = None) -> None:
    """`data` must be known to be good, so that nothing damaged displaces a good backup."""
    now, origin = now or time.time(), _origin(source)
    earlier = [backup for backup in history(character_id) if backup.origin == origin]
    if earlier and earlier[0].path.read_bytes() == data:
        return
    stamp = max(int(now * 1000), earlier[0].milliseconds + 1 if earlier else 0)
    folder = home() / "backups" / str(character_id)
    folder.mkdir(parents=True, exist_ok=True)
    newest = Backup(stamp, origin, folder / f"{stamp}-{origin}{SUFFIX}")
    disk.write(newest.path, data)
    spans = set()
    # The very first is always kept, and otherwise the last of each span.
    for backup in [newest, *earlier][:-1]:
        age = now - backup.milliseconds / 1000
        spacing = next((spacing for limit, spacing in _SPACING if age < limit), _OLDEST_SPACING)
        span = spacing, backup.milliseconds // (1000 * spacing)
        if span in spans:
            backup.path.unlink(missing_ok=True)
        spans.add(span)


def last_good(damaged: Path) -> Backup | None:
    """Found by where the file is, or else by any identity that can still be read in it."""
    candidates = _matching(f"*/*-{_origin(damaged)}{SUFFIX}")
    with suppress(OSError, RollbookError):
        if found := re.search(
            rb'"id": ?"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"', disk.read(damaged)
        ):
            own = history(UUID(found[1].decode()))
            candidates = [backup for backup in candidates if backup in own] + own or candidates
    for backup in candidates:
        with suppress(OSError, RollbookError):
            read_sheet(disk.read(backup.path))
            return backup
    return None
