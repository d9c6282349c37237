"""Says what stands in for something that a block lacks, and marks figures that don't agree."""

import re

from model.basics import dice
from model.basics.plurals import singular
from model.rules.articles import Monster
from model.stat_blocks.cursor import Cursor, Span
from model.stat_blocks.mending import FIGURES
from model.stat_blocks.said import Block, Said

_MOST_A_LEVEL = 14
"""The hit points of a level, with the largest hit die and the best Constitution."""


def check_block(block: Block, said: Said, monster: Monster, known: bool, cursor: Cursor) -> None:
    """`known` is whether the book has the monster, and so fills in what the block doesn't say."""
    _check_points(block, said, cursor)
    notes, instead = said.conversions, "the book's" if known else ""
    numbered = said.count or len(said.points) > 1 or "appearing" in block.fields
    if not said.name:
        notes.append(f"It has no name, and is called {monster.name}")
    elif singular(head := said.name.partition(" of ")[0]) != head and not numbered:
        notes.append("It doesn't say how many there are")
    if "armor_class" not in said.figures and "armor" in block.fields:
        notes.append(f"Its armor class is taken to be {monster.armor_class}")
    elif "armor_class" not in said.figures and not known:
        notes.append(f"It gives no armor class, and has {monster.armor_class}")
    if not said.hit_dice and said.level is None:
        why = ", by its hit points" if monster.hit_dice and not known else ""
        notes.append(f"It gives no hit dice, and has {instead or monster.level}{why}")
    if not (said.attacks or said.damage or said.weapons):
        notes.append(f"It gives no attacks, and has {instead or 'none'}")
    elif not said.attacks and len(said.damage) == 1 and not said.damage[0].counted:
        notes.append("It doesn't say how many attacks it has, and has one")
    names = [blow.name for blow in said.attacks]
    for blow in said.attacks if all(names) and not said.damage else ():
        if blow.plural and not blow.counted and blow.times == "1" and names.count(blow.name) == 1:
            notes.append(f"It has one {blow.name} attack, as it doesn't say how many")


def _check_points(block: Block, said: Said, cursor: Cursor) -> None:
    listed, span = len(said.points), block.fields.get("points") or block.fields.get("hit_dice")
    if not (listed and span):
        return
    if listed > 1 and said.count.isdigit() and listed != int(said.count):
        said.conversions.append(f"There are {said.count}, but hit points are listed for {listed}")
        cursor.mark(*span)
    shared = listed == 1 and said.count not in ("", "1") and "points" in block.fields
    if shared and " ea" not in span.of(cursor.text):
        said.conversions.append(f"Each has the {said.points[0]} hit points that it lists")
    if said.hit_dice:
        lowest, highest = dice.parse(said.hit_dice.points).span()
        highest = max(highest, said.hit_dice.level * _MOST_A_LEVEL) if said.calling else highest
    elif said.level is not None:
        lowest, highest = said.level, max(1, said.level) * _MOST_A_LEVEL
    else:
        return
    if odd := [it for it in said.points if not lowest <= it <= highest]:
        said.conversions.append(f"Its hit dice can't give the {odd[0]} hit points that it lists")
        cursor.mark(*span)


def say_mended(text: str, plain: str, span: Span, said: Said) -> None:
    """Names each letter of a scan that was taken for a figure."""
    for word in re.compile(r"\w+").finditer(text, *span):
        mended = plain[word.start() : word.end()]
        if any(a != b == a.translate(FIGURES) for a, b in zip(word[0], mended, strict=True)):
            said.conversions.append(f"{word[0]} is read as {mended.strip()}")
