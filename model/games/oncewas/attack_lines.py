"""An attack line for each weapon, and for fighting without one."""

from dataclasses import replace

from model import dice
from model.games.common.possessions import Possession
from model.games.oncewas.hero import Hero, figures_of
from model.games.oncewas.strikes import Attack
from model.sheet.stat import Situation, Stat, Term, unless_zero
from model.words import dotted

_SLING_SHOT = "bullet"


def attack_lines(hero: Hero) -> list[Attack]:
    attacks = []
    stock = _ammunition(hero)
    for possession in hero.armaments():
        gear = figures_of(possession)
        if possession.kind == "weapon":
            attacks += [_melee(hero, possession)] if gear.melee or not gear.ranges else []
            attacks += [_missile(hero, possession, stock.get(gear.shoots))] if gear.ranges else []
        elif gear.ranges:
            attacks.append(_missile(hero, possession, None))
    attacks += _unarmed(hero, armed=any(attack.melee for attack in attacks))
    if sneak := hero.sheet.stats.get("sneak_attack"):
        attacks.append(_sneak(hero, next(attack for attack in attacks if attack.melee), sneak))
    return attacks


def _sneak(hero: Hero, usual: Attack, times: Stat) -> Attack:
    key = "sneak_attack_hit"
    terms = [term for term in usual.hit.terms if term.origin != "passing"]
    terms.append(Term(hero.book.combat.sneak_attack, "Sneak attack", "combat.sneak_attack"))
    for term in usual.hit.terms:
        if term.origin == "passing":
            hero.passing(key, term.amount, term.source)
    return replace(
        usual,
        id="sneak",
        name=f"{usual.name}, sneak attack",
        hit=hero.stat(key, "Sneak attack", *terms, style="{:+}", situations=usual.hit.situations),
        times=times,
        detail=f"{times.shown} damage",
        words=["sneak", "sneak attack"],
    )


def _training(hero: Hero, possession: Possession) -> tuple[list[Term | None], list[Term | None]]:
    """What skill with the weapon adds to hit, and to damage."""
    gear, stats = figures_of(possession), hero.sheet.stats
    family = hero.family(gear)
    bonus = (
        stats.get("attack_bonus.bow", stats["attack_bonus"]) if gear.bow else stats["attack_bonus"]
    )
    if gear.kind == "weapon" and hero.proficient is not None and family not in hero.proficient:
        hit = Term(0, "Not proficient: no attack bonus")
    else:
        hit = bonus.term()
    if not family or family != hero.specialty:
        return [hit], []
    special = [stats[f"specialization.{key}"].term("Specialization") for key in ("hit", "damage")]
    return [hit, special[0]], [special[1]]


def _line(
    hero: Hero,
    key: str,
    name: str,
    hit: list[Term | None],
    damage: list[Term | None],
    damage_dice: str,
    detail: str,
    situations: list[Situation],
) -> Attack:
    enemy = [Situation(*hero.enemy)] if hero.enemy else []
    return Attack(
        key,
        name,
        key.startswith("melee"),
        hero.stat(f"hit.{key}", f"{name}, to hit", *hit, style="{:+}", situations=situations),
        hero.stat(
            f"damage.{key}",
            f"{name}, damage",
            *damage,
            style="{:+}",
            situations=enemy,
            note="A hit does at least 1.",
        ),
        dice.parse(damage_dice) if damage_dice else None,
        detail,
    )


def _bless(hero: Hero, key: str) -> None:
    for roll in ("hit", "damage"):
        hero.passing(f"{roll}.{key}", hero.figures.total("holy_weapon"), "Holy Weapon")


def _melee(hero: Hero, possession: Possession) -> Attack:
    gear, item, combat = figures_of(possession), possession.item, hero.book.combat
    hit, damage = _training(hero, possession)
    strength = hero.bonus("str")
    finesse = "weapon-finesse" in hero.feats and gear.size == "S"
    key, magic = hero.attack_key("melee", possession, gear.family), unless_zero(item.magic, "Magic")
    if not magic:
        _bless(hero, key)
    situations = []
    if hero.two_weapons and item.worn:
        hand, penalty = (
            ("main", combat.main_hand)
            if possession is hero.wielded[0]
            else ("off", combat.off_hand)
        )
        penalty += hero.figures.total(f"two_weapons.{hand}")
        situations.append(Situation(f"Two weapons, {hand} hand", penalty))
    both_hands = gear.two_handed and not (hero.shield or hero.two_weapons or hero.race.small)
    return _line(
        hero,
        key,
        possession.name,
        [*hit, max(strength, hero.bonus("dex")) if finesse else strength, magic],
        [strength, *damage, magic],
        item.damage or (gear.two_handed if both_hands else gear.damage),
        "two hands" if both_hands else "melee",
        situations,
    )


def _ammunition(hero: Hero) -> dict[str, Possession]:
    """What each family is shot from: the kind marked as in use, or else the first."""
    stock = [
        t for t in hero.possessions if t.kind == "ammunition" and t.carried and t.item.quantity
    ]
    ordered = sorted(stock, key=lambda possession: not possession.item.worn)[::-1]
    return {
        family: possession
        for possession in ordered
        if (family := hero.family(figures_of(possession)))
    }


def _special_damage(hero: Hero, loaded: Possession, family: str) -> str:
    """The book gives a bow and its arrow the same die, so ordinary shot leaves it to the weapon."""
    usual, own = hero.book.gear[family].damage, figures_of(loaded).damage
    changed = f"gear.{family}.damage" in hero.book.changed_by
    return loaded.item.damage or own * (changed or own != usual)


def _missile(hero: Hero, possession: Possession, loaded: Possession | None) -> Attack:
    gear, item, combat = figures_of(possession), possession.item, hero.book.combat
    hit, damage = _training(hero, possession)
    magic = unless_zero(item.magic + (loaded.item.magic if loaded else 0), "Magic")
    flask = possession.kind != "weapon"
    by_hand = not flask and gear.shoots in ("", _SLING_SHOT)
    reach = 2 if flask and "grenadier" in hero.feats else 1
    ranges = "/".join(str(feet * reach) for feet in gear.ranges or ())
    ammunition = (
        "" if not gear.shoots else f"{loaded.item.quantity:,} left" if loaded else "none left"
    )
    attack = _line(
        hero,
        hero.attack_key("missile.flask" if flask else "missile", possession, gear.family),
        possession.name + ", thrown" * (not gear.shoots),
        [*hit, hero.bonus("dex"), hero.racial(hero.race.missile_bonus, "missile_bonus"), magic],
        [hero.bonus("str") if by_hand else None, *damage, magic],
        item.damage or (loaded and _special_damage(hero, loaded, gear.shoots)) or gear.damage,
        dotted(f"{ranges} ft", ammunition),
        [Situation("Short range", combat.short_range), Situation("Long range", combat.long_range)],
    )
    attack.spends = item if flask else loaded.item if loaded else None
    if gear.shoots and not loaded:
        attack.unavailable = f"No {hero.book.gear[gear.shoots].name}s are at hand."
    return attack


def _unarmed(hero: Hero, armed: bool) -> list[Attack]:
    bonus, strength = hero.sheet.stats["attack_bonus"].term(), hero.bonus("str")
    lines = []
    if "brawling-improved" in hero.feats:
        best = max(strength, hero.bonus("dex"))
        lines += [("Punch", 1, best, "1d4+1", "subdual"), ("Kick", -1, best, "1d6", "melee")]
    elif not armed:
        lines.append(("Unarmed", 0, strength, "", "subdual"))
    if "shield-bash" in hero.feats and hero.shield:
        lines.append(("Shield Bash", 1, strength, "1d4", "no shield AC"))
    attacks = []
    for name, aim, score, damage, detail in lines:
        key = f"melee.body.{name.split()[-1].lower()}"
        _bless(hero, key)
        hit = [bonus, score, unless_zero(aim, name)]
        attacks.append(_line(hero, key, name, hit, [strength], damage, detail, []))
    return attacks
