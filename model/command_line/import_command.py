"""`rollbook import`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from model.command_line.console import Console
from model.command_line.paths import files_in, save_all
from model.errors import RollbookError
from model.exchange.arrivals import brief
from model.exchange.sources import SUFFIXES, read_source
from model.games.catalog import find_game
from model.store.rule_files import read_in_turn
from model.words import plural


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    command.add_argument("--to", required=True, type=Path, metavar="DIR", help="never overwrites")
    command.add_argument(
        "--rules", action="append", default=[], type=Path, metavar="FILE", help="house rules"
    )
    command.add_argument("--game", default="", help="for characters whose source names none")
    command.add_argument(
        "--encoding", default="", metavar="E", help="of text rosters, such as cp1250 or mac-roman"
    )


def run(options: Namespace, console: Console) -> None:
    game = find_game(options.game) if options.game else ""
    rules = read_in_turn(options.rules)
    found = []
    for file in files_in(options.sources, console, SUFFIXES):
        arrivals = read_source(file, rules, game, options.encoding)
        found += arrivals.found
        for error in arrivals.errors:
            console.fail(error)
        for notice in arrivals.notices:
            console.say(notice)
        if arrivals.encoding_in_doubt:
            console.say(f"{file}: To read it in another encoding, add --encoding cp1250, say.")
    for path, each in zip(options.rules, rules, strict=True):
        if found and not any(each in arrival.character.house_rules for arrival in found):
            raise RollbookError(
                f"{path}: these rules are for another game, so nothing was imported."
            )
    for arrival in found:
        if arrival.remarks:
            print(f"{arrival.where}: kept in the notes: {'; '.join(map(brief, arrival.remarks))}")
    characters = (arrival.character for arrival in console.counted(found))
    if found and (saved := save_all(characters, options.to, console)):
        print(f"Imported {plural(saved, 'character')} to {options.to}")
