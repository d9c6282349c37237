"""What the command line does. A failure is one line on standard error, and the rest goes on."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import TypeVar

from model import limits
from model.character import Character
from model.errors import RollbookError
from model.games.catalog import derive, find_game, rulebook
from model.rules.rulebook import names_of
from model.sheet.sheet import Sheet
from model.store import disk
from model.store.files import SUFFIX, character_files, open_sheet, shelve
from model.words import find_id, plural

T = TypeVar("T")


class Console:
    def __init__(self) -> None:
        self.failed = False
        # A bundle with no console has no streams at all.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        self._watched = bool(sys.stderr and sys.stderr.isatty())

    def say(self, message: str) -> None:
        line = "".join(c if c.isprintable() else " " for c in message)
        print("\r\x1b[K" * self._watched + line, file=sys.stderr)

    def fail(self, message: str) -> None:
        self.failed = True
        self.say(message)

    @contextmanager
    def going_on(self) -> Iterator[None]:
        try:
            yield
        except RollbookError as error:
            self.fail(str(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            self.fail(f"{error.filename or 'Output'}: {error.strerror}")

    def progress(self, done: int, total: int) -> None:
        if self._watched and total > 20:
            print(f"\r\x1b[K{f'{done:,} of {total:,}' * (done < total)}", end="", file=sys.stderr)

    def counted(self, work: Sequence[T]) -> Iterator[T]:
        for done, piece in enumerate(work, 1):
            yield piece
            if done % 10 == 0 or done == len(work):
                self.progress(done, len(work))


def run_command(options: Namespace) -> int:
    console = Console()
    with console.going_on():
        {"import": _import, "show": _show, "export": _export, "new": _new}[options.command](
            options, console
        )
    return int(console.failed)


def _files(
    paths: Iterable[Path], console: Console, suffixes: tuple[str, ...] = (SUFFIX,)
) -> list[Path]:
    files = []
    for path in paths:
        with console.going_on(), disk.about(path):
            if not (found := [*character_files(path, suffixes)]):
                raise RollbookError("The folder holds no characters.")
            files += found
    return files


def _sheets(paths: Iterable[Path], console: Console) -> Iterator[Sheet]:
    for file in _files(paths, console):
        with console.going_on():
            if file.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods") and file.is_file():
                raise RollbookError(f"{file}: A roster must go through `rollbook import` first.")
            yield from _printed(file) if file.suffix.lower() == ".pdf" else [open_sheet(file)]


def _printed(path: Path) -> list[Sheet]:
    from model.printing.attachment import characters_in

    with disk.about(path):
        return [derive(character) for character in characters_in(disk.read(path, limits.PDF_BYTES))]


def _shelve_all(characters: Iterable[Character], folder: Path, console: Console) -> int:
    saved = 0
    with disk.about(folder):
        shelf = disk.Shelf(folder)
    for character in characters:
        with console.going_on(), disk.about(folder / f"{character.display_name}{SUFFIX}"):
            shelve(shelf, character)
            saved += 1
    return saved


def _import(options: Namespace, console: Console) -> None:
    from model.exchange.arrivals import brief
    from model.exchange.sources import SUFFIXES, read_source
    from model.store.rule_files import read_in_turn

    rules = read_in_turn(options.rules)
    found = []
    for file in _files(options.sources, console, SUFFIXES):
        arrivals = read_source(file, rules)
        found += arrivals.found
        for error in arrivals.errors:
            console.fail(error)
    for path, each in zip(options.rules, rules, strict=True):
        if found and not any(each in arrival.character.house_rules for arrival in found):
            raise RollbookError(
                f"{path}: these rules are for another game, so nothing was imported."
            )
    for arrival in found:
        if arrival.remarks:
            print(f"{arrival.where}: kept in the notes: {'; '.join(map(brief, arrival.remarks))}")
    characters = (arrival.character for arrival in console.counted(found))
    if found and (saved := _shelve_all(characters, options.to, console)):
        print(f"Imported {plural(saved, 'character')} to {options.to}")


def _show(options: Namespace, console: Console) -> None:
    from model.sheet.output import as_data, as_text

    for index, sheet in enumerate(_sheets(options.paths, console)):
        print(json.dumps(as_data(sheet)) if options.json else "\n\n" * bool(index) + as_text(sheet))


def _export(options: Namespace, console: Console) -> None:
    output: Path = options.output
    if output.suffix.lower() not in (".pdf", ".csv"):
        raise RollbookError(f"{output}: the name must end in .pdf, or in .csv for a roster.")
    if not (sheets := [*_sheets(options.paths, console)]):
        return
    if output.suffix.lower() == ".csv":
        from model.exchange.roster_export import roster_bytes

        with disk.about(output):
            disk.write(output, roster_bytes(sheets))
        return
    from model.printing.export import export_party, export_sheets
    from model.printing.options import PrintOptions
    from model.store.party_files import files_of

    chosen = {
        key: getattr(options, key)
        for key in ("spell_list", "explanations", "journal", "blank_trackers")
    }
    printing = PrintOptions(
        **chosen, notes=not options.no_notes, **({"paper": options.paper} if options.paper else {})
    )
    if not options.party:
        export_sheets(sheets, output, printing, console.progress)
        return
    first: Path = options.paths[0]
    names = {sheet.character.party for sheet in sheets}
    library = first if os.path.isdir(first) else first.parent
    found = files_of(library, names.pop()) if len(names) == 1 else []
    party = found[0][1] if found else None
    export_party(
        party.in_order(sheets, lambda sheet: sheet.character.id) if party else sheets,
        output,
        printing,
        party,
    )


def _new(options: Namespace, console: Console) -> None:
    from model.creation import random_character
    from model.store.rule_files import game_of, read_in_turn

    game = find_game(options.game)
    rules = tuple(read_in_turn(options.rules))
    for path, each in zip(options.rules, rules, strict=True):
        if game_of(each) != game:
            raise RollbookError(f"{path}: these rules are for another game.")
    book = rulebook(game, rules)
    race = options.race and find_id(options.race, names_of(book.races), "race")
    class_id = options.class_name and find_id(options.class_name, names_of(book.classes), "class")
    if not 1 <= options.count <= limits.ROWS:
        raise RollbookError(f"The count must be from 1 to {limits.ROWS:,}.")
    chance = Random(options.seed)
    characters = [
        random_character(game, chance, race, class_id, options.level, rules)
        for _ in console.counted(range(options.count))
    ]
    if saved := _shelve_all(characters, options.to, console):
        print(f"Made {plural(saved, 'character')} in {options.to}")
