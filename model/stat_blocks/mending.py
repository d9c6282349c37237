"""Mends what a web page, a PDF or a scan does to text. Every character keeps its place."""

import re

_TAG = re.compile(
    r"</?(?:br|p|b|i|u|em|strong|span|div|li|ul|sup|h\d)\b[^<>\n]{0,80}>|&(?:nbsp|#160);"
    r"|!\[[^]\n]{0,80}\]\([^)\n]{0,300}\)(?:\{[^}\n]{0,80}\})?"
    r"|(?:\[\])?\{[#.@][^{}\n]{0,80}\}|\[\[(?:[\w ]{1,40}/){0,5}(?=[a-z])|(?<=[a-z])\]\]",
    re.IGNORECASE,
)
_ESCAPED = re.compile(r"(?:\\[*'\"+\[\]-])+")
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})(?:[-\u00ad¬] ?\n|\u00ad)([a-z]+)(?<!handed)\b")
_BROKEN_RANGE = re.compile(r"(?<=\d-)\n(\d+)")
_STOP_FOR_COMMA = re.compile(r"(?<=[A-Z]{3})\.(?= (?:Lesser|Greater|Giant) [A-Z]{2})")
_MANY_LIMBED = re.compile(r"\b(two|three|four|six|eight) (?=(?:armed|headed|legged) (?!with))")
_SPACED_DICE = re.compile(r"\b(?:\d ?d \d\d?|1 d\d\d?)\b")
_RUN_TOGETHER = re.compile(
    r"^([A-Z][A-Za-z ,'-]{0,58}[a-z])([A-Z][A-Za-z '-]{1,60}?) *+$", re.MULTILINE
)
_TIMES = re.compile(r"(?<=\d)x(?=[A-Za-z]{3})")
_WRAPPED_LABEL = re.compile(r"No\. of( {2}.+\n *)Attacks:")
_ONE_LINE = re.compile(r"^(?=.*(?:\dAC\b|\b(?:AC|Armou?r):? ?-?\d)).+", re.MULTILINE)
_LABEL_LAST = re.compile(
    r"(?:(?<=[,;:(] )|(?<=[,;(]))(-?[\d½]+(?:[+/-]\d+)?\**)( ?)(AC|HD|Hit Dice|THAC0)"
    r"(\+\d|)(?=[,;)])"
)
_ROW = re.compile(r"^([A-Z][A-Za-z .$]{3,22}):(.*)", re.MULTILINE)
_ROWS = (
    "Armor Class,Hit Dice,Attacks,Damage,No. Appearing,Save As,Morale,Treasure Type,Move,Alignment"
)
_ROW_LABELS = {label.replace(" ", "").lower(): label for label in _ROWS.split(",")}
_LABELS = r"AC|HD|[Hh][Pp]|A[Tt]t?k?s?|CLASS|DICE|ATTACKS|THAC0"
_SLIP = re.compile(
    r"\b(?:[lIi\d]{1,2}d[lI!\dS][lIO\d]?|d[lI][O02]|l\d\d?|\d\d?O|(?<!['.])l(?!['.])|I"
    r"(?=[-+/]\d))\b"
    rf"|\b(?P<label>(?:{_LABELS})(?::? +|:)|(?:S[Vv]|Save|Save As) ?:? [FCTM] ?)[lI][lIOo\d]?\b"
)
FIGURES = str.maketrans("lIi!OoS", "1111008")
"""The letters that a scan gives for figures."""


def unescape(text: str) -> str:
    """Drops the tags of HTML, and the backslashes and anchors of Markdown."""
    text = _TAG.sub(lambda tag: " " * len(tag[0]), text)
    return _ESCAPED.sub(lambda it: it[0].replace("\\", "").ljust(len(it[0])), text)


def mend(text: str) -> str:
    """Joins `paraly-` to `sis` and `H it Dice`, and reads `ld6` and `1 d 6` as 1d6."""
    text = _BROKEN_WORD.sub(lambda rest: rest[1].ljust(len(rest[0])), text)
    text = _STOP_FOR_COMMA.sub(",", _BROKEN_RANGE.sub(r"\1 ", text))
    text = _MANY_LIMBED.sub(r"\1-", text)
    text = _TIMES.sub("×", _RUN_TOGETHER.sub(_name_once, text))
    text = _WRAPPED_LABEL.sub(lambda rows: f"#At:  {rows[1]}".ljust(len(rows[0])), text)
    text = _ONE_LINE.sub(_put_labels_first, text)
    text = _SLIP.sub(_mend_figures, _ROW.sub(_mend_row, text))
    return _SPACED_DICE.sub(lambda it: it[0].replace(" ", "").ljust(len(it[0])), text)


def _name_once(line: re.Match[str]) -> str:
    """Reads `Toad, GiantGiant Toad`, where a page's bookmark has run into its heading."""
    bookmark, heading = (set(re.findall(r"\w+", it)) for it in line.groups())
    return line[2].ljust(len(line[0])) if heading <= bookmark else line[0]


def _put_labels_first(line: re.Match[str]) -> str:
    """Writes `10AC/2+1HD` as `AC10;HD2+1`, unless the line has those labels first as well."""

    def turn(found: re.Match[str]) -> str:
        first = re.search(rf"\b{found[3]}\W{{0,3}}(?<![,;/])\d", line[0].replace(found[0], ""))
        return found[0] if first else found[3] + found[2] + found[1] + found[4]

    slashed = re.search(r"\d(?:AC|HD|THAC0)/", line[0])
    words = re.sub(r"(?<!\b1)/(?!r)|/(?!r|2 ?HD)", ";", line[0]) if slashed else line[0]
    return _LABEL_LAST.sub(turn, re.sub(r"(\d+)HP\((\S{1,3})HD\)", r"HD\2(\1HP)", words))


def _mend_figures(slip: re.Match[str]) -> str:
    label = slip["label"] or ""
    return label + slip[0][len(label) :].translate(FIGURES)


def _mend_row(row: re.Match[str]) -> str:
    label = _ROW_LABELS.get(row[1].replace(" ", "").replace("$", "s").lower(), "")
    if not label or len(label) > len(row[1]):
        return row[0]
    # An I in these rows is no letter, as it is in a type of treasure.
    value = row[2] if label == "Treasure Type" else re.sub(r"\bI\b", "1", row[2])
    return f"{label if label.lower() != row[1].lower() else row[1]}:".ljust(len(row[1]) + 1) + value
