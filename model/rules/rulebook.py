"""What every game's rulebook has. A game subclasses these records to add its own tables."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, PrivateAttr, model_validator

from model import limits
from model.belongings import ItemKind
from model.dice import DiceText
from model.errors import quoted, suggestion
from model.modifier import Modifier
from model.record import Count, Level, Line, Name, Number, Record, Weight
from model.rules.articles import Prose
from model.rules.compendium import Compendium
from model.rules.employment import Employment, Travel
from model.rules.encounters import Encounters
from model.scaled import Duration, Unit
from model.use import Use, Uses

T = TypeVar("T")
Ladder = Annotated[dict[int, T], Field(min_length=1)]
"""Rows by level or score. Each holds until the next, and the ends hold beyond the table."""
Sides = Annotated[int, Field(ge=1, le=limits.SIDES)]


def step_at(ladder: Mapping[int, object], number: int) -> int:
    if number in ladder:
        return number
    return max((step for step in ladder if step < number), default=min(ladder))


def row_at(ladder: Mapping[int, T], number: int, path: str = "") -> tuple[T, str]:
    """The row that holds at `number`, and its citation."""
    step = step_at(ladder, number)
    return ladder[step], f"{path}.{step}"


def check_known(names: Iterable[str], known: Collection[str], where: str) -> None:
    """For validators: every one of `names` must be among `known`."""
    for name in names:
        if name not in known:
            raise ValueError(f"{where}: {quoted(name)} is unknown.{suggestion(name, known)}")


def check_row(row: Collection[str], columns: Collection[str], where: str) -> None:
    """For validators: a row must have just these columns."""
    check_known(row, columns, where)
    if missing := [column for column in columns if column not in row]:
        raise ValueError(f"{where}: {missing[0]} is missing")


class Entry(Record):
    name: Name
    like: Name = ""
    """The entry that a house rule started this one from."""


def names_of(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {key: entry.name for key, entry in entries.items()}


class Ability(Entry):
    """Something that a race, class or feat gives."""

    text: Line = ""
    level: Level = 1
    modifiers: tuple[Modifier, ...] = ()
    uses: Count = 0
    uses_by_level: bool = False
    per: Literal["day", "encounter"] = "day"
    effect: tuple[Modifier, ...] = ()
    """What using it does. With no `uses`, it can be used at will."""
    rounds: Count = 0
    rounds_by_level: bool = False
    when_down: bool = False
    """It is used at 0 points or less, when nothing else can be."""
    granted: bool = False
    """A fallen character loses it."""
    use: Use | None = None
    """What using it does, where `effect` and `rounds` can't say."""
    traits: tuple[Name, ...] = ()
    """Rules of the game that it switches on, such as `finesse`."""

    def as_use(self) -> Use:
        span = {"each" if self.rounds_by_level else "base": self.rounds}
        lasts = Duration.model_validate(span) if self.rounds else None
        return self.use or Use(modifiers=self.effect, lasts=lasts)


class Race(Entry):
    about: Line = ""
    minimums: dict[str, Number] = {}
    maximums: dict[str, Number] = {}
    classes: tuple[str, ...]
    xp_bonus: Count = 0
    abilities: dict[str, Ability] = {}


class CharacterClass(Entry):
    about: Line = ""
    minimums: dict[str, Number] = {}
    races: tuple[str, ...] = ()
    """Races that may take it, besides those that list it."""
    abilities: dict[str, Ability] = {}
    tithe: Annotated[int, Field(ge=0, le=100)] = 0
    """The percentage of treasure that is owed."""
    favours: tuple[str, ...] = ()
    """The scores that a random character puts their best rolls in."""
    starting_gear: tuple[Annotated[tuple[str, ...], Field(min_length=1)], ...] = ()
    """A random character gets the first of each list that they can use and afford."""


class KitLevel(Record):
    xp: Count
    """Added to what the class needs."""


class Kit(Entry):
    """Powers on top of a class, for more experience a level."""

    about: Line = ""
    classes: Annotated[tuple[str, ...], Field(min_length=1)]
    level: Level = 1
    """The least at which it can be taken."""
    alignments: tuple[str, ...] = ()
    tithe: Annotated[int, Field(ge=0, le=100)] = 0
    starting_gear: tuple[Annotated[tuple[str, ...], Field(min_length=1)], ...] = ()
    """In place of the class's."""
    levels: Annotated[Mapping[int, KitLevel], Field(min_length=1)]


class Gear(Entry):
    kind: ItemKind = "gear"
    price: Count | None = None
    """In the smallest coin, for the whole bundle. Unset where the book gives none."""
    weight: Weight = 0
    bundle: Annotated[int, Field(ge=1, le=1000)] = 1
    each: Name = ""
    """What one of the bundle is called."""
    burns: DiceText = ""
    """For how many turns it gives light."""
    burns_in: Name = ""
    """What a player would say that they light, if not the fuel itself."""
    food: bool = False
    """One is eaten each day."""
    pack: bool = False
    """New gear goes into it, and one click drops it."""
    modifiers: tuple[Modifier, ...] = ()
    uses: Uses = ()
    text: Line = ""
    category: Name = ""
    """Its shelf in the shop, if not that of its kind."""
    capacity: Weight | None = None
    """The most that a container, a mount or a vehicle holds."""
    capacity_for: dict[str, Weight] = {}
    """By race, where theirs is made another size."""
    light_load: Weight | None = None
    """The most that a mount carries at full speed."""
    creature: Name = ""
    """The monster whose figures an animal has."""
    hit_points: Count = 0
    """A vehicle's."""
    speed: Count = 0

    def __hash__(self) -> int:
        return hash(self.name)

    def summary(self) -> str:
        return ""

    def protection(self) -> int:
        """More is better, whichever way the game counts armor."""
        return 0

    def with_plus(self, plus: int) -> Self:
        """As magic armor of this plus."""
        return self

    def needs(self) -> str:
        """The gear that it is no use without."""
        return ""


class ListedSpell(Entry):
    """A row of a list of spells. Whatever is left unset comes from the compendium."""

    level: Annotated[int, Field(ge=0, le=9)]
    range: Name = ""
    duration: Name = ""
    reversible: bool = False
    area: Name = ""
    gist: Line = ""
    text: Prose = ""
    uses: Uses = ()


class Coin(Record):
    value: Annotated[int, Field(ge=1, le=limits.NUMBER)]
    weight: Weight = 0
    common: bool = True
    """Prices and change are given in the common coins."""


Deed = Literal["act", "attack", "cast", "shoot", "charge"]
"""What a condition can forbid. `act` is everything, and `shoot` any missile but a crossbow's."""


class Condition(Entry):
    text: Line = ""
    modifiers: tuple[Modifier, ...] = ()
    rounds: Count = 0
    stacks: bool = False
    stops_healing: Literal["", "natural", "all"] = ""
    rest: Literal["", "short", "night"] = ""
    """The rest that ends it."""
    becomes: Name = ""
    """What a short rest leaves in its place."""
    worsens_to: Name = ""
    """What suffering it twice comes to."""
    forbids: tuple[Deed, ...] = ()
    helpless: bool = False
    ends_when_hurt: bool = False
    state: Literal["", "unconscious", "dead"] = ""
    tracked: bool = False
    """It follows from the numbers or has an action of its own, and so isn't offered to add."""


class Rolling(Record):
    """How a score is rolled."""

    dice: Annotated[int, Field(ge=1, le=20)]
    sides: Annotated[int, Field(ge=2, le=20)] = 6
    keep: Annotated[int, Field(ge=1, le=4)] = 3
    reroll_below: Annotated[int, Field(ge=1, le=20)] = 1
    in_order: bool = False
    swaps: Count = 0
    """How many pairs of scores rolled in order may change places."""
    trade: Count = 0
    """The points given up from one score for a point in another."""
    trade_between: tuple[Count, Count] = (9, 18)
    flips: bool = False
    """Every score may be turned upside down, as the dice would be."""
    money: DiceText = ""
    """In the largest common coin."""

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        if self.reroll_below > self.sides or self.keep > self.dice:
            raise ValueError("it rerolls every face, or keeps more dice than it rolls")
        return self


class DeathSave(Record):
    """At 0 points a save keeps death off for some rounds, in which the wounds must be bound."""

    save: Name
    rounds: DiceText
    days_to_mend: Count
    """Until rest gives the first hit point."""


class Play(Record):
    rounds_per_turn: Annotated[int, Field(ge=1, le=1000)] = 10
    turns_per_day: Annotated[int, Field(ge=3, le=1000)] = 144
    short_rest_turns: Annotated[int, Field(ge=1, le=1000)] = 3
    night_heals: Count = 1
    bed_rest_heals: Count = 0
    dead_at: Annotated[int, Field(ge=-1000, le=0)] = -10
    dead_at_score: Name = ""
    """Death comes as far below 0 as this score is above it, in place of `dead_at`."""
    death_save: DeathSave | None = None
    bleeds: bool = False
    stabilizes_on: Count = 0
    """What the dying must reach with d20 and Constitution to stop bleeding unaided."""
    knockout_turns: DiceText = ""
    """How long someone lies senseless who falls with any subduing damage."""
    wounds_alone_kill: bool = False
    """No one is knocked out whose other damage would have felled them by itself."""
    hunger_after: Count | None = None
    """Days without food that do no harm. Each one more costs a hit point."""
    helpless_dexterity: Number | None = None
    """What Dexterity adds to the armor class of the helpless."""
    helpless_in_melee: Number = 0
    """What else it takes from their armor class, against melee attacks."""
    at_zero: dict[str, Name] = {}
    """The condition of one whose score is 0."""
    one_level_limit: bool = False
    xp_per_coin: Count = 0
    """For each of the largest common coin that is brought to safety."""
    initiative_die: Sides = 6

    def knocks_out(self, maximum: int, damage: int, subdual: int) -> bool:
        """Whether this damage, of which some may be subduing, leaves someone only senseless."""
        slain = self.wounds_alone_kill and damage - subdual >= maximum
        return bool(self.knockout_turns and subdual) and damage >= maximum and not slain

    def rounds_in(self, unit: Unit) -> int:
        day = self.rounds_per_turn * self.turns_per_day
        short = {"round": 1, "minute": day // 1440, "turn": self.rounds_per_turn, "hour": day // 24}
        long = {"day": day, "week": 7 * day, "month": 30 * day, "year": 365 * day}
        return max(1, (short | long)[unit])


class Scrolls(Record):
    """Reading a spell above one's level: the die, less so much a level, must reach `needs`."""

    die: Sides = 20
    needs: Number = 1
    per_level: Number = 0
    unknown: Number = 0
    """Taken off as well for a spell that isn't in the reader's spellbook."""
    adds_score: bool = False
    ability: Name = ""
    ability_list: Name = ""
    """The key of a number on d20 with which someone of another class reads this list."""


class OptionalRule(Entry):
    """One that the book leaves to the referee. Ticked, it is carried as a house rule."""

    about: Line
    group: Name = ""
    """Only one of a group can be on."""
    changes: dict[str, Any]


class GameState(Record):
    """What a game keeps in `Character.game_state`. A game that needs more subclasses it."""

    tithe_owed: Count = 0
    hungry_days: Count = 0
    in_town: bool = False
    subdual: Count = 0
    """How much of the damage was subduing, as of the last wound."""
    kit: Name = ""
    kit_levels_behind: Count = 0


class Rulebook(Record):
    STATE: ClassVar[type[GameState]] = GameState

    name: Name
    credit: Line
    scores: dict[str, Name]
    alignments: dict[str, Name] = {}
    weight_unit: Name = "lb"
    highest_level: Level = limits.LEVEL
    rolling: Rolling
    play: Play
    encounters: Encounters = Field(default_factory=Encounters)
    scrolls: Scrolls | None = None
    races: Mapping[str, Race]
    classes: Mapping[str, CharacterClass]
    kits: Mapping[str, Kit] = {}
    gear: Mapping[str, Gear] = {}
    coins: dict[str, Coin]
    """From the largest to the smallest."""
    conditions: Mapping[str, Condition] = {}
    saves: dict[str, Name] = {}
    given_names: dict[str, tuple[Name, ...]] = {}
    """For random characters: `female`, `male` and `family`."""
    options: dict[str, OptionalRule] = {}
    line_up: tuple[tuple[Name, ...], ...] = ()
    """The places of a random party in the order that they are filled, and the classes for each."""
    employment: Employment | None = None
    travel: Travel | None = None
    house_modifiers: dict[str, tuple[Modifier, ...]] = {}
    changed_by: dict[str, str] = {}
    """The house rule behind each path that one has changed."""
    _compendium: Compendium = PrivateAttr()

    def __hash__(self) -> int:
        """One is made for each game and set of house rules, and is known by its identity."""
        return id(self)

    @cached_property
    def compendium(self) -> Compendium:
        return self._compendium

    def with_compendium(self, compendium: Compendium) -> Self:
        self._compendium = compendium
        return self

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        for key, race in self.races.items():
            check_known(race.classes, self.classes, f"races.{key}.classes")
            check_known(race.minimums | race.maximums, self.scores, f"races.{key}")
        for key, entry in self.classes.items():
            check_known([*entry.minimums, *entry.favours], self.scores, f"classes.{key}")
            check_known(entry.races, self.races, f"classes.{key}.races")
            check_known(sum(entry.starting_gear, ()), self.gear, f"classes.{key}.starting_gear")
        for key, kit in self.kits.items():
            check_known(kit.classes, self.classes, f"kits.{key}.classes")
            check_known(sum(kit.starting_gear, ()), self.gear, f"kits.{key}.starting_gear")
            check_known(kit.alignments, self.alignments, f"kits.{key}.alignments")
        for key, condition in self.conditions.items():
            for field in ("becomes", "worsens_to"):
                other = getattr(condition, field) or key
                check_known([other], self.conditions, f"conditions.{key}.{field}")
        check_known(filter(None, [self.play.dead_at_score]), self.scores, "play.dead_at_score")
        if self.play.death_save:
            check_known([self.play.death_save.save], self.saves, "play.death_save.save")
        check_known(self.play.at_zero, self.scores, "play.at_zero")
        check_known(self.play.at_zero.values(), self.conditions, "play.at_zero")
        if not any(coin.value == 1 and coin.common for coin in self.coins.values()):
            raise ValueError("coins: a common coin must be worth 1, to give change in")
        return self

    def xp_for(self, class_id: str, level: int) -> int:
        """The total experience at which a level is reached."""
        raise NotImplementedError

    def parts(self, class_id: str) -> tuple[str, ...]:
        """The classes of a combination, or else the class itself."""
        return (class_id,)

    def hands_for(self, gear: Gear, race_id: str) -> int:
        """How many hands a weapon takes."""
        return 1

    def saves_at(self, class_id: str, level: int) -> Mapping[str, int]:
        """What a creature that saves as this class needs on d20. Level 0 is a normal man."""
        return {}

    def attack_at(self, class_id: str, level: int) -> int:
        """The attack bonus of what fights as this class, or 0 if there is no such class."""
        return 0

    def spell_rows(self) -> Mapping[str, Mapping[str, ListedSpell]]:
        """The lists of spells, if the game has any."""
        return {}

    def spell_lists(self) -> dict[str, str]:
        """Their names, by id."""
        return {key: key.title() for key in self.spell_rows()}

    def gives_light(self, spell_name: str) -> bool:
        return False

    def listed_spells(self) -> Iterator[tuple[str, str, int]]:
        """The id, name and level of each row of those lists."""
        for rows in self.spell_rows().values():
            yield from ((key, spell.name, spell.level) for key, spell in rows.items())

    def spell_names(self) -> dict[str, str]:
        return {key: name for key, name, _ in self.listed_spells()}

    def number_names(self) -> dict[str, str]:
        """What to call the numbers that modifiers aim at, where there is no sheet to ask."""
        kinds = {"score": "{}", "bonus": "{} bonus", "check": "{} checks"}
        return {
            f"{kind}.{key}": form.format(name)
            for kind, form in kinds.items()
            for key, name in self.scores.items()
        }

    def level_for(self, class_id: str, xp: int) -> int:
        level = 1
        while level < self.highest_level and self.xp_for(class_id, level + 1) <= xp:
            level += 1
        return level

    def may_be(self, race_id: str, class_id: str) -> bool:
        race, entry = self.races[race_id], self.classes[class_id]
        if entry.races:
            return class_id in race.classes or race_id in entry.races or race.like in entry.races
        return class_id in race.classes or entry.like in race.classes

    def objections(self, race_id: str, class_id: str, scores: Mapping[str, int]) -> list[str]:
        """Each requirement of the race and class that these natural scores break."""
        race, entry = self.races[race_id], self.classes[class_id]
        found = []
        if not self.may_be(race_id, class_id):
            found.append(f"The {entry.name} class isn't open to the {race.name} race.")
        for key, name in self.scores.items():
            owner = race if race.minimums.get(key, 0) > entry.minimums.get(key, 0) else entry
            if scores[key] < (least := owner.minimums.get(key, 0)):
                found.append(f"{owner.name} needs {name} {least}, not {scores[key]}.")
            if scores[key] > (most := race.maximums.get(key, limits.SCORE)):
                found.append(f"{race.name} allows {name} {most} at most, not {scores[key]}.")
        return found


per_rulebook = lru_cache(maxsize=limits.RULEBOOKS)
"""Keeps what a function works out from the rules alone. Callers mustn't change it."""
