"""The records in OnceWas's data files."""

from typing import Annotated, Literal

from pydantic import Field

from model.dice import DiceText
from model.record import Count, Line, Name, Number, Record
from model.rules import rulebook
from model.rules.rulebook import Ability, Entry, Sides
from model.words import dotted, signed

Rate = Annotated[str, Field(pattern=r"^\d{1,2}/\d$")]
SpellLevel = Annotated[int, Field(ge=0, le=9)]
Slots = dict[SpellLevel, Annotated[int, Field(ge=0, le=99)]]
Gain = Annotated[int, Field(ge=0, le=99)]


class Bands(Record):
    light: Count
    medium: Count
    heavy: Count


class Race(rulebook.Race):
    movement: Bands
    saves: dict[str, Number] = {}
    thief: dict[str, Number] = {}
    largest_hit_die: Sides | None = None
    darkvision: Count = 0
    missile_bonus: Number = 0
    initiative_bonus: Number = 0
    languages: tuple[str, ...] = ()
    barred_weapons: tuple[str, ...] = ()
    small: bool = False
    hides: bool = False


class LevelRow(Record):
    """Skill points, feats and proficiencies are what the level adds."""

    xp: Count
    attack: Number
    skill_points: Gain = 0
    feats: Gain = 0
    proficiencies: Gain = 0
    attacks: Rate = "1/1"
    special_hit: Number = 0
    special_damage: Number = 0
    bow: Number | None = None
    arrows: Rate = "1/1"
    lay_hands: Count = 0
    sneak_attack: Count = 0


class Titles(Record):
    """A pair is written `Lord/Lady`."""

    neutral: Name
    lawful: Name = ""
    chaotic: Name = ""


class Wilderness(Record):
    move_silently: Number
    hide: Number
    track: Number


class Casting(Record):
    list: str
    score: str
    bonus: bool = True
    spellbook: bool = False
    lesser: Name = "Cantrips"
    """What its spells of level 0 are called."""
    inherent: tuple[Name, ...] = ()
    favours: tuple[Name, ...] = ()
    """Spells that a random character prepares first."""


class CharacterClass(rulebook.CharacterClass):
    hit_die: Sides
    flat_hit_points: Count
    combines: tuple[str, ...] = ()
    counts_as: tuple[str, ...] = ()
    """For the prerequisites of feats."""
    armor: tuple[Literal["light", "mail", "plate", "shield"], ...] = (
        "light",
        "mail",
        "plate",
        "shield",
    )
    weapons: tuple[str, ...] = ()
    """None listed means any."""
    languages: tuple[str, ...] = ()
    specializes: bool = False
    enemy_damage: Number = 0
    arcane_bolt: bool = False
    deity: bool = False
    capped_by_deity: bool = False
    can_fall: bool = False
    casting: Casting | None = None
    levels: dict[int, LevelRow] = {}
    titles: dict[int, Titles] = {}
    saves: dict[int, dict[str, Number]] = {}
    slots: dict[int, Slots] = {}
    turning: dict[int, dict[str, int | Literal["No", "T", "D"]]] = {}
    affinity: dict[int, dict[int, int | Literal["No", "C", "B"]]] = {}
    thief: dict[int, dict[str, int | Literal["No"]]] = {}
    wilderness: dict[int, Wilderness] = {}


class Gear(rulebook.Gear):
    size: Literal["", "S", "M", "L"] = ""
    damage: DiceText = ""
    two_handed: DiceText = ""
    melee: bool = False
    ranges: tuple[Count, Count, Count] | None = None
    shoots: str = ""
    """The family of its ammunition."""
    family: str = ""
    """The weapon or ammunition that it counts as, if not itself."""
    bow: bool = False
    armor_class: Number = 0
    grade: Literal["light", "mail", "plate", "shield"] = "light"

    def summary(self) -> str:
        if self.armor_class:
            return f"AC {signed(self.armor_class) if self.kind == 'shield' else self.armor_class}"
        return dotted(self.damage, "{}/{}/{} ft".format(*self.ranges) if self.ranges else "")

    def protection(self) -> int:
        return self.armor_class

    def needs(self) -> str:
        return self.shoots


class Feat(Ability):
    """Of `classes` and `races`, any one will do; the other prerequisites are all needed."""

    category: Name = ""
    classes: tuple[str, ...] = ()
    races: tuple[str, ...] = ()
    minimums: dict[str, Number] = {}
    feats: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    repeatable: bool = False
    during: str = ""
    """A condition, or `two-weapons`: its modifiers count only then."""
    replaces: str = ""
    armor: tuple[str, ...] = ()
    any_weapon: Count = 0


class Skill(Entry):
    scores: Annotated[tuple[str, ...], Field(min_length=1)]
    difficulty: Count | None = None


class Spell(Entry):
    level: SpellLevel
    range: Name = ""
    duration: Name = ""
    reversible: bool = False
    text: Line = ""


class Condition(rulebook.Condition):
    half_speed: bool = False
    immobile: bool = False
    flat_footed: bool = False
    spell_failure: Count = 0
    fails: tuple[str, ...] = ()


class Language(Entry):
    secret: bool = False


class ThiefAbility(Entry):
    score: str


class Undead(Entry):
    hit_dice: Count


class SaveSituation(Record):
    score: str
    saves: tuple[str, ...]


class CriticalHit(Record):
    text: Line
    maximum: bool
    roll: bool
    mishap: bool


class SpellFailure(Record):
    text: Line
    damage: DiceText = ""


class MonsterWorth(Record):
    xp: Count
    per_ability: Count


class Bonus(Record):
    bonus: Number


class Combat(Record):
    unarmored: Number
    short_range: Number
    long_range: Number
    main_hand: Number
    off_hand: Number
    sneak_attack: Number
    bolt_range: Count
    bolt_die: Sides
    town_penalty: Number


class Mastery(Record):
    difficulty: Number
    price: Count
