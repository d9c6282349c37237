"""Reads an attack or an effect that is listed apart, and puts it with those that it belongs to."""

import re
from dataclasses import replace

from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.blow_lists import are_alike, is_held
from model.stat_blocks.clauses import Clause, read_clause
from model.stat_blocks.cursor import DICE, LIST_END, RANGE, Cursor, Span, read_amount
from model.stat_blocks.names import LIMBS, find_spell, stems
from model.stat_blocks.pieces import BOTH_HIT, HARMS
from model.stat_blocks.said import NOTE, Blow, Rider, Said

_HARMFUL = re.compile(
    rf"{HARMS}|rend(?:ing)?|constrict(?:ion)?|blast|maw|engulf|swallow|charge|explo(?:de|sion)"
    r"|attach|kiss|squirt|strangle|chew|beam|ray|cone|jet|fireball|\w*storm|quill|spine|barb"
    r"|steam|frost|ice|cloud|(?:hurl|throw|shoot)(?:ing)?|leap|pounce|dive|swoop|slap|smash|choke"
)
_AFAR = re.compile(r"gaze|spit(?:tle)?|spray|song|shriek|scream|wail|spore|gas|aura|stench|breath")
_NO_ATTACK = re.compile(
    r"regen|heal|cure|summon|call|gate|blink|immun|resist|surpris|trap\Z|scroll|potion|vulnerab"
    r"|weakness|holy|sunlight|flesh"
)
"""A name with one of these words is of something that helps it, or that harms it."""
_NO_WEAPON = re.compile(r"(?:(?:under)?water|air|hold) breath|water breathing|fear of .*")
_OF_A_HIT = ("poison", "score", "drain", "bleed")
_SAME_LIMB = {"stinger": "sting", "fang": "bite", "hit": ""}
_THEN_A_HUG = (
    r"(?:if|when)\sboth\s\w+\shit,?\s(?:the\svictim\sis|it|they)\s+(?:\W?bear\W?\s)?hug(?:s|ged)?"
    rf"\sfor\s(?:an?\s)?(?:extra\s|additional\s)?(?P<dice>{DICE}|{RANGE})(?:\sdamage)?{LIST_END}"
)
_CHARGE = (
    r"\(?(?:(?:it\s|they\s)?(?:do(?:es)?|deals?)\s)?(?:(?P<twice>double|2[x×]|[x×]2)|\+(?P<plus>\d)|(?P<dice>"
    rf"{DICE}(?:\+\d\d?)?|{RANGE}))(?:\s+(?:damage|dmg))?\s+(?:on|for|when|if|with|in)\s+(?:an?\s)?"
    r"charg(?:e|ing)\)?"
    r"|(?:charge|jump|leap|swoop|dive)(?:\sinto\s(?:combat|a\sfight))?"
    r"\s(?:for\s|\()(?P<double>double)\s(?:damage|dmg)\)?"
)


def take_special(cursor: Cursor, said: Said, book: FamilyRules, key: str, whole: bool) -> bool:
    """`key` is that of its list. With `whole`, every word up to a semicolon must be understood."""
    if hug := cursor.take(f"{BOTH_HIT}{LIST_END}") or cursor.take(_THEN_A_HUG):
        said.specials.append(Blow(Span(*hug.span()), "hug", damage=read_amount(hug["dice"])))
        return True
    if take_charge(cursor, said):
        return True
    trial = Cursor(cursor.text, cursor.at, cursor.end)
    clause, labelled = read_clause(trial), key in ("special", "spell-like")
    ends = r"[;.]|\Z" if whole else rf"{LIST_END}|/[a-z]+{LIST_END}"
    if (whole and clause.blow.has_note) or not trial.peek(ends):
        return False
    if key == "spell-like" and _may_be_a_spell(clause):
        return False
    if key == "sentence" and not _is_the_monsters(clause, said):
        return False
    if not (
        _add_effects(clause, said, cursor, labelled) or _add_attack(clause, said, book, labelled)
    ):
        return False
    for rider in clause.blow.riders:
        if rider.kind == NOTE:
            cursor.mark(*rider.span)
    cursor.at = trial.at
    return True


def take_charge(cursor: Cursor, said: Said) -> bool:
    """Reads `double damage on a charge`, which is the monster's blow over again."""
    if found := cursor.take(f"(?:{_CHARGE}){LIST_END}"):
        blow = Blow(Span(*found.span()), "charge", instead=True, plus=int(found["plus"] or 0))
        blow.doubled = bool(found["twice"] or found["double"])
        said.specials.append(replace(blow, damage=read_amount(found["dice"] or "")))
    return bool(found)


def _is_the_monsters(clause: Clause, said: Said) -> bool:
    """In the sentences after a block, a fire or a needle may be the room's."""
    blow, usual = clause.blow, said.usual_blows
    kinds = {it.kind for each in usual for it in each.riders}
    explains = not blow.name and any(it.kind in kinds for it in blow.effects)
    listed = clause.limb in ("bite", "sting", "touch", "breath", "gaze", "spit")
    listed = listed or any(_is_same(it.name, blow.name) for it in usual)
    return bool(clause.on_a_hit or (clause.own and blow.name) or listed or explains)


def _may_be_a_spell(clause: Clause) -> bool:
    """Whether it is only the name of an effect that a spell can have."""
    blow = clause.blow
    told = clause.limb or clause.on_a_hit or blow.remarks or blow.per_day
    return not told and all(it.kind not in _OF_A_HIT and not it.save for it in blow.riders)


def _add_effects(clause: Clause, said: Said, cursor: Cursor, labelled: bool) -> bool:
    """Lists what it does with the effects of the usual attacks, if that is all that it is."""
    blow, usual = clause.blow, said.usual_blows
    if len(blow.riders) == 1 and blow.riders[0].kind == NOTE and blow.riders[0].venom:
        if _AFAR.fullmatch(clause.limb) or not (labelled or usual):
            return False
        if not _refine_poison(usual, blow.riders[0], cursor):
            said.riders.append(blow.riders[0]._replace(limb=clause.limb, aside=not labelled))
        return True
    apart = (
        blow.natural or blow.area or blow.per_day or blow.remarks or _AFAR.fullmatch(clause.limb)
    )
    if not blow.effects or blow.damage or blow.by_points or apart or clause.conditional:
        return False
    limb, kind = _SAME_LIMB.get(clause.limb, clause.limb), blow.effects[0].kind
    struck = limb in ("", "bite", "sting", "touch") or any(are_alike(it.name, limb) for it in usual)
    among = limb in ("claw", "tentacle") or (limb == "tail" and kind == "poison")
    struck = struck or (among and not any(it.name for it in usual))
    listed = limb in LIMBS and any(it.kind == kind for each in usual for it in each.riders)
    if not (struck or listed) or (kind in ("fear", "confusion") and not (limb or clause.on_a_hit)):
        return False
    on_a_hit = clause.on_a_hit or clause.limb == "hit"
    for rider in blow.effects:
        span = blow.span if len(blow.riders) == 1 else rider.span
        rider = rider._replace(span=span, limb=rider.limb or limb, on_a_hit=on_a_hit)
        if not (rider.venom and _refine_poison(usual, rider, cursor)):
            said.riders.append(rider._replace(aside=not (labelled or on_a_hit)))
    return True


def _refine_poison(blows: list[Blow], told: Rider, cursor: Cursor) -> bool:
    """Puts what a poison is said to do in the place of the bare word in the list of attacks."""
    found = False
    for blow in blows:
        for place, it in enumerate(blow.riders):
            if (it.kind == "poison" and not it.venom) or (it.kind == NOTE and it.mild):
                cursor.unmark(it.span)
                blow.riders[place], found = told, True
    return found


def _add_attack(clause: Clause, said: Said, book: FamilyRules, labelled: bool) -> bool:
    blow = clause.blow
    if not _is_an_attack(clause, book, labelled):
        return False
    blow.name = blow.name or (blow.effects[0].kind if blow.effects else "more damage")
    if blow.natural:
        said.specials.append(blow)
        return True
    if blow.by_points and "breath" not in stems(blow.name):
        blow.name += " breath"
    own = next((it for it in said.usual_blows if _is_same(it.name, blow.name)), None)
    if not own:
        said.specials.append(blow)
        cast = find_spell(blow.name, book)
        if clause.limb and not (cast or _is_harmful(blow.name)):
            said.conversions.append(f"{blow.name.capitalize()} is taken for an attack of its own")
    elif _has_dice(own, said) and (
        clause.added or blow.per_day or blow.by_points or blow.damage not in ("", own.damage)
    ):
        return False
    else:
        own.name = blow.name if blow.name.startswith(own.name) else own.name
        own.damage, own.per_die = blow.damage or own.damage, blow.per_die or own.per_die
        own.riders = [*own.riders, *blow.riders]
        own.take_terms_of(blow)
    return True


def _has_dice(blow: Blow, said: Said) -> bool:
    """Whether it is an ordinary blow whose damage is given, beside it or in the list of damage."""
    return bool(blow.damage or (said.damage and not (is_held(blow) or blow.name == "hug")))


def _is_harmful(name: str) -> bool:
    return any(it in LIMBS or _HARMFUL.fullmatch(it) or _AFAR.fullmatch(it) for it in stems(name))


def _is_an_attack(clause: Clause, book: FamilyRules, labelled: bool) -> bool:
    """Whether it has a name that can harm, or a save, and says what it does."""
    blow, words = clause.blow, stems(clause.blow.name)
    if any(map(_NO_ATTACK.match, words)) or _NO_WEAPON.fullmatch(blow.name):
        return False
    # "Fire (+1d6)" or "cold causes paralysis" may be added to its hits, or be its weakness.
    if re.fullmatch(HARMS, blow.name) and (clause.added or (blow.effects and not blow.damage)):
        return False
    if clause.added and clause.limb in ("bite", "sting", "touch", "claw"):
        return False
    if blow.natural:
        return bool(_is_harmful(blow.name) or blow.effects or blow.damage)
    harmful, saved = _is_harmful(blow.name), blow.save or any(it.save for it in blow.effects)
    key, _ = find_spell(blow.name, book) or ("", "")
    if blow.damage or blow.by_points:
        spell = book.compendium.spells.get(key)
        cast = spell and any(it.damage for it in spell.uses)
        called = (clause.harms or blow.per_day) and labelled and not key
        whole = not (clause.on_a_hit or (blow.by_points and clause.limb in LIMBS))
        return bool(words and whole and (harmful or saved or cast or called))
    if blow.effects and not words:
        aimed = saved or blow.area or blow.per_day or blow.remarks
        return bool(aimed and not (clause.conditional or clause.own))
    if blow.effects:
        return bool(harmful or saved or blow.area or blow.per_day)
    return bool(
        (key and blow.per_day) or (words[-1:] == ("breath",) and (labelled or len(words) == 1))
    )


def _is_same(listed: str, described: str) -> bool:
    """Whether the `hug` or the `fire` of a list of attacks is a `bear hug` or a `fire breath`."""
    ours, theirs = stems(listed), stems(described)
    if "rear" in theirs or "hind" in theirs or not (ours and theirs):
        return False
    return ours[-1] == theirs[-1] or (ours == theirs[:1] and bool(_AFAR.fullmatch(theirs[-1])))
