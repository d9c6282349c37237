"""The Spells tab, and the prepared spells on the Play tab."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from random import Random

from model.character import Character
from model.entries import PreparedSpell
from model.games.common.spells import Spell, described, free_casts, note_action, spell_card
from model.games.family import spell_actions
from model.games.family.slots import Caster, upright
from model.games.family.spellbook import add_spellbook, book_actions
from model.sheet.action import Action
from model.sheet.blocks import Block, Cell, Row, button, number, pips, quiet
from model.sheet.sheet import Sheet
from model.words import dotted, ordinal, plural, slug

_LONG_LIST = 40


def add_casting(caster: Caster, sheet: Sheet, learning: Sequence[Action] = ()) -> None:
    """`learning` are a game's ways to add to a spellbook."""
    actions = [*map(sheet.command, learning)]
    if caster.casting.spellbook:
        actions.append(add_spellbook(caster, sheet))
    again = sheet.command(spell_actions.prepare_again_action(caster))
    sheet.families["slots.*"] = "Spell slots of every level"
    sheet.glance["Slots left"] = Cell("/".join(str(_left(caster, n)) for n in caster.slots))
    sheet.readiers.append(partial(_prepare_at_random, caster))
    sheet.show("play", lambda: _prepared(caster, again))
    sheet.show("spells", lambda: _spell_blocks(caster, actions))
    sheet.on_the_quick_line(lambda: _other_casts(caster))


def _left(caster: Caster, level: int) -> int:
    cast = sum(spell.cast for spell in caster.at(level))
    return max(0, caster.slots[level].value - max(cast, spell_actions.spent_today(caster, level)))


def _ready(caster: Caster, level: int) -> int:
    return sum(not spell.cast for spell in caster.at(level))


def _prepare_at_random(caster: Caster, character: Character, chance: Random) -> Character:
    prepared = [*character.prepared]
    usual = [spell for key, spell in caster.preparable.items() if key == upright(key)]
    for level, stat in caster.slots.items():
        spells = [spell for spell in usual if spell.level == level]
        chance.shuffle(spells)
        liked = sorted(spells, key=lambda spell: spell.name not in caster.casting.favours)[:5]
        for count in range(stat.value - len(caster.at(level)) if liked else 0):
            spell = liked[count % len(liked)]
            prepared.append(PreparedSpell(id=spell.id, name=spell.name, level=level))
    return character.changed(prepared=prepared)


def _copies(caster: Caster) -> dict[str, list[PreparedSpell]]:
    copies = defaultdict(list)
    for spell in caster.prepared.values():
        copies[spell.id].append(spell)
    return copies


def _held(caster: Caster) -> list[Spell]:
    spells = (caster.spell(copies[0]) for copies in _copies(caster).values())
    return sorted(spells, key=lambda spell: (spell.level, spell.name))


def _other_casts(caster: Caster) -> Iterator[Action]:
    for spell in _held(caster):
        yield from spell_actions.cast_actions(caster, spell)[1:]


def _menu(caster: Caster, spell: Spell, prepared: bool) -> list[Action]:
    actions = spell_actions.cast_actions(caster, spell) if prepared else []
    actions.append(note_action(caster.hero.character, spell))
    if prepared:
        dismiss = spell_actions.dismiss_action(caster, spell)
        dismiss.button = ""
        actions.append(dismiss)
    if spell.id in (caster.known if caster.casting.spellbook else caster.invented):
        actions += book_actions(caster, spell)
    return actions


def _row(caster: Caster, spell: Spell, cells: Sequence[Cell], prepared: bool) -> Row:
    card = partial(spell_card, caster.hero, spell)
    return Row(spell.id, cells, partial(_menu, caster, spell, prepared), spell.gist, card=card)


def _prepared(caster: Caster, again: Action) -> Iterator[Block]:
    copies, rows, power = _copies(caster), [], caster.hero.power_level
    for spell in _held(caster):
        left = sum(not copy.cast for copy in copies[spell.id])
        level = ordinal(spell.level) if spell.level else "0"
        cells = (
            Cell(spell.name, "plain" if left else "quiet"),
            quiet(spell.brief(power) or spell.reach(power)),
            quiet(level),
            pips(left, len(copies[spell.id]), spell_actions.cast_actions(caster, spell)[0]),
        )
        rows.append(_row(caster, spell, cells, prepared=True)._replace(group=level))
    yield Block(
        "prepared",
        "Prepared spells",
        rows,
        actions=[] if again.unavailable else [again],
        empty="None yet. Prepare some on the Spells tab.",
        section="screen",
        column="right",
        flowing=True,
    )


def _spell_blocks(caster: Caster, actions: Sequence[Action]) -> Iterator[Block]:
    rows = [
        Row(
            stat.key,
            (
                Cell(caster.level_name(n)),
                pips(_ready(caster, n), stat.value)._replace(on_paper=""),
                number(stat),
            ),
        )
        for n, stat in caster.slots.items()
    ]
    turns = spell_actions.turns_to_prepare(caster, caster.prepared.values())
    caption = f"{plural(turns, 'turn')} to prepare" if turns else ""
    yield Block("slots", "Spell slots", rows, actions=actions, caption=caption)
    if caster.casting.inherent:
        rows = [_inherent_row(caster, name) for name in caster.casting.inherent]
        yield Block("inherent", "Inherent spells", rows)
    copies = _copies(caster)
    by_level = {
        level: [*spells]
        for level, spells in groupby(caster.preparable.values(), lambda spell: spell.level)
    }
    for level in sorted({*caster.slots, *by_level}):
        held, slots = caster.at(level), caster.slots[level].value if level in caster.slots else 0
        yield Block(
            f"spells.{level}",
            f"{ordinal(level)}-level spells" if level else caster.casting.lesser,
            [_spell_row(caster, each, copies[each.id], held) for each in by_level.get(level, ())],
            caption=f"{len(held)} of {slots} prepared",
            empty="None in the spellbook yet.",
            terse=_is_long(caster),
        )


def _is_long(caster: Caster) -> bool:
    return len(caster.preparable) > _LONG_LIST


def _name_cell(caster: Caster, spell: Spell) -> Cell:
    gist = dotted("" if spell.mastered else "Not mastered", spell.gist or spell.text)
    note = caster.hero.character.spell_notes.get(spell.id, "")
    return Cell(spell.name, detail="\n".join(filter(None, (gist, note))))


def _inherent_row(caster: Caster, name: str) -> Row:
    hero, key = caster.hero, slug(name)
    inherent = f"inherent-{key}"
    if own := hero.book.inherent_spells.get(key):
        spell = Spell(key, name, 0, own.range, own.duration, own.area, own.gist, own.text, own.uses)
    elif key in caster.catalog:
        spell = caster.listed(key)
    else:
        spell = described(Spell(key, name, 0), hero.book)
    casts = [*free_casts(hero, spell._replace(id=inherent), spell_actions.why_no_casting(hero))]
    # One that deals damage has its own line among the attacks.
    cast = Cell() if spell.uses and spell.uses[0].damage else button(casts[0])
    card = partial(spell_card, hero, spell, "Inherent, at will")
    cells = (_name_cell(caster, spell), quiet("at will"), cast)
    return Row(key, cells, lambda: [note_action(hero.character, spell)], spell.gist, card=card)


def _spell_row(
    caster: Caster, spell: Spell, copies: list[PreparedSpell], held: list[PreparedSpell]
) -> Row:
    power = caster.hero.power_level
    # In a long list the one line goes to the gist.
    figures = spell.brief(power) if spell.uses else spell.reach(power)
    brief = quiet("" if spell.gist and _is_long(caster) else figures)
    cells = (
        _name_cell(caster, spell),
        brief._replace(on_paper=dotted(spell.brief(power), spell.reach(power))),
        pips(sum(not copy.cast for copy in copies), len(copies)),
        button(spell_actions.dismiss_action(caster, spell)) if copies else Cell(),
        button(spell_actions.prepare_action(caster, spell, held)),
    )
    own = copies or caster.casting.spellbook or spell.id in caster.hero.character.spell_notes
    return _row(caster, spell, cells, bool(copies))._replace(section="" if own else "spells")
