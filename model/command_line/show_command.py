"""`rollbook show`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from model.command_line.console import Console
from model.command_line.paths import sheets_in
from model.sheet.output import as_data, as_text


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
    command.add_argument("--json", action="store_true", help="one line for each character")


def run(options: Namespace, console: Console) -> None:

    for index, sheet in enumerate(sheets_in(options.paths, console)):
        if index and not options.json:
            print("\n")
        print(json.dumps(as_data(sheet)) if options.json else as_text(sheet))
