"""What a stat block says, before the book fills in the rest. None is what it doesn't say."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from model.records.scaled import Duration
from model.records.use import Save
from model.stat_blocks.cursor import Span

_REPEATABLE = {"special", "defenses", "spells", "gear", "groups", "setting", "climate", "remark"}
NOTE = "note"
"""The kind of a rider that is only the block's own words, which are said on a hit."""


@dataclass
class Block:
    heading: Span
    span: Span
    """All of it but the heading."""
    fields: dict[str, Span] = field(default_factory=dict)
    """The value of each, by the key of its label."""
    labels: dict[str, str] = field(default_factory=dict)
    lists: list[tuple[str, Span]] = field(default_factory=list)
    """The fields that may come more than once, and each `remark` that has no label."""
    strays: list[Span] = field(default_factory=list)
    """Fields that it has no place for."""
    title: Span | None = None
    """What stands over a table, whose columns may be named only `Black` and `Polar`."""
    tabled: bool = False
    column: int = 0
    """Which column of a table it is, if that has no name of its own."""

    def add(self, key: str, value: Span, whole: Span) -> None:
        """Adds a field. `whole` is its label and its value."""
        if key in _REPEATABLE:
            self.lists.append((key, value))
        elif key in self.fields:
            self.strays.append(whole)
        else:
            self.fields[key] = value


class SaveTerms(NamedTuple):
    against: str = ""
    bonus: int | None = None
    halves: bool = False

    def over(self, earlier: "SaveTerms | None") -> "SaveTerms":
        """Returns these terms, with the earlier ones for whatever they don't say."""
        against, bonus, halves = earlier or self
        bonus = bonus if self.bonus is None else self.bonus
        return SaveTerms(self.against or against, bonus, self.halves or halves)

    def applied_to(self, save: Save) -> Save:
        """Returns a use's save, with the kind and the bonus that these terms give, if any."""
        bonus = save.bonus if self.bonus is None else self.bonus
        return save.changed(against=self.against or save.against, bonus=bonus)


class Rider(NamedTuple):
    """Something that a hit does besides its damage."""

    kind: str
    span: Span
    amount: str = ""
    score: str = ""
    chance: int = 100
    save: SaveTerms | None = None
    automatic: bool = False
    """It allows no save."""
    venom: bool = False
    """It is what a poison does."""
    mild: bool = False
    """It is a poison that is said not to kill."""
    lasts: Duration | None = None
    dies_after: Duration | None = None
    limb: str = ""
    """The attack that it is said to go with."""
    on_a_hit: bool = False
    """It is said to go with any hit."""
    aside: bool = False
    """It is only remarked on, so it may be no part of a hit."""


@dataclass
class Blow:
    """One entry in a list of attacks, or in a list of their damage."""

    span: Span
    name: str = ""
    times: str = "1"
    damage: str = ""
    by_weapon: bool = False
    plus: int = 0
    """This is added to the damage of the weapon."""
    to_hit: int = 0
    riders: list[Rider] = field(default_factory=list)
    instead: bool = False
    """It is an alternative to the usual attacks."""
    trails: bool = False
    """It is listed after an alternative, with no "or" of its own."""
    counted: bool = False
    """The block says how many times it is struck."""
    plural: bool = False
    effect: bool = False
    """Its name is only what a hit does, as `poison` is."""
    rate: str = ""
    """So many attacks in so many rounds: `3/2`."""
    per_die: bool = False
    """Its damage is for each of the monster's hit dice."""
    plus_per_die: int = 0
    by_points: bool = False
    """Its damage is the hit points that the monster has left."""
    doubled: bool = False
    """It does twice the damage of the monster's usual blow."""
    save: SaveTerms | None = None
    per_day: int = 0
    natural: int = 0
    """It follows a blow whose die shows this or more."""
    automatic: bool = False
    """It needs no roll to hit."""
    area: bool = False
    ranged: bool = False
    remarks: list[Span] = field(default_factory=list)
    """Terms that are understood, and only said, such as its range."""
    for_all: bool = False
    """What it says holds for the entries before it too."""

    @property
    def only_a_weapon(self) -> bool:
        return self.by_weapon and not (self.damage or self.name)

    @property
    def has_note(self) -> bool:
        return any(rider.kind == NOTE for rider in self.riders)

    @property
    def effects(self) -> list[Rider]:
        """Those of its riders that are understood."""
        return [rider for rider in self.riders if rider.kind != NOTE]

    def take_terms_of(self, other: "Blow") -> None:
        """Adds what another entry says of this one's save, reach and uses a day."""
        self.save, self.per_day = other.save or self.save, other.per_day or self.per_day
        self.area, self.ranged = self.area or other.area, self.ranged or other.ranged
        self.by_points |= other.by_points
        self.automatic |= other.automatic
        self.remarks = [*self.remarks, *other.remarks]


class HitDice(NamedTuple):
    printed: str
    level: int
    points: str


@dataclass
class Said:
    name: str = ""
    count: str = ""
    race: str = ""
    calling: str = ""
    """The id of its class."""
    level: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    hit_dice: HitDice | None = None
    points: list[int] = field(default_factory=list)
    bonus: int | None = None
    thac0: int | None = None
    descending: bool = False
    """Its armor class is, so it was written for another game."""
    attacks_as: int | None = None
    """The hit dice that its attack bonus goes by, where they aren't its own."""
    to_hit: int = 0
    """This is added to every roll to hit."""
    saves: tuple[str, int] | None = None
    """The class and the level that it saves as."""
    saves_race: str = ""
    five_saves: tuple[int, ...] = ()
    attacks: list[Blow] = field(default_factory=list)
    damage: list[Blow] = field(default_factory=list)
    specials: list[Blow] = field(default_factory=list)
    """The attacks that are listed apart from the rest: `SA hug for 2-8`."""
    weapons: list[Blow] = field(default_factory=list)
    riders: list[Rider] = field(default_factory=list)
    """Those that are listed apart from any attack."""
    spells: list[tuple[str, str]] = field(default_factory=list)
    """The id and the name of each, as often as it is prepared."""
    tags: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    """The fields of a Monster that it gives outright."""
    reminders: list[Span] = field(default_factory=list)
    """Special attacks that are left to the referee."""
    other_armor: list[str] = field(default_factory=list)
    """A sentence for each armor class that holds only sometimes."""
    conversions: list[str] = field(default_factory=list)

    @property
    def usual_blows(self) -> list[Blow]:
        """The entries of its list of attacks, and those of its list of damage."""
        return [*self.attacks, *self.damage]
