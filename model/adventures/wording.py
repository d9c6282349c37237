"""An encounter in words, for its cards, its line in the list and the booklet."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from model.adventures.hoards import Hoard, is_magic
from model.adventures.reading import Prepared
from model.basics.words import dotted, listed, plural, signed
from model.fight.attacks import power_name
from model.games.common.gear.purse import money
from model.games.common.monster_creature import weapons_needed
from model.games.common.outfit import known_possessions
from model.games.common.possessions import name_with_count
from model.games.common.uses.use_words import amount_text, dice_text, use_text
from model.party.foes import class_text, plural_name
from model.party.spoils import Spoils
from model.records.belongings import Item
from model.records.use import Use
from model.rules.articles import Monster
from model.rules.rulebook import Rulebook
from model.stat_blocks.cursor import Span
from model.stat_blocks.reader import FoundFoe

_KINDS = {"shot": "arrows, bolts or sling stones"} | {
    it: f"{it} weapons" for it in ("edged", "blunt", "cutting", "piercing")
}
_ENTRY = re.compile(r" *(?:[-*•] |[A-Z]\w*(?: \w+){0,2}:)")
"""The start of a line of a list, or of one with a label such as `Treasure:`."""


class AttackWords(NamedTuple):
    name: str
    bonus: str
    damage: str

    @property
    def text(self) -> str:
        return f"{self.name}: {self.bonus} to hit, {self.damage}".removesuffix(", ")


def who_text(foe: FoundFoe) -> str:
    one = foe.count in ("", "1")
    return foe.monster.name if one else f"{foe.count} {plural_name(foe.monster)}"


def points_text(foe: FoundFoe) -> str:
    points = [*map(str, foe.points)] or [foe.monster.hit_points]
    if len({*points}) > 1:
        return f"{', '.join(points)} hit points"
    each = "" if foe.count in ("", "1") else " each"
    return points[0] and f"{points[0]} hit point{'s' * (points[0] != '1')}{each}"


def figures_text(monster: Monster) -> str:
    return dotted(
        class_text(monster),
        monster.hit_dice and f"HD {monster.hit_dice}",
        monster.movement and f"moves {monster.movement}",
        f"morale {monster.morale}" if monster.morale else "",
        *(
            f"{monster.morale + change} if {when[:1].lower()}{when[1:]}"
            for when, change in monster.morale_when.items()
            if monster.pasted and isinstance(change, int)
        ),
        f"{monster.xp:,} XP",
    )


def attack_words(monster: Monster, book: Rulebook) -> Iterator[AttackWords]:
    """Yields a round's blows, and then each that can be struck instead."""
    for place, use in enumerate((*monster.attacks, *monster.powers)):
        if use.attack and not (use.follows or use.spell):
            name, times = power_name(use, book), amount_text(use.times, 1) if use.times else "1"
            name = name if times == "1" else f"{times} × {name}"
            yield AttackWords(
                name if place < len(monster.attacks) else f"or {name}",
                signed(monster.attack_bonus + use.to_hit),
                dice_text(use.changed(times=None), 1),
            )


def spell_words(monster: Monster, book: Rulebook) -> list[tuple[str, int]]:
    """Returns each spell's name, and how many times a day it is cast."""
    return [(power_name(use, book), use.per_day) for use in monster.powers if use.spell]


def special_words(monster: Monster, book: Rulebook) -> list[str]:
    """Says what its hits do besides damage, what its powers do, and what it shrugs off."""
    names: dict[str, list[str]] = {}
    for use in (*monster.attacks, *monster.powers):
        rest = _besides_damage(use) if use.attack and not use.follows else use
        if use.spell:
            # Its uses a day are with the spells, and the rest is the book's.
            words = dotted(dice_text(use, 1), use.gist) if monster.pasted else ""
        else:
            words = effect_words(rest, book, max(1, monster.level)) or use.gist
            words = dotted(words, f"{use.per_day} a day" if use.per_day else "")
        if words:
            names.setdefault(words, []).append(power_name(use, book))
    defenses = dotted(
        f"Harmed only by {needed}" if (needed := weapons_needed(monster)) else "",
        f"Regenerates {monster.regenerates}" if monster.regenerates else "",
        *(
            f"{words} {listed(_KINDS.get(it) or it.replace('-', ' ') for it in kinds)}"
            for words, kinds in (
                ("Half damage from", monster.resists),
                ("1 point from", monster.scratched_by),
                ("Double damage from", monster.doubled_by),
                ("Hurt only by", monster.hurt_only_by),
                ("Immune to", monster.immune),
            )
            if kinds
        ),
    )
    lines = [f"{listed(dict.fromkeys(each))}: {words}" for words, each in names.items()]
    return [*lines, *filter(None, [defenses])]


def effect_words(use: Use, book: Rulebook, level: int = 1) -> str:
    """Says what a use does, and then what a save spares: `Paralyzed, unless a save is made`."""
    save = use.save
    spares_all = save and (save.does == "negates" or (save.does == "resists" and not use.damage))
    if not (save and spares_all and (harm := use_text(use.changed(save=None), book, level))):
        return use_text(use, book, level)
    bonus = f" at {signed(save.bonus)}" if save.bonus else ""
    return f"{harm}, unless a save vs {book.saves.get(save.against, save.against)}{bonus} is made"


def _besides_damage(use: Use) -> Use:
    return use.changed(attack="", damage=None, times=None)


def coins_words(hoard: Hoard | Spoils) -> list[str]:
    return [
        f"{int(it):,} {coin}" if it.isdigit() else f"{it} {coin}"
        for coin, it in hoard.coins.items()
    ]


def item_words(item: Item, book: Rulebook) -> str:
    """Says what an item really is, with the worth of a valuable."""
    name = name_with_count(
        known_possessions([item.changed(disguise="")], book)[0].name, item.quantity
    )
    if item.price and (item.kind == "treasure" or not is_magic(item)):
        return f"{name}, {money(book, item.price)}{' each' if item.quantity > 1 else ''}"
    return f"{name}, cursed" if item.cursed and "cursed" not in name.lower() else name


def hoard_text(hoard: Hoard | Spoils, book: Rulebook) -> str:
    return dotted(*coins_words(hoard), *(item_words(it, book) for it in hoard.items))


def prose_of(text: str, prepared: Prepared) -> tuple[str, list[Span]]:
    """Returns an encounter's text without its stat blocks, and where its unread words now are."""
    letters = [*text]
    for start, end in (it.span for it in prepared.foes if it not in prepared.named):
        letters[start:end] = " " * (end - start)
    words = [*re.finditer(r"\S*[\w)\]]\S*", "".join(letters))]
    starts = [0, *accumulate(len(it[0]) + 1 for it in words)]
    marks = []
    for span in prepared.unread:
        first = bisect_right(words, span.start, key=lambda it: it.end())
        last = bisect_left(words, span.end, key=lambda it: it.start())
        marks += [Span(starts[first], starts[last] - 1)] if first < last else []
    gaps = [_gap_between(text, *pair) for pair in pairwise(words)]
    return "".join(it[0] + gap for it, gap in zip(words, [*gaps, ""], strict=False)), marks


def _gap_between(text: str, word: re.Match[str], after: re.Match[str]) -> str:
    """Returns a line break where the writer began a new line, and a space where one was wrapped."""
    breaks = text.count("\n", word.end(), after.start())
    begins = not after[0][0].islower() and word[0].rstrip("\"'”’)").endswith((*".!?:",))
    is_entry = breaks and _ENTRY.match(text, text.rfind("\n", 0, after.start()) + 1)
    return "\n" if breaks > 1 or (breaks and begins) or is_entry else " "


def summary_of(prepared: Prepared) -> str:
    """Says in a few words what an encounter holds."""
    if prepared.table:
        return f"Wandering monsters, on {prepared.table.dice}"
    foes: Sequence[str] = [*map(who_text, prepared.fighters)]
    traps = [dotted(it.name, dice_text(it.use)).replace(" ·", ",") for it in prepared.traps]
    traps = [plural(len(traps), "trap")] if len(traps) > 1 else traps
    return dotted(listed(foes), *traps, "Treasure" if prepared.hoard and not foes else "")
