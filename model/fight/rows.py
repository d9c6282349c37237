"""A fight's order, as rows to show. A view needs nothing else, and reads no meaning from them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from model.basics.emblems import STRANGER, Emblem, monster_emblem
from model.basics.words import dotted, figure, plural, signed
from model.fight.morale import morale_due
from model.fight.rounds import Place, creatures_at, order_of
from model.fight.wading import effects_to_leave
from model.games.common.monster_creature import MonsterCreature, weapons_needed
from model.games.common.time.spans import span_text
from model.party.foes import Band, class_text, other_attacks
from model.party.roll_call import whose_retainer
from model.party.table import Table
from model.records.effect import Effect
from model.records.entries import Tone
from model.records.tags import VULNERABLE
from model.records.use import Use
from model.rules.rulebook import Rulebook
from model.sheet.blocks import Cell
from model.sheet.contents import Contents
from model.sheet.health import HealthState
from model.sheet.sheet import Sheet


class Badge(NamedTuple):
    text: str
    tone: Tone = ""


class Pip(NamedTuple):
    """One foe of several."""

    id: str
    name: str
    points: str
    present: bool
    hindrance: str


class Fighter(NamedTuple):
    id: str
    foe: bool
    initiative: str
    acting: bool
    name: str
    about: str = ""
    points: int = 0
    maximum: int = 0
    pips: tuple[Pip, ...] = ()
    state: HealthState = HealthState.WELL
    armor: str = ""
    attack: str = ""
    hit: str = ""
    damage: str = ""
    offer: str = ""
    """What the moment calls for, in place of an attack."""
    due: str = ""
    due_command: str = ""
    """The id of the foes' command that does it."""
    badges: tuple[Badge, ...] = ()
    portrait: tuple[str, Emblem] = ("", STRANGER)
    """A picture, and the emblem for when that is empty."""

    @property
    def line(self) -> str:
        points = ", ".join(f"{it.name} {it.hindrance or it.points}" for it in self.pips)
        return dotted(
            f"{self.name}, to act" if self.acting else self.name,
            self.initiative and f"initiative {self.initiative}",
            self.about,
            points or (f"{figure(self.points)} of {self.maximum}" if self.maximum else ""),
            self.armor and f"armor {self.armor}",
            " ".join(filter(None, (self.attack, self.hit, self.damage))),
            self.due,
            *(badge.text for badge in self.badges),
        )


def fighters(table: Table) -> list[Fighter]:
    rows = []
    for place in order_of(table):
        row = _begun(table, place)
        if isinstance(place.who, Sheet):
            rows.append(_character_row(row, place.who, table))
        else:
            foes = creatures_at(table, place)
            due = (
                isinstance(place.who, Band) and place.side == "foes" and morale_due(place.who, foes)
            )
            article = place.who.article if isinstance(place.who, Band) else "follower"
            row = _band_row(row, foes, bool(article))
            if any(map(effects_to_leave, foes)) and (row.acting or not due):
                row = row._replace(due="Get clear", due_command="clear")
            elif due:
                row = row._replace(due="Morale due", due_command="morale")
            rows.append(row)
    return rows


def usual_attack(sheet: Contents) -> tuple[str, list[Cell]]:
    """Its name, and the chips that roll to hit and then for damage."""
    if not sheet.usual_attack:
        return "", []
    row = sheet.usual_attack()
    return row.cells[0].text, [cell for cell in row.cells if cell.look == "chip"]


def _arms(sheet: Sheet) -> tuple[str, str, str, str]:
    """Armor, and the usual attack with its roll and its damage."""
    name, chips = ("", []) if sheet.health.state else usual_attack(sheet.brief)
    hit, damage, *_ = *(cell.text for cell in chips), "", ""
    return armor.cell.text if (armor := sheet.brief.glance.get("armor")) else "", name, hit, damage


def _begun(table: Table, place: Place) -> Fighter:
    return Fighter(
        place.id,
        place.side == "foes",
        "" if place.roll is None else figure(place.roll),
        place.id == table.fight.acting,
        place.name,
        badges=(Badge("Surprised", "bad"),) if place.id in table.fight.surprised else (),
    )


def _badge(effect: Effect, book: Rulebook, clock: int) -> Badge:
    condition = book.conditions.get(effect.condition)
    left = "" if effect.ends is None else span_text(book.play, effect.rounds_left(clock))
    name = condition.name if condition else effect.name
    return Badge(dotted(name, left), "bad" if condition or effect.hurts else "")


def _character_row(row: Fighter, sheet: Sheet, table: Table) -> Fighter:
    character, health, book = sheet.character, sheet.health, sheet.book
    serves = whose_retainer(sheet, table.sheets)
    about = dotted(f"{sheet.class_name} {character.level}", serves) if serves else sheet.summary
    state = [Badge(health.words, "bad")] if health.state else []
    if health.rounds_to_live:
        left = plural(health.rounds_to_live, "round")
        state = [Badge(f"{health.words} · dead in {left}", "bad")]
    timed = {
        book.conditions[it.condition].name
        for it in character.effects
        if it.condition in book.conditions
    }
    # Of the same thing suffered twice, only the longer matters.
    by_end = sorted(character.effects, key=lambda it: (it.ends is None, it.ends or 0))
    longest = {it.condition or it.id: it for it in by_end}.values()
    badges = [
        *row.badges,
        *(Badge(name, "bad") for name in sheet.afflictions if name not in timed),
        *(
            _badge(effect, book, character.clock)
            for effect in character.effects
            if effect in longest
        ),
    ]
    armor, name, hit, damage = _arms(sheet)
    offer = sheet.offers[0] if health.state and sheet.offers else None
    return row._replace(
        about=about,
        portrait=(character.portrait, character.shown_emblem),
        points=health.current.value,
        maximum=health.maximum.value,
        state=health.state,
        armor=armor,
        attack=name,
        hit=hit,
        damage=damage,
        offer=(offer.button or offer.label) if offer else "",
        badges=tuple(state if health.dead else state + badges),
    )


def _band_row(row: Fighter, foes: Sequence[MonsterCreature], known: bool) -> Fighter:
    present = [foe for foe in foes if foe.present or not foe.hindrance]
    able = [foe for foe in present if not foe.hindrance]
    first, monster = (able or present or foes)[0], foes[0].monster
    weapons = (
        "" if all(VULNERABLE in it.tags for it in present or foes) else weapons_needed(monster)
    )
    about = dotted(
        "Ally" if first.side == "party" else "",
        class_text(monster) or hit_dice_text(first),
        weapons and f"{weapons} to hit",
    )
    counts = Counter(
        _badge(it, foe.book, foe.clock) for foe in present for it in foe.vitals.effects
    )
    counts.update(Badge(foe.hindrance, "bad") for foe in foes if foe.fled)
    badges = [it._replace(text=f"{n} × {it.text}") if foes[1:] else it for it, n in counts.items()]
    dead = not present and all(foe.health.dead for foe in foes)
    if present and first.hindrance and first.armor.value != monster.armor_class:
        why = first.armor.terms[-1].source.partition(", making it")[0]
        badges.append(Badge(f"Armor {first.armor.shown}: {why}"))
    row = row._replace(
        about=dotted(
            f"{len(able)} of {len(foes)} {'fighting' if row.foe else 'allies'}", class_text(monster)
        )
        if foes[1:]
        else about,
        portrait=("", monster_emblem(monster.tags, known)),
        points=first.health.current.value,
        maximum=first.health.maximum.value,
        pips=tuple(map(_pip, foes)) if foes[1:] else (),
        state=HealthState.DEAD if dead else HealthState.WELL,
        armor=first.armor.shown,
        badges=(Badge("Dead", "bad"),) if dead else (*row.badges, *badges),
    )
    if not (uses := [use for use in monster.attacks if not use.follows]) or not present:
        return row
    names = ", ".join(_blow_name(use) for use in uses)
    chance = first.book.encounters.hit_chance
    bonuses = [first.to_hit(use.attack) + use.to_hit for use in uses if use.attack]
    hit = "Use" if not bonuses else f"{chance + bonuses[0]}%" if chance else signed(bonuses[0])
    names += f" × {len(able)}" if able[1:] else ""
    others = other_attacks(monster) if monster.pasted else ()
    return row._replace(
        attack=" or ".join([names, *(it.name.lower() for it in others)]),
        hit=hit,
        damage="/".join(dict.fromkeys(filter(None, map(_harm_text, uses)))),
    )


def hit_dice_text(foe: MonsterCreature) -> str:
    printed = foe.monster.hit_dice
    if printed.rstrip("*").isdigit():
        return plural(foe.monster.level, "hit die", "hit dice")
    return f"Hit dice {printed.replace('-', '−')}" if printed else ""


def _pip(foe: MonsterCreature) -> Pip:
    """The fallen show what they had."""
    points = foe.hit_points if foe.health.dead else foe.health.current.value
    return Pip(foe.id, foe.name, figure(points) if points else "?", foe.present, foe.hindrance)


def _blow_name(use: Use) -> str:
    return f"{use.times.at(1)} {use.name}" if use.times else use.name


def _harm_text(use: Use) -> str:
    if use.damage:
        return str(use.damage.at(1))
    if use.drains or use.changes_scores:
        return "drain"
    return next(iter(use.tags), "")
