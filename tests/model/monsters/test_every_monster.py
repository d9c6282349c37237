"""Every monster does all that it can and is killed. A day later, only what lasts is left."""

import re
from itertools import filterfalse

import pytest

from model.fight.moves import moves_of
from model.games.catalog import derive_lazily
from model.lines.meaning import Meaning
from model.lines.route import play
from model.party.table import id_of
from tests.model.monsters.arena import GAMES, WorstDice, against, dead, fight, pip, running

WERES = ("werebear", "wereboar", "wererat", "weretiger", "werewolf")
# What the books have outlast both the monster and a day.
LASTING = {
    "Petrified": (
        "basilisk", "greater-basilisk", "cockatrice", "gorgon", "medusa", "sand-salamander",
    ),
    "Blinded": ("spitting-cobra",),
    "Mummy rot": ("mummy",),
    "Aging": ("ghost",),
    "Bestow Curse": ("cyclops", "sprite"),
    "Charm Person": ("dryad",),
    "Charm": ("nixie",),
    "Gaze": ("vampire", "vampire-8-hd", "vampire-9-hd"),
    "Lycanthropy": WERES,
    "Rat fever": ("giant-rat", "rat-pack"),
    "Constitution lost to fever": ("giant-rat", "rat-pack"),
    "Web": ("giant-black-widow-spider",),
    "Stuck fast": ("giant-rhagodessa",),
}  # fmt: skip
# What kills within the day, though the monster is dead.
KILLS_LATER = {"medusa", "rot-grub", "ghoul", "ghast"}
# These differ only in their figures from the least and the greatest of their kind.
BETWEEN_SIZES = re.compile(r"age-[2-6]|worm-1\d-hd|^device-|^(six|seven|nine|ten|eleven)-headed")


def do_everything(table):
    """Has the monster attack and use each power. Whoever that kills is put back on their feet."""
    moves = moves_of(table, table.foes)
    attacks = len(table.foes[0].monster.attacks)
    for move in filter(None, (moves.attack, *moves.powers[attacks if attacks > 1 else 0 :])):
        at = {ask.key: [id_of(table.sheets[0])] for ask in move.inputs}
        table = play(table, Meaning((), "", move, at), WorstDice())
        if dead(table):
            raised = derive_lazily(table.sheets[0].character.changed(dead=False))
            table = table.with_sheets({id_of(raised): raised})
    return table


@pytest.mark.parametrize("game", GAMES)
def test_a_dead_monster_leaves_only_what_its_book_says_lasts(game):
    sheet, left, died = pip(game, hardy=True), set(), set()
    for key in filterfalse(BETWEEN_SIZES.search, sheet.book.compendium.monsters):
        table = do_everything(against(sheet, key))
        kill = moves_of(table, table.foes[:1]).commands["die"]
        table = fight(play(table, Meaning((), "", kill, {}), WorstDice()), "day")
        left |= {(name, key) for name in running(table)}
        died |= {key} if dead(table) else set()
    itch = {("Burning itch", "quasit")} if game == "oncewas" else set()
    assert left == {(name, key) for name, keys in LASTING.items() for key in keys} | itch
    assert died == KILLS_LATER
