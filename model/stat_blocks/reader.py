"""Reads the foes in any text, and accounts for every word of it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import ValidationError

from model.basics import limits
from model.basics.errors import RollbookError, quoted
from model.games.family.tables.rules import FamilyRules
from model.party.foes import plural_name
from model.rules.articles import Monster
from model.rules.rulebook import Rulebook
from model.stat_blocks.checks import check_block, say_mended
from model.stat_blocks.cursor import Cursor, Span, blank_markup, compiled, trim
from model.stat_blocks.fields import read_values
from model.stat_blocks.heading import add_title, read_heading, with_line_above
from model.stat_blocks.layout import find_blocks
from model.stat_blocks.monsters import make_monster
from model.stat_blocks.said import Block, Said
from model.stat_blocks.sizes import find_sizes, write_size

EXAMPLE = "Giant Rat: AC 13, HD 1d4 HP*, #At 1 bite, Dam 1d4, Mv 40', Sv F1, Ml 8"
_MOST_PASTED, _MOST_UNREAD = 8000, 200
_FIELDS_IN_PROSE = 5
"""With an armor class and more labels than this, a text is a block whatever else it says."""
_SIZE_ASKED = r"(?:\(|,\s|of\s)?(?<![\d/+-])(\d\d?) ?HD\b\)?"


@dataclass(frozen=True)
class FoundFoe:
    monster: Monster
    count: str
    """How many there are, as a number or dice, or "" if the text doesn't say."""
    points: tuple[int, ...]
    """The hit points that are listed. A single figure is the monster's own, and serves for all."""
    span: Span
    conversions: tuple[str, ...]
    """A sentence for each figure that was converted or assumed."""
    unread: tuple[Span, ...]
    article: str = ""
    """Where the book describes its kind: `monster/troll`."""
    sizes: tuple["FoundFoe", ...] = ()
    """A foe for each size, if the block has several and its heading chooses none."""

    def describe(self) -> str:
        """Says who it is, what was converted and what wasn't understood, for a preview."""
        monster, notes = self.monster, [*self.conversions]
        if monster.unread:
            notes.append(f"Not understood: {', '.join(map(quoted, monster.unread))}")
        several = self.count not in ("", "1")
        who = f"{self.count} {plural_name(monster)}" if several else monster.name
        return f"{who} ({'. '.join(notes)})" if notes else who


@dataclass(frozen=True)
class FoesInText:
    foes: tuple[FoundFoe, ...]
    prose: tuple[Span, ...]
    """All the words that belong to no stat block."""


def read_foes(text: str, book: Rulebook) -> FoesInText:
    """Finds every stat block in a text, such as the description of a room."""
    if len(text) > limits.TEXT:
        raise RollbookError(f"Stat blocks are read from {limits.TEXT:,} characters at most.")
    if not isinstance(book, FamilyRules):
        raise RollbookError(f"{book.name} has no stat blocks. Its foes are typed in.")
    plain, foes = blank_markup(text), list[FoundFoe]()
    for block in find_blocks(plain):
        # A block with a figure that is past what a monster can hold is left as prose.
        with suppress(ValidationError):
            foes += filter(None, [_read_sizes(text, plain, block, book)])
    ends, starts = [0, *(it.span.end for it in foes)], [*(it.span.start for it in foes), len(text)]
    gaps = (trim(plain, Span(*gap)) for gap in zip(ends, starts, strict=True))
    return FoesInText(tuple(foes), tuple(filter(None, gaps)))


def read_pasted_foes(text: str, book: Rulebook) -> list[FoundFoe]:
    """Reads text that is meant to be all stat blocks. Prose is unread, for the foe before it."""
    found = read_foes(text, book)
    if not found.foes:
        raise RollbookError(f"That isn't a stat block. One reads: {EXAMPLE}")
    foes, place = [*found.foes], 0
    for prose in found.prose:
        while place + 1 < len(foes) and foes[place + 1].span.start < prose.start:
            place += 1
        foes[place] = _with_unread(foes[place], [prose], text)
    return foes


def _read_sizes(text: str, plain: str, block: Block, book: FamilyRules) -> FoundFoe | None:
    """Reads a block, at the size that its heading asks for or else at its least."""
    if not (found := find_sizes(plain, block)):
        return _read_block(text, plain, block, Said(), book)
    printed, asked = found[0].of(plain), compiled(_SIZE_ASKED).search(plain, *block.heading)
    if asked:
        plain = plain[: asked.start()] + " " * len(asked[0]) + plain[asked.end() :]
    sizes, foes = {}, []
    for level in found[1]:
        sized = write_size(plain, block, level, said := Said(), book)
        if not (foe := _read_block(text, sized, block, said, book)):
            return None
        kind = book.compendium.monsters.get(foe.article.removeprefix("monster/"))
        if kind and not kind.level and re.fullmatch("1-[2-8]", printed):
            # The book gives it less than one hit die, so these are its hit points.
            return _read_block(text, plain, block, Said(), book)
        foes.append(foe)
        name, plural = (it.partition(" (")[0] for it in (foe.monster.name, foe.monster.plural))
        names = {"name": f"{name} ({level} HD)", "plural": plural and f"{plural} ({level} HD)"}
        span = Span(min(foe.span.start, asked.start()), foe.span.end) if asked else foe.span
        sizes[level] = replace(foe, span=span, monster=foe.monster.changed(**names))
    if asked and int(asked[1]) in sizes:
        return sizes[int(asked[1])]
    note = f"Of hit dice {printed}, the least is taken. For another, put {level} HD by its name"
    notes = (*([f"It has no size of {asked[1]} HD"] if asked else []), note, *foes[0].conversions)
    return replace(foes[0], conversions=notes, sizes=tuple(sizes.values()))


def _read_block(
    text: str, plain: str, block: Block, said: Said, book: FamilyRules
) -> FoundFoe | None:
    """Returns None for prose that only mentions an armor class and damage."""
    if block.title and not block.tabled:
        block = with_line_above(block, plain, said, book)
    cursor = Cursor(plain, *block.heading)
    start = read_heading(cursor, said, book) if trim(plain, block.heading) else block.span.start
    if block.title and block.tabled:
        add_title(block.title.of(plain), block.heading.of(plain), said, book)
    if block.column:
        said.name += f" {block.column}"
        said.conversions.append("The table's columns have no names that can be told apart")
    # A description may stand between a title and its block.
    below = plain.find("\n", block.heading.end) if block.tabled else block.heading.end
    cursor.mark(below, block.span.start)
    say_mended(text, plain, block.span, said)
    foe = read_fields(cursor, block, said, book)
    harms = any(blow.damage for blow in said.usual_blows)
    tells = said.hit_dice or said.points or harms or said.level is not None
    tells = tells or ("armor_class" in said.figures and len(block.fields) > _FIELDS_IN_PROSE)
    if not (foe.article or (tells and {"armor", "hit_dice"} & block.fields.keys())):
        return None
    span = Span(min(start, block.span.start, *(block.title or ())), block.span.end)
    pasted = text[span.start : span.end].strip()[:_MOST_PASTED]
    return replace(foe, span=span, monster=foe.monster.changed(pasted=pasted))


def read_fields(whole: Cursor, block: Block, said: Said, book: FamilyRules) -> FoundFoe:
    """Reads a block's fields, adds them to what its heading has said, and makes the foe."""
    read_values(whole, block, said, book)
    listed = len(said.points)
    monster, key = make_monster(said, whole, book)
    check_block(block, said, monster, bool(key), whole)
    count = said.count or (str(listed) if listed > 1 else "")
    conversions = tuple(dict.fromkeys(said.conversions))
    article = f"monster/{key}" if key else ""
    foe = FoundFoe(monster, count, tuple(said.points), block.span, conversions, (), article)
    return _with_unread(foe, whole.unread, whole.text)


def _with_unread(foe: FoundFoe, spans: list[Span], text: str) -> FoundFoe:
    """Notes the spans that weren't understood, joining those with only punctuation between."""
    joined: list[Span] = []
    for span in sorted([*foe.unread, *spans]):
        if joined and not text[joined[-1].end : span.start].strip(" ,+"):
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    words = [span.of(text)[: limits.LINE] for span in joined[:_MOST_UNREAD]]
    monster = foe.monster.changed(unread=words)
    sizes = tuple(_with_unread(it, spans, text) for it in foe.sizes)
    return replace(foe, unread=tuple(joined), monster=monster, sizes=sizes)
