"""What a use or a modifier does, in a player's words: in general, or at a level."""

from collections.abc import Iterable, Mapping, Sequence

from model.basics import limits
from model.basics.words import capitalized, dotted, figure, listed, plural, signed
from model.games.common.uses.fields import fields_set_in
from model.records.effect import Effect
from model.records.modifier import Modifier
from model.records.scaled import Duration, Scaled
from model.records.tags import BEFRIENDS, BY_HIT_POINTS, DELAYS, HEALS_USER, NEEDS_NO_SIGHT, REMINDS
from model.records.use import TOUCH, Follows, Save, Summons, Use
from model.rules.entries import names_of
from model.rules.play import Play
from model.rules.rulebook import Rulebook
from model.sheet.card import Fact, facts_from
from model.sheet.situations import any_of_situations

_NUMBERS = {
    "armor_class": "Armor class",
    "armor_class.base": "Base armor class",
    "attacks_per_round": "Attacks a round",
    "critical": "The roll for a critical hit",
    "check.*": "All ability checks",
    "damage.*": "All damage",
    "damage.melee.*": "Melee damage",
    "damage.missile.*": "Missile damage",
    "damage.this": "Damage with it",
    "harm.*": "All damage taken",
    "hide.indoors": "Hiding indoors",
    "hit.*": "All attacks",
    "hit.melee.*": "Melee attacks",
    "hit.missile.*": "Missile attacks",
    "hit.this": "Attacks with it",
    "save.*": "All saves",
    "score.*": "All scores",
    "skill.*": "All skills",
    "thief.*": "All thief abilities",
    "turn.*": "Turning",
}
_COUNTED = ("construct", "demon", "dragon", "missile", "plant")
"""The tags that read as plurals after "against"."""
_AILMENTS = {
    "ability-damaged": "ability damage",
    "blinded": "blindness",
    "confused": "confusion",
    "curse": "curses",
    "deafened": "deafness",
    "diseased": "disease",
    "entangled": "entanglement",
    "exhausted": "exhaustion",
    "fatigued": "fatigue",
    "insane": "insanity",
    "nauseated": "nausea",
    "poisoned": "poison",
    **dict.fromkeys(("paralyzed", "hold"), "paralysis"),
    **dict.fromkeys(("petrified", "petrify"), "petrification"),
    **dict.fromkeys(("frightened", "panicked", "shaken", "cowering"), "fear"),
}
"""What a cure is said to end, for the conditions and tags that don't read as that."""
_TAKEN = " damage taken"
_IMMUNE = "Immune to "
_SAVE_DOES = {"halves": " for half", "resists": " to take only the damage", "ends": " to end it"}
_BRIEF_SAVES = {"halves": "save for half", "negates": "save negates", "ends": "save ends it"}
_KINDS = ("fire", "cold", "lightning", "acid", "sound")
_TAG_WORDS = {
    "no-act": "Can't act",
    "no-attack": "Can't attack",
    "no-cast": "Can't cast",
    BEFRIENDS: "Takes your side",
    BY_HIT_POINTS: "Does as much damage as it has hit points left",
    HEALS_USER: "Heals you by as much",
    NEEDS_NO_SIGHT: "Isn't fooled by invisibility",
    f"{DELAYS}poison": "Puts off poison",
}
"""What the tags that act on a use's target come to."""
_IN_A_SENTENCE = {
    "Heals": "heals {}",
    "Save": "save vs {}",
    "Cures": "ends {}",
    "Cancels": "cancels {}",
    "Summons": "brings {}",
    "Absorbs": "absorbs {}",
    "Absorbs in all": "up to {} in all",
    "Lasts": "lasts {}",
    "Double against": "double against {}",
    "Hit dice affected": "up to {} hit dice in all",
    "Damage a round": "{} damage a round",
    "Points restored": "restores {} points",
    "Hit points left": "leaves {} hit points",
    **dict.fromkeys(("To hit", "Causes", "Changes", "Does", "Then", "Follows"), "{}"),
}
"""How each line of a card reads without its label."""


def number_name(target: str, book: Rulebook, known: Mapping[str, str] = {}) -> str:
    """Returns the name that a player reads for a modifier's target: "All saves" for `save.*`."""
    family, _, member = target.partition(".")
    if name := known.get(target) or _NUMBERS.get(target) or book.number_names().get(target):
        return name
    if family == "save" and member in book.saves:
        return f"Save vs {book.saves[member]}"
    if family == "slots" and member.isdigit():
        return f"Level {member} spell slots"
    words = (member.removesuffix("*") or family).replace("_", " ").replace("-", " ").strip(". ")
    return f"{words}{_TAKEN}".capitalize() if family == "harm" else words.capitalize()


def modifier_text(
    modifier: Modifier, name: str, level: int | None = None, alike: Sequence[Modifier] = ()
) -> str:
    """Words a modifier: "Armor class +2 (against undead)". `name` names the number, and those
    `alike` add their situations.
    """
    parts = [name]
    if modifier.times == 0 and name.endswith(_TAKEN) and not modifier.situation:
        return f"{_IMMUNE}{name.removesuffix(_TAKEN).lower()}"
    if modifier.times == 0 and modifier.target == "movement" and not modifier.situation:
        return "Can't move"
    if modifier.target == "armor_class" and modifier.sets == 1 and modifier.why:
        # No roll can miss so low a figure, which is only there to say so.
        return "Every attack on it hits"
    if modifier.sets is not None:
        parts.append(f"becomes {figure(modifier.sets)}")
    if modifier.improves_to is not None:
        parts.append(f"improves to {figure(modifier.improves_to)}")
    if modifier.rolled:
        amount = amount_text(modifier.rolled, level)
        parts.append(amount if amount.startswith("−") else f"+{amount}")
    if modifier.per_plus:
        parts.append(f"{signed(modifier.per_plus)} for each plus")
    if modifier.times is not None:
        parts.append(
            {0: "none", 0.25: "quartered", 0.5: "halved", 2: "doubled"}.get(modifier.times, "")
        )
        parts[-1] = parts[-1] or f"× {modifier.times:g}"
    if modifier.bonus or modifier.add or len(parts) == 1:
        parts.append(signed(modifier.bonus + modifier.add))
    if modifier.times == 0 and name.endswith(_TAKEN):
        parts = [f"Proof against {name.removesuffix(_TAKEN).lower()}"]
    situations = [_situation_text(each) for each in (modifier, *alike)]
    return " ".join([*parts, f"({any_of_situations(situations)})"] if situations[0] else parts)


def _situation_text(modifier: Modifier) -> str:
    return modifier.situation + ("s" if not modifier.when and modifier.against in _COUNTED else "")


def _merged_texts(modifiers: Iterable[Modifier], book: Rulebook, level: int | None) -> list[str]:
    """Words as one the modifiers that differ only in their situation, or also in their target."""
    alike: dict[object, list[Modifier]] = {}
    for place, each in enumerate(modifiers):
        key = each.changed(when="", against="") if each.situation else place
        alike.setdefault(key, []).append(each)
    merged: dict[object, tuple[list[str], list[Modifier]]] = {}
    for place, (first, *rest) in enumerate(alike.values()):
        name = number_name(first.target, book)
        change = (name.endswith(_TAKEN), modifier_text(first, "", level, rest)) if rest else place
        merged.setdefault(change, ([], [first, *rest]))[0].append(name)
    return [
        modifier_text(first, _joined_names(names), level, rest)
        for names, (first, *rest) in merged.values()
    ]


def _joined_names(names: Sequence[str]) -> str:
    first, *rest = [*(name.removesuffix(_TAKEN) for name in names[:-1]), names[-1]]
    return listed((first, *map(_uncapitalized, rest)))


def modifiers_text(modifiers: Iterable[Modifier], book: Rulebook, level: int | None = None) -> str:
    texts = _merged_texts(modifiers, book, level)
    immune = [text.removeprefix(_IMMUNE) for text in texts if text.startswith(_IMMUNE)]
    others = (text for text in texts if not text.startswith(_IMMUNE))
    return "; ".join([*others, *([_IMMUNE + listed(immune)] if immune else [])])


def amount_text(amount: Scaled, level: int | None = None) -> str:
    text = _uncapped_amount_text(amount, level)
    return text if amount.up_to is None else f"{text}, {amount.up_to} at most"


def _uncapped_amount_text(amount: Scaled, level: int | None) -> str:
    if level is not None or not amount.each:
        return str(amount.at(level or 0))
    every = "a level" if amount.per == 1 else f"every {amount.per} levels"
    growing = f"{amount.each} {every}" + (f" after level {amount.after}" if amount.after else "")
    if amount.most < limits.LEVEL:
        growing += f", up to {amount.at(amount.after + amount.per * amount.most)}"
    return f"{amount.base}, and {growing}" if amount.base else growing


def duration_text(lasts: Duration, level: int | None = None) -> str:
    def counted(amount: object, unit: str) -> str:
        return f"{amount} {unit}" if str(amount) == "1" else f"{amount} {unit}s"

    base = counted(lasts.base, lasts.base_unit or lasts.unit) if lasts.base else ""
    if level is None and lasts.each:
        every = "a level" if lasts.per == 1 else f"every {lasts.per} levels"
        return " + ".join(filter(None, (base, f"{counted(lasts.each, lasts.unit)} {every}")))
    if lasts.base_unit and lasts.each:
        return f"{base} + {counted(lasts.growth(level or 0), lasts.unit)}"
    return counted(lasts.at(level or 0), lasts.base_unit or lasts.unit)


def save_text(save: Save, book: Rulebook) -> str:
    bonus = f" at {signed(save.bonus)}" if save.bonus else ""
    score = book.scores.get(save.score, save.score)
    name = (
        f"DC {save.difficulty}" if save.difficulty else book.saves.get(save.against, save.against)
    )
    name += f" with {score}" if score else ""
    strength = f" or Strength {save.or_strength}" if save.or_strength else ""
    who = f", for those with at least {save.least_hit_dice} hit dice{strength}"
    return (
        f"save vs {name}{bonus}{_SAVE_DOES.get(save.does, '')}{who if save.least_hit_dice else ''}"
    )


def dice_text(use: Use, level: int | None = None) -> str:
    """Words a use's damage or healing: `3 × 1d6+1`."""
    if not (amount := use.damage or use.heals):
        return f"{amount_text(use.times, level)} attacks" if use.attack and use.times else ""
    level = use.level or level
    text, times = amount_text(amount, level), amount_text(use.times, level) if use.times else "1"
    if times == "1":
        return text
    return f"{times} × {text}" if times.isdigit() else f"{text}; number: {times}"


def brief_text(use: Use, level: int, book: Rulebook | None = None) -> str:
    """Words a use for a list's row: `5d6, save for half`. Given the book, it says which save."""
    figures = dice_text(use, level)
    if use.heals and not use.damage:
        figures = f"heals {figures}"
    save = ""
    if use.save and not use.helps:
        save = _BRIEF_SAVES.get(use.save.does, "allows a save")
        save = "save for none" if use.damage and use.save.does == "negates" else save
        save = save_text(use.save, book) if book else save
    return ", ".join(filter(None, (figures, save)))


def use_facts(use: Use, book: Rulebook, level: int | None = None) -> list[Fact]:
    level = use.level or level

    def conditions(keys: Iterable[str], nouns: Mapping[str, str] = _AILMENTS) -> str:
        known = {**names_of(book.conditions), **nouns}
        words = (known.get(key, key.replace("-", " ")).lower() for key in keys)
        return capitalized(listed(dict.fromkeys(words)))

    kinds = [tag for tag in use.tags if tag in _KINDS]
    save = save_text(use.save, book).removeprefix("save vs ") if use.save else ""
    attack = f"A {use.attack} attack" + (f" at {signed(use.to_hit)}" if use.to_hit else "")
    attack += ", ignoring armor" if TOUCH in use.tags else ""
    worded = {
        "attack": attack,
        "damage": ", ".join([dice_text(use, level), *kinds]),
        "damage_by_round": ", ".join(each or "none" for each in use.damage_by_round),
        "save": save,
        "modifiers": modifiers_text(use.modifiers, book, level),
        "conditions": conditions(use.conditions, {}),
        "cures": conditions(use.cures),
        "absorbs": conditions(use.absorbs),
        "doubled_against": conditions(use.doubled_against),
        "cancels": conditions(use.cancels),
        "then": _later_text(use, book, level),
        "summons": _summons_text(use.summons, book, level) if use.summons else "",
        "follows": _follows_text(use.follows) if use.follows else "",
        "lasts": duration_text(use.lasts, level) if use.lasts else "",
    }
    facts = {capitalized(what): amount_text(dice, level) for what, dice in use.rolls.items()}
    shown, also = dict[str, str](), list[str]()
    for field in (field for field in fields_set_in(use) if field.on_card):
        if (value := getattr(use, field.key)) is True:
            also.append("Mends a score" if field.key == "mends_score" else field.on_card)
        else:
            plain = amount_text(value, level) if isinstance(value, Scaled) else str(value)
            shown[field.on_card] = worded.get(field.key, plain)
    also += [words for tag, words in _TAG_WORDS.items() if tag in use.tags]
    return facts_from(shown | facts | {"Does": dotted(*also)})


def use_text(use: Use, book: Rulebook, level: int | None = None) -> str:
    """Words all that a use does in one line: `5d6 fire damage · save vs Spells for half`."""
    parts = []
    for label, value in use_facts(use, book, level):
        if label == "Damage":
            amount, kinds = dice_text(use, level), [tag for tag in use.tags if tag in _KINDS]
            parts.append(" ".join([amount, *kinds, "damage"]))
        elif label == "Save" and use.save and use.save.does == "negates":
            parts.append(f"save vs {value} {'lessens it' if use.save.then else 'negates'}")
        elif label in _IN_A_SENTENCE:
            named = label in ("Save", "Summons", "Changes")
            parts.append(_IN_A_SENTENCE[label].format(value if named else _uncapitalized(value)))
        else:
            parts.append(f"{_uncapitalized(label)}: {value}")
    return capitalized(dotted(*parts))


def _uncapitalized(text: str) -> str:
    return " · ".join(part[:1].lower() + part[1:] for part in text.split(" · "))


def reminder_text(use: Use, article: str, book: Rulebook) -> str:
    """Says what a use leaves to the referee: its gist, or its article's if it changes nothing."""
    acts = use.summons or use.light or _TAG_WORDS.keys() & {*use.tags}
    fields = (it for it in fields_set_in(use) if it.key not in ("lasts", "lingers"))
    if acts or any(field.does for field in fields):
        # A reversed spell's gist only repeats its figures.
        spell = book.compendium.spells.get(article.removeprefix("spell/"))
        repeats = spell and any(it.reversed and it.gist == use.gist for it in spell.uses)
        return "" if repeats and REMINDS not in use.tags else use.gist
    return use.gist or (article_gist(article, book) if use.charges else "")


def article_gist(article: str, book: Rulebook) -> str:
    """Returns the gist of a spell or a magic item, given as `spell/bless`."""
    kind, _, key = article.partition("/")
    articles = book.compendium.spells if kind == "spell" else book.compendium.magic_items
    return str(articles.unchecked.get(key, {}).get("gist", "")) if key else ""


def _later_text(use: Use, book: Rulebook, level: int | None) -> str:
    if not use.then:
        return ""
    when = (
        f"every {duration_text(use.every, level).removeprefix('1 ')}" if use.every else "at the end"
    )
    what = _uncapitalized(use_text(use.then, book, level) or use.then.gist)
    return f"{when.capitalize()}: {what.replace(' · ', ', ')}"


def _summons_text(summons: Summons, book: Rulebook, level: int | None) -> str:
    known = book.compendium.monsters.unchecked
    names = listed((known[key]["name"] for key in summons.monsters if key in known), "or")
    return f"{amount_text(summons.count, level)} × {names}" if summons.count else names


def _follows_text(follows: Follows) -> str:
    hits = "a hit" if follows.hits == 1 else f"{follows.hits} hits"
    natural = f" on a natural {follows.natural}" if follows.natural > 1 else ""
    natural += " or more" if 1 < follows.natural < 20 else ""
    chance = f", {follows.percent}% of the time" if follows.percent < 100 else ""
    return f"{hits.capitalize()} with its {follows.blow.lower()}{natural}{chance}"


def exact_span_text(play: Play, rounds: int) -> str:
    """Says a length of time in the largest unit that fits it, never rounding."""
    turns, spare = divmod(rounds, play.rounds_per_turn)
    if spare or turns == 1:
        return plural(rounds, "round")
    if turns < play.turns_per_day:
        return plural(turns, "turn")
    for unit in ("year", "day", "hour"):
        if not rounds % play.rounds_in(unit):
            return plural(rounds // play.rounds_in(unit), unit)
    return plural(turns, "turn")


def later_text(effect: Effect, book: Rulebook) -> str:
    """Says what a running effect will yet do to its bearer."""
    every = Duration(base=effect.every) if effect.every else None
    return _later_text(Use(then=effect.then, every=every), book, None) if effect.then else ""
