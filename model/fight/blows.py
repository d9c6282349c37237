"""Rolls one creature's blows and powers at their targets. Nothing is applied here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from model.basics import limits
from model.basics.dice import Dice
from model.basics.words import dotted, signed, slug
from model.fight.wards import snare_shot, turn_spell, ward_off
from model.games.common.magic.spells import spell_usage
from model.games.common.monster_creature import MonsterCreature
from model.games.common.uses.eluding import AT_A_CLINGER, blink_away, cling_to, shielded_by, strayed
from model.games.common.uses.reaching import (
    FIRST_MISS,
    aimed_tags,
    chance_to_hit,
    first_miss,
    is_defenseless,
    roll_deflection,
)
from model.games.common.uses.usage import Usage
from model.games.common.uses.using import roll_for_each_kind, roll_use
from model.records.effect import Effect
from model.records.scaled import Scaled
from model.records.tags import (
    BY_HIT_POINTS,
    CLINGS,
    DEFLECTS_BLOWS,
    DEFLECTS_SPELLS,
    MAGIC,
    METALLIC,
    STACKS,
)
from model.records.use import GROWTH, Use
from model.rules.rulebook import Rulebook
from model.sheet.outcome import Impact, Receipt, Summoned, Target, d20_succeeds
from model.sheet.stat import Term


class RolledBlow(NamedTuple):
    foe: MonsterCreature
    use: Use
    target: Target | None
    hit: bool | None
    """None where there is no one to hit, or no roll to make."""
    total: int | None
    detail: str
    impacts: Sequence[Impact] = ()
    face: int = 0
    summoned: Summoned | None = None
    receipts: Sequence[Receipt] = ()


def blows_this_round(foe: MonsterCreature, uses: Sequence[Use], dice: Dice) -> list[Use]:
    """Lists each blow, as many times as it is struck. Haste and Slow change how many."""
    usual = []
    for use in (use for use in uses if use.target == "foe"):
        times = use.times.at(1).roll(dice, foe.name).total if use.times and not use.spell else 1
        usual += [use] * min(times, limits.DICE)
    key = "attacks_per_round"
    if not any(use.attack for use in usual):
        return usual
    rate = max(0, len(usual) + foe.figures.total(key)) * foe.figures.factor(key)
    # At a rate such as 1/2, the rounds take turns.
    start, end = ceil(rate * foe.clock), ceil(rate * (foe.clock + 1))
    return [usual[place % len(usual)] for place in range(start, min(end, start + limits.DICE))]


def follow_up(
    foe: MonsterCreature, struck: Sequence[RolledBlow], everyone: Sequence[Target], dice: Dice
) -> list[RolledBlow]:
    """Rolls whatever of the monster's attacks these blows have earned: a hug, a swallowing.

    One that holds has room for a single victim among `everyone`, unless it stacks.
    """
    blows = [*struck]
    for use in (*foe.monster.attacks, *foe.monster.powers):
        if not (rule := use.follows):
            continue
        hits: dict[str, list[RolledBlow]] = defaultdict(list)
        for blow in blows:
            if (
                blow.target
                and blow.use.name == rule.blow
                and _landed(blow)
                and (use.helps or use.affects(blow.target.tags))
                and not holds_with(foe, use, [blow.target] if STACKS in use.tags else everyone)
                and (blow.face or 20) >= rule.natural
            ):
                hits[blow.target.id].append(blow)
        for earned in (each for each in hits.values() if len(each) >= rule.hits):
            for blow in earned if rule.each else earned[:1]:
                why = f"{foe.name} · {use.name}, on {rule.percent} or less"
                if rule.percent == 100 or dice.roll(1, 100, why)[0] <= rule.percent:
                    blows.append(
                        roll_blow(
                            foe, use, foe if use.target == "self" else blow.target, dice, blows
                        )
                    )
    return blows[len(struck) :]


def holds_with(foe: MonsterCreature, use: Use, targets: Iterable[Target]) -> int:
    """Counts the holds that a monster already has on these targets by this attack."""
    return sum(it.keeper == foe.id and it.name == use.name for who in targets for it in who.effects)


def _landed(blow: RolledBlow) -> bool:
    """Whether it reached its target: it hit, or else needed no roll and wasn't saved against."""
    if blow.impacts and all(it.remark and not (it.tags or it.effects) for it in blow.impacts):
        return False  # The target was immune, or not of a kind that it affects.
    saved = any(it.save and it.save.made and it.damage is None for it in blow.impacts)
    return bool(blow.hit) or (not blow.use.attack and not saved)


def usage_of(foe: MonsterCreature, use: Use) -> Usage:
    """Returns a monster's use ready to roll, with any spell that it casts laid under it."""
    name, tags = use.name or "Attack", (*foe.tags, *([MAGIC] if _strikes_as_magic(foe) else []))
    if BY_HIT_POINTS in use.tags:
        use = use.changed(damage=max(1, foe.health.current.value))
    usage = Usage(
        use, name, max(1, foe.hit_dice), f"{slug(foe.monster.name)}/{slug(name)}"[:150], marks=True
    )
    if use.spell and (cast := spell_usage(foe.book, use.spell)):
        own = {key: getattr(use, key) for key in use.model_fields_set - {"spell", "target"}}
        usage = cast._replace(
            use=cast.use.changed(**{key: it for key, it in own.items() if it}), level=usage.level
        )
    return usage._replace(
        attack_bonus=foe.to_hit(usage.use.attack or "melee"), user=foe.id, user_tags=tags
    )


def _strikes_as_magic(foe: MonsterCreature) -> bool:
    """What only magic can harm counts as magic itself."""
    return foe.monster.harmed_by == "magic" or foe.monster.plus > 0


def roll_power(foe: MonsterCreature, use: Use, targets: Sequence[Target], dice: Dice) -> RolledBlow:
    """Rolls a breath, a gaze or a spell once, for all of its targets."""
    usage = usage_of(foe, use)
    if usage.use.target == "self" or (usage.use.helps and not targets):
        targets = [foe]
    turnings = [turn_spell(usage, it, foe.book, dice) for it in targets]
    reached = (foe if how.turned else it for it, how in zip(targets, turnings, strict=True))
    targets = [*{it.id: it for it in reached}.values()]
    result = (roll_for_each_kind if use.spell else roll_use)(usage, targets, dice, foe.book)
    impacts = _named_by_condition(result.impacts, foe.book) if not use.spell else result.impacts
    impacts += [
        it._replace(target=foe.id) for it in result.own if targets or result.summoned is None
    ]
    impacts += [cost for it in turnings for cost in it.costs]
    use = use.changed(name=use.name or usage.name)
    return RolledBlow(
        foe,
        use,
        None,
        None,
        result.total,
        dotted(*(it.why for it in turnings), *result.details),
        impacts,
        summoned=result.summoned,
    )


def roll_blow(
    foe: MonsterCreature,
    use: Use,
    target: Target | None,
    dice: Dice,
    earlier: Sequence[RolledBlow] = (),
) -> RolledBlow:
    """Rolls one blow. The roll to hit comes first, so that a miss calls for no other dice."""
    use = _suited_to(foe, use, target) if target else use
    learned = [
        effect
        for each in earlier
        for it in each.impacts
        if it.target == foe.id
        for effect in it.effects
    ]
    if use.attack and target:
        why, lessons = ward_off(foe, [*foe.effects, *learned], use, target, dice)
        if why:
            return RolledBlow(foe, use, target, False, None, why, lessons)
        if lessons:
            past = RolledBlow(foe, use, target, None, None, "", lessons)
            blow = roll_blow(foe, use, target, dice, [*earlier, past])
            return blow._replace(impacts=[*blow.impacts, *lessons])
    if target and use.to_hit_after:
        hit = {it.use.name for it in earlier if it.hit and it.target and it.target.id == target.id}
        use = use.changed(to_hit=use.to_hit + sum(use.to_hit_after.get(name, 0) for name in hit))
    blow = (
        _roll_to_hit(foe, use, target, dice)
        if use.attack
        else RolledBlow(foe, use, target, None, None, "")
    )
    if use.attack and target and (lesson := first_miss([*foe.effects, *learned], target, foe.tags)):
        impact = Impact(lesson.name, foe.id, effects=(lesson,))
        return blow._replace(hit=False, detail=FIRST_MISS, impacts=[impact])
    if blow.hit and target and (catch := snare_shot(use, target, dice)):
        words = f"{'caught' if catch.made else 'not caught'}, {catch.total} against {catch.needed}"
        blow = blow._replace(hit=not catch.made, detail=dotted(blow.detail, words))
    if blow.hit and target:
        gone, how = blink_away(target, [it.condition for it in foe.effects], dice)
        blow = blow._replace(hit=not gone, detail=dotted(blow.detail, how))
    if blow.hit is False and target and (victim := shielded_by(target, foe.id)):
        stray = roll_use(usage_of(foe, _as_landed(foe, use, target)), [target], dice, foe.book)
        detail = dotted(blow.detail, "it strikes the victim instead", *stray.details)
        return blow._replace(detail=detail, impacts=strayed(stray.impacts, target, victim))
    if blow.hit is False:
        # Even a miss bursts a double.
        aimed = aimed_tags(target) if target else ()
        lost = [Impact(use.name or "Attack", target.id, aimed)] if target and aimed else []
        return blow._replace(impacts=lost)
    # One from another game has no number to hit, so the blow is only rolled.
    target = None if use.attack and blow.hit is None else target
    melee = use.attack == "melee"
    deflector = DEFLECTS_BLOWS if melee else "" if use.attack or use.follows else DEFLECTS_SPELLS
    if deflector and target and (turned := roll_deflection(target, deflector, dice)):
        target, blow = foe, blow._replace(target=foe, detail=dotted(blow.detail, turned))
    usage = usage_of(foe, _as_landed(foe, use, target))
    result = roll_use(usage, [target] if target else [], dice, foe.book)
    key = f"damage.{use.attack}.foe"
    # What an effect multiplies its damage by, as growth does.
    percent = foe.figures.stat(key, key, Term(100, "")).value - foe.bonus(key)
    larger = 100 + foe.figures.total(GROWTH)
    dealt = [
        it._replace(damage=ceil(it.damage * larger / 100) * percent // 100)
        if it.damage and use.attack
        else it
        for it in result.impacts
    ]
    # A hit always wounds, however weak the blow.
    impacts = [it._replace(damage=1) if blow.hit and it.damage == 0 else it for it in dealt]
    impacts = [it._replace(plus=foe.monster.plus) for it in _named_by_condition(impacts, foe.book)]
    if melee and target and is_defenseless(target) and (left := target.points or 0) > 0:
        impacts = [it._replace(damage=left) for it in impacts]
    if target and CLINGS in use.tags and any(it.effects for it in impacts):
        impacts.append(cling_to(target, foe.id))
    impacts += [it._replace(target=foe.id) for it in result.own if it.heals or use.siphons]
    return blow._replace(
        detail=dotted(blow.detail, *result.details), impacts=impacts, summoned=result.summoned
    )


def _suited_to(foe: MonsterCreature, use: Use, target: Target) -> Use:
    """Returns the power that the monster uses instead on such a creature, or else this use."""
    names = [name for tag, name in use.instead.items() if tag in target.tags]
    return next((it for it in foe.monster.powers if it.name in names), use)


def _as_landed(foe: MonsterCreature, use: Use, target: Target | None) -> Use:
    """Returns the use with its roll to hit behind it, and with any bonus in its damage."""
    if not use.attack:
        return use.changed(times=None)
    tags = [*use.tags, use.attack, *([MAGIC] if _strikes_as_magic(foe) else [])]
    if isinstance(target, MonsterCreature):
        tags += ["weapon", METALLIC] if "humanoid" in foe.tags else ["weapon"]
    more = [each.damage_each_hit for each in foe.effects if each.damage_each_hit]
    bonus = foe.monster.plus + foe.bonus(f"damage.{use.attack}.foe", target.tags if target else ())
    damage = use.damage
    if damage and (more or bonus):
        damage = Scaled(base="+".join([str(damage.at(foe.hit_dice)), *more]) + f"{bonus:+}")
    return use.changed(attack="", times=None, tags=tags, damage=damage)


def _named_by_condition(impacts: Iterable[Impact], book: Rulebook) -> list[Impact]:
    """Renames effects after their conditions: what a claw leaves is Paralyzed, and not Claw."""

    def rename(effect: Effect) -> Effect:
        condition = book.conditions.get(effect.condition)
        plain = not (effect.then or effect.hurts or effect.modifiers or effect.keeper)
        return effect.changed(name=condition.name) if condition and plain else effect

    return [impact._replace(effects=tuple(map(rename, impact.effects))) for impact in impacts]


def _roll_to_hit(foe: MonsterCreature, use: Use, target: Target | None, dice: Dice) -> RolledBlow:
    why = dotted(foe.name, use.name, target.name if target else "")
    bonus = foe.to_hit(use.attack, target.tags if target else ()) + use.to_hit
    bonus += AT_A_CLINGER if target and shielded_by(target, foe.id) else 0
    tags = (use.attack, *use.tags, *foe.tags)
    if base := foe.book.encounters.hit_chance:
        chance = chance_to_hit(base + bonus, target, tags, foe.book) if target else base + bonus
        face = dice.roll(1, 100, why)[0]
        if target and use.attack == "melee" and is_defenseless(target):
            return RolledBlow(foe, use, target, True, None, "helpless")
        return RolledBlow(
            foe, use, target, face <= chance, face, f"d100 [{face}], needed {chance} or less"
        )
    face = dice.roll(1, 20, why)[0]
    detail = f"d20 [{face}], {signed(bonus)}" if bonus else f"d20 [{face}]"
    if (armor := target.armor_class(tags) if target else None) is None:
        return RolledBlow(foe, use, target, None, face + bonus, detail, face=face)
    hit = bool(target and target.never_missed) or d20_succeeds(face, face + bonus, armor)
    return RolledBlow(foe, use, target, hit, face + bonus, f"{detail}, against {armor}", face=face)
