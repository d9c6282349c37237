"""Turning the undead, and spells, which the player names."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from model.character import Character
from model.entries import KnownSpell
from model.games.common.own_uses import power_actions
from model.games.common.restraints import why_unable
from model.games.common.rolls import REFEREE, check_row, helps, spelled
from model.games.common.spells import OWN_SPELL, Spell, free_casts, note_action, spell_card
from model.games.realmz.hero import Hero
from model.record import without_entry
from model.rules.rulebook import row_at
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button, number, quiet
from model.sheet.sheet import Sheet
from model.sheet.stat import Stat, Term
from model.words import ordinal, unused_id

_MONSTER_LEVELS = range(1, 11)
_USUAL_CASTING_SCORE = 16


def add_turning(hero: Hero, sheet: Sheet) -> None:
    first, formula = hero.character_class.turns_from, hero.book.turning
    if first is None or hero.level < first:
        return
    level = hero.level - first + 1
    stats = {
        monster: hero.stat(
            f"turn.{monster}",
            f"Turn a level {monster} monster",
            Term(formula.base, "Base", "turning.base"),
            Term(
                formula.per_level * level, f"Turning as a level {level} Cleric", "turning.per_level"
            ),
            Term(
                formula.per_monster_level * monster,
                f"Monster level {monster}",
                "turning.per_monster_level",
            ),
            style="{}%",
            lowest=0,
            highest=100,
            note="By the manual's formula, from which its printed table slips in three places.",
        )
        for monster in _MONSTER_LEVELS
    }
    action = Action(
        "turn_roll",
        "Turn Undead",
        partial(_turn, stats, formula.per_monster_level),
        [REFEREE],
        asks=False,
        forbidden=why_unable(hero),
        words=["turn undead", "undead"],
    )
    rows = [
        check_row(f"Monster level {monster}", stat, action, stat) for monster, stat in stats.items()
    ]
    sheet.families["turn.*"] = "Turn Undead, every target"
    sheet.show("play", lambda: [Block("turning", "Turn Undead", rows, "checks", column="right")])


def _turn(stats: dict[int, Stat], step: int, act: Act) -> Character:
    """The formula goes on past the levels that the sheet lists, by `step` a level."""
    face, bonuses = act.roll(100, "Turn Undead"), helps(act, stats[1])
    bonus, last = sum(amount for amount, _ in bonuses), max(stats)
    chances = {monster: stat.unbounded + bonus for monster, stat in stats.items()}
    reached = [monster for monster, chance in chances.items() if face <= chance]
    if last in reached and step < 0:
        reached.append(last + (chances[last] - face) // -step)
    detail = f"d100 {face}{spelled(bonuses)}"
    if not reached:
        needed = f"needed {max(0, chances[1])} or less"
        return act.logged("Turn Undead: failed", f"{detail}, {needed}", face, "bad")
    return act.logged(
        "Turn Undead: success",
        f"{detail}: destroys undead up to level {max(reached)}",
        face,
        "good",
    )


def add_spells(hero: Hero, sheet: Sheet) -> None:
    character_class = hero.character_class
    if not character_class.spells_known:
        return
    score = hero.score(character_class.casting_score)
    ahead = max(0, score.value - _USUAL_CASTING_SCORE)
    row, cite = row_at(
        character_class.spells_known, hero.level + ahead, f"{hero.path}.spells_known"
    )
    source = f"{character_class.name} table, level {hero.level}"
    if ahead:
        source += f" + {ahead} for {score.label} {score.value}"
    known = {
        level: hero.stat(
            f"spells_known.{level}",
            f"{ordinal(level)}-level spells known",
            Term(count, source, cite),
            lowest=0,
        )
        for level, count in row.items()
        if count
    }
    spells, counts = [], Counter[int]()
    for spell in hero.character.spells:
        allowed = known[spell.level].value if spell.level in known else 0
        # A spell learned at a higher level lies dormant until there is room for it again.
        if counts[spell.level] < allowed or spell.learned_at <= hero.level:
            spells.append(spell)
            counts[spell.level] += 1
            if counts[spell.level] == allowed + 1:
                sheet.problems.append(
                    f"More {ordinal(spell.level)}-level spells are listed than the {allowed} known."
                )
    if not known and not spells:
        return
    inputs = [ask._replace(lowest=1) if ask.key == "level" else ask for ask in OWN_SPELL]
    add = sheet.command(
        Action(
            "learn",
            "Add a spell",
            _learn,
            inputs,
            words=["learn"],
            menu="character",
            repeats=True,
            verb="Add",
        )
    )
    sheet.families["spells_known.*"] = "Spells known of every level"

    def blocks() -> Iterator[Block]:
        rows = [
            Row(
                stat.key,
                (Cell(f"{ordinal(level)} level"), quiet(f"{counts[level]} listed"), number(stat)),
            )
            for level, stat in known.items()
        ]
        yield Block("spells_known", "Spells known", rows, actions=[add])
        yield Block(
            "spells",
            "Spells",
            _rows(hero, spells, described=True),
            empty="The manual names no spells. Add your own.",
        )

    sheet.show("spells", blocks)
    if spells:
        sheet.show(
            "play",
            lambda: [
                Block("castable", "Spells", _rows(hero, spells, described=False), section="screen")
            ],
        )


def _learn(act: Act) -> Character:
    spell = KnownSpell(
        id=unused_id(act.text("name"), {spell.id for spell in act.character.spells}),
        name=act.text("name"),
        level=act.number("level"),
        learned_at=act.character.level,
        range=act.text("range"),
        duration=act.text("duration"),
    )
    return act.character.changed(spells=(*act.character.spells, spell))


def _rows(hero: Hero, spells: list[KnownSpell], described: bool) -> list[Row]:
    ordered = sorted(spells, key=lambda spell: (spell.level, spell.name))
    return [_row(hero, spell, described) for spell in ordered]


def _row(hero: Hero, known: KnownSpell, described: bool) -> Row:
    def erase(act: Act) -> Character:
        return act.character.changed(spells=without_entry(act.character.spells, known.id))

    spell = Spell(known.id, known.name, known.level, known.range, known.duration, uses=known.uses)
    cast, *others = free_casts(hero, spell, why_unable(hero, "cast"))
    note = hero.character.spell_notes.get(spell.id, "")
    forget = Action(f"erase.{spell.id}", f"Erase {spell.name}", erase, button="Erase")
    cells = (
        Cell(spell.name, detail=note if described else ""),
        quiet(spell.brief(hero.level) or spell.reach(hero.level)),
        quiet(ordinal(spell.level)),
        button(cast),
    )

    def menu() -> list[Action]:
        return [*others, note_action(hero.character, spell), *power_actions(hero, known), forget]

    return Row(spell.id, cells, menu, note, card=partial(spell_card, hero, spell))
