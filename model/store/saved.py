"""A record's file, which someone else may also be changing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic

from model.character import FORMAT, Character
from model.errors import RollbookError
from model.store import backups, disk
from model.store.files import R, decode, encode, parse_json


class SavedFile(Generic[R]):
    def __init__(self, path: Path, kind: type[R], check: Callable[[R], object] = bool) -> None:
        """`check` raises for a record that parses but can't be used."""
        self.path = path.absolute()
        self._kind, self._check = kind, check
        self._known = b""

    def load(self) -> R:
        with disk.about(self.path):
            data = disk.read(self.path)
            record = decode(data, self._kind)
            self._check(record)
        self._known = data
        return record

    def changed_outside(self) -> bool:
        try:
            return disk.read(self.path) != self._known
        except FileNotFoundError:
            return False
        except RollbookError:
            return True

    def back_up(self, record: R) -> None:
        """Backs up the file as it was last read or written."""
        if isinstance(record, Character):
            backups.back_up(record.id, self.path, self._known)

    def save(self, record: R) -> None:
        """If the file has changed from outside, it is left alone, and `path` moves beside it."""
        with disk.about(self.path):
            data = encode(record)
            if self.changed_outside():
                name = f"{self.path.stem} (my changes)"
                self.path = disk.Shelf(self.path.parent).add(name, self.path.suffix, data)
            else:
                if parse_json(self._known or data)["format"] < FORMAT:
                    self._keep_older_format()
                disk.write(self.path, data)
        self._known = data
        # A backup that can't be written is no reason to call a good save a failure.
        with suppress(OSError, RollbookError):
            self.back_up(record)

    def save_in(self, folder: Path, record: R) -> None:
        with disk.about(folder):
            data = encode(record)
            self.path = disk.Shelf(folder.absolute()).add(self.path.stem, self.path.suffix, data)
        self._known = data

    def _keep_older_format(self) -> None:
        """Outside the thinned backups, so that it can always be gone back to."""
        disk.Shelf(self.path.parent / "Before upgrade").add(
            self.path.stem, self.path.suffix, self._known
        )
