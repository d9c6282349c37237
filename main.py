"""The `rollbook` command: parses arguments, then calls the model or opens the window."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from model import __version__

COMMANDS = ("import", "show", "export", "new")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rollbook",
        usage="rollbook [FILE...]\n       rollbook {import,show,export,new} ...",
        description="Character sheets for OnceWas and Realmz. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"Rollbook {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="", prog="rollbook")

    command = commands.add_parser(
        "import", help="turn rosters, CODEX.QUEST exports and PDFs into characters"
    )
    command.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    command.add_argument("--to", required=True, type=Path, metavar="DIR", help="never overwrites")
    command.add_argument(
        "--rules", action="append", default=[], type=Path, metavar="FILE", help="house rules"
    )

    command = commands.add_parser("show", help="print sheets as text or JSON")
    command.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
    command.add_argument("--json", action="store_true", help="one line for each character")

    command = commands.add_parser("export", help="write a PDF, or a roster if OUT ends in .csv")
    command.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
    command.add_argument("-o", "--output", required=True, type=Path, metavar="OUT")
    command.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), help="default: by locale"
    )
    command.add_argument("--party", action="store_true", help="a party sheet, eight to a page")
    for flag, text in (
        ("--spell-list", "add every spell that the class can prepare"),
        ("--explanations", "add the reasons for the numbers"),
        ("--journal", "add the journal and the experience ledger"),
        ("--no-notes", "leave out the notes"),
        ("--blank-trackers", "leave hit points and uses to be pencilled in"),
    ):
        command.add_argument(flag, action="store_true", help=text)

    command = commands.add_parser("new", help="make random characters")
    command.add_argument("--game", required=True)
    command.add_argument("--race", default="")
    command.add_argument("--class", dest="class_name", default="", metavar="CLASS")
    command.add_argument("--level", type=int, default=1)
    command.add_argument("--count", type=int, default=1)
    command.add_argument("--seed", type=int, help="the same seed gives the same characters")
    command.add_argument(
        "--rules", action="append", default=[], type=Path, metavar="FILE", help="house rules"
    )
    command.add_argument("--to", required=True, type=Path, metavar="DIR", help="never overwrites")
    return parser


def open_window(paths: list[Path]) -> int:
    from gui import screen_check

    # Loading makes many objects and no garbage. Collection resumes once the window is up.
    gc.disable()
    if not (problem := screen_check.why_no_window()):
        try:
            from gui.app import run
        except ImportError as error:
            problem = screen_check.missing_library(error)
        else:
            return run(paths)
    print(problem, file=sys.stderr)
    return 1


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or not (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        return open_window([Path(argument) for argument in arguments])
    parser = build_parser()
    options = parser.parse_args(arguments)
    if not options.command:
        parser.error("a command or a file is needed")
    from model.commands import run_command

    try:
        return run_command(options)
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
