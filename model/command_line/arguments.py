"""What each command takes."""

import argparse
from pathlib import Path

from model import __version__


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
