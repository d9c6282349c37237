"""What a party keeps for itself. Its members are the characters that name it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar
from uuid import UUID

from model.character import Entries, HouseRules
from model.errors import RollbookError
from model.record import Count, Name, Number, Record
from model.store import disk
from model.store.files import decode

T = TypeVar("T")
FOLDER = "Parties"
SUFFIX = ".json"


class Turn(Record):
    """A place in the initiative order."""

    name: Name
    roll: Number
    bonus: Number = 0
    foe: bool = False


class Party(Record):
    format: Literal[1] = 1
    name: Name
    order: Entries[UUID] = ()
    """The marching order. Members not listed follow the rest."""
    coins: dict[Name, Count] = {}
    clock: Count = 0
    initiative: Entries[Turn] = ()
    house_rules: Entries[HouseRules] = ()

    def in_order(self, members: Iterable[T], id_of: Callable[[T], UUID]) -> list[T]:
        places = {member: place for place, member in enumerate(self.order)}
        return sorted(members, key=lambda member: places.get(id_of(member), len(places)))


def find_party(library: Path, name: str) -> tuple[Path, Party] | None:
    """The newest file of that party, since a conflict leaves two."""
    with suppress(OSError):
        for path in sorted(
            (library / FOLDER).glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime
        ):
            with suppress(OSError, RollbookError):
                if (party := decode(disk.read(path), Party)).name == name:
                    return path, party
    return None
