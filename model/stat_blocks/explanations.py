"""Reads a line that explains one of a block's attacks: `Rend: If both claws hit...`."""

import re

from model.stat_blocks.clauses import read_clause
from model.stat_blocks.cursor import DICE, Cursor, Span, compiled, read_amount
from model.stat_blocks.names import is_power, stems
from model.stat_blocks.riders import is_deadly, take_rider
from model.stat_blocks.said import NOTE, Blow, Rider, Said

_OF_A_HIT = re.compile(r"\b(?:hits?|damage|save|victims?|targets?)\b", re.I)
EXPLAINED = r"([a-z][a-z' -]{2,30}?)\s*:\s*(?!see\smain)\S[^;]*"
_AMOUNTS = {
    "drain": r"loses\s(one|two|\d)\s(?:experience\s)?levels?",
    "bleed": rf"({DICE})\s(?:automatic\s)?damage\s(?:per|each)\sround",
}


def take_explanation(cursor: Cursor, said: Said, whole: bool) -> bool:
    """Gives `Rend: If both claws hit...` to the attacks that mention it, to be said on a hit."""
    if not (head := cursor.peek(EXPLAINED)):
        return False
    words, span = set(stems(head[1])), Span(head.start(), cursor.end if whole else head.end())
    own = take_rider(cursor.within(head.span(1)))
    found = False
    for blow in said.usual_blows:
        _take_figures(cursor.within(span), blow, words, own)
        meant = [it for it in blow.riders if words <= set(stems(it.span.of(cursor.text)))]
        meant += [it for it in blow.riders if own and own.kind == it.kind != NOTE]
        mild = ("poison",) if not is_deadly(span.of(cursor.text)) else ()
        named = words == set(stems(blow.name)) and _OF_A_HIT.search(cursor.text, *span)
        if named or any(it.kind in mild or it.kind not in ("poison", "drain") for it in meant):
            kept = [it for it in blow.riders if it not in meant or it.kind not in (NOTE, *mild)]
            blow.riders, found = [*kept, Rider(NOTE, span)], True
    if found:
        cursor.mark(*span)
        cursor.at = span.end
    return found


def _take_figures(cursor: Cursor, blow: Blow, words: set[str], effect: Rider | None) -> None:
    """Gives a blow the figures in the lines about it. They are marked all the same."""
    for place, rider in enumerate(blow.riders):
        if effect and effect.kind == rider.kind in _AMOUNTS and not rider.amount:
            found = compiled(_AMOUNTS[rider.kind]).search(cursor.text, cursor.at, cursor.end)
            blow.riders[place] = rider._replace(amount=read_amount(found[1]) if found else "")
    if not (is_power(blow.name) and set(stems(blow.name)) <= words):
        return
    # A sentence that is all terms holds: "4d6 damage (save for half). Up to 3 times per day."
    for sentence in re.compile(r"(?:[^.:]|(?<=vs)\.)+").finditer(
        cursor.text, cursor.at, cursor.end
    ):
        part = Cursor(cursor.text, *sentence.span())
        part.take(r"up\sto")
        said = read_clause(part).blow
        if part.done and not (said.name or said.riders):
            blow.damage = blow.damage or said.damage
            blow.take_terms_of(said)
