"""The folder of characters, with an index so that a long list needn't open every file."""

import json
import os
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from uuid import UUID
from zlib import crc32

from model import __version__
from model.character import Character
from model.errors import RollbookError
from model.sheet.sheet import Sheet
from model.store import backups, disk
from model.store.files import SUFFIX, character_files, is_character_file, read_sheet, shelve
from model.store.home import BEFORE_UPGRADE, BIN, HOUSE_RULES, PARTIES, home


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
    def placing(self) -> tuple[object, ...]:
        """What decides where it stands in the list."""
        return self.name, self.party, self.retired, self.error, self.level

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
    """Whatever is found sound is backed up too, whether or not it is ever opened."""
    try:
        with disk.about(path):
            data = disk.read(path)
            sheet = read_sheet(data)
    except RollbookError as error:
        return Card(path.name, error=str(error), stamp=stamp)
    backups.back_up(sheet.character.id, path, data, "found")
    return card_of(sheet, stamp)


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.cards: dict[str, Card] = {}
        """By file name."""
        self._index = home() / "index.jsonl"
        # The index only saves time, so one that is damaged or another's is simply made again.
        with suppress(OSError):
            seal, _, cards = self._index.read_bytes().partition(b"\n")
            if seal == self._seal(cards):
                self.cards = {name: Card._make(row) for name, row in json.loads(cards).items()}

    @property
    def missing(self) -> bool:
        """Only Rollbook's own folder is made unasked: another may be on a drive that is away."""
        return self.folder.parent != home() and not os.path.isdir(self.folder)

    def _seal(self, cards: bytes) -> bytes:
        return json.dumps([__version__, Card._fields, str(self.folder), crc32(cards)]).encode()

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
        cards = json.dumps(
            {name: card for name, card in self.cards.items() if name not in but}
        ).encode()
        with suppress(OSError, RollbookError):
            disk.write(self._index, self._seal(cards) + b"\n" + cards)

    def add(self, characters: list[Character]) -> Iterator[Path]:
        with disk.about(self.folder):
            if self.missing:
                raise RollbookError("The library's folder is missing. Is its drive plugged in?")
            shelf = disk.Shelf(self.folder)
            for character in characters:
                yield shelve(shelf, character)

    def binned(self) -> list[Path]:
        return [*character_files(self.folder / BIN)] if (self.folder / BIN).is_dir() else []

    def to_bin(self, path: Path) -> Path:
        return _moved(path, self.folder / BIN)

    def from_bin(self, path: Path) -> Path:
        return _moved(path, self.folder)

    def bin_from_backups(self, gone: Mapping[str, Card]) -> list[str]:
        """Of these files that are no more, the names of those whose character was nowhere else."""
        # A drive that is away will be back.
        if not gone or not os.path.isdir(self.folder):
            return []
        present = {card.id for card in (*self.cards.values(), *map(read_card, self.binned()))}
        kept, shelf = [], cache(disk.Shelf)
        for name, card in gone.items():
            found = backups.history(UUID(card.id)) if card.id and card.id not in present else []
            if found and not os.path.lexists(self.folder / name):
                shelf(self.folder / BIN).add(Path(name).stem, SUFFIX, found[0].path.read_bytes())
                kept.append(name)
        return kept

    def copy_to(self, folder: Path) -> dict[Path, Path]:
        """The first half of a move: everything is copied before anything is removed."""
        old, new = self.folder.resolve(), folder.resolve()
        if old == new or old in new.parents:
            raise RollbookError("Choose a folder outside the library.")
        shelf_at, copies = cache(disk.Shelf), {}
        for path in self._own_files():
            with disk.about(path):
                target, data = folder / path.relative_to(self.folder), path.read_bytes()
                if not (target.is_file() and target.read_bytes() == data):
                    target = shelf_at(target.parent).add(path.stem, path.suffix, data)
                    # Which of two files of one character is the later must stay as it was.
                    with suppress(OSError):
                        os.utime(target, ns=(path.stat().st_atime_ns, path.stat().st_mtime_ns))
                copies[path] = target
        return copies

    def _own_files(self) -> list[Path]:
        """A synced folder may hold much that isn't Rollbook's to move."""
        patterns = (
            f"{BIN}/*{SUFFIX}",
            f"{BEFORE_UPGRADE}/*{SUFFIX}",
            f"{PARTIES}/*.json",
            f"{HOUSE_RULES}/**/*.toml",
        )
        inner = [path for pattern in patterns for path in sorted(self.folder.glob(pattern))]
        return [*character_files(self.folder), *inner] if self.folder.is_dir() else []


def _moved(path: Path, folder: Path) -> Path:
    with disk.about(path):
        new = disk.Shelf(folder).add(path.stem, path.suffix, path.read_bytes())
        path.unlink()
    return new
