"""Finds the stat blocks in prose, and cuts each into its heading and its fields."""

import re
from collections.abc import Iterator

from model.stat_blocks.cursor import BRACKETED, COUNT, Span, trim
from model.stat_blocks.labels import ORDINAL, SCORES, key_of, label_pattern
from model.stat_blocks.said import Block
from model.stat_blocks.tables import find_rows, split_columns

_OPENING = {"armor", "hit_dice", "level", "points", "alignment", "movement", "appearing"}
_OPENING |= {"frequency", "climate", "in_lair", "groups", "size", "race", "mind", "thac0", *SCORES}
_TELLING = {"hit_dice", "level", "points", "attacks", "damage"}
_REACH = 400
"""No heading, and no line that carries a value on, is looked for further off than this."""
_PIECE = re.compile(rf"{BRACKETED}|[^\W_]+|[ \t]+|.", re.DOTALL)
_BETWEEN = re.compile(r"[\s|,;.)\]•·>*:☐-]*")
_SENTENCE_END = re.compile(
    r"(?<!\bvs)(?<!\bft)(?<!\bpt)(?<!\bpts)(?<!\bSt)(?<!\bMr)[.!?]\s+(?=[^\sa-z(])"
)
_SHORT = re.compile(r"\. \d[^\n.]{0,12}\.?[;,]")
"""A full stop that only shortens a word, as in `dmg. 1d6`, in the middle of a block."""
_UNFINISHED = re.compile(r"(?:[,+/&@×]|\b(?:or|and|plus|by|of|to|per|for|as|attacks:))[ \t]*\Z")
_CARRIED_ON = re.compile(
    r"[ \t]*(?:[a-z(+/]|\"[a-z]|\d*d\d+[)+,;/]|[\d \t]*☐[\d \t☐]*$)", re.MULTILINE
)
_SPELL_LEVEL = re.compile(
    r"[\s*•-]*(?:(?:level )?\d(?:st|nd|rd|th)?|first|second|third)[ a-z]*[:-]", re.I
)
_BULLET = re.compile(r"[\s|-]*\n[ \t]*(?:[-*•▶►]|\.(?= )) *([^\W\d][^\n]*(?:\n[ \t]*[a-z][^\n]*)*)")
_GLOSS = re.compile(r"[\s|-]*\n[ \t]*(([A-Z][a-z]{2,}(?: [A-Za-z]+)?) *: +[A-Za-z].*)")
_SCORE_LINE = re.compile(r"[ .]*\n *((?:(?:S|I|W|D|C|Ch|Co|Cn) ?\d\d?(?:/\d\d)?,? ?){6})\s*")
_ROW = re.compile(r"(?!#)[^\n]{0,100}[^\s.!?][ \t]*\n[\s|]*")
_ROOM = re.compile(r"(?:Room|Area) \d+\Z", re.IGNORECASE)
_SUBTITLE = re.compile(rf"{BRACKETED}|(?:Small|Medium|Large)\b.*\b(?:Lawful|Neutral|Chaotic)", re.I)
_ENTRY = re.compile(r"[\s*•-]*((?:[\w'-]+ +){1,4}?) *-+ ")
_BEGUN = re.compile(rf"(?<!\S)(?:{COUNT})(?: [a-z-]+){{1,3}}(?<![^s]s)\Z", re.IGNORECASE)
"""A line that ends in the midst of a name: `4 Giant Cave`."""
_MOST_UNKNOWN_ROWS = 4


def find_blocks(text: str) -> Iterator[Block]:
    """Yields each block in a text, in order, whether it is a run of fields or a table's row."""
    at = 0
    for row in find_rows(text):
        yield from _find_runs(text[: row.span.start], at) if row.span.start > at + 1 else ()
        yield row
        at = row.span.end
    yield from _find_runs(text, at)


def _find_runs(text: str, at: int) -> Iterator[Block]:
    """Yields each run of fields that has an armor class, and more that tells of a creature."""
    floor = at
    while label := label_pattern().search(text, at):
        at = label.end()
        if key_of(label) not in _OPENING:
            continue
        block = _read_run(text, label)
        # Only hit points may be given for one of the book's monsters: "4 orcs (hp 7, 5, 4, 4)".
        brief = "points" in block.fields and text.endswith("(", 0, label.start())
        brief |= "hit_dice" in block.fields and not {"points", "attacks"}.isdisjoint(block.fields)
        if "armor" not in block.fields and not brief:
            at = max(at, block.span.end)
        elif _TELLING & block.fields.keys() or {"movement", "morale"} <= block.fields.keys():
            block.heading = _find_heading(text, floor, label.start())
            above = _find_heading(text, floor, block.heading.start)
            if trim(text, above) and _is_title(re.sub(BRACKETED, "", above.of(text)), 4):
                block.title = above
            _add_remarks(text, block)
            yield from split_columns(text, block)
            at = floor = block.span.end


def _read_run(text: str, first: re.Match[str]) -> Block:
    start = end = first.start()
    block = Block(Span(start, start), Span(start, end))
    label: re.Match[str] | None = first
    while label:
        key = key_of(label)
        if key in block.fields and (key == "hit_dice" or _starts_again(key, block)):
            break
        block.labels.setdefault(key, label[0].strip(" \t\n|:.").lower())
        end = _end_of_value(text, label.end(), key, block)
        block.add(key, Span(label.end(), end), Span(label.start(), end))
        at = between.end() if (between := _BETWEEN.match(text, end)) else end
        in_rows = not text[max(0, label.start() - 9) : label.start()].split("\n")[-1].strip(" |")
        label = label_pattern().match(text, at)
        if not label and (label := _armor_further_on(text, at, block)):
            block.lists.append(("remark", Span(at, label.start())))
        if not label and in_rows and (label := _label_below(text, at, block)):
            # Rows with no known label may be the wrapped lines of the field above.
            rows = Span(at, label.start())
            if key in block.fields and re.fullmatch(r"[\da-z(][^:]*", rows.of(text)):
                block.fields[key] = Span(block.fields[key].start, rows.end)
            else:
                block.strays.append(rows)
    block.span = Span(start, end)
    return block


def _starts_again(key: str, block: Block) -> bool:
    """Whether a field that the block has had already would be the first of another."""
    return key == "armor" or key == next(iter(block.labels)) == "alignment"


def _armor_further_on(text: str, at: int, block: Block) -> re.Match[str] | None:
    """Finds the rest of `3 orcs (hp 7, 5, 4) live here. AC 6...`, past the words between."""
    label = block.fields.keys() == {"points"} and label_pattern().search(text, at, at + _REACH)
    if (
        not label
        or key_of(label) != "armor"
        or re.search(r"[(:]|\n\s*\n", text[at : label.start()])
    ):
        return None
    return None if "points" in _read_run(text, label).fields else label


def _label_below(text: str, at: int, block: Block) -> re.Match[str] | None:
    """Finds the block's next field under a few rows that have no known label."""
    for _ in range(_MOST_UNKNOWN_ROWS):
        if not (row := _ROW.match(text, at)):
            break
        at = row.end()
        if label := label_pattern().match(text, at):
            # A field that it has already is the next block's.
            if key_of(label) in block.fields:
                return None
            named = ":" not in row[0].rstrip(": |\n") and "armor" in block.fields
            return None if named and _leads_to_armor(text, at) else label
    return None


def _leads_to_armor(text: str, at: int) -> bool:
    """Whether the fields here are the first of another block."""
    keys = (key_of(label) for label in label_pattern().finditer(text, at, at + 3 * _REACH))
    later = (key for key in keys if key == "armor" or key not in (*_OPENING, "setting", "treasure"))
    return next(later, "") == "armor"


def _end_of_value(text: str, start: int, key: str, block: Block) -> int:
    """A value runs to the next label, or to the end of its sentence, its brackets or its line."""
    at = last_stop = start
    while piece := _PIECE.match(text, at):
        label = label_pattern().match(text, at) if at > start else None
        if label and not _is_in_value(text, label, key, block):
            another = "armor" in block.labels and _starts_again(key_of(label), block)
            # The next block's name lies between the last comma and its armor class.
            return last_stop if another and last_stop > start else at
        more = key == "spells" and piece[0] == "." and _SPELL_LEVEL.match(text, at + 1)
        stops = _SENTENCE_END.match(text, at) and not more and _ends_there(text, at, block)
        if piece[0] in ")]" or stops:
            break
        if piece[0] == "\n" and not _goes_on(text, start, at, key, block):
            break
        if piece[0] in ",;":
            last_stop = at
        at = piece.end()
    return at


def _ends_there(text: str, stop: int, block: Block) -> bool:
    """Whether a full stop ends the block, which it doesn't if the line goes on to `; SD: ...`."""
    rest, parted, later = text[stop : stop + _REACH].partition("\n")[0].partition("; ")
    label = label_pattern().match(later)
    goes_on = parted and label and ":" in label[0] and not _has_armor(rest + later)
    return not (_SHORT.match(text, stop) or (goes_on and "armor" in block.labels))


def _is_in_value(text: str, label: re.Match[str], key: str, block: Block) -> bool:
    """Whether it is no label here: `XP: 15 HD 2,975`, or `1d2 hp 4` under two armor classes."""
    if key == "hit_dice" and key_of(label) == "points" and "armor" in block.fields:
        return bool(re.search(r"\] -?\d+ \[", block.fields["armor"].of(text)))
    sized = key == "xp" or re.search(r"\d \Z", text[label.start() - 2 : label.start()])
    sized = sized and (key != "hit_dice" or re.match(r"\s?\+", text[label.end() : label.end() + 2]))
    return bool(sized) and key_of(label) == "hit_dice" in block.labels


def _goes_on(text: str, start: int, at: int, key: str, block: Block) -> bool:
    """Whether a value carries on past a line break, as it does when copied from a PDF."""
    line, _, later = text[at + 1 : at + _REACH].partition("\n")
    keys = [key_of(label) for label in label_pattern().finditer(f"\n{line}\n{later[:9]}")]
    if not line.strip() and text[start:at].rstrip().endswith(" or"):
        return not label_pattern().match(later.lstrip())
    if not line.strip() or ("armor" in keys and "armor" in block.labels):
        return False
    if "armor" in keys:
        return bool(_UNFINISHED.search(text, max(start, at - 12), at) or re.match(r"\(\d", line))
    # In a block that runs on from line to line, a list may break before a figure.
    running = ";" in text[text.rfind("\n", 0, start) + 1 : at] and key in ("special", "defenses")
    if running and re.match(r"[+-]?\d+(?![\d.)]|\s[A-Z])", line):
        return True
    if key == "spells" and _SPELL_LEVEL.match(line):
        return True
    return bool(
        (keys and keys[0] not in block.labels and not _SENTENCE_END.search(line.split(",")[0]))
        or _UNFINISHED.search(text, max(start, at - 12), at)
        or _CARRIED_ON.match(line)
    )


def _add_remarks(text: str, block: Block) -> None:
    """Adds the rest of the block's last line, unless it was in brackets, and a list under it."""
    end = block.span.end
    if text[end : end + 1] in (")", "]"):
        end += 1
    elif text[end : end + 1] == ".":
        # The line may be wrapped.
        rest = re.split(r"\n(?![a-z])|(?<=[.:])\n", text[end : end + 10 * _REACH])[0]
        if not _has_armor(rest):
            block.lists.append(("remark", Span(end, end + len(rest))))
            end += len(rest)
    blows = " ".join(block.fields.get(it, Span(0, 0)).of(text) for it in ("attacks", "damage"))
    # A line of ability scores may stand between a block and its spells.
    if scores := _SCORE_LINE.match(text, end):
        block.lists.append(("remark", Span(*scores.span(1))))
        below = label_pattern().match(text, scores.end())
        end = scores.end(1)
        if below and key_of(below) == "spells":
            end = _end_of_value(text, below.end(), "spells", block)
            block.lists.append(("spells", Span(below.end(), end)))
    while bullet := _BULLET.match(text, end) or _GLOSS.match(text, end):
        # With no bullet, a line belongs to the block only if it explains one of its attacks.
        apart = bullet.re is _GLOSS and bullet[2].lower() not in blows.lower()
        if apart or _has_armor(bullet[1]):
            break
        block.lists.append(("remark", Span(*bullet.span(1))))
        end = bullet.end()
    block.span = Span(block.span.start, end)


def _has_armor(words: str) -> bool:
    return any(key_of(label) == "armor" for label in label_pattern().finditer(words))


def _find_heading(text: str, floor: int, start: int) -> Span:
    """Returns the sentence that leads into a block, or else the title above it."""
    floor = max(floor, start - 3 * _REACH)
    lines = [Span(*line.span()) for line in re.compile(r"[^\n]+").finditer(text, floor, start)]
    lines = [line for line in lines if trim(text, line)]
    # A name may have a gloss, or a size and an alignment, on the line below it.
    glossed = len(lines) > 1 and _SUBTITLE.fullmatch(lines[-1].of(text))
    if glossed and "\n" in text[lines[-1].end : start]:
        lines.pop()
    if not lines:
        return Span(start, start)
    last = lines[-1]
    ending, below = last.of(text), "\n" in text[last.end : start]
    heads = [line for line in lines[-3:] if line.of(text).startswith("#")]
    if below and heads and not (ending.startswith("|") or _is_title(ending, 3)):
        return heads[-1]
    # A line of description may lack its full stop.
    described = len(lines) > 1 and re.fullmatch(r"[A-Z][a-z,]+(?: [a-z,-]+){3,}", ending)
    if below and (ending.endswith(".") or (described and lines[-2].of(text).istitle())):
        for line in reversed(lines[-10:-1] if described else lines[-10:]):
            short = line.of(text)
            if _is_title(short) and not (_ROOM.match(short) or short[0].islower()):
                return line
    for above in reversed(lines[-4:-1]):
        if not _is_wrapped(text, above, last):
            break
        last = Span(above.start, last.end)
    words = trim(text, last) or last
    ends = [it.end() for it in _SENTENCE_END.finditer(text, words.start, words.end)]
    # In "Chief - Room 5. Wears mail. AC 2", the last sentence is no name.
    entry = _ENTRY.match(text, last.start, last.end)
    apart = ending.endswith(".") or last.of(text)[0] in "-*•"
    if entry and ends and apart and not text[ends[-1]].isdigit():
        return Span(*entry.span(1))
    return Span(max([last.start, *ends]), last.end)


def _is_title(line: str, words: int = 5) -> bool:
    return line.startswith("#") or (
        len(line.split()) <= words and not line.endswith((".", ",", " the", " of"))
    )


def _is_wrapped(text: str, above: Span, line: Span) -> bool:
    before, words = above.of(text), line.of(text)
    if text[above.end : line.start] != "\n" or before.endswith((".", ":", "☐")):
        return False
    return bool(
        words[0].islower()
        or (
            re.match(rf"(?i)\(\D|\d\d?{ORDINAL}[- ]level|level \d+ \D+$", words)
            and _is_title(before)
        )
        or re.search(r"(?:,|\b(?:the|an?|of|named|called)|\[[^]]*)\Z", before)
        or re.search(r"^\d+\n\D|\b(?:[Rr]oom|[Aa]rea)\n\d", f"{before}\n{words}")
        or (_BEGUN.search(before) and re.match(r"[A-Za-z' -]+[sS]\b(?! *[(x×] ?\d)", words))
        or re.search(r"\d-headed\Z", before, re.IGNORECASE)
        or re.search(r"[a-z] an?(?: [A-Za-z-]+){1,2}\Z", before)
    )
