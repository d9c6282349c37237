"""The grammar of an attack's terms: its save, how often it may be used, and how far it reaches."""

import re

from model.records.scaled import Duration
from model.stat_blocks.cursor import DICE, RANGE, Cursor, Span, read_amount
from model.stat_blocks.said import Blow, SaveTerms

_AGAINST = {
    "death": r"poison|venom|death(?:\srays?)?|rays?",
    "paralysis": r"paraly[a-z]*|petrif[a-z]*|(?:turn\sto\s)?stone",
    "spells": r"spells?|magic",
    "wands": r"(?:magic\s)?wands?",
    "breath": r"(?:dragon\s)?breath(?:\s(?:weapons?|attacks?))?|blast|explosions?",
}
_KINDS = "|".join(f"(?P<{key}>{words})" for key, words in reversed(_AGAINST.items()))
_HALF = r"(?:half|1/2|½)(?:\s(?:damage|dmg))?"
_SAVE = (
    (
        r"(?:(?:must|may|roll|make|an?|unless|they)\s){0,3}"
        r"(?:(?P<before>[+-]\d)\s(?:bonus\s|penalty\s)?(?:to\s|to-|on\s)?)?(?:sav(?:e"
        r"|ing\sthrow)s?|sv)"
        r"(?:\s(?:at\s)?(?P<between>[+-]\d)(?=\sv))?"
        rf"(?:\s(?:(?:vs?\.?|versus|against)\s?)?(?:{_KINDS})|\svs\.?(?=\)))?"
        r"(?:,?\s(?P<open>\()?(?:at\s|with\s)?(?:an?\s)?(?P<after>[+-]\d)(?!\sto\shit|[\dd])"
        r"(?:\s(?:bonus|penalty))?(?(open)\)))?"
        rf"(?:(?P<half>\s(?:for\s|=\s?|to\stake\s){_HALF}|\shalves)"
        r"|\s(?:negates|applies|avoids|resists|to\s(?:negate|avoid|resist)|for\s(?:none"
        r"|no\sdamage)))?"
    )
    .replace(r"\s", r"\s+")
    .replace(r"\s+?", r"\s*")
)
_HALF_FIRST = (
    rf"(?:or\s)?(?P<half>{_HALF})\s(?:if|with|on)\s(?:an?\s)?(?:successful\s)?"
    r"save[ds]?(?:\sis\smade)?"
)
ITS_OWN_SAVE = (
    r",\s*(?:[+-]\d\s(?:to\s|on\s)?(?:all\s)?saves?\s(?:vs|versus|against)"
    r"|saves?\s(?:as|vs\.?\s[a-z]+\sas))"
)
"""The next entry of a list is the monster's own bonus, and no term of the attack before it."""
_UNITS = {"round": "rounds?|rn?ds?", "turn": "turns?", "minute": "minutes?|mins?"}
_UNITS |= {"hour": "hours?|hrs?|h", "day": "days?"}
UNIT = "|".join(_UNITS.values())
_LASTS = (
    rf"(?:for\s+)?(?P<amount>{DICE}(?:[+-]\d\d?)?|{RANGE}|\d\d?|(?:an?|one|two|three|six)\b)\s*(?:"
    + "|".join(f"(?P<{unit}>{words})" for unit, words in _UNITS.items())
    + ")"
)
_OFTEN = {"once": "1", "twice": "2", "thrice": "3"}
_TIMES = r"(once|twice|thrice|\d\d?|three|four)(?:\s?[x×]|\stimes)?\s*(?:/|per\s|an?\s|(?<=×))\s*"
_FEET = r"\d{1,3}\s?(?:'|-?\s?(?:ft\b\.?|foot|feet))(?:\s(?:long|wide))?"
_SHAPE = r"cone|line|cloud|radius|rad\b\.?|diameter|area"
_AREA = (
    rf"(?:in\s)?(?:an?\s)?(?:(?:{_SHAPE})\sor\s)?{_FEET}(?:\s?(?:[x×]|by)\s?{_FEET}){{0,2}}\s?"
    rf"(?:{_SHAPE})"
    rf"|(?:in\s)?(?:an?\s)?(?:{_SHAPE})\s(?:of\s)?{_FEET}|{_FEET}\saround(?:\s(?:it|the\s[a-z]+))?"
    rf"|(?:to\s)?(?:(?:all|any(?:body|one)|every(?:one|body|thing))\s)?(?:with)?in\s{_FEET}"
    r"(?!\sreach)(?:\sof\s(?:it|the\s[a-z]+))?"
    r"|(?:all|any(?:body|one))\s(?:in\smelee|who\ssees\s(?:it|them))"
)
_REACH = (
    rf"(?:with\s)?(?:an?\s)?(?:{_FEET}\s(?:range(?:\sincrement)?|reach)"
    rf"|(?:range|reach|up\sto)(?:\sof)?:?\s(?:{_FEET}|\d+\"))"
    rf"|(?<=\(){_FEET}(?=[,)/])|(?:to\s(?:an?\s)?)?{_FEET}(?=\s(?:\(|for\s))"
)
_BY_POINTS = (
    r"as\smuch\s(?:damage\s)?as\s(?:it|the\s[a-z]+)\shas\s(?:hp|hit\spoints)(?:\sleft)?"
    r"|(?:(?:deals|does)\s)?(?:(?:damage|dmg)\s(?:equals?|=)(?:\sto)?\s)?(?:(?:its|the)\s)?"
    r"(?:[a-z]+'s\s)?"
    r"(?:current|remaining)\s(?:[a-z]+\s)?(?:hp|hit\spoints)(?:\sin\s(?:[a-z]+\s)?damage)?"
).replace(r"\s", r"\s+")


def take_save(cursor: Cursor) -> SaveTerms | None:
    """Reads `save vs. poison at +2`, `-2 to save` or `save for half`."""
    if not (found := cursor.take(_SAVE) or cursor.take(_HALF_FIRST)):
        return None
    parts = found.groupdict()
    bonus = parts.get("before") or parts.get("between") or parts.get("after")
    against = next((key for key in _AGAINST if parts.get(key)), "")
    return SaveTerms(against, int(bonus) if bonus else None, bool(parts["half"]))


def take_duration(cursor: Cursor) -> Duration | None:
    if not (found := cursor.take(_LASTS)):
        return None
    base = read_amount(re.sub(r"(?i)^an?$", "1", found["amount"]))
    unit = next(key for key in _UNITS if found[key])
    return Duration.model_validate({"base": base or "1", "unit": unit})


def take_term(cursor: Cursor, blow: Blow) -> bool:
    """Reads one term of a blow. What no rule applies, such as a range, is kept to be said."""
    trial = cursor.after(cursor.at)
    if (save := take_save(trial)) and trial.peek(r"[,;.:)/]|\Z"):
        blow.save, cursor.at = save, trial.at
    elif not (blow.effects and blow.damage) and (daily := cursor.take(rf"{_TIMES}day")):
        blow.per_day = int(read_amount(_OFTEN.get(daily[1].lower(), daily[1])))
    elif cursor.take(_BY_POINTS):
        blow.by_points = True
    elif cursor.take(r"automatic(?:ally)?(?:\s(?:hits?|damage))?(?=\s*(?:[,;.)]|\Z))"):
        blow.automatic = True
    elif area := cursor.take(_AREA):
        blow.area, blow.remarks = True, [*blow.remarks, Span(*area.span())]
    elif said := cursor.take(rf"{_REACH}|at\swill|{_TIMES}(?:turn|hour|hr|h|week|fight|combat)"):
        blow.remarks = [*blow.remarks, Span(*said.span())]
        blow.ranged = blow.ranged or "range" in said[0].lower()
    else:
        return False
    return True
