"""Works out a use: rolls its dice, and says what reaches each target."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from model import limits
from model.character import Character
from model.dice import Dice
from model.entries import Effect
from model.games.common.health.passing_drain import draining
from model.games.common.hero import BaseHero
from model.games.common.magic.use_words import save_text
from model.games.common.time.spans import exact_span_text
from model.modifier import Modifier
from model.rules.rulebook import Rulebook
from model.scaled import Duration, Scaled
from model.sheet.action import Act
from model.sheet.outcome import Impact, Target
from model.use import TOUCH, Use
from model.words import dotted, figure, signed

FULLY = 10**9
"""More healing than anyone has hit points."""
_LEFT = {False: "hit points left", True: "hit points left if it would kill"}
_RIDERS = {"poison", "disease", "drain", "paralysis", "ghoul-paralysis", "petrify", "sleep", "fear"}


class Usage(NamedTuple):
    """A use, and what it is a use of."""

    use: Use
    name: str
    level: int = 1
    source: str = ""
    """Effects from one source renew one another. With none, they add up, as torches do."""
    article: str = ""
    attack_bonus: int = 0
    """For a use that must hit."""
    others: tuple["Usage", ...] = ()
    """The thing's other uses, where one of them may stand in for this."""

    def standing_in(self, other: "Usage") -> "Usage":
        return other._replace(level=self.use.level or self.level)


def linked(usages: Sequence[Usage]) -> list[Usage]:
    """All of one thing's uses, each told of the rest if it may need them."""
    return [
        each._replace(others=tuple(usages))
        if each.use.spares or (each.use.save and each.use.save.then)
        else each
        for each in usages
    ]


def armed(usage: Usage, hero: BaseHero) -> Usage:
    """With the bonus at which it attacks, when this is who uses it."""
    use = usage.use
    if usage.others:
        usage = usage._replace(others=tuple(armed(each, hero) for each in usage.others))
    if not use.attack or not (own := hero.stats.get("attack_bonus")):
        return usage
    bonus, score = own.value, "str" if use.attack == "melee" else "dex"
    if use.attacker:
        bonus = hero.book.attack_at(use.attacker.fights_as, use.level or usage.level)
        score = use.attacker.score
    added = hero.stats.get(f"bonus.{score}")
    return usage._replace(attack_bonus=bonus + (added.value if added else 0))


class Worked(NamedTuple):
    details: list[str]
    total: int | None
    impacts: list[Impact]
    own: list[Impact]
    """For the user: what they gain, and a time to run if it leaves nothing on anyone else."""


class _Roller:
    def __init__(self, usage: Usage, dice: Dice) -> None:
        self.usage, self.dice, self.details = usage, dice, list[str]()
        self.level = usage.use.level or usage.level

    def roll(self, amount: Scaled, what: str, always: bool = False) -> int:
        """Anything that takes dice is told, with what they showed."""
        expression = amount.at(self.level)
        rolled = expression.roll(self.dice, f"{self.usage.name}: {what}")
        total = amount.capped(rolled.total)
        if expression.random:
            held = f", {total} at most" if total < rolled.total else ""
            self.details.append(f"{what} {figure(total)} ({rolled.detail}{held})")
        elif always:
            self.details.append(f"{what} {figure(total)}")
        return total

    def to_hit(self) -> bool:
        """For the table to compare with an armor class. False if none can hit."""
        usage, times = self.usage, self.usage.use.times
        count = times.at(self.level) if times else None
        rolls = 1 if count is None or count.random else max(1, min(count.plus, limits.DICE))
        faces = self.dice.roll(rolls, 20, f"{usage.name}: to hit")
        totals = ", ".join(figure(face + _to_hit(usage)) for face in faces)
        touch = ", ignoring armor" if TOUCH in usage.use.tags else ""
        self.details.append(f"to hit {totals} ({_d20(faces, usage)}){touch}")
        return max(faces) > 1

    def blows(self, amount: Scaled | None, what: str, most: int = 0) -> list[int]:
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
        return totals

    def rounds(self, lasts: Duration | None, book: Rulebook) -> int | None:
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
        """Those that share one `rolled` amount share its roll."""
        modifiers = self.usage.use.modifiers
        amounts = dict.fromkeys(each.rolled for each in modifiers if each.rolled)
        rolled = {amount: self.roll(amount, "bonus") for amount in amounts}
        return tuple(
            each.changed(bonus=each.bonus + rolled[each.rolled], rolled=None)
            if each.rolled
            else each
            for each in modifiers
        )


def work_out(usage: Usage, targets: Sequence[Target], dice: Dice, book: Rulebook) -> Worked:
    """Everything is rolled once. Several blows are dealt out among the targets in turn."""
    use, roller = usage.use, _Roller(usage, dice)
    may_hit = roller.to_hit() if use.attack and not targets else True
    damage = roller.blows(use.damage, "damage", len(targets) if use.one_each else 0)
    healing = roller.blows(use.heals, "healed")
    others = [roller.roll(amount, what, always=True) for what, amount in use.rolls.items()]
    budget = roller.roll(use.hit_dice, "hit dice") if use.hit_dice else None
    left = roller.roll(use.reduces_to, _LEFT[bool(damage)], True) if use.reduces_to else None
    drains = max(0, roller.roll(use.drains, "negative levels")) if use.drains else 0
    effects = _effects(roller, book, drains)
    rounds = roller.rounds(use.lasts, book)
    if use.save and use.target not in ("ally", "party"):
        roller.details.append(save_text(use.save, book))
    whole = Impact(
        usage.name,
        tags=(*use.tags, *filter(None, [use.attack])),
        heals=FULLY if use.heals_fully else sum(healing) if healing else None,
        leaves=roller.roll(use.leaves, "left unhealed") if use.leaves else 0,
        drains=drains,
        restores=use.restores,
        saps=use.saps,
        mends_score=_points_mended(roller),
        kills=use.kills,
        raises=use.raises,
        revival=use.revival,
        cures=use.cures,
        effects=effects,
        rounds=rounds,
    )
    impacts = []
    for place, target in enumerate(sorted(targets, key=lambda t: t.hit_dice if budget else 0)):
        why, blows = _unaffected(use, target), _share(use, damage, place, len(targets))
        if budget is not None and not why:
            budget -= max(1, target.hit_dice)
            why = "no hit dice are left for it" if budget < 0 else ""
        if why:
            impacts.append(Impact(usage.name, target.id, remark=why))
        elif blows or not damage:
            blows = blows if left is None else _leaving(left, blows, target.points)
            impacts.append(_reaching(usage, whole._replace(target=target.id), target, blows, dice))
    impacts = _after_made_saves(usage, impacts, targets, dice, book)
    own = []
    if not (targets and effects) and (rounds or use.light or use.lingers):
        running = Effect(name=usage.name, article=usage.article, light=use.light)
        own.append(Impact(usage.name, effects=(running,), rounds=rounds))
    if use.siphons and may_hit and (gain := _dealt(impacts, targets) if targets else sum(damage)):
        own.append(_siphoned(roller, gain, bool(use.attack and not targets), book))
    amounts = damage or healing or others[:1]
    return Worked(roller.details, sum(amounts) if amounts else None, impacts, own)


def carry_out(act: Act, usage: Usage, title: str, *details: str, **changes: object) -> Character:
    """The whole of an action whose `aims` is this use. `changes` are what it costs the user."""
    worked = work_out(_as_it_falls(usage, act.targets), act.targets, act.dice, act.book)
    act.impacts += worked.impacts
    for impact in worked.own:
        act.suffer(impact)
    return act.logged(title, dotted(*worked.details, *details), worked.total, **changes)


def _points_mended(roller: _Roller) -> int:
    mends = roller.usage.use.mends_score
    if isinstance(mends, Scaled):
        return max(0, roller.roll(mends, "points restored"))
    return FULLY if mends else 0


def _as_it_falls(usage: Usage, targets: Sequence[Target]) -> Usage:
    """On creatures that it spares, it works in any way that it has for only such."""
    use = usage.use
    if targets and not any(use.affects(target.tags) for target in targets):
        for other in usage.others:
            suits = all(other.use.affects(target.tags) for target in targets)
            if suits and other.use.only and other.use.reversed == use.reversed:
                return usage.standing_in(other)
    return usage


def _after_made_saves(
    usage: Usage, impacts: list[Impact], targets: Sequence[Target], dice: Dice, book: Rulebook
) -> list[Impact]:
    """With any lesser harm that a made save still leaves."""
    name = usage.use.save.then if usage.use.save else ""
    lesser = next((each for each in usage.others if name and each.use.name == name), None)
    saved = {each.target: each for each in impacts if each.save and each.save.made}
    if not (lesser and saved):
        return impacts
    savers = [target for target in targets if target.id in saved]
    lesser = usage.standing_in(lesser)._replace(name=usage.name)
    for new in work_out(lesser, savers, dice, book).impacts:
        old = saved[new.target]
        damage = old.damage if new.damage is None else new.damage
        saved[new.target] = new._replace(save=old.save, remark=old.remark, damage=damage)
    return [saved.get(each.target, each) for each in impacts]


def _share(use: Use, blows: list[int], place: int, targets: int) -> list[int]:
    if use.one_each:
        return blows[place : place + 1]
    return blows[place::targets] if len(blows) > 1 and use.target == "foe" else blows


def _leaving(left: int, blows: list[int], points: int | None) -> list[int]:
    """The blows that leave so many hit points. With no dice of its own, one with fewer loses 1."""
    if points is None or (blows and sum(blows) < points):
        return blows
    return [points - left if points >= left else 0 if blows else 1]


def _dealt(impacts: Iterable[Impact], targets: Sequence[Target]) -> int:
    """Without what was more than a foe had left."""
    most = {each.id: each.points for each in targets if each.foe and each.points is not None}
    return sum(
        max(0, min(each.damage, most.get(each.target, each.damage)))
        for each in impacts
        if each.damage
    )


def _siphoned(roller: _Roller, gain: int, unsure: bool, book: Rulebook) -> Impact:
    usage = roller.usage
    spell = usage.name.partition(":")[0]
    effect = Effect(name=f"Gained by {spell}"[: limits.NAME], article=usage.article, temporary=gain)
    rounds = _Roller(usage, roller.dice).rounds(usage.use.siphons, book)
    remark = "if it hit" if unsure else ""
    return Impact(usage.name, remark=remark, effects=(effect,), rounds=rounds)


def _to_hit(usage: Usage) -> int:
    return usage.attack_bonus + usage.use.to_hit


def _d20(faces: Iterable[int], usage: Usage) -> str:
    shown, bonus = f"d20 {', '.join(map(str, faces))}", _to_hit(usage)
    return f"{shown}, {signed(bonus)}" if bonus else shown


def _effects(roller: _Roller, book: Rulebook, drains: int) -> tuple[Effect, ...]:
    usage, use, level = roller.usage, roller.usage.use, roller.level
    hurts, mends = use.damage_each_round, use.heals_each_round
    plain = Effect(name=usage.name, source=usage.source, article=usage.article, tags=use.tags)
    full = plain.changed(
        modifiers=roller.modifiers(),
        light=use.light,
        temporary=max(0, roller.roll(use.temporary, "temporary points")) if use.temporary else 0,
        damage_each_round=str(hurts.at(level)) if hurts else "",
        heals_each_round=str(mends.at(level)) if mends else "",
        damage_each_hit=str(use.damage_each_hit.at(level)) if use.damage_each_hit else "",
    )
    if drains and use.lasts:
        full = draining(full, drains)
    first, *more = [key for key in use.conditions if key in book.conditions] or [""]
    # A blow that can be struck again for a while times its user, and leaves nothing on the foe.
    marks = (use.lasts or use.lingers or use.saps) and (use.helps or not use.damage)
    if full == plain and not (first or marks):
        return ()
    return full.changed(condition=first), *(plain.changed(condition=key) for key in more)


def _riders(use: Use) -> set[str]:
    """The tags of what a wound carries, such as venom, and that aren't the wound itself."""
    blow = use.attack or {"melee", "missile"} & {*use.tags}
    wounds = blow and use.damage and (not use.save or use.save.does == "resists")
    return _RIDERS & {*use.tags} if wounds else set()


def _immunity(tags: Iterable[str], target: Target) -> str:
    immune = sorted(tag for tag in tags if tag in target.immunities)
    return f"immune to {immune[0].replace('-', ' ')}" if immune else ""


def _unaffected(use: Use, target: Target) -> str:
    if immune := _immunity({*use.tags} - _riders(use), target):
        return immune
    if not use.affects(target.tags):
        return "not a creature that it affects"
    if use.most_hit_dice is not None and target.hit_dice > use.most_hit_dice:
        return "too strong to be affected"
    return ""


def _reaching(usage: Usage, impact: Impact, target: Target, blows: list[int], dice: Dice) -> Impact:
    """As much as gets past the target's armor and saving throw."""
    use = usage.use
    if use.attack and not use.helps and (armor := target.armor_class(impact.tags)) is not None:
        faces = [dice.roll(1, 20, f"{usage.name} at {target.name}")[0] for _ in blows or [0]]
        sure = use.attacker.hits_on if use.attacker else 20
        hits = [face >= sure or (face > 1 and face + _to_hit(usage) >= armor) for face in faces]
        remark = "; ".join(
            f"{'hit' if hit else 'missed'}: {_d20([face], usage)}, against {armor}"
            for face, hit in zip(faces, hits, strict=True)
        )
        if not any(hits):
            return Impact(usage.name, target.id, remark=remark)
        impact = impact._replace(remark=remark)
        blows = [blow for blow, hit in zip(blows, hits, strict=False) if hit]
    damage, riders = sum(blows) if blows else None, _riders(use)
    wound = tuple(tag for tag in impact.tags if tag not in riders)
    if immune := _immunity(riders, target):
        return Impact(
            usage.name, target.id, wound, remark=dotted(impact.remark, immune), damage=damage
        )
    resisted = use.save and use.target not in ("ally", "party")
    save = target.save(use.save, impact.tags, dice) if use.save and resisted else None
    if not (use.save and save and save.made):
        return impact._replace(tags=wound, damage=damage, save=save)
    through = {"halves": damage and damage // 2, "resists": damage}.get(use.save.does)
    return Impact(usage.name, target.id, wound, save=save, remark=impact.remark, damage=through)
