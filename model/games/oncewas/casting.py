"""The Spells tab, and the prepared spells on the Play tab."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random

from model.character import Character, KnownSpell, PreparedSpell
from model.games.common.spell_notes import describe_action
from model.games.oncewas import spell_actions
from model.games.oncewas.entries import Spell
from model.games.oncewas.hero import Hero
from model.games.oncewas.slots import Caster, caster_of
from model.games.oncewas.spell_reach import Reach, at_level
from model.games.oncewas.spellbook import add_spellbook, book_actions, spellbook
from model.sheet.action import Action
from model.sheet.blocks import Block, Cell, Row, button, number, pips, quiet
from model.words import dotted, ordinal, plural

Listing = dict[tuple[int, str], Spell | KnownSpell]


def add_casting(hero: Hero) -> None:
    if not (caster := caster_of(hero)):
        return
    sheet = hero.sheet
    if caster.casting.spellbook:
        add_spellbook(caster)
    sheet.command(spell_actions.prepare_again_action(caster))
    sheet.families["slots.*"] = "Spell slots of every level"
    left = [
        str(stat.value - sum(spell.cast for spell in caster.at(level)))
        for level, stat in caster.slots.items()
    ]
    sheet.glance["Slots left"] = Cell("/".join(left))
    sheet.readiers.append(partial(_prepare_at_random, caster))
    sheet.show("play", lambda: _prepared(caster))
    sheet.show("spells", lambda: _spell_blocks(caster))


def _listing(caster: Caster) -> Listing:
    """Every spell that can be prepared, and any that is."""
    if caster.casting.spellbook:
        listing: Listing = {(spell.level, spell.name): spell for spell in spellbook(caster)}
    else:
        listing = {
            key: spell for key, spell in caster.catalog.items() if spell.level in caster.slots
        }
    strays = {(spell.level, spell.name) for spell in caster.prepared.values()} - listing.keys()
    return listing | {key: KnownSpell(level=key[0], name=key[1]) for key in sorted(strays)}


def _prepare_at_random(caster: Caster, character: Character, chance: Random) -> Character:
    prepared = [*character.prepared]
    listing = _listing(caster)
    for level, stat in caster.slots.items():
        names = [name for at, name in listing if at == level]
        chance.shuffle(names)
        favourites = sorted(names, key=lambda name: name not in caster.casting.favours)[:5]
        free = stat.value - len(caster.at(level)) if names else 0
        prepared += [
            PreparedSpell(name=favourites[n % len(favourites)], level=level) for n in range(free)
        ]
    return character.changed(prepared=prepared)


def _facts(caster: Caster, spell: Spell | KnownSpell) -> str:
    listed = caster.catalog.get((spell.level, spell.name))
    source = listed or spell
    return dotted(source.range, source.duration, "reversible" * bool(listed and listed.reversible))


def _reach(caster: Caster, spell: Spell | KnownSpell) -> Reach:
    source, level = caster.catalog.get((spell.level, spell.name), spell), caster.hero.level
    return Reach(at_level(source.range, level), at_level(source.duration, level))


def _description(caster: Caster, level: int, name: str) -> str:
    listed = caster.catalog.get((level, name))
    return caster.hero.character.spell_notes.get(name, listed.text if listed else "")


def _mastered(spell: Spell | KnownSpell) -> bool:
    return isinstance(spell, Spell) or spell.mastered


def _held(caster: Caster) -> dict[tuple[int, str], list[PreparedSpell]]:
    held = defaultdict(list)
    for spell in caster.prepared.values():
        held[spell.level, spell.name].append(spell)
    return dict(sorted(held.items()))


def _menu(caster: Caster, spell: Spell | KnownSpell, prepared: bool) -> list[Action]:
    actions = [describe_action(caster.hero.character, spell.name)]
    if prepared:
        dismiss = spell_actions.dismiss_action(caster, spell.level, spell.name)
        dismiss.button = ""
        actions.append(dismiss)
    if isinstance(spell, KnownSpell) and spell in caster.hero.character.spells:
        actions += book_actions(spell)
    return actions


def _prepared(caster: Caster) -> Iterator[Block]:
    listing, rows = _listing(caster), []
    for (level, name), copies in _held(caster).items():
        spell = listing[level, name]
        facts, left = _facts(caster, spell), sum(not copy.cast for copy in copies)
        reach = _reach(caster, spell)
        cast = spell_actions.cast_action(caster, level, name, reach, _mastered(spell))
        cells = (
            Cell(name, "plain" if left else "quiet"),
            quiet(dotted(*reach)),
            quiet(ordinal(level) if level else "0"),
            pips(left, len(copies), cast),
        )
        about = dotted(
            "Not mastered" * (not _mastered(spell)), facts, _description(caster, level, name)
        )
        rows.append(Row(f"{level}.{name}", cells, partial(_menu, caster, spell, True), about))
    again = caster.hero.sheet.commands["prepare_again"]
    yield Block(
        "prepared",
        "Prepared spells",
        rows,
        actions=[] if again.unavailable else [again],
        empty="None yet. Prepare some on the Spells tab.",
    )


def _spell_blocks(caster: Caster) -> Iterator[Block]:
    commands, casting = caster.hero.sheet.commands, caster.casting
    rows = []
    for level, stat in caster.slots.items():
        held = caster.at(level)
        left = pips(stat.value - sum(spell.cast for spell in held), stat.value)
        rows.append(Row(stat.key, (Cell(caster.level_name(level)), left, number(stat))))
    turns = spell_actions.turns_to_prepare([*caster.prepared.values()])
    actions = [commands[key] for key in ("learn", "own_spell") if key in commands]
    yield Block(
        "slots",
        "Spell slots",
        rows,
        actions=actions,
        caption=f"{plural(turns, 'turn')} to prepare" * bool(turns),
    )
    if casting.inherent:
        facts = {spell.name: _facts(caster, spell) for spell in caster.catalog.values()}
        notes = caster.hero.character.spell_notes
        rows = [
            Row(
                name,
                (Cell(name, detail=notes.get(name, "")), quiet("at will")),
                partial(_describe_only, caster, name),
                facts.get(name, ""),
            )
            for name in casting.inherent
        ]
        yield Block("inherent", "Inherent spells", rows, compact=True)
    listing, copies = _listing(caster), _held(caster)
    for level in sorted({*caster.slots, *(level for level, _ in listing)}):
        spells = sorted(
            (spell for spell in listing.values() if spell.level == level), key=lambda s: s.name
        )
        slots = caster.slots[level].value if level in caster.slots else 0
        yield Block(
            f"spells.{level}",
            caster.level_name(level),
            [_spell_row(caster, spell, copies.get((level, spell.name), [])) for spell in spells],
            caption=f"{len(caster.at(level))} of {slots} prepared",
            empty="None in the spellbook yet.",
        )


def _describe_only(caster: Caster, name: str) -> list[Action]:
    return [describe_action(caster.hero.character, name)]


def _spell_row(caster: Caster, spell: Spell | KnownSpell, copies: list[PreparedSpell]) -> Row:
    level, name = spell.level, spell.name
    description = _description(caster, level, name)
    facts = dotted("not mastered" * (not _mastered(spell)), _facts(caster, spell))
    left = pips(sum(not copy.cast for copy in copies), len(copies))
    cells = (
        Cell(name, detail="\n".join(filter(None, (facts, description)))),
        # On paper, the boxes to tick are in the list of prepared spells.
        left._replace(on_paper=""),
        button(spell_actions.dismiss_action(caster, level, name)) if copies else Cell(),
        button(spell_actions.prepare_action(caster, level, name)),
    )
    own = isinstance(spell, KnownSpell) or name in caster.hero.character.spell_notes
    return Row(
        name, cells, partial(_menu, caster, spell, bool(copies)), section="" if own else "spells"
    )
