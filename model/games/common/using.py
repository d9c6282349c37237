"""Works out a use: rolls its dice, and says what reaches each target."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from model.character import Character
from model.dice import Dice
from model.entries import Effect
from model.games.common.spans import span_text
from model.games.common.use_words import save_text
from model.modifier import Modifier
from model.rules.rulebook import Rulebook
from model.scaled import Duration, Scaled
from model.sheet.action import Act
from model.sheet.outcome import Impact, Target
from model.use import Use
from model.words import dotted, figure, signed

FULLY = 10**9
"""More healing than anyone has hit points."""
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


class Worked(NamedTuple):
    details: list[str]
    total: int | None
    impacts: list[Impact]
    timer: Impact | None
    """For the user, when it leaves nothing on anyone else but has a time to run."""


class _Roller:
    def __init__(self, usage: Usage, dice: Dice) -> None:
        self.usage, self.dice, self.details = usage, dice, list[str]()
        self.level = usage.use.level or usage.level

    def roll(self, amount: Scaled, what: str, always: bool = False) -> int:
        """Anything that takes dice is told, with what they showed."""
        expression = amount.at(self.level)
        rolled = expression.roll(self.dice, f"{self.usage.name}: {what}")
        if expression.random:
            self.details.append(f"{what} {figure(rolled.total)} ({rolled.detail})")
        elif always:
            self.details.append(f"{what} {figure(rolled.total)}")
        return rolled.total

    def blows(self, amount: Scaled | None, what: str) -> list[int]:
        if not amount:
            return []
        times = self.usage.use.times
        count = max(1, self.roll(times, "number")) if times else 1
        expression = amount.at(self.level)
        rolls = [expression.roll(self.dice, f"{self.usage.name}: {what}") for _ in range(count)]
        totals = [max(0, rolled.total) for rolled in rolls]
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
        self.details.append(f"for {span_text(book.play, max(1, rounds))}")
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
    if use.attack and not targets:
        face = dice.roll(1, 20, f"{usage.name}: to hit")[0]
        roller.details.append(f"to hit {face + usage.attack_bonus} ({_d20(face, usage)})")
    damage, healing = roller.blows(use.damage, "damage"), roller.blows(use.heals, "healed")
    others = [roller.roll(amount, what, always=True) for what, amount in use.rolls.items()]
    budget = roller.roll(use.hit_dice, "hit dice") if use.hit_dice else None
    effects = _effects(roller, book)
    rounds = roller.rounds(use.lasts, book)
    if use.save and use.target not in ("ally", "party"):
        roller.details.append(save_text(use.save, book))
    whole = Impact(
        usage.name,
        tags=(*use.tags, *filter(None, [use.attack])),
        heals=FULLY if use.heals_fully else sum(healing) if healing else None,
        leaves=roller.roll(use.leaves, "left unhealed") if use.leaves else 0,
        drains=use.drains,
        restores=use.restores,
        kills=use.kills,
        raises=use.raises,
        revival=use.revival,
        cures=use.cures,
        effects=effects,
        rounds=rounds,
    )
    impacts = []
    shared = len(damage) > 1 and use.target == "foe"
    for place, target in enumerate(sorted(targets, key=lambda t: t.hit_dice if budget else 0)):
        why = _unaffected(use, target)
        if budget is not None and not why:
            budget -= max(1, target.hit_dice)
            why = "no hit dice are left for it" if budget < 0 else ""
        if why:
            impacts.append(Impact(usage.name, target.id, remark=why))
        elif (blows := damage[place :: len(targets)] if shared else damage) or not damage:
            impacts.append(_reaching(usage, whole._replace(target=target.id), target, blows, dice))
    timer = None
    if not (targets and effects) and (rounds or use.light or use.lingers):
        running = Effect(name=usage.name, article=usage.article, light=use.light)
        timer = Impact(usage.name, effects=(running,), rounds=rounds)
    amounts = damage or healing or others[:1]
    return Worked(roller.details, sum(amounts) if amounts else None, impacts, timer)


def carry_out(act: Act, usage: Usage, title: str, *details: str, **changes: object) -> Character:
    """The whole of an action whose `aims` is this use. `changes` are what it costs the user."""
    worked = work_out(usage, act.targets, act.dice, act.book)
    act.impacts += worked.impacts
    if worked.timer:
        act.suffer(worked.timer)
    return act.logged(title, dotted(*worked.details, *details), worked.total, **changes)


def _d20(face: int, usage: Usage) -> str:
    return f"d20 {face}, {signed(usage.attack_bonus)}" if usage.attack_bonus else f"d20 {face}"


def _effects(roller: _Roller, book: Rulebook) -> tuple[Effect, ...]:
    usage, use, level = roller.usage, roller.usage.use, roller.level
    hurts, mends = use.damage_each_round, use.heals_each_round
    plain = Effect(name=usage.name, source=usage.source, article=usage.article, tags=use.tags)
    full = plain.changed(
        modifiers=roller.modifiers(),
        light=use.light,
        temporary=max(0, roller.roll(use.temporary, "temporary points")) if use.temporary else 0,
        damage_each_round=str(hurts.at(level)) if hurts else "",
        heals_each_round=str(mends.at(level)) if mends else "",
    )
    first, *more = [key for key in use.conditions if key in book.conditions] or [""]
    # A blow that can be struck again for a while times its user, and leaves nothing on the foe.
    marks = (use.lasts or use.lingers) and (use.helps or not use.damage)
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
    if use.only and set(use.only).isdisjoint(target.tags):
        return "not a creature that it affects"
    if use.most_hit_dice is not None and target.hit_dice > use.most_hit_dice:
        return "too strong to be affected"
    return ""


def _reaching(usage: Usage, impact: Impact, target: Target, blows: list[int], dice: Dice) -> Impact:
    """As much as gets past the target's armor and saving throw."""
    use = usage.use
    if use.attack and not use.helps and (armor := target.armor_class(impact.tags)) is not None:
        faces = [dice.roll(1, 20, f"{usage.name} at {target.name}")[0] for _ in blows or [0]]
        hits = [face == 20 or (face > 1 and face + usage.attack_bonus >= armor) for face in faces]
        remark = "; ".join(
            f"{'hit' if hit else 'missed'}: {_d20(face, usage)}, against {armor}"
            for face, hit in zip(faces, hits, strict=True)
        )
        if not any(hits):
            return Impact(usage.name, target.id, remark=remark)
        impact = impact._replace(remark=remark)
        blows = [blow for blow, hit in zip(blows, hits, strict=False) if hit]
    damage, riders = sum(blows) if blows else None, _riders(use)
    wound = tuple(tag for tag in impact.tags if tag not in riders)
    if immune := _immunity(riders, target):
        return Impact(usage.name, target.id, wound, None, dotted(impact.remark, immune), damage)
    resisted = use.save and use.target not in ("ally", "party")
    save = target.save(use.save, impact.tags, dice) if use.save and resisted else None
    if not (use.save and save and save.made):
        return impact._replace(tags=wound, damage=damage, save=save)
    through = {"halves": damage and damage // 2, "resists": damage}.get(use.save.does)
    return Impact(usage.name, target.id, wound, save, impact.remark, through)
