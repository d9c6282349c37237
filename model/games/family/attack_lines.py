"""An attack line for each weapon, and for fighting without one."""

from collections.abc import Iterable
from dataclasses import replace

from model import dice
from model.games.common.possessions import Possession
from model.games.family.fighting import Attack, Blow, Fighting, Terms
from model.games.family.hero import FamilyHero, figures_of
from model.sheet.stat import Situation, Stat, Term, unless_zero
from model.words import dotted

_SLING_SHOT = "bullet"


def attack_lines(fighting: Fighting, sneak: Stat | None) -> list[Attack]:
    hero, attacks = fighting.hero, []
    stock = _ammunition(hero)
    for each in hero.armaments():
        gear, weapon = figures_of(each), each.kind == "weapon"
        if weapon and (gear.melee or not gear.ranges):
            attacks.append(_melee(fighting, each))
        if gear.ranges:
            attacks.append(_missile(fighting, each, stock.get(gear.shoots) if weapon else None))
    armed = any(attack.melee for attack in attacks)
    attacks += [_unarmed(fighting, blow) for blow in fighting.blows(armed)]
    if sneak:
        attacks.append(_sneak(hero, next(attack for attack in attacks if attack.melee), sneak))
    return attacks


def _sneak(hero: FamilyHero, usual: Attack, times: Stat) -> Attack:
    bonus = Term(hero.book.combat.sneak_attack, "Sneak attack", "combat.sneak_attack")
    terms, situations = (*usual.hit.terms, bonus), usual.hit.situations
    return replace(
        usual,
        id="sneak",
        name=f"{usual.name}, sneak attack",
        hit=hero.stat(
            "sneak_attack_hit", "Sneak attack", *terms, style="{:+}", situations=situations
        ),
        times=times,
        detail=f"{times.shown} damage",
        words=["sneak", "sneak attack"],
    )


def _line(
    hero: FamilyHero, way: str, key: str, name: str, terms: Terms, kinds: Iterable[str] = ()
) -> Attack:
    def stat(roll: str, label: str, own: list[Term | None], offered: list[Situation]) -> Stat:
        return hero.stat(
            f"{roll}.{way}.{key}",
            f"{name}, {label}",
            *own,
            style="{:+}",
            situations=offered,
            note="A hit does at least 1." if roll == "damage" else "",
            kinds=[f"{roll}.{way}.{kind}" for kind in kinds],
        )

    hit = stat("hit", "to hit", terms.hit, terms.hit_situations)
    damage = stat("damage", "damage", terms.damage, terms.damage_situations)
    return Attack(f"{way}.{key}", name, way.startswith("melee"), hit, damage, None, "")


def _melee(fighting: Fighting, weapon: Possession) -> Attack:
    hero, gear, item = fighting.hero, figures_of(weapon), weapon.item
    terms, strength = fighting.terms(weapon, melee=True), hero.bonus("str")
    deft = gear.size == "S" and hero.giver_of("finesse")
    magic = unless_zero(item.magic, "Magic")
    terms.hit += [max(strength, hero.bonus("dex")) if deft else strength, magic]
    terms.damage = [strength, *terms.damage, magic]
    attack = _line(hero, "melee", item.id, weapon.name, terms, weapon.kinds(gear.family))
    both_hands = gear.two_handed and not (hero.shield or hero.two_weapons or hero.race.small)
    written = item.damage or (gear.two_handed if both_hands else gear.damage)
    attack.dice = dice.parse(written) if written else None
    attack.detail, attack.weapon = "two hands" if both_hands else "melee", weapon
    return attack


def _ammunition(hero: FamilyHero) -> dict[str, Possession]:
    """What each family is shot from: the kind marked as in use, or else the first."""
    stock = [
        each
        for each in hero.possessions
        if each.kind == "ammunition" and each.carried and each.item.quantity
    ]
    ordered = sorted(stock, key=lambda each: not each.item.worn)[::-1]
    return {family: each for each in ordered if (family := hero.family(figures_of(each)))}


def _special_damage(hero: FamilyHero, loaded: Possession, family: str) -> str:
    """The book gives a bow and its arrow the same die, so ordinary shot leaves it to the weapon."""
    usual, own = hero.book.gear[family].damage, figures_of(loaded).damage
    changed = f"gear.{family}.damage" in hero.book.changed_by
    return loaded.item.damage or (own if changed or own != usual else "")


def _missile(fighting: Fighting, weapon: Possession, loaded: Possession | None) -> Attack:
    hero, gear, item = fighting.hero, figures_of(weapon), weapon.item
    combat, terms = hero.book.combat, fighting.terms(weapon, melee=False)
    magic = unless_zero(item.magic + (loaded.item.magic if loaded else 0), "Magic")
    flask = weapon.kind != "weapon"
    by_hand = not flask and gear.shoots in ("", _SLING_SHOT)
    terms.hit += [hero.bonus("dex"), hero.racial(hero.race.missile_bonus, "missile_bonus"), magic]
    terms.damage = [hero.bonus("str") if by_hand else None, *terms.damage, magic]
    terms.hit_situations[:0] = [
        Situation("Short range", combat.short_range),
        Situation("Long range", combat.long_range),
    ]
    name = weapon.name if gear.shoots else f"{weapon.name}, thrown"
    way = "missile.flask" if flask else "missile"
    attack = _line(hero, way, item.id, name, terms, weapon.kinds(gear.family))
    written = item.damage or (loaded and _special_damage(hero, loaded, gear.shoots)) or gear.damage
    attack.dice, attack.weapon = dice.parse(written) if written else None, weapon
    reach = 2 if flask and hero.giver_of("long-flask-throw") else 1
    ranges = "/".join(str(feet * reach) for feet in gear.ranges or ())
    left = f"{loaded.item.quantity:,} left" if loaded else "none left"
    attack.detail = dotted(f"{ranges} ft", left if gear.shoots else "")
    attack.spends = item if flask else loaded.item if loaded else None
    if gear.shoots and not loaded:
        attack.unavailable = f"No {hero.book.gear[gear.shoots].name}s are at hand."
    return attack


def _unarmed(fighting: Fighting, blow: Blow) -> Attack:
    hero, terms = fighting.hero, fighting.terms(None, melee=True)
    strength = hero.bonus("str")
    score = max(strength, hero.bonus("dex")) if blow.deft else strength
    terms.hit += [score, unless_zero(blow.aim, blow.name)]
    terms.damage.insert(0, strength)
    attack = _line(hero, "melee.body", blow.name.split()[-1].lower(), blow.name, terms)
    attack.dice, attack.detail = dice.parse(blow.dice) if blow.dice else None, blow.detail
    return attack
