"""Worn things that take a harm in their wearer's place, at the cost of their charges."""

from model.games.common.hero import BaseHero
from model.games.common.inventory import edited
from model.sheet.outcome import Impact
from model.use import Use
from model.words import plural

_DRAIN = "drain"


def absorbed(hero: BaseHero, impact: Impact, told: list[str]) -> tuple[BaseHero, Impact]:
    """The wearer, and what is left to reach them."""
    for each in hero.worn:
        item = each.item
        for use in (use for use in each.uses if use.absorbs):
            left, cost = _past(use, impact, item.charges)
            if left == impact:
                continue
            impact = left
            told.append(f"{each.name} took {cost if use.by_the_point else 'it'}")
            if item.charges is not None:
                items = edited(hero.character.items, item.id, charges=item.charges - cost)
                hero = hero.again(hero.character.changed(items=items))
                told.append(f"{plural(item.charges - cost, 'charge')} left")
            break
    return hero, impact


def _past(use: Use, impact: Impact, charges: int | None) -> tuple[Impact, int]:
    """What gets by, and the charges spent."""
    tags = {*impact.tags, *([_DRAIN] if impact.drains else [])}
    if not (kinds := tags.intersection(use.absorbs)) or tags.intersection(use.spares):
        return impact, 0
    if use.by_the_point:
        points = impact.damage or 0
        taken = points if charges is None else min(points, charges)
        return impact._replace(damage=points - taken) if taken else impact, taken
    if charges is not None and charges < use.charges:
        return impact, 0
    # The claw that drains still wounds.
    wound = impact.damage if kinds == {_DRAIN} else None
    return impact._replace(damage=wound, drains=0, kills=False, saps=None, effects=()), use.charges
