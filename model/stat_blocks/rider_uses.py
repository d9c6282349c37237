"""What each thing that a hit does besides its damage makes of a use."""

from typing import Any

from model.basics import limits
from model.records.modifier import Modifier
from model.records.scaled import Scaled
from model.records.tags import HELD
from model.records.use import Sapping, Save, Use
from model.stat_blocks.said import NOTE, Rider, SaveTerms

# The save that each allows, and the condition that it leaves.
_AFFLICTIONS = {
    "poison": ("death", ""),
    "paralysis": ("paralysis", "paralyzed"),
    "petrify": ("paralysis", "petrified"),
    "disease": ("death", "diseased"),
    "blind": ("death", "blinded"),
    "deaf": ("death", "deafened"),
    "sleep": ("spells", "asleep"),
    "faint": ("paralysis", "unconscious"),
    "stun": ("paralysis", "stunned"),
    "charm": ("spells", ""),
    "fear": ("spells", "frightened"),
    "confusion": ("spells", "confused"),
    "trip": ("paralysis", "prone"),
    "death": ("death", ""),
}


def has_rider(use: Use, kind: str) -> bool:
    """Whether one of the book's uses already does this, in the book's own way."""
    condition = _AFFLICTIONS.get(kind, ("", ""))[1]
    holds = HELD in use.tags or use.damage_each_round or (use.lingers and use.attack)
    own: dict[str, object] = {"drain": use.drains, "bleed": use.damage_each_round, "hold": holds}
    own["score"] = use.saps or use.changes_scores
    own["disease"] = "disease" in use.gist.lower()
    own["death"] = use.kills
    later = use.then and has_rider(use.then, kind)
    return bool(kind in use.tags or condition in use.conditions or own.get(kind) or later)


def needs_own_use(use: Use, rider: Rider) -> bool:
    """Whether a rider must follow a blow as a use of its own, for its own chance, save or time."""
    taken = use.save or use.lasts or use.conditions or use.damage_each_round
    clashes = bool(taken or (use.damage and rider.kind == "harm"))
    other_score = rider.score and any(it.target != f"score.{rider.score}" for it in use.modifiers)
    return rider.chance < 100 or bool(other_score) or (clashes and not has_rider(use, rider.kind))


def add_rider(use: Use, rider: Rider) -> Use | None:
    """Returns the use with this added, or None if the block hasn't said enough to apply it."""
    kind, known = rider.kind, has_rider(use, rider.kind)
    fields = _fields_for(use, rider, known)
    # Only damage can be halved.
    if fields is None or (rider.save and rider.save.halves and kind != "harm"):
        return None
    if rider.venom and "poison" not in (tags := fields.get("tags", use.tags)):
        fields["tags"] = (*tags, "poison")
    if rider.dies_after:
        fields |= {"kills": False, "lasts": rider.dies_after, "then": Use(kills=True)}
    usual = "" if known else _AFFLICTIONS.get(kind, ("", ""))[0]
    if rider.automatic:
        fields["save"] = None
    elif usual or rider.save or (use.save and kind in _AFFLICTIONS):
        terms = rider.save or SaveTerms()
        lets_through = use.damage and kind != "harm"
        does = "halves" if terms.halves else "resists" if lets_through else "negates"
        save = use.save or Save(against=usual or "death", does=does)
        fields["save"] = terms.applied_to(save)
    return use.changed(**fields)


def _fields_for(use: Use, rider: Rider, known: bool) -> dict[str, Any] | None:
    """`known` is whether the book has the use do this already."""

    def tagged(tag: str) -> tuple[str, ...]:
        return use.tags if tag in use.tags else (*use.tags, tag)

    kind, amount = rider.kind, rider.amount
    if kind == NOTE:
        return None
    if kind == "drain":
        return {"drains": amount or use.drains or 1, "tags": tagged(kind)}
    if kind == "harm":
        return {"damage": amount}
    if kind == "bleed" and rider.save:
        return {"damage_each_round": amount, "lasts": rider.lasts}
    if kind == "bleed":
        each = amount or use.damage_each_round
        return {"damage_each_round": each, "tags": tagged(HELD)} if each else None
    if kind == "hold":
        return {} if known else {"tags": tagged(HELD), "conditions": ["grappled"]}
    if kind == "score":
        if not amount:
            return {} if known else None
        # Rolled points are the modifier's, and fixed ones the sapping's own too.
        points = int(amount) if amount.isdigit() else 0
        rolled = None if amount.isdigit() else Scaled(base=f"-({amount})")
        sapping = use.saps or Sapping(points=0, most=limits.SCORE, lowest=0)
        return {
            "conditions": use.conditions if known else ["ability-damaged"],
            "modifiers": [Modifier(target=f"score.{rider.score}", bonus=-points, rolled=rolled)],
            "saps": sapping.changed(points=points),
        }
    fields: dict[str, Any] = {"lasts": rider.lasts or use.lasts}
    if not known:
        fields |= {"tags": tagged(kind), "conditions": [*filter(None, _AFFLICTIONS[kind][1:])]}
        fields |= {"kills": kind in ("poison", "death"), "lingers": kind == "charm"}
    return fields
