"""Gear as people write it: `3 Potion of Healing`, `Chain Mail +1`, `20 arrows`."""

import re
from functools import lru_cache, partial
from typing import NamedTuple

from model.basics import limits
from model.basics.errors import RollbookError, quoted
from model.basics.typed_lists import split_count, split_list, with_count
from model.basics.words import capitalized, dotted, words_of
from model.games.common.gear.everyday_names import MATERIALS
from model.games.common.gear.gear_names import GearMatch, GearNames, split_plus, stems
from model.games.common.gear.item_wording import (
    Worth,
    singular_name,
    split_aside,
    split_holder,
    split_measure,
    split_worth,
    tidy_entry,
    with_count_first,
    with_figures,
    without_vessel,
)
from model.games.common.gear.magic_items import (
    bane_modifiers,
    disguise_item,
    magic_item,
    spell_scroll,
    spell_vessel,
)
from model.games.common.gear.purse import money
from model.games.common.gear.typed_charges import (
    SaidCharges,
    bare_charges,
    charges_after,
    charges_before,
)
from model.games.common.gear.typed_coins import read_coins
from model.games.common.inventory import item_from_book
from model.records.belongings import Item, OwnFigures
from model.rules.entries import Gear
from model.rules.rulebook import Rulebook

_QUOTED = re.compile(r'["“](.+)["”]')
_NAMED = re.compile(r"(.+?) \((.+)\)")
_VERSUS = re.compile(
    r"[,/]? ?\+(\d{1,2}) (?:vs\.?|versus|against) ([^\W\d][\w -]{0,40})$", re.IGNORECASE
)
_SILVERED = re.compile(r"(\d+ )?silver(?:ed|-\w+)? ([a-z -]+)", re.IGNORECASE)
_STATE = re.compile(r"(cursed|unidentified) (.+)", re.IGNORECASE)
_SPAN = re.compile(r"(day|week)s?\b", re.IGNORECASE)
_TRAILING_WORTH = re.compile(r"[^,]+, (?:each )?(?:worth|valued?) (?:[^,]|,\d{3})+", re.IGNORECASE)
_TRAILING_STATE = re.compile(r"([^,]+), (cursed|unidentified)", re.IGNORECASE)
_FIGURE = re.compile(r"(?:AC \+?(\d+)|\+(\d) AC)|(?:\d?(d\d+)(?: ?[+-] ?\d+)?(?: d\w+)?)", re.I)
_NOTHING = ("", "no armor", "nothing", "none")


class TypedItem(NamedTuple):
    item: Item
    """The item, which has no `base` if the book has nothing of the name."""
    doubt: str = ""
    """What was assumed, where the words could mean something else."""
    slip: str = ""
    """Why the name looks like a misspelling of one in the book."""
    charged: bool = False
    """Its charges were typed, and aren't just the usual number."""


@lru_cache(maxsize=1024)
def read_item(written: str, names: GearNames, beside: frozenset[str] = frozenset()) -> TypedItem:
    """Parses one typed item, not worn. `beside` has its owner's gear ids, to tell which arrows."""
    if written.endswith(('"', "”")):
        return _read_name(written, names, beside)
    entry = tidy_entry(written)
    if charged := _read_charged(entry, names, beside):
        return charged
    if not _find_exact(entry, names):
        entry = with_count_first(with_figures(entry))
    if measured := _read_measure(entry, names, beside):
        return measured
    read = _read_name(entry, names, beside)
    if _is_listed(read.item):
        return read
    if silvered := _read_silvered(entry, names, beside):
        return silvered
    if worth := split_worth(entry, names.book):
        return _with_worth(read_item(worth.rest, names, beside), worth, names.book)
    if aside := split_aside(entry):
        plain = read_item(aside[0], names, beside)
        if (
            (food := names.book.gear.get(plain.item.base))
            and food.food
            and (days := split_measure(aside[1])[1])
        ):
            count = _split_gear_count(aside[0], names)[0] or 1
            return plain._replace(item=plain.item.changed(quantity=count * days))
        if restated := _without_own_figure(plain, aside[1], names.book):
            return restated
        if _is_listed(plain.item):
            note = dotted(plain.item.note, aside[1])
            return plain._replace(item=plain.item.changed(note=note))
    return read


def _read_silvered(entry: str, names: GearNames, beside: frozenset[str]) -> TypedItem | None:
    """Reads a weapon or missile that the book doesn't list in silver: `silver-bladed hand axe`."""
    if not (found := _SILVERED.fullmatch(entry)):
        return None
    read = _read_name(f"{found[1] or ''}{found[2].replace('-', ' ')}", names, beside)
    gear = names.book.gear.get(read.item.base)
    if not gear or gear.kind not in ("weapon", "ammunition"):
        return None
    figures = OwnFigures(silver=True)
    return read._replace(item=read.item.changed(name=f"Silver {read.item.name}", figures=figures))


def _read_charged(entry: str, names: GearNames, beside: frozenset[str]) -> TypedItem | None:
    """Reads an entry that says how many charges, uses or doses the thing has."""
    if _find_exact(entry, names):
        return None
    if said := charges_after(entry):
        if not said.rest:
            raise RollbookError(f"Put {quoted(entry)} after the name of the thing that has them.")
        return _with_charges(read_item(said.rest, names, beside), said, names.book)
    if said := charges_before(entry):
        read = read_item(said.rest, names, beside)
        if _is_listed(read.item) or not said.are_portions:
            return _with_charges(read, said, names.book)
    elif said := bare_charges(entry):
        read = read_item(said.rest, names, beside)
        if read.item.charges is not None and read.item.kind != "consumable":
            return _with_charges(read, said, names.book)
    return None


def _with_charges(read: TypedItem, said: SaidCharges, book: Rulebook) -> TypedItem:
    """Gives an item its charges. Doses of what is used up at once are so many of it."""
    item, count = read.item, said.number()
    kind = item.kind or (book.gear[item.base].kind if item.base else "")
    if said.are_portions and kind == "consumable" and item.charges is None:
        return read._replace(item=item.changed(quantity=item.quantity * count))
    return read._replace(item=item.changed(charges=count), charged=True)


def _without_charges(entry: str) -> str:
    said = charges_after(entry)
    return said.rest if said else entry


def _without_own_figure(read: TypedItem, aside: str, book: Rulebook) -> TypedItem | None:
    """Drops the damage or armor class written beside a weapon or armor, which is worked out.

    A die or a class that isn't the book's becomes a doubt.
    """
    gear, figure = book.gear.get(read.item.base), _FIGURE.fullmatch(aside.strip())
    if not (gear and figure and gear.kind in (("weapon",) if figure[3] else ("armor", "shield"))):
        return None
    own = dict(gear)
    if figure[3]:
        dice = (own.get(key) for key in ("damage", "two_handed", "small", "large"))
        agrees = any(re.search(rf"(?:^|d){figure[3][1:]}\b", str(it)) for it in dice)
    else:
        usual = own.get("armor_class", 0)
        agrees = int(figure[1] or figure[2]) in (usual, usual + read.item.magic)
    doubt = f"{read.item.name} has the book's figures, not {quoted(aside)}"
    return read if agrees else read._replace(doubt=dotted(read.doubt, doubt))


def read_by_material(name: str, names: GearNames) -> Item | None:
    """Reads plain gear that is said to be of some material: `silver holy symbol`.

    A weapon or armor isn't guessed at, since its material may change its figures.
    """
    made = re.fullmatch(rf"(?:{MATERIALS}) (.+)", name, re.IGNORECASE)
    found = made and _find_plain(made[1], names)
    if not found or names.book.gear[found.base].kind not in ("gear", "container", "clothing"):
        return None
    return item_from_book(names.book, found.base).changed(name=capitalized(name))


def _is_listed(item: Item) -> bool:
    return bool(item.base or item.enchantment or item.spell or item.uses)


def _read_measure(entry: str, names: GearNames, beside: frozenset[str]) -> TypedItem | None:
    """Reads food by the day and rope by the foot: `1 Week Iron Rations`, `Rope (100')`."""
    rest, days, coils = split_measure(entry)
    if not (days or coils) or '"' in entry:
        return None
    count, name = _split_gear_count(rest, names)
    if not (found := _find_plain(name, names, beside)):
        return None
    gear = names.book.gear[found.base]
    is_rope = "rope" in stems(gear.name)
    if not (gear.food if days else is_rope or set(re.findall(r"\d+", entry)) & {*stems(gear.name)}):
        return None
    quantity = (1 if count is None else count) * (days or (coils if is_rope else 1))
    return TypedItem(item_from_book(names.book, found.base).changed(quantity=quantity))


def _with_worth(read: TypedItem, worth: Worth, book: Rulebook) -> TypedItem:
    """Gives an item the price that was typed. One that the book doesn't list is a valuable."""
    item, count = read.item, max(1, read.item.quantity)
    price = worth.price if worth.each else worth.price // count
    if _is_listed(item):
        # Beside plain gear, a sum is what it cost in the shop.
        usual = item.base and not (item.magic or item.enchantment) and book.gear[item.base].price
        same = usual and (worth.price == usual or price == usual)
        return read if same else read._replace(item=item.changed(price=price))
    doubt = f"{money(book, worth.price)} was taken as the worth of all {count:,} {item.name}"
    name = capitalized(item.name)
    if not worth.each and worth.price % count:
        # They stay one lot, since equal shares would lose some of its worth.
        lot = f"{count:,} {item.name}"[: limits.NAME]
        return TypedItem(item.changed(name=lot, quantity=1, kind="treasure", price=worth.price))
    return TypedItem(
        item.changed(
            name=singular_name(name) if count > 1 and '"' not in worth.rest else name,
            kind="treasure",
            price=price,
        ),
        doubt if worth.each is None and count > 1 else "",
    )


@lru_cache(maxsize=4096)
def _find_plain(
    name: str, names: GearNames, beside: frozenset[str] = frozenset()
) -> GearMatch | None:
    return names.find_everyday(name, beside) or names.find_everyday(without_vessel(name), beside)


def _read_name(written: str, names: GearNames, beside: frozenset[str]) -> TypedItem:
    """Reads a count and a name, with any plus or curse."""
    count, name = _split_gear_count(written, names)
    if count is not None and count > limits.QUANTITY:
        raise RollbookError(f"{quoted(written)}: a count can be at most {limits.QUANTITY:,}.")
    if len(name) > limits.NAME:
        raise RollbookError(f"{quoted(name)} is too long for a name.")
    if state := _match_state_prefix(name, names):
        read = read_item(with_count(1 if count is None else count, state[2]), names, beside)
        cursed = state[1].lower() == "cursed"
        item = read.item.changed(cursed=True) if cursed else disguise_item(read.item, names.book)
        return read._replace(item=item)
    name, foes = _split_foes(name, names)
    plain, magic = split_plus(name)
    found = (
        None
        if _QUOTED.fullmatch(name)
        else _find_exact(name, names) or _find_plain(plain, names, beside)
    )
    if not found and (named := _NAMED.fullmatch(name)) and (like := _find_exact(named[2], names)):
        found, magic = like._replace(name=_unquote(named[1])), split_plus(named[2])[1]
    if not found:
        own = Item(id=_unquote(name), name=_unquote(name), quantity=1 if count is None else count)
        hint = "" if _QUOTED.fullmatch(name) else names.near_miss(plain)
        return TypedItem(own, slip=f"Unknown gear {quoted(name)}.{hint}" if hint else "")
    quantity = 1 if count is None else count
    if found.enchantment:
        item = magic_item(names.book, found.enchantment, magic)
        lore = names.book.compendium.magic_items[found.enchantment]
        # `Daggers of Bele and Lokai` is the set, and `Dagger of Bele` one of it.
        if count is None and lore.name.lower().split()[0] in plain.lower().split():
            quantity = lore.quantity
    elif found.vessel:
        item = spell_vessel(found.vessel, found.name, found.spell)
    elif found.spell:
        item = spell_scroll(names.book, found.spell)
    else:
        quantity = _quantity_meant(count, plain, names.book.gear[found.base])
        item = item_from_book(names.book, found.base).changed(magic=magic)
    if foes:
        item = item.changed(modifiers=bane_modifiers(foes[0] - item.magic, foes[1]))
    return TypedItem(
        item.changed(name=found.name, quantity=quantity),
        f"{quoted(written)} was taken as {found.name}" if found.guessed else "",
    )


def _find_exact(text: str, names: GearNames) -> GearMatch | None:
    state = _match_state_prefix(text, names)
    return _find_exact(state[2], names) if state else _find_in_book(text, names)


@lru_cache(maxsize=4096)
def _find_in_book(text: str, names: GearNames) -> GearMatch | None:
    if _QUOTED.fullmatch(text):
        return None
    plain = split_plus(_VERSUS.sub("", text))[0]
    return names.find_exact(plain) or names.magic(plain)


def _match_state_prefix(text: str, names: GearNames) -> re.Match[str] | None:
    """Matches `cursed` or `unidentified` before the name of something in the book."""
    state = _STATE.fullmatch(text)
    if not state or _find_in_book(text, names):
        return None
    known = _find_exact(state[2], names) or _find_plain(split_plus(state[2])[0], names)
    return state if known else None


def _split_foes(name: str, names: GearNames) -> tuple[str, tuple[int, str] | None]:
    """Takes `+3 vs. Undead` off the name of something in the book."""
    if not (_find_exact(name, names) or _find_plain(split_plus(_VERSUS.sub("", name))[0], names)):
        return name, None
    versus = _VERSUS.search(name)
    return _VERSUS.sub("", name), (int(versus[1]), versus[2]) if versus else None


@lru_cache(maxsize=4096)
def _split_gear_count(written: str, names: GearNames) -> tuple[int | None, str]:
    def known(text: str) -> GearMatch | None:
        return _find_exact(text, names) or (
            None if re.search(r"\d", text) else _find_plain(text, names)
        )

    count, name = split_count(written := " ".join(written.split()), known)
    # In `2 weeks of fodder`, the number is part of the name.
    return (None, written) if _SPAN.match(name) and not known(name) else (count, name)


def _unquote(name: str) -> str:
    return inside[1] if (inside := _QUOTED.fullmatch(name)) else name


def _quantity_meant(count: int | None, name: str, gear: Gear) -> int:
    """Returns how many are meant: `Torch` is one, `Torches` a bundle, and `2 weeks' rations` 14."""
    words, sold_as = {*stems(name)}, {*stems(gear.name.rpartition(",")[2])}
    if words & (sold_as - {*stems(gear.each)}):
        return gear.bundle * (1 if count is None else count)
    if count is not None:
        return count
    return gear.bundle if name.lower().endswith("s") or gear.name.lower() == name.lower() else 1


@lru_cache(maxsize=4096)
def _find_entry(entry: str, names: GearNames) -> GearMatch | None:
    """Finds what an entry of a list names, whatever its count, measure or plus."""
    entry = with_figures(_without_charges(tidy_entry(entry)))
    if re.search(r"[,&] ?[+]\d+ (?!vs|versus|against)", entry, re.IGNORECASE):
        return None  # The plus begins the next entry.
    for said in (entry, split_measure(entry)[0], split_plus(_VERSUS.sub("", entry))[0]):
        name = _split_gear_count(said, names)[1]
        if found := _find_exact(name, names) or _find_plain(name, names):
            return found
    return None


def _names_several(entry: str, names: GearNames) -> bool:
    """Whether each part of `shortbow, arrows` is a thing of its own, as in no printed name."""
    parts = re.split(r", | and | & ", entry)
    if len(parts) < 2 or not (whole := _find_entry(entry, names)) or not whole.base:
        return False
    printed = names.book.gear[whole.base].name
    said = tuple(word for word in stems(entry) if word in stems(printed))
    head = stems(re.split(",| and ", printed)[0])
    if len(said) > len(head) and said == stems(printed)[: len(said)]:
        return False
    found = [_find_entry(part, names) for part in parts]
    return all(found) and len({it.base for it in found if it}) > 1


def split_gear_list(text: str, names: GearNames) -> list[str]:
    """Splits a typed list of gear into entries, ready for `read_item`."""

    find = partial(_find_entry, names=names)

    def is_one_thing(entry: str) -> bool:
        plain = _without_charges(tidy_entry(entry))
        if plain != tidy_entry(entry) and not re.search(r"[,&/]| and | with ", plain):
            return bool(plain)
        if _names_several(entry, names):
            return False
        return bool(
            find(entry) or _TRAILING_WORTH.fullmatch(plain) or _TRAILING_STATE.fullmatch(plain)
        )

    def unpack(entry: str) -> list[str]:
        """Splits a container from its contents: `Quiver of 20 Arrows`, `pouch of 30 gp`."""
        parts = split_holder(entry)
        if not parts or not (holder := find(parts[0])) or not holder.base or find(entry):
            return [entry]
        holds = names.book.gear[holder.base].kind == "container"
        coins = read_coins(parts[1], names.book) and not entry.endswith(")")
        is_fed = names.book.gear[holder.base].needs() or "lantern" in holder.base
        return [*parts] if (holds and coins) or ((holds or is_fed) and find(parts[1])) else [entry]

    entries: list[str] = []
    for entry in split_list(text, is_one_thing):
        only_charges = not _without_charges(tidy_entry(entry))
        if only_charges and entries and read_coins(entries[-1], names.book) is None:
            entries[-1] += f" {entry}"
        elif " ".join(words_of(entry)) not in _NOTHING:
            entries += unpack(entry.removeprefix("and "))
    return entries
