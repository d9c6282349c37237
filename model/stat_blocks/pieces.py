"""The pieces of one attack: its name, its damage, its bonuses and what a hit does besides."""

import re
from typing import NamedTuple

from model.basics.plurals import singular
from model.games.family.tables.rules import FamilyRules
from model.stat_blocks.cursor import BRACKETED, DICE, RANGE, Cursor, Span, read_amount, trim
from model.stat_blocks.names import LIMBS, is_power, stems, weapon_damage
from model.stat_blocks.riders import take_rider
from model.stat_blocks.said import NOTE, Blow, Rider
from model.stat_blocks.terms import take_term

AMOUNT = rf"(?:{DICE}|{RANGE})"
NO_DAMAGE = r"none|nil|n/a|-(?!\s*\d)"
_WORD = (
    r"(?!(?:or|and|plus|per|on|at|if|by|with|each|all|to|for|see|when|vs|due|of|as|in|do|does"
    r"|more|via|varies|variable|immune|from|no|target|person|opponent|automatic|doing|damage|dmg"
    r"|attacks?|save|upon|after|until|x\d*)\b)"
    r"[a-z][a-z'-]*+(?!\d)"
)
NAME = rf"(?:[12][- ]?h(?:anded)?\s)?{_WORD}(?:\s+{_WORD}){{0,3}}"
_KINDS = r"slashing|piercing|bludgeoning|crushing|blunt|poison(?=\sdamage)"
HARMS = r"fire|cold|heat|acid|lightning|electric(?:al|ity)?|shock|flame"
ENDS = (
    r"\s*(?:\Z|[,;/&()\[\].+*|]"
    rf"|(?:or|and|plus|each|ea|per|all|x ?\d|to\sdamage|damage|dmg|{_KINDS})\b)"
)
BOTH_HIT = (
    rf"(?:an?\s)?(?:extra\s|additional\s)?(?P<dice>{AMOUNT})(?:\s(?:extra\s)?damage)?"
    r"\s+if\s+both\s+(?:\w+\s+)?hit"
)
_AND_HARM = rf"(?:\+|plus|and)\s*({DICE}|\d)(?=\s+(?:{HARMS}){ENDS})"
_STRENGTH = r"str(?:ength)?\.?(?:\s(?:of\s)?\d\d(?:/\d\d)?)?"
_FOR_STRENGTH = (
    rf"(?:(?:bonus\s)?(?:for|from|due\sto|with)\s{_STRENGTH}(?:\sbonus)?|{_STRENGTH}\sbonus)"
)
_FILLER = (
    rf"\+(?!\s*\d+(?![\d%d]|\s?hp\s?/|\s+(?:points?|pts?|levels?|str|dex|con|int|wis|cha|per r)))"
    r"|plus|each|ea\b\.?|[*:@=.]"
    rf"|(?:(?:hit\s)?points?\s|hp\s)?(?:of\s)?(?:damage|dmg)|(?:hit\s)?points?|pts?|hps?|{_KINDS}"
    rf"|incl?(?:\.|uding|udes)\s(?:S|{_STRENGTH})\sbonus"
    rf"|(?:per\s)?attacks?|per\shit|(?:for|at|do|does|doing|dam|d|x)(?=\s+{AMOUNT})"
    rf"|(?:by|per|with|as|via)(?:\san?)?(?=\s+{_WORD})|(?:with|at)(?=\s[+-]\d(?:\sto[- ]hit|\W*\Z))"
    r'|(?<![\d"])"(?=[a-z])|(?<=[a-z])"'
)
_BY = r"(?:hp)?[x×] ?(\d)\b|\([x×] ?(\d\d?)\)"
_ADDED = (
    rf"(?!-\s*{DICE})(?:([+-])|plus)\s*({AMOUNT}|\d{{1,3}})"
    r"(?![\d%]|d\d|\s*/\s*r|\sper\sr|\sto\shit)"
)
_TIMES = {False: _BY, True: rf"{_BY}|\((\d)\)(?=\s*\(?{DICE})"}
_NOTE_ENDS = (
    r"[,;&\]]|or\b(?!\s\d+\s*(?:[,;]|\Z)"
    r"|\s(?:die|be|take|suffer|lose|fall|more|less|better|higher|greater|lower)\b)"
    rf"|(?:/|and\b)\s*(?:{AMOUNT}|\d+\s+[a-z×]+|{NAME}\s*\({DICE})"
)


class Scope(NamedTuple):
    """What a list of attacks or of damage is read in the light of."""

    book: FamilyRules | None
    names: tuple[str, ...] = ()
    """Those of the attacks that this is the damage of."""
    counts: bool = False
    """It lists attacks, so a number counts them and any words may name one."""
    hurts_apart: bool = False
    heads: int = 0
    struck: str = ""
    """The damage that this stands in brackets after."""

    def is_weapon(self, name: str) -> bool:
        return name.lower() == "weapon" or bool(self.book and weapon_damage(name, self.book))

    def has_named(self, name: str) -> bool:
        return set(stems(name)) <= {word for it in self.names for word in stems(it)}

    def knows(self, name: str) -> bool:
        """Whether it is the name of one of the attacks, or of any limb or weapon."""
        return self.has_named(name) or stems(name)[-1] in LIMBS or self.is_weapon(name)


def take_piece(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    if take_term(cursor, blow):
        return True
    if any(it(cursor, blow, scope) for it in (_take_bonus, _take_amount, _take_word, _take_name)):
        return True
    if rider := take_rider(cursor):
        blow.riders.append(rider)
    # A bonus for Strength is understood only where its figure has been given.
    strong = not rider and "+" in blow.damage + scope.struck and cursor.take(_FOR_STRENGTH)
    return bool(rider or strong or cursor.take(rf"{_FILLER}|{NO_DAMAGE}"))


def take_note(cursor: Cursor, blow: Blow) -> None:
    """Keeps words that aren't understood, up to the next entry, as a note on the blow."""
    start = cursor.at
    cursor.take(r"save\b[^,;()]{0,30}?\sor")
    # The attack's own damage may still be to come: "claws of iron (1d6)".
    hurt = "" if blow.damage else rf"|\({'?' if cursor.peek('of') else ''}\s*{DICE}"
    while cursor.take(rf"{BRACKETED}|[^\W_]+|\S") and not cursor.peek(_NOTE_ENDS + hurt):
        if (plus := cursor.peek(r"\+")) and take_rider(cursor.after(plus.end())):
            break
    if span := trim(cursor.text, Span(start, cursor.at)):
        blow.riders.append(Rider(NOTE, span))


def begins_another(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    """Whether another attack comes next: `1 bite + 1 tail`, `1d4 claw 1d6 bite`."""
    if not scope.counts:
        if blow.damage and cursor.peek(r"\+\s*by\s(?:weapon|wpn)"):
            return True
        if blow.damage and (named := cursor.peek(rf"(?:\+|plus)\s*({NAME})")):
            power = is_power(named[1]) and scope.has_named(named[1].split()[-1])
            own = scope.has_named(named[1]) and not take_rider(cursor.after(named.start(1)))
            return (own or power) and named[1].lower() != "special"
        if blow.name and blow.damage and (named := cursor.peek(rf"({NAME})\s{DICE}")):
            return scope.has_named(named[1])
        found = cursor.peek(rf"(\+|plus)?\s*{DICE}(?!/|\sper\sr)(?:\s([a-z]+))?")
        if not (blow.damage and found):
            return False
        return bool(found[2] and scope.has_named(found[2])) if found[1] else bool(blow.name)
    added = rf"(?:\+|plus)(\s+\d\d?\s|\s*\d\d?\s*[x×])?\s*({NAME})(\s*\({AMOUNT})?"
    if found := cursor.peek(added):
        hit = take_rider(cursor.after(found.start(1 if found[1] else 2)))
        known = scope.knows(found[2]) or (is_power(found[2]) and found[2].lower() != "special")
        return not hit and bool(found[1] or known or (found[3] and blow.damage))
    another = rf"(?:\d\s?[x×]?\s)?{NAME}\s*\((?:{DICE}|by\s|special)"
    if (
        scope.hurts_apart
        and blow.counted
        and not (blow.name or cursor.text.endswith("at", 0, cursor.at))
    ):
        return bool(cursor.peek(rf"\+\s*(?:{RANGE}|\d)\s*(?:[,;]|or\b|\Z)"))
    if blow.counted and blow.damage and cursor.peek(rf"(?<= ){DICE}\s*(?:[,;]|\Z)"):
        return True
    closed = blow.name and cursor.text[: cursor.at].rstrip().endswith(")")
    return bool((blow.damage or blow.by_weapon or closed) and cursor.peek(another))


def _take_bonus(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    """Reads a plus: to hit, to a weapon's damage, or for Strength."""
    if not (found := cursor.peek(r"([+-]) ?(\d\d?)(?![\d%]|d\d|-\d)")):
        return False
    # "+1 per round" is an effect, and so is the second of "1d4 Int + 1 Wis".
    each_round = cursor.after(found.end()).peek(r"(?:/|per\s)(?:round|rn?d)")
    if each_round or (blow.effects and take_rider(cursor.after(found.start(2)))):
        return False
    plus, after = int(found[1] + found[2]), cursor.after(found.end())
    armed = any(map(scope.is_weapon, (blow.name, *scope.names)))
    if after.take(r"to[- ]hit(?!\sand)") or (
        cursor.text.endswith("at ", 0, found.start()) and after.peek(ENDS)
    ):
        blow.to_hit = plus
    elif blow.by_weapon and (hurts := after.take(rf"/([+-]\d\d?)(?={ENDS})")):
        blow.to_hit, blow.plus = plus, int(hurts[1])
    elif after.take(rf"(?:to\s)?damage|{_FOR_STRENGTH}") or (
        (armed or scope.struck) and after.take(rf"(?:{_STRENGTH}|{HARMS})(?={ENDS})")
    ):
        if re.search(r"[+-]", blow.damage or scope.struck):
            # The dice may have it in them already.
            return False
        blow.damage += f"{plus:+}" if blow.damage else ""
        blow.plus, blow.for_all = plus, bool(blow.name) and not blow.damage
    elif blow.damage:
        # In "1d6+1 with mace +1", the dice have the weapon's plus in them.
        if not (scope.is_weapon(blow.name) and after.peek(ENDS)):
            return False
        blow.to_hit = plus
        blow.damage += "" if "+" in blow.damage else f"{plus:+}"
    elif blow.by_weapon and after.peek(ENDS):
        blow.plus = plus
    elif after.peek(rf"{ENDS}|{DICE}" if blow.name else rf"{ENDS}|{NAME}"):
        blow.plus = blow.to_hit = plus
    else:
        return False
    cursor.at = after.at
    return True


def _take_amount(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    """Reads damage. A number that belongs to the words after it is left for them."""
    if blow.damage and (more := cursor.take(_AND_HARM)):
        blow.damage += f"+{read_amount(more[1])}"
        return True
    if "+" in blow.damage and (harm := cursor.take(rf"(?:{HARMS})(?:\sdamage)?(?={ENDS})")):
        blow.remarks = [*blow.remarks, Span(*harm.span())]
        return True
    if blow.damage or (blow.riders and not scope.counts) or take_rider(cursor.after(cursor.at)):
        return False
    found = cursor.peek(
        rf"{AMOUNT}|\d{{1,3}}(?={ENDS}|\s?(?:points?|pts?|hps?|hit\spoints?)(?:\b|x\d))"
    )
    if not found and (named := cursor.peek(rf"(\d{{1,3}})\s({NAME})")) and scope.knows(named[2]):
        found = cursor.peek(r"\d+")
    if (
        not found
        or cursor.peek(r"\d+/(?:day|turn|hour|hp)")
        or not (amount := read_amount(found[0]))
    ):
        return False
    cursor.at = found.end()
    if each := cursor.take(r"\+ ?(\d) ?(?:points?|hp)? ?(?:/|per\s)HD"):
        blow.plus_per_die = int(each[1])
    while more := cursor.peek(_ADDED):
        after, rolled = cursor.after(more.end()), not more[2].isdigit()
        close = more.start() == cursor.at and " " not in more[0]
        word = after.peek("[a-z]+")
        if take_rider(cursor.after(more.start(2))) or (
            rolled and word and scope.has_named(word[0])
        ):
            break
        if not (close or after.peek(rf"{ENDS}|{HARMS}") or (word and scope.knows(word[0]))):
            break
        amount = read_amount(f"{amount}{more[1] or '+'}{read_amount(more[2])}") or amount
        cursor.at = more.end()
    if tenfold := cursor.take(r"[x×] ?(10)\b"):
        amount = read_amount(f"{amount}x{tenfold[1]}")
    blow.damage = amount
    return True


def _take_word(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    if cursor.take(rf"(?:all|both)(?={ENDS})|each(?=\s*(?:\+|plus))"):
        blow.for_all = True
    elif (not scope.counts or blow.name or cursor.peek(r"by|weapon ?-\d")) and cursor.take(
        rf"(?:(?:by|as|per)\s+)?(?:weapons?|wpn)(?:\s+(?:type|used|damage))?(?={ENDS}|\s*-)"
    ):
        blow.by_weapon = True
    elif scope.heads and cursor.take(r"per\shead"):
        # A hydra has a head for each hit die.
        blow.times, blow.counted = str(scope.heads), True
    elif (blow.name or blow.damage or blow.by_weapon) and (
        times := cursor.take(_TIMES[scope.counts])
    ):
        blow.times, blow.counted = times[times.lastindex or 0], True
    else:
        return bool(scope.struck and cursor.take(rf"{_STRENGTH}(?={ENDS})"))
    return True


def _take_name(cursor: Cursor, blow: Blow, scope: Scope) -> bool:
    either = scope.counts and "×" in cursor.text[blow.span.start : cursor.at]
    choice = rf"{NAME}(?:/{NAME})+(?=\s*\([^/()]+\))|{_WORD}/{_WORD}(?!/)"
    found = (either and cursor.peek(choice)) or cursor.peek(rf"spells?/powers?|{NAME}")
    if not found or re.fullmatch(rf"{NO_DAMAGE}|{_FILLER}", found[0], re.IGNORECASE):
        return False
    printed = " ".join(found[0].split())
    name, trial = singular(printed).replace("wpn", "weapon"), cursor.after(cursor.at)
    rider = take_rider(trial)
    added = re.search(r"(?:\+|plus)\s*\Z", cursor.text[blow.span.start : cursor.at])
    effect, _, limb = printed.rpartition(" ")
    leads = effect and (added or effect == "special") and not (rider or scope.has_named(name))
    if leads and blow.damage and not scope.counts and scope.has_named(limb):
        # In "1d6 + rotting bite", only the last word names the attack.
        cursor.at = found.end() - len(limb)
        blow.riders.append(Rider(NOTE, Span(found.start(), cursor.at - 1)))
        return True
    if blow.name:
        fits = stems(blow.name) == stems(name)
    elif scope.counts:
        own_dice = scope.knows(name) and cursor.after(found.end()).peek(rf"(?:for\s)?\(?{AMOUNT}")
        fits = not (
            (added and not own_dice) or blow.riders or (blow.damage and not scope.knows(name))
        )
        own = rider and rider.kind == "bleed" and (blow.counted or name.startswith("constrict"))
        if rider and fits and not (is_power(name) or own):
            # A poisonous bite is a bite, and poison.
            blow.riders, blow.effect = [rider], trial.at >= found.end()
            cursor.at = trial.at
    else:
        power = is_power(name) and not blow.damage and name.lower() != "special"
        listed = scope.has_named(name.split()[-1])
        guessed = not (rider or (added and blow.damage and not listed))
        fits = (listed or guessed) if power else (guessed and scope.knows(name))
        # Where the attacks have no names, "engulf (1d10)" gives one.
        titles = not (any(scope.names) or rider or blow.damage or blow.riders)
        titles = titles and bool(cursor.after(found.end()).peek(rf"\({AMOUNT}"))
        # In "charm gaze", the effect is taken first.
        fits = (fits or titles or scope.has_named(name)) and not (rider and power)
    if fits and re.fullmatch(r"(?i)(?:spit|spray)s? (?:poison|venom)", printed):
        blow.riders.append(Rider("poison", Span(*found.span())))
    if fits:
        blow.name, blow.plural = name, singular(printed) != printed
        cursor.at = max(cursor.at, found.end())
    return fits
