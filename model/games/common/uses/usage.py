"""A use together with what it is a use of, and the rolling of its dice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from model.basics import limits
from model.basics.dice import Dice
from model.basics.words import figure, signed
from model.games.common.hero import BaseHero
from model.games.common.uses.use_words import exact_span_text
from model.records.effect import Effect
from model.records.modifier import Modifier
from model.records.scaled import Duration, Scaled
from model.records.use import TOUCH, Use
from model.rules.rulebook import Rulebook


class Usage(NamedTuple):
    """A use, with the name, level and source of the spell, item or power that it belongs to."""

    use: Use
    name: str
    level: int = 1
    source: str = ""
    """Effects from one source renew one another. With none, they add up, as torches do."""
    article: str = ""
    attack_bonus: int = 0
    """The user's bonus, for a use that must hit."""
    others: tuple["Usage", ...] = ()
    """The thing's other uses, where one of them may stand in for this."""
    weapon: str = ""
    """The id of the weapon whose power this is, and which alone gains by it."""
    given: Use | None = None
    """The use as the item has it, before it is merged with any spell that it casts."""
    user: str = ""
    """The id of the creature that uses it."""
    user_tags: tuple[str, ...] = ()
    """What that creature is, for defenses that hold only against its kind."""
    marks: bool = False
    """Whether its time runs on the target even if it wounds, as a claw's does and a spell's not."""
    user_effects: tuple[Effect, ...] = ()
    """Those running on the user, which may strengthen a spell."""

    def __hash__(self) -> int:
        return hash((self.name, self.level))

    def substitute(self, other: "Usage") -> "Usage":
        """Returns the other usage at this one's level, to be used in its place."""
        return other._replace(
            level=self.use.level or self.level,
            user=self.user,
            user_tags=self.user_tags,
            user_effects=self.user_effects,
        )


def link_usages(usages: Sequence[Usage]) -> list[Usage]:
    """Fills in `others` for each of a thing's usages that may need another to stand in for it."""
    return [
        each._replace(others=tuple(usages))
        if each.use.spares
        or each.use.instead
        or each.use.most_hit_points
        or (each.use.save and each.use.save.then)
        else each
        for each in usages
    ]


def with_attack_bonus(usage: Usage, hero: BaseHero) -> Usage:
    """Sets the bonus with which the usage attacks when this hero uses it."""
    use = usage.use
    if usage.others:
        usage = usage._replace(others=tuple(with_attack_bonus(each, hero) for each in usage.others))
    if not use.attack or not (own := hero.stats.get("attack_bonus")):
        return usage
    bonus, score = own.value, "str" if use.attack == "melee" else "dex"
    if use.attacker:
        bonus = hero.book.attack_at(use.attacker.fights_as, use.level or usage.level)
        score = use.attacker.score
    added = hero.stats.get(f"bonus.{score}")
    return usage._replace(attack_bonus=bonus + (added.value if added else 0))


class Roller:
    """Rolls the dice of one usage, and collects a line about each roll in `details`."""

    def __init__(self, usage: Usage, dice: Dice) -> None:
        self.usage, self.dice, self.details = usage, dice, list[str]()
        self.level = usage.use.level or usage.level

    def roll(self, amount: Scaled, what: str, always: bool = False) -> int:
        """Rolls an amount, and notes it in `details` if it took dice or `always` is set."""
        expression = amount.at(self.level)
        rolled = expression.roll(self.dice, f"{self.usage.name}: {what}")
        total = amount.capped(rolled.total)
        # "They fail on 1 or 2" must be kept apart from the figure that was rolled.
        what += ":" if any(letter.isdigit() for letter in what) else ""
        if expression.random:
            held = f", {total} at most" if total < rolled.total else ""
            self.details.append(f"{what} {figure(total)} ({rolled.detail}{held})")
        elif always:
            self.details.append(f"{what} {figure(total)}")
        return total

    def to_hit(self) -> bool:
        """Rolls to hit, for the players to compare with an armor class. False if all are 1s."""
        usage, times = self.usage, self.usage.use.times
        count = times.at(self.level) if times else None
        rolls = 1 if count is None or count.random else max(1, min(count.plus, limits.DICE))
        faces = self.dice.roll(rolls, 20, f"{usage.name}: to hit")
        totals = ", ".join(figure(face + to_hit_bonus(usage)) for face in faces)
        touch = ", ignoring armor" if TOUCH in usage.use.tags else ""
        self.details.append(f"to hit {totals} ({d20_text(faces, usage)}){touch}")
        return max(faces) > 1

    def blows(self, amount: Scaled | None, what: str, most: int = 0) -> list[int]:
        """Rolls the damage or healing of each blow or missile, and returns the totals."""
        if not amount:
            return []
        times = self.usage.use.times
        count = max(1, self.roll(times, "number")) if times else 1
        count = min(count, most or count)
        expression = amount.at(self.level)
        rolls = [expression.roll(self.dice, f"{self.usage.name}: {what}") for _ in range(count)]
        totals = [max(0, amount.capped(rolled.total)) for rolled in rolls]
        if count > 1:
            each = ", ".join(map(str, totals))
            self.details.append(f"{count} × {expression}: {each}, for {sum(totals)} {what}")
        elif expression.random:
            self.details.append(f"{totals[0]} {what} ({rolls[0].detail})")
        else:
            self.details.append(f"{totals[0]} {what}")
        for bonus, name in self._spell_bonuses():
            totals[0] = max(0, totals[0] + bonus)
            self.details.append(f"{signed(bonus)} {name}")
        return totals

    def _spell_bonuses(self) -> list[tuple[int, str]]:
        """Returns what the user's effects add to a healing spell, or to the reverse of one."""
        usage, use = self.usage, self.usage.use
        if not usage.article.startswith("spell/") or not (
            use.damage if use.reversed else use.heals
        ):
            return []
        key = "wounding_spells" if use.reversed else "healing_spells"
        modifiers = ((it, on.name) for on in usage.user_effects for it in on.modifiers)
        return [(it.bonus, name) for it, name in modifiers if it.target == key]

    def rounds(self, lasts: Duration | None, book: Rulebook) -> int | None:
        """Rolls a duration, and returns it in rounds."""
        if not lasts:
            return None
        parts = (lasts.base_dice(), lasts.base_unit), (lasts.growth(self.level), None)
        why = f"{self.usage.name}: how long"
        rounds = sum(
            expression.roll(self.dice, why).total * book.play.rounds_in(unit or lasts.unit)
            for expression, unit in parts
        )
        self.details.append(f"for {exact_span_text(book.play, max(1, rounds))}")
        return max(1, rounds)

    def modifiers(self) -> tuple[Modifier, ...]:
        """Returns the use's modifiers with their dice rolled. Equal amounts share one roll."""
        modifiers = self.usage.use.modifiers
        amounts = dict.fromkeys(each.rolled for each in modifiers if each.rolled)
        rolled = {
            amount: self.roll(amount, "lost" if self.usage.use.saps else "bonus")
            for amount in amounts
        }
        return tuple(
            each.changed(bonus=each.bonus + rolled[each.rolled], rolled=None)
            if each.rolled
            else each
            for each in modifiers
        )


def to_hit_bonus(usage: Usage) -> int:
    return usage.attack_bonus + usage.use.to_hit


def d20_text(faces: Iterable[int], usage: Usage) -> str:
    shown, bonus = f"d20 [{', '.join(map(str, faces))}]", to_hit_bonus(usage)
    return f"{shown}, {signed(bonus)}" if bonus else shown
