"""A Magic-User's spellbook: the first spells, and learning more."""

from collections import Counter
from functools import partial
from random import Random

from model.character import Character, KnownSpell
from model.dice import Dice, RandomDice
from model.errors import RollbookError
from model.games.common.purse import money, paid
from model.games.common.rolls import roll_plus
from model.games.oncewas.entries import Spell
from model.games.oncewas.slots import Caster, starting_slots
from model.sheet.action import Act, Action, Choice
from model.sheet.inputs import Input, Option, choice
from model.words import dotted, ordinal, plural

_WAYS = {
    "given": "Already in the book: no cost or roll",
    "taught": "Taught: one day, and mastered",
    "copied": "Copied: a day a spell level, and a roll to master",
    "researched": "Researched: a week a spell level, and a roll to master",
}
_RESEARCHER = "research-spells-improved"


def spellbook(caster: Caster) -> list[KnownSpell]:
    """A spell learned at a higher level lies dormant until it can be cast again."""
    hero = caster.hero
    return [
        spell
        for spell in hero.character.spells
        if spell.level in caster.slots or spell.learned_at <= hero.level
    ]


def add_spellbook(caster: Caster) -> None:
    command = caster.hero.sheet.command
    ask = Input("spell", "Spell", "choice", options=partial(_options, caster, None))
    command(
        Action(
            "learn",
            "Learn a spell",
            partial(_learn, caster),
            [ask, choice("way", "How", _WAYS)._replace(default=None)],
            words=["learn"],
            button="Learn",
            menu="character",
            repeats=True,
        )
    )
    own = [
        Input("name", "Name"),
        Input("level", "Spell level", "number", 1, lowest=0, highest=9),
        Input("range", "Range", optional=True),
        Input("duration", "Duration", optional=True),
    ]
    command(Action("own_spell", "Add your own spell", _add_own, own, button="Own spell"))
    counts = Counter(spell.level for spell in spellbook(caster))
    for level in caster.slots:
        starting = starting_slots(caster, level)
        known = counts[level]
        if known < max(1, starting) and _unknown(caster, caster.hero.character, level):
            caster.hero.sheet.choices.append(_choice(caster, level, known, starting))


def _choice(caster: Caster, level: int, known: int, starting: int) -> Choice:
    """The first spell of each level is chosen; any more that a new caster has are rolled."""
    noun = (
        f"{ordinal(level)}-level spell"
        if level
        else caster.casting.lesser.lower().removesuffix("s")
    )

    def fill(character: Character, chance: Random) -> Character:
        wanted = max(starting, caster.slots[level].value, 1) - known
        return _rolled(caster, character, level, wanted, RandomDice(chance))

    if known:
        count = starting - known
        action = Action(
            f"roll_spells.{level}",
            f"Roll {plural(count, noun)}",
            lambda act: _rolled(caster, act.character, level, count, act.dice),
        )
        return Choice(
            f"{plural(count, f'more {noun}')} to roll for the spellbook.", "spells", action, fill
        )
    ask = Input("spell", "Spell", "choice", options=partial(_options, caster, level))
    action = Action(f"first_spell.{level}", f"Choose a {noun}", partial(_learn, caster), [ask])
    return Choice(f"A {noun} to choose for the spellbook.", "spells", action, fill)


def _unknown(caster: Caster, character: Character, level: int | None) -> dict[str, Spell]:
    known = {(spell.level, spell.name) for spell in character.spells}
    return {
        key: spell
        for key, spell in caster.hero.book.spells[caster.casting.list].items()
        if level in (None, spell.level)
        and (spell.level, spell.name) not in known
        and spell.name not in caster.casting.inherent
    }


def _terms(caster: Caster, spell: Spell, way: str = "copied") -> tuple[int, int]:
    """What learning it costs, and the d20 roll that masters it."""
    hero = caster.hero
    price, base = hero.book.mastery.price, hero.book.mastery.difficulty
    if _RESEARCHER in hero.feats:
        base -= 2
        if way == "researched":
            price //= 2
    bonus = hero.bonus(caster.casting.score).amount
    return price * spell.level, base - hero.level - bonus + spell.level


def _options(caster: Caster, level: int | None) -> list[Option]:
    options = []
    for key, spell in _unknown(caster, caster.hero.character, level).items():
        price, difficulty = _terms(caster, spell)
        learning = f"{money(caster.hero.book, price)}, DC {difficulty}" if level is None else ""
        detail = dotted(caster.level_name(spell.level), spell.range, spell.duration, learning)
        options.append(
            Option(
                key, spell.name, detail, "It can't be cast yet." * (spell.level not in caster.slots)
            )
        )
    return options


def _known(character: Character, name: str, level: int, **fields: object) -> tuple[KnownSpell, ...]:
    if any((spell.level, spell.name) == (level, name) for spell in character.spells):
        raise RollbookError(f"{name} is in the book already.")
    spell = KnownSpell(name=name, level=level, learned_at=character.level).changed(**fields)
    return (*character.spells, spell)


def _rolled(caster: Caster, character: Character, level: int, count: int, dice: Dice) -> Character:
    spells = list(_unknown(caster, character, level).values())
    for _ in range(min(count, len(spells))):
        spell = spells.pop(dice.roll(1, len(spells), "A spell for the book")[0] - 1)
        character = character.changed(spells=_known(character, spell.name, level))
    return character


def _add_own(act: Act) -> Character:
    fields = {key: act.text(key) for key in ("range", "duration")}
    return act.character.changed(
        spells=_known(act.character, act.text("name"), act.number("level"), **fields)
    )


def _learn(caster: Caster, act: Act) -> Character:
    hero, way = caster.hero, act.text("way")
    spell = hero.book.spells[caster.casting.list][act.text("spell")]
    if way in ("", "given"):
        spells = _known(act.character, spell.name, spell.level)
        if not way:
            return act.character.changed(spells=spells)
        return act.logged(f"Added {spell.name} to the spellbook", "At no cost", spells=spells)
    price, difficulty = _terms(caster, spell, way)
    coins = paid(hero.book, act.character.coins, price)
    days_each = {"copied": 1, "researched": 3 if _RESEARCHER in hero.feats else 7}.get(way, 0)
    details = [money(hero.book, price), plural(max(1, days_each * spell.level), "day")]
    if way == "copied" and spell.level:
        hours = sum(act.dice.roll(spell.level, 4, "Hours of copying"))
        details.append(f"{plural(hours, 'hour')} of writing")
    mastered = True
    if way != "taught":
        roll = roll_plus(act, 20, f"Mastering {spell.name}", [])
        mastered = roll.total >= difficulty
        details.append(f"{roll.detail}, needed {difficulty}")
    return act.logged(
        f"{'Mastered' if mastered else 'Learned, but not mastered:'} {spell.name}",
        dotted(*details),
        "",
        "good" if mastered else "bad",
        coins=coins,
        spells=_known(act.character, spell.name, spell.level, mastered=mastered),
    )


def book_actions(known: KnownSpell) -> tuple[Action, Action]:
    """Marking a spell mastered or not, and erasing it."""

    def put(act: Act, *new: KnownSpell) -> Character:
        character = act.character
        spells = [each for old in character.spells for each in (new if old == known else (old,))]
        prepared = [
            s for s in character.prepared if new or (s.level, s.name) != (known.level, known.name)
        ]
        return character.changed(spells=spells, prepared=prepared)

    key, flipped = f"{known.level}.{known.name}", not known.mastered
    label = f"Mark {known.name} as {'mastered' if flipped else 'not mastered'}"
    return (
        Action(f"master.{key}", label, lambda act: put(act, known.changed(mastered=flipped))),
        Action(f"erase.{key}", f"Erase {known.name}", put, button="Erase"),
    )
