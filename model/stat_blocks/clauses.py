"""The grammar of a clause that describes an attack: `breathes fire (6d6, save for half) 3/day`.

clause = {term | condition}, [subject], [dice], [rider], [name], {term | damage | rider}

The terms are in `terms`. Words that aren't understood end the clause, unless they come after its
damage or in its brackets. There they become a note.
"""

import re
from dataclasses import dataclass

from model.basics.plurals import singular
from model.stat_blocks.cursor import DICE, RANGE, Cursor, Span, compiled, read_amount
from model.stat_blocks.names import LIMBS, is_power, stems
from model.stat_blocks.pieces import HARMS
from model.stat_blocks.riders import as_venom, take_rider
from model.stat_blocks.said import NOTE, Blow, Rider
from model.stat_blocks.terms import ITS_OWN_SAVE, UNIT, take_save, take_term

_WORD = (
    r"(?!(?:or|and|plus|per|on|at|if|by|w|with|each|all|to|for|see|when|vs|of|as|in|from|an?|the"
    r"|is|are|has|have|will|that|which|up|do|does|doing|deals?|causes?|inflicts?|damage|dmg"
    r"|attacks?|saves?|must|upon|after|until|unless|once|twice|automatic|through|extra|additional"
    r"|x\d*)\b)"
    r"[a-z][a-z'-]*+(?!\d)"
)
_MOST_WORDS = 6
_CONDITION = (
    rf"((?:(?:if|when|on|upon|after)\s|\d\sin\s\d\schance\s)[^,;()]{{3,50}}?)(?:,|:|(?=\s{DICE}))"
)
_A_HIT = (
    r"(?:(?:when|if)\s(?:it\s|they\s)?|(?:on|with|upon|per)\s(?:an?\s|each\s|every\s)?"
    r"(?:successful\s)?)(?P<how>hits?|bit(?:ten|es?)?|stung)(?=\s*(?:[,:;.()]|\Z))"
)
_NATURAL = (
    r"(?:on|with|if)\s(?:an?\s)?(?:(?:natural|unmodified|attack|to-hit|hit)\s+){0,2}"
    r"(?:roll\s+(?:of|is)\s+)?(?P<least>1[5-9]|20)(?:\+|(?:\s+or\s+|-)(?:20|better|higher|more))?"
    r"(?![\d%'])"
)
_BY_MEANS = r"(?:with|by|from)\s(?:an?\s|its\s)?([a-z]+)(?=\s*(?:[,;.]|on\s|\Z))"
_SUBJECT = (
    r"(?:(?:it|they|s?he|its|their|his|her|the|an?\shead|an?|each|can|may|also|automatic)\s+)+"
)
_DEALS = r"(?:for|do|does|doing|deals?|dealing|causes?|causing|inflicts?|inflicting|takes?|of)\s+"
_DAMAGE = (
    rf"(?:{_DEALS}|(?P<label>(?:D|dmg)\s))?(?:an?\s)?(?P<added>(?:extra|additional)\s+|\+)?"
    r"(?:automatic\s+)?"
    rf"(?:(?P<times>\d) ?[x×] ?)?(?P<dice>{DICE}|{RANGE}"
    r"|\d\d?(?(label)|(?= ?(?:hp|points?|pts|damage|dmg))))"
    r"(?P<plus>(?:\+| \+ |(?<=d\d)-)\d\d?(?![\dd-]))?"
    r"(?P<twice>(?:/|,\s)(?P=dice))?(?P<per_die>\s?(?:/|per\s)\s?(?:HD|hit\sdie))?"
    r"(?:\s?(?:hps?|pts\.?|(?:hit\s)?points?))?"
    rf"(?P<said>\s+(?:of\s)?(?:(?:extra|additional|{HARMS})\s)?(?:damage|dmg))?(?P<each>\seach)?"
    rf"(?!\d|\s*(?:%|'|(?:/\s?)?(?:{UNIT})\b|(?:in\s\d|ft|feet|HD)\b))"
    r"(?(said)|(?!(?<=\d)\s(?!plus|unless|versus)[a-z]+s\b))"
)
_VERBS = {
    "breath": "breath",
    "breathing": "breath",
    "spit": "spit",
    "spray": "spray",
    "squirt": "spray",
}


@dataclass
class Clause:
    blow: Blow
    limb: str = ""
    """The last word of its name, as in `poisonous bite`."""
    on_a_hit: bool = False
    """It is said to go with a hit."""
    harms: bool = False
    """It is called an attack, or its dice are called damage."""
    conditional: bool = False
    added: bool = False
    """Its damage is said to be extra."""
    own: bool = False
    """It starts with a word for the monster: `it`, `their`."""


def read_clause(cursor: Cursor) -> Clause:
    start = cursor.at
    clause = Clause(Blow(Span(start, start), instead=True))
    _take_lead(cursor, clause)
    subject = cursor.take(_SUBJECT)
    clause.own = bool(
        subject and re.match(r"(?:its?|they|their|s?he|his|her|can)\b", subject[0], re.I)
    )
    if cursor.peek(rf"{DICE}\s(?![a-z]+s\b){_WORD}") and not take_rider(cursor.after(cursor.at)):
        _take_damage(cursor, clause)
    before = cursor.take(r"(\d\d?) ?HD")
    if not clause.limb:
        _take_name(cursor, clause)
    blow = clause.blow
    if re.search(r"(?:fireball|lightning(?: ?bolt)?)\Z", blow.name):
        # "Fireball (8HD)" is one of eight dice.
        dice = before or cursor.take(r"\((\d\d?) ?HD\)")
        blow.damage = read_amount(f"{dice[1]}d6") if dice else blow.damage
    elif before:
        return Clause(Blow(Span(start, start)))
    _take_rest(cursor, clause)
    blow.span = Span(start, cursor.at)
    if blow.damage and blow.has_note:
        # The dice may be all that its poison does: "poison sting for 3-12, save for 1-4".
        blow.riders = [
            it._replace(kind=NOTE) if it.kind == "poison" and not it.venom else it
            for it in blow.riders
        ]
    elif any(
        re.search("non-?lethal", it.span.of(cursor.text), re.IGNORECASE) for it in blow.riders
    ):
        # A poison that isn't the kind that kills is left to the referee.
        mild = Rider(NOTE, blow.span, venom=True)
        blow.riders = [mild] if any(it.kind == "poison" for it in blow.riders) else blow.riders
    if blow.save and blow.effects and not (blow.save.halves and blow.damage):
        terms, blow.save = blow.save, None
        blow.riders = [it._replace(save=terms.over(it.save)) for it in blow.riders]
    return clause


def _take_lead(cursor: Cursor, clause: Clause) -> None:
    while True:
        if hit := cursor.take(_A_HIT):
            clause.on_a_hit = True
            clause.limb = {"b": "bite", "s": "sting"}.get(hit["how"][0].lower(), "")
        elif natural := cursor.take(_NATURAL):
            clause.blow.natural = int(natural["least"])
        elif when := cursor.take(_CONDITION):
            clause.conditional = True
            clause.blow.riders.append(Rider(NOTE, Span(*when.span(1))))
        elif take_save(cursor.after(cursor.at)) or not take_term(cursor, clause.blow):
            return
        cursor.take("[,:]")


def _take_name(cursor: Cursor, clause: Clause) -> None:
    """Reads words up to the first that says what it does. An effect may lead: `poison barbs`."""
    # The roll that it follows is a term of the clause, and no reason to doubt its effect.
    natural = compiled(_NATURAL).search(cursor.text, cursor.at, min(cursor.end, cursor.at + 80))
    start, trial = cursor.at, cursor.within((cursor.at, natural.start() if natural else cursor.end))
    rider = take_rider(trial)
    # "Hold Monster" and "Charm Animal" are spells.
    after = trial.peek(_WORD)
    if rider and not (rider.kind in ("hold", "charm") and after and not _is_means(after[0])):
        clause.blow.riders.append(rider)
        cursor.at = trial.at
        if rider.save or rider.amount or rider.lasts:
            return
    named, last = cursor.at, ""
    for _ in range(_MOST_WORDS):
        word = cursor.peek(
            rf"(?:w?/|(?:of|an?|(?<=ed\s)by)\s+)?{_WORD}" if last else rf"(?:w/)?{_WORD}"
        )
        if not word or (_is_means(last) and take_rider(cursor.after(cursor.at))):
            break
        cursor.at, last = word.end(), word[0]
    if cursor.at > named:
        clause.blow.name = _name_for(cursor.text[start : cursor.at])
        clause.limb = clause.blow.name.split()[-1]
        clause.harms = bool(cursor.take("attacks?")) or clause.harms


def _is_means(word: str) -> bool:
    """Whether it is what an effect may be done by: a limb, a gaze, a hit."""
    return is_power(word) or not {*LIMBS, "hit", "spit", "kiss"}.isdisjoint(stems(word))


def _name_for(printed: str) -> str:
    """Gives `fire breath` for `breathes fire`, and `breath` for `breath weapon`."""
    words = [it for it in printed.lower().split() if it not in ("weapon", "wpn", "a", "an")]
    verb = _VERBS.get("".join(stems(words[0]))) if words else ""
    if verb and len(words) > 1:
        return f"{words[-1]} {verb}"
    return singular(" ".join(words or printed.split()))


def _take_rest(cursor: Cursor, clause: Clause) -> None:
    blow, depth = clause.blow, 0
    while not (cursor.done or (not depth and cursor.peek(ITS_OWN_SAVE))):
        trial = cursor.after(cursor.at)
        joint = trial.take(r"[,/+]|and|or" + "|;" * bool(depth))
        if bracket := cursor.take(r"\(|:" + r"|\)" * bool(depth)):
            depth += {"(": 1, ")": -1}.get(bracket[0], 0)
            continue
        if often := trial.take(r"1/\d*(?:rd|rnd|round)s?"):
            blow.remarks.append(Span(*often.span()))
        elif not joint and (natural := trial.take(_NATURAL)):
            blow.natural = int(natural["least"])
        elif not joint and (means := trial.peek(_BY_MEANS)) and _is_means(means[1]):
            trial.at, clause.limb = means.end(), singular(means[1].lower())
            blow.name = blow.name or clause.limb
        elif hit := trial.take(_A_HIT):
            clause.on_a_hit = True
            clause.limb = clause.limb or "bite" * hit["how"].startswith("b")
        elif take_term(trial, blow) or (not joint and trial.take("attacks?")):
            pass
        elif joint and not (depth or joint[0] == "+" or _goes_on(cursor, clause)):
            return
        elif joint and joint[0] == "+" and _take_damage(trial, clause):
            clause.added = True
        elif not (_take_effect(trial, clause) or _take_damage(trial, clause)):
            if not (depth or blow.damage or blow.by_points) or cursor.peek(
                "[;.]" * (not depth) or r"\Z"
            ):
                return
            stop = r"[,;)]" if depth else r"[,;(]|\.(?:\s|\Z)"
            blow.riders.append(Rider(NOTE, trial.take_up_to(stop)))
        cursor.at = trial.at


def _goes_on(cursor: Cursor, clause: Clause) -> bool:
    """Whether what comes after a comma is the outcome that the clause has led up to."""
    outcome = cursor.peek(r",\s*(?:(?:the\s)?(?:victims?|targets?)\s)?(?:must\s)?save\b")
    return bool(outcome) and not (clause.blow.save or any(it.save for it in clause.blow.effects))


def _take_effect(cursor: Cursor, clause: Clause) -> bool:
    trial, blow = cursor.after(cursor.at), clause.blow
    caused = bool(trial.take(r"causes?|causing|is"))
    if not (rider := take_rider(trial, caused and bool(blow.name or blow.riders))):
        return False
    # In "poison barbs (sleep)" the second says what the first does.
    vague = [it for it in blow.riders if it.kind in ("poison", rider.kind)]
    rider = as_venom(rider) if any(it.kind == "poison" for it in vague) else rider
    blow.riders, cursor.at = [*(it for it in blow.riders if it not in vague), rider], trial.at
    return True


def _take_damage(cursor: Cursor, clause: Clause) -> bool:
    blow = clause.blow
    if blow.damage or not (found := cursor.take(_DAMAGE)):
        return False
    blow.damage = read_amount(read_amount(found["dice"]) + (found["plus"] or ""))
    blow.per_die = bool(blow.damage and found["per_die"])
    blow.times = (
        "2"
        if found["twice"] or (found["each"] and clause.limb == "claw")
        else found["times"] or "1"
    )
    clause.harms = clause.harms or bool(found["said"])
    clause.added = bool(found["added"] or re.search("extra|additional", found["said"] or ""))
    venoms = [it for it in blow.riders if it.kind == "poison" or (it.kind == NOTE and it.venom)]
    if venoms and blow.damage and clause.limb in ("bite", "sting") and found["said"]:
        harm = as_venom(Rider("harm", Span(venoms[0].span.start, found.end()), blow.damage))
        blow.riders, blow.damage = [*(it for it in blow.riders if it not in venoms), harm], ""
    # The dice of "poison spit (2d6)" are all that its poison does.
    if not any(it.save for it in blow.effects) and re.search("spit|spray|breath|gas", blow.name):
        blow.riders = [it for it in blow.riders if it.kind != "poison"]
    return True
