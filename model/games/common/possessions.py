"""Items, completed from the rulebook and placed in their containers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from model.belongings import Item
from model.errors import RollbookError
from model.modifier import Modifier
from model.rules.rulebook import Gear
from model.words import signed

HOLDERS = ("container", "mount")


class Possession(NamedTuple):
    item: Item
    gear: Gear
    kind: str
    depth: int
    present: bool
    """Neither it nor what holds it has been left behind."""
    carried: bool
    """On the character's own person."""

    @property
    def name(self) -> str:
        item = self.item
        return f"{item.name} {signed(item.magic)}" if item.magic else item.name

    @property
    def weight(self) -> float:
        each = self.item.weight
        return self.item.quantity * (self.gear.weight / self.gear.bundle if each is None else each)

    @property
    def spendable(self) -> bool:
        return self.item.charges is not None or self.kind in ("consumable", "ammunition")

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.gear.modifiers + self.item.modifiers

    @property
    def works_when_used(self) -> bool:
        """As a potion does. Anything else works while it is worn."""
        return self.kind == "consumable" and bool(self.modifiers)

    def kinds(self, family: str = "") -> list[str]:
        """What it counts as, so that a rule for longswords reaches every one."""
        return [*filter(None, dict.fromkeys((self.item.base, self.gear.like, family)))]

    @property
    def price(self) -> float | None:
        """Of one."""
        if self.item.price is None and self.gear.price is not None:
            return self.gear.price / self.gear.bundle
        return self.item.price


def counted_name(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


@cache
def _unlisted() -> Gear:
    return Gear(name="")


def possessions_of(items: Sequence[Item], catalog: Mapping[str, Gear]) -> list[Possession]:
    """Every item, each followed by its contents. One whose holder is missing stands alone."""
    contents = defaultdict(list)
    for item in reversed(items):
        contents[item.inside].append(item)
    placed: dict[str, Possession] = {}
    for top in (*reversed(contents[""]), *items):
        waiting = [(top, 0, True, True)]
        while waiting:
            item, depth, present, carried = waiting.pop()
            if item.id in placed:
                continue
            gear = catalog.get(item.base) or _unlisted()
            kind = item.kind or gear.kind
            present = present and not item.left_behind
            carried = carried and present and kind != "mount"
            placed[item.id] = Possession(item, gear, kind, depth, present, carried)
            waiting += [(held, depth + 1, present, carried) for held in contents.get(item.id, ())]
    return list(placed.values())


def with_contents(possessions: Sequence[Possession], item_id: str) -> list[Possession]:
    start = next(
        (index for index, possession in enumerate(possessions) if possession.item.id == item_id),
        None,
    )
    if start is None:
        raise RollbookError("That item is no longer there.")
    inside = takewhile(
        lambda possession: possession.depth > possessions[start].depth, possessions[start + 1 :]
    )
    return [possessions[start], *inside]


def weights_held(possessions: Sequence[Possession]) -> dict[str, float]:
    """By the id of each thing that holds any."""
    held: dict[str, float] = defaultdict(float)
    for possession in reversed(possessions):
        if possession.depth:
            held[possession.item.inside] += possession.weight + held.get(possession.item.id, 0)
    return held
