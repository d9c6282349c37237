"""The labels of a stat block's fields. This much is loaded at launch, to recognize a paste."""

import re
from functools import cache

from model.stat_blocks.mending import mend

_NUMBER = r"[-+]? ?[\d½¼]"
_CLASS = (
    r"(?!AC|for |or )(?:[a-z]{1,2}[-/ ]?){1,3}\d|fighter|cleric|magic|thief|dwarf|elf|halfling"
    r"|normal"
)
_SAVES = rf"\d|n[mh/]|as\b|by\s+HD|{_CLASS}"
_NO_FIGURE = r"(?:can )?always|by |no hit|none|n/a|-(?!\d)"
_AS_WORN = r"(?:as\s)?(?:leather|chain|plate|unarmou?red)"
_HOW_MANY = r"[\d-]|wild|lair|special"
_PACE = r"[\d(/-]|nil|none|fl|sw|special"
_LEVEL_FIRST = r"(?:(?:(?:Challenge )?Level|CL|HDE) ?/\s?)?"
_WORTH = r"\d|-|nil|none|vari|see |(?-i:[IVX]+|[AB]) ?/"
_SLOTS = r"(?: \([\d/, ]+\))?"
_SPELL_LEVEL = r"(?:First|Second|Third|Fourth|Fifth|Sixth|\d[a-z]{2})[- ]level "
_NO_SCORE = r"(?<!\b[SW] \d\d, )(?<!\b[SW] \d, )(?<!\bW\d\d, )(?<!\bW \d\d )(?<!\bW\d\d )"
"""The D that follows a Strength or a Wisdom is a Dexterity."""
_ANY = r"\S"
_SETTING = r"(?:Type|Habitat|Terrain|Organi[sz]ation|Activity Cycle|Diet|Senses)"
_NOT_A_CELL = r"(?!(?<=\d )(?:hp|hit points)(?:\t|  | ?\|))"
"""In a row of hit dice, the "hp" that ends one column is no label for the next."""
_ROWS = {"saves": "Save(?: As)?|Saving Throws?", "movement": "Move(?:ment)?", "morale": "Morale"}
_ROWS |= {"appearing": r"No\. (?:Enc\.?|Appearing)"}
_SCORE_NAMES = ("Strength", "Intelligence", "Wisdom", "Dexterity", "Constitution", "Charisma")
SCORES = tuple(name[:3].lower() for name in _SCORE_NAMES)
ORDINAL = r"(?:st|[nr]?d|th)"

# A field's key, its labels, and how its value must begin. A label that is also a common word
# needs its capital or a colon.
_FIELDS = (
    ("armor", r"Armou?r Class: AC|A?AC|Armou?r Class", rf"{_NUMBER}|{_NO_FIGURE}|{_AS_WORN}"),
    ("armor", r"(?:Armou?r Class|(?-i:AC))(?= *:)|(?-i:ARMOU?R\s+CLASS)", _ANY),
    ("armor", r"(?:(?<=[,;:] )|(?<![^\n(]))(?-i:Armou?r)", rf"-?\d\d?\b|(?=as){_AS_WORN}"),
    ("hit_dice", r"(?:Hit Dice|HD):\s*HD|Hit Dice(?= *:)|(?-i:HIT\s+DICE)", _ANY),
    ("hit_dice", r"HD(?! \d\d? HD)|Hit Di[c]?e", rf"{_NUMBER}|{_CLASS}|nm|d\d|\.5"),
    ("hit_dice", r"(?<=; )HD", r"[a-z]+: \d|-;"),
    ("flight", r"(?-i:MC)", r"(?-i:[A-E])\b"),
    ("level", r"LVL?|Level(?= *:| \d+\s+AC)", rf"\d|nm|{_CLASS}"),
    ("level", r"(?<=[,;] )Level", r"\d\d?[,;]"),
    ("level", r"(?:Race/)?Class(?:/Level)?(?= *[:=])", r"[a-z ,/-]{3,40}\d"),
    ("race", r"(?<![^\n])Race(?= *[:=])", "[a-z]"),
    (
        "points",
        rf"{_NOT_A_CELL}(?:HPs?|H\.P\.|Htk|Hit(?:s| points)(?= *:)|(?-i:H)it Points)",
        r"\d",
    ),
    ("bonus", r"AB|BAB|BHB|Attack Bonus", _NUMBER),
    ("thac0", r"THAC[0OØ]", rf"{_NUMBER}|by\s+HD"),
    ("defenses", r"(?-i:S[DW])|(?-i:S)pecial Defen[sc]es?|Special Defen[sc]es?(?= *[:|\t])", _ANY),
    ("defenses", r"Spec\.? ?Def(?=[:.])", _ANY),
    ("special", r"Spec\.? ?A[tl]t(?=[:.])", _ANY),
    ("special", r"Special(?:\s(?:Attacks?|Abilities|Qualities))?(?=[ *]*:)", _ANY),
    (
        "special",
        r"(?-i:S[AQ]|(?<=; )Sa(?= [A-Z])|S(?:PECIAL|pecial) A(?i:ttacks)|(?:SP|Spec)(?= *:))",
        _ANY,
    ),
    ("special", r"(?<=; )(?-i:Special|Spec|SP)", _ANY),
    ("psionics", r"Psionic(?:s| Ability)(?= *[:|\t])", _ANY),
    ("setting", r"Attack/Defen[sc]e Modes|(?:Page|(?-i:BOOK))(?= *:)", _ANY),
    ("groups", r"(?:Dungeon|Wilderness) Enc\.?(?= *:)", _ANY),
    (
        "attacks",
        r"(?:# ?(?:of )?|No\.? of |Number of )At(?:tacks?|t?ks?|ts?)?|Att?ks?|Att",
        r"[^\s,]",
    ),
    ("missiles", r"(?:Missile|Ranged) Attacks?(?= *:)|(?-i:(?:MISSILE|RANGED)\s+ATTACKS?)", _ANY),
    ("attacks", r"Melee Attacks?(?= *:)|(?-i:(?:MELEE\s+)?ATTACKS?)", _ANY),
    ("attacks", r"(?:(?<!\d\s)|(?-i:(?=A)))Attacks?(?=[ *]*[:|])", _ANY),
    (
        "attacks",
        r"AT(?= *:)|(?-i:AT(?=\d)|(?:AT|Attacks?)(?=[ \t]+\d|\t)|(?<!.)Attacks(?= [A-Z]))",
        _ANY,
    ),
    (
        "damage",
        r"(?:Damage|Dmg) ?/ ?Attacks?|(?-i:D)amage|Damage(?= *:)|Dam|Dmg(?!\(s)",
        r"[^\s;,)]",
    ),
    (
        "damage",
        rf"(?<=[,;\s]){_NO_SCORE}(?-i:D|DM|DG|Da)(?=[: \n]|\d\d?[-d]\d)",
        r"(?!XP|D\s|(?<=D: )1\d\n)\S",
    ),
    ("damage", r"(?<=[,;]\s)damage", r"\d"),
    ("movement", r"(?<=[,;]\s)move|(?-i:M)(?=\d\d?\")", r"\d"),
    ("movement", r"MV|Spd|(?:Speed|Move(?:ment)?)(?= *:)|(?-i:M)ove(?:ment)?(?: rate)?", _PACE),
    ("saves", r"SV|SAV|Saving Throws?|Saves?(?: As)?|(?-i:S)(?= *:)", _SAVES),
    (
        "morale",
        r"ML|Morale|(?<=[,;] )(?-i:M)(?=[: ])(?!.{0,150}\bML\b)",
        r"[\d+-]|n/?a|nil|fearless|vari|see |[a-z ]{0,12}\(\d",
    ),
    # At the head of a row and with its colon, a label may have any value.
    *((key, rf"(?<![^\n])(?:{label})(?= *:)", _ANY) for key, label in _ROWS.items()),
    ("total_xp", r"Total XP", r"\d"),
    ("xp", rf"{_LEVEL_FIRST}E?X\.?P\.?(?: Value)?|(?-i:EXPERIENCE)", _WORTH),
    (
        "spells",
        rf"(?:{_SPELL_LEVEL})?Spells?(?: (?:prepared|memori[sz]ed|known))?{_SLOTS}(?=[ *]*:)",
        _ANY,
    ),
    ("gear", r"(?:(?:Magic )?Items|Equipment|Eqp\.?|Gear|Possessions|Weapons?)(?=[ *]*:)", _ANY),
    (
        "appearing",
        r"No\.?\s+(?:Appearing|Encountered|(?:Enc|App)\.?)|# ?App?|(?-i:[Nn]A)",
        _HOW_MANY,
    ),
    ("appearing", r"#?(?-i:ENC|APP)(?= *:)", _ANY),
    ("appearing", r"Number Appearing|Wandering Group(?= *:)", _HOW_MANY),
    ("treasure", r"Treasure Type|Hoard Class|(?-i:TT|TRS|HC|LOOT|TREASURE(?= *:))", r"(?!XP)\S"),
    ("alignment", r"(?-i:AL)|Alignment|Align(?=:)", r"[a-z]"),
    ("size", r"(?-i:SZ|SIZE|Siz)|Size(?= *[:|\t])", r"[a-z]"),
    ("size", r"(?<=; )Size", r"(?-i:[SML])\b"),
    ("size", r"(?-i:S)(?= (?-i:Small|Medium|Large)\b)", r"[a-z]"),
    ("resistance", r"(?-i:MR)|Magic Resistance(?= *[:|\t])", _ANY),
    (
        "frequency",
        r"(?:Freq(?:uency)?|Rarity)(?= *[:|\t])|(?-i:FREQUENCY|(?<!.)Frequency(?=\s+[A-Z]))",
        _ANY,
    ),
    ("climate", r"(?<![^\n])Climate(?:/Terrain)?", r"(?-i:[A-Z])"),
    ("treasure", r"(?<![^\n])Treasure", r"(?-i:[A-Z]\b|Nil)"),
    ("in_lair", r"(?:(?:% )?in Lair|(?-i:LAIR))(?= *:)|Lair\s+(?:Chance|Probability)", _ANY),
    ("setting", rf"(?<![^\n]{{3}})(?:{_SETTING}|Lair Group)(?= *:)|(?-i:SENSES)", _ANY),
    ("setting", r"(?<![^\n])(?:Terrain|Organi[sz]ation|Activity Cycle|Diet)", r"(?-i:[A-Z])"),
    ("mind", r"(?-i:[Il])nt(?:elligence)?", r"(?:non|anim|semi|low|av|very|high|exc|gen|supra)"),
    ("mind", r"(?<![^\n])Intelligence", r"\d\d?(?:-\d\d?)?\n(?!Wis)"),
    ("mind", r"Intelligence(?= *[:|\t])|(?-i:INTELLIGENCE)", _ANY),
    *((it[:3].lower(), rf"{it[:3]}|(?-i:{it})", r"\d\d?\b") for it in _SCORE_NAMES),
)
TABLE_HEAD = re.compile(
    r"^(?=.{0,150}\b(?:AC|Armou?r Class)\b)(?=.{0,150}\b(?:HD|Hit Dice|HP)\b)"
    r"(?:[^\d\n,]|\d?d\d+\b|THAC0){5,200}$(?=[\s|:+=-]*.*?\d+\D+\d)",
    re.IGNORECASE | re.MULTILINE,
)
"""The head of a table with a row for each monster."""
_ARMOR = re.compile(
    rf"(?<![a-z])(?:A?AC|Armou?r(?:\s+Class)?)[\s:.*_|]*"
    rf"(?:[-−–l]?\d|can |always|n/a|no hit|{_AS_WORN})"
    r"|(?:Armou?r Class|\bAC)[* ]*:|\dAC/|(?-i:ARMOU?R CLASS)",
    re.IGNORECASE,
)
_NO_ARMOR = re.compile(
    r"[a-z] \((?:hps?|h\.p\.):? ?\d|\bHD:? ?[\d½].{0,60}(?:hp\b|#AT)", re.IGNORECASE
)


@cache
def label_pattern() -> re.Pattern[str]:
    """Matches any label, with what parts it from its value."""
    choices = (
        rf"(?P<{key}__{place}>{labels})(?![a-z]) *+[:.=]?[\s|]*+(?={begins})"
        for place, (key, labels, begins) in enumerate(_FIELDS)
    )
    return re.compile(rf"(?<![\w#'/])(?:{'|'.join(choices)})", re.IGNORECASE)


def key_of(label: re.Match[str]) -> str:
    return str(label.lastgroup).partition("__")[0]


def has_stat_block(text: str) -> bool:
    """Whether the text has an armor class and another field. It costs little where it hasn't."""
    if not _ARMOR.search(text):
        return bool(TABLE_HEAD.search(text) or _NO_ARMOR.search(text))
    labels = label_pattern().finditer(mend(re.sub(r"[*_]", "", text)))
    return any(key_of(label) != "armor" for label in labels)
