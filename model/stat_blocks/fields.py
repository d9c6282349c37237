"""Reads each of a block's fields by its own rule, and then the remarks that follow them."""

import re
from dataclasses import replace

from model.basics import limits
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks import figures, hit_points
from model.stat_blocks.blows import read_attacks, read_damage
from model.stat_blocks.cursor import BRACKETED, COUNT, DICE, Cursor, Span, compiled
from model.stat_blocks.heading import read_count
from model.stat_blocks.labels import SCORES
from model.stat_blocks.names import RACES
from model.stat_blocks.remarks import read_remarks
from model.stat_blocks.said import Block, Said
from model.stat_blocks.specials import take_charge
from model.stat_blocks.spell_lists import read_spells

# Other fields are read in the light of the number and the hit dice, and damage in that of attacks.
_ORDER = {"count": -2, "hit_dice": -1, "damage": 1, "missiles": 2}
_SIZES = "tiny|small|medium|man[- ]sized?|large|huge|gigantic"
# These are understood, and change nothing in a fight.
_PASSED_OVER = {
    "alignment": r"(?:(?:law(?:ful)?|neutral(?:ity)?|chao(?:tic|s)|good|evil|any|none|or"
    r"|[LNC][GNE]?)\b[\s/]*)+",
    "size": rf"(?:(?:[TSMLHG]|{_SIZES}|to)\b[\s-]*(?:{BRACKETED})?\s*)+",
    "mind": rf"(?:\d+|[a-z~-]+(?:(?:\sup)?\sto\s[a-z-]+)?)(?:\s*(?:{BRACKETED}))*",
    "frequency": r"(?:very\s)?rare|(?:un)?common|unique",
    "in_lair": r"\d+ ?%?|nil|none",
    "flight": "[A-E]",
    "resistance": r"nil|none|standard|normal|0%?",
    "psionics": r"nil|none",
    "total_xp": r"[\d,]+",
}


def read_values(whole: Cursor, block: Block, said: Said, book: FamilyRules) -> None:
    leftovers = []
    for key, span in sorted(block.fields.items(), key=lambda it: _ORDER.get(it[0], 0)):
        # A column that is copied alone keeps the dashes of a cell that was for all.
        if dashed := compiled(r"- (.+) -\s*").fullmatch(whole.text, *span):
            span = Span(*dashed.span(1))
        cursor = whole.within(span)
        _read_field(key, cursor, block, said, book)
        if cursor.at == span.start:
            # "25%" says nothing without its label.
            label = re.search(r"(?:MR|Magic Resistance)\W*\Z", whole.text[: span.start][-20:], re.I)
            cursor.at -= len(label[0]) if label else 0
            cursor.skip_rest()
        leftovers.append((key, Span(cursor.at, span.end)))
    for key, span in [*sorted(leftovers, key=lambda it: it[1]), *block.lists]:
        if key == "spells":
            read_spells(whole.within(span), said, book)
        elif key == "gear" and _lists_damage(whole.within(span), said):
            said.attacks = read_attacks(rest := whole.within(span), said, book, hurts_apart=False)
            read_remarks(rest, said, book, key)
        elif key == "setting" and span.of(whole.text).lower() == "undead":
            said.tags.append("undead")
        elif key in ("setting", "climate", "groups"):
            rest = whole.within(span)
            rest.take(r"[^|]*")
            rest.skip_rest()
        else:
            read_remarks(whole.within(span), said, book, key)
    for blow in said.usual_blows:
        charges = [it for it in blow.riders if take_charge(whole.within(it.span), said)]
        blow.riders = [it for it in blow.riders if it not in charges]
        whole.unmark(*(it.span for it in charges))
    for stray in block.strays:
        whole.mark(*stray)
    if said.hit_dice:
        # "Ankheg (7HD)" only says its hit dice twice.
        again = compiled(rf"\({said.hit_dice.level} ?HD\)")
        whole.unmark(*(it for it in whole.unread if again.fullmatch(whole.text, *it)))


def _read_field(key: str, cursor: Cursor, block: Block, said: Said, book: FamilyRules) -> None:
    # Adventurer Conqueror King, known by this row, counts armor class and morale from 0.
    from_zero = "groups" in block.labels
    match key:
        case "armor":
            descends = "thac0" in block.fields and block.labels.get(key) != "aac"
            if not figures.read_worn_armor(cursor, said, book):
                figures.read_armor(cursor, said, descends, from_zero)
        case "count" if found := cursor.take(COUNT):
            said.count = read_count(found[0], said)
        case "hit_dice":
            hit_points.read_hit_dice(cursor, said, book)
        case "level":
            hit_points.read_level(cursor, said, book)
        case "race" if found := cursor.take(rf"({'|'.join(RACES)})(?:\s(?:fe)?male)?"):
            said.race = RACES[found[1].lower()]
        case "points":
            hit_points.read_points(cursor, said)
        case "bonus" | "thac0":
            figures.read_bonus(cursor, said, key == "thac0")
            # "+3 (+4 with the magic sword)" only adds up what the attack says already.
            armed = cursor.peek(r"\(\+(\d\d?)\swith\s[^()]{1,40}\)")
            if armed and said.bonus is not None and "attacks" in block.fields:
                plus = f"{int(armed[1]) - said.bonus:+}"
                if plus in re.findall(r"[+-]\d+", block.fields["attacks"].of(cursor.text)):
                    cursor.at = armed.end()
        case "attacks":
            said.attacks = read_attacks(cursor, said, book, "damage" in block.fields)
        case "missiles":
            shots = [it for it in read_attacks(cursor, said, book, False) if it.times != "0"]
            said.attacks += [replace(it, instead=True) for it in shots]
        case "damage":
            said.damage = read_damage(cursor, said, book)
        case "saves":
            figures.read_saves(cursor, said, book)
        case "morale":
            figures.read_morale(
                cursor, said, book, _morale_dice(block, cursor.text, book), from_zero
            )
        case "xp":
            figures.read_experience(cursor, said)
        case _ if key in SCORES:
            if score := cursor.take(r"(\d\d?)(?:\s*\([+-]?\d\))?"):
                said.scores[key] = int(score[1])
        case _ if key in figures.AS_PRINTED:
            if found := cursor.take(figures.AS_PRINTED[key]):
                said.figures[key] = Span(*found.span()).of(cursor.text).strip(",; ")[: limits.LINE]
        case _ if key in _PASSED_OVER:
            cursor.take(_PASSED_OVER[key])


def _lists_damage(cursor: Cursor, said: Said) -> bool:
    """Whether a list of weapons starts with dice, in a block that has given no others."""
    given = said.damage or any(it.name or it.damage for it in said.attacks)
    return not given and bool(cursor.peek(rf"[a-z +\d-]{{3,30}}?\s\(?{DICE}"))


def _morale_dice(block: Block, text: str, book: FamilyRules) -> str:
    """Returns what is rolled against morale in the game that a block is written for."""
    if block.labels.get("saves") == "save as" and book.encounters.morale:
        return book.encounters.morale.dice
    # AD&D's second edition has THAC0, and a size, an alignment of two letters or a move of no unit.
    alignment, move = (
        block.fields.get(it, Span(0, 0)).of(text) for it in ("alignment", "movement")
    )
    second = "size" in block.fields or re.match(r"[LNC][GE]\b|[LC]N\b", alignment)
    second = second or re.match(r"[12]?\d(?:[,;]|\Z)", move)
    return "2d10" if second and "thac0" in block.fields else "2d6"
