"""The grammar of a block's list of spells."""

from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.cursor import LIST_END, Cursor
from model.stat_blocks.names import find_spell
from model.stat_blocks.said import Said

_DAILY = r"once\s(?:a|per)\sday(?:\seach)?"


def read_spells(cursor: Cursor, said: Said, book: FamilyRules) -> None:
    level = r"\(?(?:level\s)?(?:\d(?:st|nd|rd|th)?|first|second|third)(?:[- ]level)?\s*[:)-]"
    while not cursor.done:
        if cursor.take(rf"{level}|[,;.*•-]|and|none|(?:\w+\s){{0,2}}can\scast|{_DAILY}"):
            continue
        found = cursor.peek(
            r"(?:(\d)\s?[x×]?\s)?([a-z][a-z\s'/-]{0,40}?(?:\d\d'(?:\sradius)?)?)\*?"
            rf"(?:\s*\(?(?:[x×]\s?|(?<=\())(\d)\)?)?(?:{LIST_END}|(?=\s*(?:\n\W*{level}|\("
            rf"|{_DAILY})))"
        )
        spell = find_spell(found[2], book) if found else None
        if found and spell:
            said.spells += [spell] * int(found[1] or found[3] or 1)
            cursor.at = found.end()
        else:
            cursor.skip_to(r"[,;]")
