"""A character: only what the player chose, rolled or suffered. Every other number is derived."""

from datetime import date, datetime
from typing import Annotated, Literal, Self, TypeVar
from uuid import UUID, uuid4

from pydantic import Field, model_validator

from model import limits
from model.belongings import Follower, Item
from model.modifier import Modifier
from model.record import Count, Level, Line, Name, Number, Record, Score, Text
from model.words import dotted

T = TypeVar("T")
Entries = Annotated[tuple[T, ...], Field(max_length=limits.ENTRIES)]
SpellLevel = Annotated[int, Field(ge=0, le=20)]
Tone = Literal["", "good", "bad"]


class PaperTotal(Record):
    """Hit points copied with no rolls, and the level and Constitution that they were for."""

    points: Count
    level: Level
    constitution: Score


class KnownSpell(Record):
    name: Name
    level: SpellLevel
    mastered: bool = True
    learned_at: Level = 1
    range: Name = ""
    duration: Name = ""


class PreparedSpell(Record):
    name: Name
    level: SpellLevel
    cast: bool = False


class Effect(Record):
    """Something passing: a condition of the rulebook, a burning torch, a spell."""

    name: Name
    condition: Name = ""
    ends: Count | None = None
    """The round on the character's clock at which it runs out."""
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=50)] = ()
    light: bool = False


class Award(Record):
    day: date
    why: Name = ""
    earned: Number
    gained: Number
    """After the racial bonus and the one-level limit."""


class LogEntry(Record):
    at: datetime
    title: Line
    detail: Line = ""
    figure: Name = ""
    tone: Tone = ""

    @property
    def line(self) -> str:
        return dotted(self.title + f" ({self.figure})" * bool(self.figure), self.detail)


class JournalEntry(Record):
    day: date
    text: Text


class HouseRules(Record):
    """A house-rule file, carried whole so that the character shows the same anywhere."""

    name: Name
    toml: Text


class Character(Record):
    format: Literal[2] = 2
    id: UUID = Field(default_factory=uuid4)
    game: Name
    name: Name = ""
    race: Name
    class_id: Name = Field(alias="class")
    level: Level = 1
    alignment: Name = ""
    sex: Literal["", "female", "male"] = ""
    party: Name = ""
    party_id: UUID | None = None
    """Which party that is, whatever it comes to be called."""
    retired: bool = False
    details: dict[Name, Line] = {}
    scores: dict[Name, Score]
    hit_rolls: Annotated[
        tuple[Annotated[int, Field(ge=1, le=limits.SIDES)] | None, ...],
        Field(max_length=limits.LEVEL),
    ] = ()
    """By level, from 1. Those above the character's level lie dormant."""
    paper_total: PaperTotal | None = None
    xp: Count = 0
    awards: Entries[Award] = ()
    picks: dict[Name, Entries[Name]] = {}
    """Feats, skill ranks and the like, in the order earned. Those not yet earned lie dormant."""
    spells: Entries[KnownSpell] = ()
    prepared: Entries[PreparedSpell] = ()
    spell_notes: dict[Name, Text] = {}
    items: Annotated[tuple[Item, ...], Field(max_length=limits.ITEMS)] = ()
    coins: dict[Name, Count] = {}
    tithe_owed: Count = 0
    followers: Entries[Follower] = ()
    adjustments: Entries[Modifier] = ()
    overrides: dict[Name, Number | Name] = {}
    damage: Count = 0
    stabilized: bool = False
    negative_levels: Annotated[int, Field(ge=0, le=limits.LEVEL)] = 0
    drained_points: Count = 0
    fallen: bool = False
    effects: Entries[Effect] = ()
    used: dict[Name, Count] = {}
    clock: Count = 0
    """Rounds since the first morning."""
    notes: Text = ""
    journal: Entries[JournalEntry] = ()
    log: Annotated[tuple[LogEntry, ...], Field(max_length=limits.LOG)] = ()
    house_rules: Annotated[tuple[HouseRules, ...], Field(max_length=50)] = ()
    portrait: Annotated[str, Field(max_length=limits.PORTRAIT_BYTES * 4 // 3 + 4)] = ""
    """A PNG or JPEG, in base64."""

    @model_validator(mode="after")
    def _items_are_distinct(self) -> Self:
        if len({item.id for item in self.items}) < len(self.items):
            raise ValueError("two items have the same id")
        return self

    @property
    def display_name(self) -> str:
        return self.name.strip() or "Unnamed"

    def as_new(self) -> Self:
        """The same character with an identity of its own."""
        return self.changed(id=uuid4())


def replaced(entries: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """`entries` with one replaced, or removed when nothing is given."""
    return (*entries[:index], *new, *entries[index + 1 :])
