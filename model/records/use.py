"""What using something does: a spell, an item, a class's power or a monster's attack."""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from pydantic import Field

from model.basics import limits
from model.basics.dice import DiceText
from model.basics.record import Count, Level, Line, Name, Number, Record
from model.records.modifier import Modifier
from model.records.scaled import Duration, Scaled

TOUCH = "touch"
"""The tag of an attack against which worn armor doesn't count."""
GROWTH = "percent_larger"
"""The target of a modifier by which a creature's damage dice grow, and its bonuses don't."""

Names = Annotated[tuple[Name, ...], Field(max_length=50)]
ByRound = Annotated[tuple[DiceText, ...], Field(max_length=50)]
AbsorbedBy = Literal["attack", "level", "point"]
Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=50)]


class Save(Record):
    against: Name = "spells"
    does: Literal["negates", "halves", "resists", "special", "ends"] = "negates"
    """`halves` and `resists` let half or all of the damage through, and nothing else.

    What a `special` one does is in the text: it is rolled, and lets nothing through if it is made.
    """
    bonus: Number = 0
    score: Name = ""
    """The score whose bonus is added to the roll."""
    difficulty: Count = 0
    """If set, this is the number to reach, whatever the creature's own saves."""
    least_hit_dice: Count = 0
    """Creatures with fewer hit dice than this get no save."""
    or_strength: Count = 0
    """A character with this much Strength gets the save, whatever their hit dice."""
    denied_to: Names = ()
    """Creatures with one of these tags get no save."""
    then: Name = ""
    """Another of the thing's uses, which befalls those who make the save."""


class Revival(Record):
    """The terms on which the dead come back. With none, it is with 1 hit point and no spells."""

    loses_level: bool = False
    constitution: Count = 0
    """Lost for good by one who has no level to lose."""
    point_a_hit_die: bool = False
    keeps_spells: bool = False
    bodies: dict[Name, Count] = {}
    """The new bodies, each with its highest roll on d100. They come with new physical scores."""
    new_hit_points: bool = False
    loses_hit_die: bool = False
    """With a level goes one new roll of the hit die, off the old body's total."""


class Sapping(Record):
    """Points off every score, and more each time that it is suffered."""

    points: Count
    """With 0, it takes what the use's modifiers roll."""
    most: Count
    lowest: Count = 1
    """No score is taken below this."""


class Attacker(Record):
    """What attacks in a caster's stead, without their attack bonus, Strength or Dexterity."""

    fights_as: Name = ""
    """It has this class's attack bonus, at the caster's level."""
    score: Name = ""
    hits_on: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest face that always hits."""


class Users(Record):
    classes: Names = ()
    """None listed means all."""
    lowest: Level = 1
    highest: Level = limits.LEVEL

    def include(self, classes: Collection[str], level: int) -> bool:
        of_class = not self.classes or any(key in classes for key in self.classes)
        return of_class and self.lowest <= level <= self.highest


class Follows(Record):
    """What a monster's blow must have done for another of its attacks to follow."""

    blow: Name
    hits: Annotated[int, Field(ge=1, le=limits.DICE)] = 1
    """How many of those blows must hit one target."""
    natural: Annotated[int, Field(ge=1, le=20)] = 1
    """The least that the die must show for a hit to count."""
    percent: Annotated[int, Field(ge=1, le=100)] = 100
    each: bool = False
    """Whether it follows every hit, and not just once for each target."""


class Summons(Record):
    monsters: Annotated[Names, Field(min_length=1)]
    """The ids of the kinds that may come, of which one is rolled."""
    count: Scaled | None = None
    counts: dict[Name, Scaled] = {}
    """How many come of each kind for which it isn't `count`."""


class Use(Record):
    name: Name = ""
    """Tells it from the thing's other uses. A reversed spell has its own name here."""
    gist: Line = ""
    reversed: bool = False
    target: Literal["self", "ally", "party", "foe", "area"] = "self"
    spell: Name = ""
    """It casts this spell, or the reversed form of this name. Fields set here replace its own."""
    level: Level | None = None
    """The caster level at which it works, whoever uses it."""
    charges: Count = 1
    """Spent from an item that has them."""
    per_day: Count = 0
    single_use: bool = False
    """An item that the player has given it loses it when it is used."""
    absorbs: Names = ()
    """While the item is worn, it takes harm with these tags, or that drains, for its charges."""
    absorbs_by: AbsorbedBy = "attack"
    """What each charge pays for. By the point, it takes only damage."""
    absorbs_up_to: Scaled | None = None
    """With this, the use leaves an effect that absorbs, and has so many charges of its own."""
    classes: Names = ()
    """Only these can use this power of an item. None listed means all."""
    usual_for: Users | None = None
    """For these users it replaces the first use, and other users don't have it."""

    attack: Literal["", "melee", "missile"] = ""
    """It must hit first."""
    to_hit: Number = 0
    to_hit_after: dict[Name, Number] = {}
    """What a monster adds to that once its attack of this name has hit the same target."""
    attacker: Attacker | None = None
    tags: Names = ()
    """What it is, for immunities and for modifiers that hold `against` it: fire, sleep, poison."""
    only: Names = ()
    """It affects only creatures with one of these tags."""
    spares: Names = ()
    """It affects no creature with one of these tags."""
    hit_dice: Scaled | None = None
    """It affects so many hit dice in all, the weakest first."""
    most_hit_dice: Count | None = None
    """No stronger creature is affected."""
    most_hit_points: Count | None = None
    """No creature that has more left is affected."""
    creatures: Scaled | None = None
    """It reaches only so many of those that it can affect, in the order in which they are named."""
    instead: dict[Name, Name] = {}
    """By a creature's tag, the name of another of the thing's uses that befalls it instead."""
    save: Save | None = None

    damage: Scaled | None = None
    times: Scaled | None = None
    """So many missiles or blows, each rolled apart."""
    one_each: bool = False
    """No target takes two of them, and any to spare are lost."""
    reduces_to: Scaled | None = None
    """The hit points that it leaves: with `damage`, only if that would fell the target."""
    siphons: Duration | None = None
    """For so long, the user has the damage dealt as temporary hit points."""
    heals: Scaled | None = None
    heals_fully: bool = False
    leaves: Scaled | None = None
    """The damage that a full healing leaves."""
    temporary: Scaled | None = None
    """Temporary hit points."""
    drains: Scaled | None = None
    """The levels that it drains, which come back after any `lasts`."""
    restores: Count = 0
    """How many levels lost to energy drain it gives back."""
    saps: Sapping | None = None
    mends_score: bool | Scaled = False
    """It restores the most damaged ability score: in full if true, or else by so many points."""
    which_score: Name = ""
    """The one to mend, in place of the worst."""
    kills: bool = False
    raises: bool = False
    revival: Revival = Revival()
    cures: Names = ()
    """Conditions, and the tags of effects, that it ends."""
    rolls: dict[Name, Scaled] = {}
    """Any other dice that it calls for, by what they decide."""

    lasts: Duration | None = None
    """How long the effects below last. With none, they last until they are ended."""
    modifiers: Modifiers = ()
    conditions: Names = ()
    damage_each_round: Scaled | None = None
    damage_by_round: ByRound = ()
    """The dice of each of its last rounds in turn, with none where it is empty."""
    heals_each_round: Scaled | None = None
    damage_each_hit: Scaled | None = None
    """Magical damage that the target's weapon adds."""
    weapons: Names = ()
    """The kinds of melee weapon that `weapon_damage`, `hit.this` and `damage.this` reach."""
    weapon_damage: DiceText = ""
    """Rolled in place of the weapon's own dice."""
    then: "Use | None" = None
    """What befalls the target when `lasts` runs out, or else at each `every` until it does."""
    every: Duration | None = None
    cancels: Names = ()
    """If the target has an effect with one of these tags, that ends and this doesn't begin."""
    doubled_against: Names = ()
    summons: Summons | None = None
    follows: Follows | None = None
    recharge: Count = 0
    """The rounds that a monster must let pass before it uses this again."""
    light: bool = False
    lingers: bool = False
    """It is listed as running until it is ended, though it changes no number."""

    def affects(self, tags: Collection[str]) -> bool:
        suits = not self.only or any(tag in tags for tag in self.only)
        return suits and not any(tag in tags for tag in self.spares)

    @property
    def helps(self) -> bool:
        """Whether it is aimed at the user or at friends, and not at foes."""
        return self.target in ("self", "ally", "party")

    @property
    def changes_scores(self) -> bool:
        return any(it.target.startswith("score.") for it in self.modifiers)


def uses_open_to(uses: Sequence[Use], classes: Collection[str], level: int) -> tuple[Use, ...]:
    """Returns the uses that someone of these classes and this level has."""
    own = [use for use in uses if use.usual_for and use.usual_for.include(classes, level)]
    common = tuple(use for use in uses if not use.usual_for)
    return (own[0].changed(name="", usual_for=None), *common[1:]) if own else common


Uses = Annotated[tuple[Use, ...], Field(max_length=30)]
