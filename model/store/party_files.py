"""The parties' own files, in the library."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from model.errors import RollbookError
from model.party.record import Party
from model.store import backups, disk
from model.store.files import NewerFormatError, decode, encode
from model.store.home import PARTIES

SUFFIX = ".json"


def _newest_first(library: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(
            (library / PARTIES).glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime
        )
    return []


def files_of(library: Path, name: str) -> list[tuple[Path, Party]]:
    """The newest first. A conflict leaves more than one."""
    found = []
    for path in _newest_first(library):
        with suppress(OSError, RollbookError):
            if (party := decode(disk.read(path), Party)).name == name:
                found.append((path, party))
    return found


def file_for(library: Path, name: str) -> tuple[Path, str]:
    """The party's file, made if need be, and anything that the referee should know about it."""
    if found := files_of(library, name):
        others = [path.name for path, party in found[1:] if party.coins != found[0][1].coins]
        remark = (
            f"{PARTIES}/{others[0]} is another version of it, with other treasure."
            if others
            else ""
        )
        return found[0][0], remark
    party, remark = Party(name=name), ""
    for path in _newest_first(library):
        with disk.about(path):
            if cause := _damage(path, name):
                party, remark = _recovered(path, name, cause)
                break
    with disk.about(library / PARTIES):
        return disk.Shelf(library / PARTIES).add(name, SUFFIX, encode(party)), remark


def _last_good(path: Path) -> Party | None:
    read = partial(decode, kind=Party)
    backup = backups.last_good(path, read)
    return read(disk.read(backup.path)) if backup else None


def _damage(path: Path, name: str) -> str:
    """What is wrong with a file, if it is damaged and was this party's."""
    try:
        decode(disk.read(path), Party)
    except (OSError, RollbookError) as error:
        good = _last_good(path)
        if good.name == name if good else path.stem.startswith(disk.file_stem(name)):
            if isinstance(error, NewerFormatError):
                raise
            return str(error)
    return ""


def _recovered(path: Path, name: str, cause: str) -> tuple[Party, str]:
    good = _last_good(path)
    outcome = "its last good backup is used" if good else "with no backup, the party starts afresh"
    return good or Party(
        name=name
    ), f"{path.name} is damaged. {cause} It is left as it is, and {outcome}."
