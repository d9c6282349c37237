"""Everything that can be shown of a character, and done to them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from model.character import Character
from model.errors import RollbookError
from model.rules.rulebook import Rulebook
from model.sheet.action import Action, Choice
from model.sheet.blocks import Block, Cell, Glance, Row, Tile
from model.sheet.health import Health
from model.sheet.stat import Stat

TABS = {
    "play": "Play",
    "spells": "Spells",
    "gear": "Gear",
    "skills": "Skills & feats",
    "advancement": "Advancement",
    "notes": "Notes",
    # Shown beside the sheet, whatever the tab.
    "clock": "",
}


class Progress(NamedTuple):
    xp: int = 0
    fraction: float = 0
    text: str = ""


@dataclass(eq=False, repr=False)
class Sheet:
    """Filled in by a game's topics. Numbers come at once; blocks, when their tab is asked for.

    Nothing in it may refer back to it: a cycle would keep each old sheet until the next collection.
    """

    character: Character
    book: Rulebook
    stats: dict[str, Stat]
    health: Health
    families: dict[str, str]
    """What to call each family of values, such as `save.*`."""
    progress: Progress = field(default_factory=Progress)
    tiles: list[Tile] = field(default_factory=list)
    afflictions: list[str] = field(default_factory=list)
    """What ails the character, to be named beside their health."""
    problems: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    offers: list[Action] = field(default_factory=list)
    """What the moment calls for: a level that is due, stabilizing."""
    commands: dict[str, Action] = field(default_factory=dict)
    """Actions that belong to no one row."""
    glance: dict[str, Glance] = field(default_factory=dict)
    attacks: Callable[[], Iterable[Row]] = tuple
    """Those at the ready, the usual one first: a name, and the chips that roll."""
    header: list[Cell] = field(default_factory=list)
    """The line under the name."""
    kit: str = ""
    """Any class kit, with its level."""
    kit_cells: Sequence[Cell] = ()
    trained_with: Sequence[str] = ()
    """The weapons that the character has chosen to learn, by id, the favourite first."""
    immunities: frozenset[str] = frozenset()
    """The tags of attacks that do nothing to the character."""
    spare_load: float = math.inf
    """How much more can be carried in comfort."""
    readiers: list[Callable[[Character, Random], Character]] = field(default_factory=list)
    """Edits that get a random character ready for the day."""
    tab_names: dict[str, str] = field(default_factory=TABS.copy)
    _makers: dict[str, list[Callable[[], Iterable[Block]]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    _unlisted: list[Callable[[], Iterable[Action]]] = field(default_factory=list)
    _blocks: dict[str, list[Block]] = field(default_factory=dict)

    def show(self, tab: str, maker: Callable[[], Iterable[Block]]) -> None:
        self._makers[tab].append(maker)

    def command(self, action: Action) -> Action:
        self.commands[action.id] = action
        return action

    def on_the_quick_line(self, maker: Callable[[], Iterable[Action]]) -> None:
        """Actions that no block shows."""
        self._unlisted.append(cache(lambda: [*maker()]))

    @property
    def tabs(self) -> dict[str, str]:
        return {tab: name for tab, name in self.tab_names.items() if name and tab in self._makers}

    @property
    def race_name(self) -> str:
        return self.book.races[self.character.race].name

    @property
    def class_name(self) -> str:
        return self.book.classes[self.character.class_id].name

    @property
    def summary(self) -> str:
        return f"{self.race_name} {self.class_name} {self.character.level}"

    def blocks(self, tab: str) -> list[Block]:
        if tab not in self._blocks:
            self._blocks[tab] = [block for make in self._makers.get(tab, ()) for block in make()]
        return self._blocks[tab]

    def rows(self) -> Iterator[Row]:
        return (row for tab in TABS for block in self.blocks(tab) for row in block.rows)

    def actions(self) -> Iterator[Action]:
        """Every action a click away, the commonest first."""
        yield from self.commands.values()
        yield from (choice.action for choice in self.choices)
        for tab in TABS:
            for block in self.blocks(tab):
                yield from block.actions
                yield from (cell.action for row in block.rows for cell in row.cells if cell.action)
        for maker in self._unlisted:
            yield from maker()

    def find_action(self, action_id: str) -> Action | None:
        in_menus = (action for row in self.rows() for action in row.menu())
        for actions in (self.actions(), in_menus):
            if found := next((action for action in actions if action.id == action_id), None):
                return found
        return None

    def action(self, action_id: str) -> Action:
        if action := self.find_action(action_id):
            return action
        raise RollbookError(f"{self.character.display_name} can't do that.")
