"""The grammar of what a block lists after its figures: its abilities and its gear."""

import re

from model.basics.plurals import singular
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks import figures
from model.stat_blocks.blows import MOST_BLOWS
from model.stat_blocks.callings import take_calling
from model.stat_blocks.cursor import LIST_END, Cursor, Span
from model.stat_blocks.explanations import EXPLAINED, take_explanation
from model.stat_blocks.names import find_spell, is_gear, stems, weapon_damage
from model.stat_blocks.said import Blow, Said
from model.stat_blocks.specials import take_special
from model.stat_blocks.spell_lists import read_spells
from model.stat_blocks.unlabelled import FIRST_FIELDS, take_unlabelled

_HARM = r"(?:sleep|charm|hold|poison|fire|cold|lightning|acid|paralysis|disease)"
_ARM = r"(?:silver(?:ed)?|magic(?:al)?|\+[1-5](?:\sor\s(?:better|greater))?)"
_ARMS = rf"(?P<least>{_ARM})(?:(?:\s(?:or|and)\s|[\s/]){_ARM}){{0,2}}"
_HURT = r"(?:hit|harmed|hurt|struck|damaged|injured)"
_ONLY_BY = (
    rf"(?:(?:needs?|requires?)\s)?(?P<by>(?:(?:can\s)?only\s(?:be\s)?{_HURT}|{_HURT}\sonly)\sby\s)?"
    r"(?:an?\s)?"
)
_HARMED_BY = (
    rf"(?:mundane\sdamage\simmunity\s*:\s*)?(?!\+\d\sto)\(?{_ONLY_BY}{_ARMS}"
    r"(?:\s+(?:weapons?|wpn|attacks)(?:\sor\smagic)?)?"
    rf"(?(by)|\s(?:needed\s|required\s)?to[-\s]hit)\)?{LIST_END}"
)
_REGENERATES = rf"regen\w*\s\(?(\d\d?)(?:\s?hp)?(?:(?:/\s?|\sper\s)(?:round|rd|rnd))?\)?{LIST_END}"
_IMMUNE = (
    rf"(?:immun(?:e|ity)|impervious)\sto\s+({_HARM}(?:(?:[,/&\s]|and|or)+{_HARM})*)"
    rf"(?:\sspells)?{LIST_END}"
)
_DEFENSE = re.compile(
    r"immun|resist|unaffected|unharmed|not affected|proof against|impervious|vulnerab|damage from"
    r"|\d (?:to |on )?saves? vs?\.?(?=\s(?!spell|magic))",
    re.I,
)
_OPEN_DEFENSE = re.compile(rf"(?:{_DEFENSE.pattern})\w*\s.*[^)]\Z", re.I | re.DOTALL)
_NO_DEFENSE = r"[^,;]{0,40}(?:with\s(?:a\s)?hit|touch|bite|(?<!to\s)gaze|\d\)?)\s*(?:[,;.]|\Z)"
"""An entry that is no part of a list of what it is immune to."""
_NO_ATTACK = re.compile(r"surpris|vision|detect|to hit\Z|harmed|hit (?:only )?by|see \w+\Z", re.I)
_ON_A_HIT = re.compile(
    r"\b(?:when|if|on an?|each|successful) hit|\b(?:bite|touch|sting) \w+s\b", re.I
)
_TO_HIT = (
    r"(?:attacks?\s(?:at|with)\s)?(\+\d)\s+(?:on\s)?to[-\s]hit"
    r"(?:\s+bonus|\s+rolls|\swith\s(?:weapon|wpn))?"
    r"(?:\s\((?:str|dex)\))?(?=\s*(?:[,;.]|\Z))"
)
_ATTACKS_AS = (
    r"\(?(?:attacks?|fights?|hits?|treat)\sas\s+(?:an?\s)?(?:(\d\d?)(?:\+\d?)?|½)[ -]?"
    rf"(?:HD|hit\sdi[c]?e)(?:\s(?:monster|creature)s?)?\)?{LIST_END}"
)


def read_remarks(cursor: Cursor, said: Said, book: FamilyRules, key: str) -> None:
    """Reads a list of abilities or gear. An entry counts only if all of it is understood.

    `key` is that of the list's label, or of the field that it follows.
    """
    labelled, defending = key in ("special", "defenses"), key == "defenses"
    usual = said.usual_blows
    unnamed = any(it.only_a_weapon for it in usual)
    # Among spells, a bare "paralysis" is one too.
    listed_as = "spell-like" if key == "special" and _count_spells(cursor, book) > 1 else key
    listed_as = "sentence" if key == "remark" and cursor.peek(r"\.") else listed_as
    while not cursor.done:
        if mark := cursor.take(r"[,;.:☐]|and|(?<=[a-z])/|\+(?=\s[a-z])"):
            defending = key == "defenses" or (defending and mark[0] not in ";.")
            continue
        if labelled and cursor.take(r"spells:"):
            read_spells(cursor, said, book)
            return
        start = cursor.at
        # After "immune to", a list of poison and sleep is of no attacks.
        attacking = not defending or (key != "defenses" and cursor.peek(_NO_DEFENSE))
        attacking = attacking and len(said.specials) < MOST_BLOWS
        explains = attacking and cursor.peek(EXPLAINED)
        understood = (
            (explains and take_special(cursor, said, book, listed_as, whole=True))
            or (explains and take_explanation(cursor, said, whole=key == "remark"))
            or (not labelled and take_unlabelled(cursor, said, book, key))
            or (attacking and take_special(cursor, said, book, listed_as, whole=False))
            or _take_remark(cursor, said, book, key)
            or (
                (not (labelled and usual) or (unnamed and not cursor.peek("throws?")))
                and key != "treasure"
                and _take_weapon(cursor, said, book)
            )
        )
        if not understood or cursor.at == start:
            # What follows an unknown word in its sentence may depend on it: "if cornered, poison".
            listing = labelled or said.weapons or key in FIRST_FIELDS
            listing = listing and not cursor.peek("if|when|on|unless")
            cursor.skip_to(r"[,;]|\+(?=\s(?-i:[A-Z]))" if listing else r";|(?<!vs)\.\s")
            words = cursor.text[start : cursor.at]
            harmless = defending or _DEFENSE.search(words) or _NO_ATTACK.search(words)
            if (key == "special" or _ON_A_HIT.search(words)) and not harmless:
                said.reminders += cursor.unread[-1:]
        # Brackets close the list of what it is immune to.
        entry = cursor.text[start : cursor.at].rstrip()
        defending = defending or bool(_OPEN_DEFENSE.search(entry))


def _count_spells(cursor: Cursor, book: FamilyRules) -> int:
    entries = re.split(r"[,;(]", cursor.text[cursor.at : cursor.end])
    return sum(bool(find_spell(it, book)) for it in entries)


def _take_remark(cursor: Cursor, said: Said, book: FamilyRules, key: str) -> bool:
    if cursor.take(rf"(?:nil|none|standard|(?!in|with){figures.WORN}){LIST_END}"):
        return True
    gear = cursor.peek(rf"(?:\d{{1,3}}'?\s(?:ft\.?\s)?(?:of\s)?)?([a-z' -]{{3,40}}?){LIST_END}")
    if gear and said.weapons and is_gear(gear[1], book):
        cursor.at = gear.end()
    elif cursor.take(rf"undead(?:{LIST_END}|:)"):
        said.tags.append("undead")
    elif (
        said.level is None
        and not said.hit_dice
        and cursor.take(rf"0[- ]level(?:\shumans?)?{LIST_END}")
    ):
        said.level = 0
    elif found := cursor.take(_ATTACKS_AS):
        said.attacks_as = int(found[1] or 0)
    elif key == "special" and said.bonus is None and (found := cursor.take(_TO_HIT)):
        said.to_hit = int(found[1])
    elif found := cursor.take(_REGENERATES):
        said.figures["regenerates"] = int(found[1])
    elif found := cursor.take(_IMMUNE):
        said.immune += [word for word in stems(found[1]) if word not in ("and", "or")]
    elif cursor.take(rf"immun(?:e|ity)\sto\s(?:normal|non-?\s?magic(?:al)?)\s+weapons{LIST_END}"):
        said.figures["harmed_by"] = "magic"
    elif found := cursor.take(_HARMED_BY):
        said.figures["harmed_by"] = "silver" if found["least"].lower().startswith("s") else "magic"
        if plus := re.match(r"\+([2-5])", found["least"]):
            said.figures["plus_needed"] = int(plus[1])
    else:
        return (
            said.level is None
            and not (said.hit_dice and key == "special")
            and take_calling(cursor, said, book)
        )
    return True


def _take_weapon(cursor: Cursor, said: Said, book: FamilyRules) -> bool:
    name = r"([a-z-]+(?:\s[a-z-]+)?)"
    found = cursor.peek(rf"(?:\d\d?\s|an?\s)?(?:\+(\d)\s)?{name}(?:\s?\+(\d))?{LIST_END}")
    if not found or not weapon_damage(found[2], book):
        return False
    plus = int(found[1] or found[3] or 0)
    weapon = Blow(Span(*found.span()), singular(found[2]), plus=plus, to_hit=plus, by_weapon=True)
    said.weapons.append(weapon)
    cursor.at = found.end()
    return True
