"""The folder of characters, with an index so that a long list needn't open every file."""

import json
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model import __version__
from model.character import Character
from model.errors import RollbookError
from model.sheet.sheet import Sheet
from model.store import disk
from model.store.files import character_files, is_character_file, open_sheet, shelve
from model.store.home import home

BIN = "Bin"


class Card(NamedTuple):
    """What the list shows of a file."""

    name: str
    id: str = ""
    game: str = ""
    party: str = ""
    summary: str = ""
    level: int = 0
    points: int = 0
    maximum: int = 0
    state: str = ""
    retired: bool = False
    has_portrait: bool = False
    error: str = ""
    stamp: str = ""
    """The file's time and size when it was read."""

    @property
    def modified(self) -> int:
        return int(self.stamp.partition(":")[0] or 0)


def card_of(sheet: Sheet, stamp: str = "") -> Card:
    character, health = sheet.character, sheet.health
    return Card(
        character.display_name,
        str(character.id),
        character.game,
        character.party,
        sheet.summary,
        character.level,
        health.current.value,
        health.maximum.value,
        health.state,
        character.retired,
        bool(character.portrait),
        "",
        stamp,
    )


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns}:{status.st_size}"


def read_card(path: Path, stamp: str = "") -> Card:
    try:
        return card_of(open_sheet(path), stamp)
    except RollbookError as error:
        return Card(path.name, error=str(error), stamp=stamp)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.cards: dict[str, Card] = {}
        """By file name."""
        self._index = home() / "index.json"
        # The index only saves time, so a bad one is simply made again.
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            index = json.loads(self._index.read_bytes())
            if index["for"] == [__version__, str(self.folder)]:
                self.cards = {name: Card(*fields) for name, fields in index["cards"].items()}

    def refresh(self) -> Iterator[None]:
        """Reads what has changed and forgets what has gone, in many small steps."""
        names = []
        with suppress(OSError):
            names = [*filter(is_character_file, os.listdir(self.folder))]  # noqa: PTH208
        for name in self.cards.keys() - set(names):
            del self.cards[name]
        folder = f"{self.folder}{os.sep}"
        for name in names:
            # A file that has gone since the list was made is met with again next time.
            with suppress(OSError):
                stamp = stamp_of(os.stat(folder + name))  # noqa: PTH116
                if name not in self.cards or self.cards[name].stamp != stamp:
                    self.cards[name] = read_card(self.folder / name, stamp)
            yield

    def save_index(self, but: Container[str] = ()) -> None:
        cards = {name: card for name, card in self.cards.items() if name not in but}
        index = {"for": [__version__, str(self.folder)], "cards": cards}
        with suppress(OSError, RollbookError):
            disk.write(self._index, json.dumps(index).encode())

    def add(self, characters: list[Character]) -> Iterator[Path]:
        with disk.about(self.folder):
            shelf = disk.Shelf(self.folder)
            for character in characters:
                yield shelve(shelf, character)

    def binned(self) -> list[Path]:
        return [*character_files(self.folder / BIN)] if (self.folder / BIN).is_dir() else []

    def to_bin(self, path: Path) -> Path:
        return _moved(path, self.folder / BIN)

    def from_bin(self, path: Path) -> Path:
        return _moved(path, self.folder)

    def copy_to(self, folder: Path) -> dict[Path, Path]:
        """The first half of a move: everything is copied before anything is removed."""
        old, new = self.folder.resolve(), folder.resolve()
        if old == new or old in new.parents:
            raise RollbookError("Choose a folder outside the library.")
        shelves: dict[Path, disk.Shelf] = {}
        copies = {}
        own = [path for path in self.folder.rglob("*") if path.is_file() and self._belongs(path)]
        for path in sorted(own):
            with disk.about(path):
                target, data = folder / path.relative_to(self.folder), path.read_bytes()
                if not (target.is_file() and target.read_bytes() == data):
                    shelf = shelves.get(target.parent) or shelves.setdefault(
                        target.parent, disk.Shelf(target.parent)
                    )
                    target = shelf.add(path.stem, path.suffix, data)
                copies[path] = target
        return copies

    def _belongs(self, path: Path) -> bool:
        """A synced folder may hold much that isn't Rollbook's to move."""
        place = path.relative_to(self.folder).parts[:-1]
        ours = (BIN, "Parties", "House rules", "Before upgrade")
        return place[0] in ours if place else is_character_file(path.name)


def _moved(path: Path, folder: Path) -> Path:
    with disk.about(path):
        new = disk.Shelf(folder).add(path.stem, path.suffix, path.read_bytes())
        path.unlink()
    return new
