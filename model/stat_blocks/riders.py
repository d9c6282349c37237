"""The grammar of what a hit does besides its damage.

rider   = ["automatic"], (save, "or", outcome | poison, [outcome] | outcome), {term}
term    = save | duration | chance
"""

import re

from model.stat_blocks.cursor import BRACKETED, DICE, RANGE, Cursor, Span, read_amount
from model.stat_blocks.said import NOTE, Rider, SaveTerms
from model.stat_blocks.terms import ITS_OWN_SAVE, take_duration, take_save

_AMOUNT = rf"(?P<amount>{DICE}(?:[+-]\d\d?)?|{RANGE}|\d\d?(?!d?\d))"
_SCORE = (
    r"(?P<score>str(?:ength)?|int(?:elligence)?|wis(?:dom)?|dex(?:terity)?|con(?:stitution)?"
    r"|cha(?:risma)?)"
)
_EACH_ROUND = r"(?:\s*/\s*|\s(?:per|each|every|a)\s)(?:round|rd|rnd)"
_POINTS_OF = r"(?:(?:points?|pts?\.?)\s+)?(?:of\s+)?"
_DRAIN = r"(?:(?:life\s+)?(?:energy|level|life)\s+drain|drains?\s+(?:life\s)?(?:energy|levels?))"
_LEVELS = rf"(?P<amount>{DICE}|\d|one|two)\s+(?:(?:energy|life|experience)\s){{0,2}}(?:level|lvl)s?"
_BLOOD = r"blood\s+(?:drain|sucking)|(?:drains?|sucks?)\s+blood|constrict(?:ion|s)?"
_HURT = rf"{_AMOUNT}(?:\s?hps?|\s(?:hit\s)?points?)?(?:\s(?:of\s)?(?:damage|dmg))?"
_PARALYSIS = r"paraly(?:sis|[sz]ation|[sz]e[sd]?|[sz]ing|tic)"
_POISON = r"poison(?:ous|ed)?|venom(?:ous)?"
_ONLY_WHEN = (
    r"\(?(?:if|when|only|unless(?!\s(?:they\s)?save)|on(?!\s(?:an?\s)?hit\s*(?:[,;.)]|\Z))|bonus)"
)
_OR_ELSE = r"(?:else\s+)?(?:be(?:come)?|take|suffer|fall|get|is|are)\s"
_KINDS = (
    (
        "score",
        rf"(?<!/)(?:(?:drains?|loses?)\s)?(?!1\d|{DICE}\+){_AMOUNT}\s*{_POINTS_OF}{_SCORE}"
        r"(?:\spoints?)?(?:\s(?:loss|lost|drain|damage))?",
    ),
    ("score", rf"{_SCORE}\s+(?:point\s)?(?:loss|drain)(?:\s\({_AMOUNT}(?:\spoints?)?\))?"),
    ("score", rf"drains?\s+{_SCORE}(?=\s*(?:[,;.)]|\Z))"),
    ("drain", rf"(?:{_DRAIN}|drains?|loses?)[\s:]*(?P<open>\()?{_LEVELS}(?(open)\))"),
    ("drain", rf"(?:(?P<twice>double)\s|{_AMOUNT}\s)?{_DRAIN}|level\sloss"),
    ("drain", r"(?<![a-z] )drain(?=\s*(?:[,;)]|\Z))"),
    ("bleed", rf"{_HURT}{_EACH_ROUND}(?:\s(?:{_BLOOD}|strangle))?"),
    ("bleed", rf"(?:{_BLOOD})\s+(?:for\s)?{_HURT}(?:{_EACH_ROUND})?(?!\s\w)"),
    ("bleed", rf"(?:blood\s+drain|(?:drains?|sucks?)\s+blood)\s+\({_HURT}(?:{_EACH_ROUND})?\)"),
    ("bleed", rf"(?:{_BLOOD})\s+\({_HURT}{_EACH_ROUND}\)"),
    ("bleed", rf"drains?\s{_AMOUNT}\s(?:hp|blood){_EACH_ROUND}"),
    ("bleed", _BLOOD),
    ("paralysis", rf"(?:non-?lethal\s+)?{_PARALYSIS}(?P<venom>\s+(?:poison|venom))?"),
    ("sleep", r"a?sleep(?P<venom>\s(?:poison|venom))?"),
    ("poison", r"poison\sonly\Z"),
    (
        "poison",
        rf"(?:(?:lethal|deadly|fatal|(?P<mild>non-?lethal|mild))\s+)?(?:{_POISON})(?!\sdamage)",
    ),
    ("petrify", r"petrif(?:y|ies|ied|ying|i?cation|action)|turn(?:s|ed)?\s(?:in)?to\sstone"),
    ("petrify", r"stone(?=\s*(?:[,;)]|\Z))(?<=[&+] stone)"),
    (
        "disease",
        r"(?:(?P<chance>\d\d?)%\s(?:chance\s)?(?:of\s(?:causing\s)?|to\scause\s)?(?:an?\s)?)?"
        r"(?:diseased?|fever)"
        r"(?:\s(?P<odds>\d\d?)%)?",
    ),
    ("blind", r"blind(?:ness|ing|ed|s)?"),
    ("deaf", r"deaf(?:ness|ened)?"),
    ("faint", r"unconscious(?:ness)?"),
    ("stun", r"stun(?:s|ning|ned)?"),
    ("charm", r"charm(?:ed|\sperson)?"),
    ("hold", r"hold|grab|grapple|entangles?"),
    ("trip", r"knocks?\s(?:down|prone|over)|trip"),
)
# These words are outcomes only after "save or", a poison, or "causes".
_OUTCOMES = (
    ("death", r"die|death|killed|slain"),
    ("fear", r"(?:flee|run)(?:\sin\s(?:panic|fear|terror))?|fear"),
    ("confusion", r"confus(?:ed|ion)"),
    ("faint", r"faint"),
    ("paralysis", r"helpless|immobili[sz]ed|held"),
    ("trip", r"fall(?:\s(?:down|prone|over))?(?!\s[a-z])|knocked\s(?:down|prone)"),
    (
        "harm",
        rf"(?:los?ose\s|lose\s)?(?:an?\s)?(?:extra\s|additional\s)?\+?{_AMOUNT}(?![\d%'])"
        r"(?:\sextra)?"
        r"(?:\s?hps?|\s(?:hit\s)?points?)?(?:\s(?:of\s)?(?:extra\s|poison\s)?(?:damage|dmg))?"
        r"(?=\s*(?:[,;.()]|\Z|or\b))",
    ),
)
_ENDURING = ("score", "drain", "bleed", "hold")
"""These have no save or time, unless it comes first."""


def take_rider(cursor: Cursor, caused: bool = False) -> Rider | None:
    """Reads one thing that a hit does, with any save and duration that are given for it.

    `caused` is whether the words before it say that it is an outcome.
    """
    trial = cursor.after(cursor.at)
    if not (first := trial.peek(r"\S+")):
        return None
    automatic = bool(trial.take("automatic"))
    rider = _take_failed_save(trial) or _take_kind(trial, _KINDS + _OUTCOMES[:3] * caused)
    # One that holds only sometimes is left to the referee.
    if not rider or trial.peek(_ONLY_WHEN):
        return None
    if limb := trial.take(r"(bite|sting)(?=\s?\([+-]?\d?\s?save)"):
        rider = rider._replace(limb=limb[1].lower())
    if rider.kind == "poison" and not rider.save:
        rider = _take_poisoning(trial, rider)
    elif rider.kind not in _ENDURING or rider.save:
        rider = _take_terms(trial, rider)
    # A poison or a failed save hurts each round for a time, and is no hold.
    if rider.kind == "bleed" and rider.save and not rider.lasts:
        rider = rider._replace(kind=NOTE)
    cursor.at = trial.at
    span = Span(first.start(), trial.at)
    return rider._replace(span=span, automatic=automatic or rider.automatic)


def is_deadly(words: str) -> bool:
    """Whether what is said of a poison leaves it the kind that kills."""
    deadly = r"\b(?:die|dies|death|deadly|fatal|(?<!non-)lethal|kill\w*|slain|see)\b"
    return bool(re.search(deadly, words, re.IGNORECASE))


def as_venom(rider: Rider) -> Rider:
    """Makes an outcome that of a poison, which is saved against as one."""
    save = rider.save or SaveTerms()
    kind = "poison" if rider.kind == "death" else rider.kind
    return rider._replace(
        kind=kind, venom=True, save=save._replace(against=save.against or "death")
    )


def _take_kind(cursor: Cursor, kinds: tuple[tuple[str, str], ...]) -> Rider | None:
    for kind, pattern in kinds:
        if found := cursor.take(pattern):
            parts = found.groupdict("")
            amount = "2" if parts.get("twice") else read_amount(parts.get("amount", ""))
            score, chance = (
                parts.get("score", "")[:3].lower(),
                int(parts.get("chance") or parts.get("odds") or 100),
            )
            rider = Rider(
                kind, Span(*found.span()), amount, score, chance, mild=bool(parts.get("mild"))
            )
            return as_venom(rider) if parts.get("venom") else rider
    return None


def _take_outcome(cursor: Cursor) -> Rider | None:
    for verb in ("", _OR_ELSE):
        trial = cursor.after(cursor.at)
        if trial.take(verb) and (rider := _take_kind(trial, _KINDS + _OUTCOMES)):
            cursor.at = trial.at
            if rider.kind == "death" and trial.take("in|after|within"):
                rider = rider._replace(dies_after=take_duration(trial))
                cursor.at = trial.at if rider.dies_after else cursor.at
            return rider
    return None


def _take_failed_save(cursor: Cursor) -> Rider | None:
    """Reads `save vs. poison or die` and `save or be stunned`."""
    trial = cursor.after(cursor.at)
    trial.take(r"(?:the\s)?(?:victims?|targets?)")
    save = take_save(trial)
    if not (save and trial.take(",? ?or") and (rider := _take_outcome(trial))):
        return None
    words, cursor.at = cursor.text[cursor.at : trial.at].lower(), trial.at
    rider = rider._replace(save=save)
    return as_venom(rider) if "poison" in words else rider


def _take_poisoning(cursor: Cursor, poison: Rider) -> Rider:
    """Reads what a poison does, which is to kill unless the block says otherwise."""
    poison = _take_terms(cursor, poison)
    trial = cursor.after(cursor.at)
    opened = trial.take(r"\(")
    joined = opened or trial.take(r":|for|or(?=\s(?:die|be|take|suffer|lose|fall)\b)")
    trial.take(r"causes?|does")
    told = _take_failed_save(trial) or ((joined or trial.peek(DICE)) and _take_outcome(trial))
    if not told and not opened and trial.take(","):
        told = _take_failed_save(trial)
    if told:
        told = _take_terms(trial, told._replace(save=told.save or poison.save))
        if not opened or trial.take(r"\)"):
            cursor.at = trial.at
            return as_venom(told)
    # Words that aren't understood may say that it isn't the kind that kills.
    terms = cursor.peek(rf"{BRACKETED}|(?:for\s|:?\s?(?:{DICE}|{RANGE})|or\s(?:{_OR_ELSE}|lose)).*")
    if terms and not is_deadly(terms[0]):
        cursor.at = terms.end()
        return poison._replace(kind=NOTE, venom=True)
    return poison._replace(kind=NOTE, venom=True) if poison.mild else poison


def _take_terms(cursor: Cursor, rider: Rider) -> Rider:
    """Reads terms in any order. Those in brackets count only if all of them are understood."""
    trial, read, opened = cursor.after(cursor.at), rider, False
    while opened or not trial.peek(ITS_OWN_SAVE):
        trial.take(r"[,:;]" if opened else r"[,:]")
        # A bracket that is never closed counts for nothing.
        opened = opened or bool(trial.take(r"\(") and trial.peek(r"[^)]*\)"))
        if save := take_save(trial):
            if trial.peek(r"or\s(?!die\b)(?:be|take|suffer|lose|fall)"):
                return rider
            read = read._replace(save=save.over(read.save))
            if trial.take(r"or(?=\sdie)") and (death := _take_outcome(trial)):
                if not (death.dies_after or rider.kind in ("poison", "death")):
                    return rider
                read = read._replace(dies_after=death.dies_after)
        elif trial.take(r"no\ssav(?:e|ing\sthrow)"):
            read = read._replace(automatic=True)
        elif odds := trial.take(r"(\d\d?)%(?:\schance)?(?:\sper\s(?:bite|hit))?(?=\))"):
            read = read._replace(chance=int(odds[1]))
        elif rider.kind not in ("poison", "death", "harm") and (lasts := take_duration(trial)):
            read = read._replace(lasts=lasts)
        else:
            return rider
        opened = opened and not trial.take(r"\)")
        if not opened:
            rider, cursor.at = read, trial.at
    return rider
