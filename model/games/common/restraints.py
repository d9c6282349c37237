"""What wounds, conditions and effects keep a character from doing."""

from model.games.common.hero import BaseHero
from model.rules.entries import Deed

STILL_ACTS = "still-acts"
"""The tag of an effect that lets someone who is down act all the same."""

_WORDS: dict[Deed, str] = {
    "act": "act",
    "attack": "attack",
    "cast": "cast spells",
    "shoot": "use a missile weapon other than a crossbow",
    "charge": "run or charge",
}


def why_unable(hero: BaseHero, *deeds: Deed) -> str:
    """For `Action.forbidden`. Whatever stops every act stops these too."""
    health, effects = hero.health, hero.character.effects
    if not (health.state or hero.conditions or (effects and any(it.tags for it in effects))):
        return ""
    name = hero.character.display_name
    if health.dead or (health.state and not any(STILL_ACTS in each.tags for each in effects)):
        return f"{health.words}: {name} can't act."
    wanted: tuple[Deed, ...] = ("act", *deeds)
    for deed in wanted:
        causes = [each.name for each in hero.conditions if deed in each.forbids]
        causes += [each.name for each in effects if tag_against(deed) in each.tags]
        if causes:
            return f"{causes[0]}: {name} can't {_WORDS[deed]}."
    return ""


def tag_against(deed: Deed) -> str:
    """An effect with this tag forbids the deed."""
    return f"no-{deed}"
