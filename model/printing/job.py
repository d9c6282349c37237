"""Typesetting as a job for another process, which can be stopped and takes its memory with it."""

import pickle
import tempfile
from collections.abc import Iterator
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal, NamedTuple

from model.character import Character
from model.errors import RollbookError
from model.games.catalog import derive
from model.party.record import Party
from model.printing.export import bound
from model.printing.manuscripts import (
    Progress,
    blank_manuscript,
    party_manuscript,
    sheet_manuscripts,
)
from model.printing.options import PrintOptions
from model.printing.typeset import Manuscript

Kind = Literal["sheets", "party", "blank"]
_JOB = "job"


class Job(NamedTuple):
    kind: Kind
    characters: tuple[Character, ...]
    """For a blank sheet, the first gives the game and the house rules."""
    options: PrintOptions
    party: Party | None = None
    class_id: str = ""
    ppi: int = 0
    """Set for an image of each page, instead of a PDF."""

    def leave_in(self, folder: Path) -> None:
        """As a file, since handing a large job to a starting process would mean waiting for it."""
        with (folder / _JOB).open("wb") as file:
            pickle.dump(self, file)

    def manuscripts(self, progress: Progress) -> Iterator[Manuscript]:
        first, sheets = self.characters[0], map(derive, self.characters)
        if self.kind == "blank":
            yield blank_manuscript(first.game, self.class_id, first.house_rules, self.options)
        elif self.kind == "party":
            yield party_manuscript([*sheets], self.options, self.party)
        else:
            yield from sheet_manuscripts(sheets, len(self.characters), self.options, progress)


class Progressed(NamedTuple):
    done: int
    total: int


class Finished(NamedTuple):
    files: list[Path]
    """The PDF, or the pages in order."""


class Failed(NamedTuple):
    cause: str


def work(folder: Path, reports: Connection) -> None:
    """Does the job that was left in the folder, and leaves the results there."""
    # If this process is killed, whatever it left is cleared away with the folder.
    tempfile.tempdir = str(folder)
    job: Job = pickle.loads((folder / _JOB).read_bytes())
    manuscripts = job.manuscripts(lambda done, total: reports.send(Progressed(done, total)))
    paths = (folder / f"{number}.{'png' if job.ppi else 'pdf'}" for number in count(1))
    files = []
    try:
        pages = (page for manuscript in manuscripts for page in manuscript.images(job.ppi))
        for data, path in zip(pages if job.ppi else [bound(manuscripts)], paths, strict=False):
            path.write_bytes(data)
            files.append(path)
    except (RollbookError, OSError) as error:
        reports.send(Failed(str(error)))
    else:
        reports.send(Finished(files))
