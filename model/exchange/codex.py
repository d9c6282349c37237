"""Reads the JSON export of CODEX.QUEST, a web tool for Basic Fantasy, as an OnceWas character."""

import json
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from model.character import Character, HouseRules, KnownSpell, PaperTotal, PreparedSpell
from model.errors import RollbookError
from model.exchange.arrivals import notes_with
from model.exchange.codex_gear import Equipment, items_of, leftovers
from model.games.catalog import derive, rulebook
from model.perform import perform
from model.record import Count, Level, Number, Score, Weight
from model.rules.rulebook import Entry, Rulebook, names_of
from model.sheet.sheet import Sheet
from model.words import find_id, slug

GAME = "oncewas"
_COINS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_NEAREST = {
    "assassin": "thief",
    "scout": "ranger",
    "barbarian": "fighter",
    "illusionist": "magic-user",
    "necromancer": "magic-user",
    "spellcrafter": "magic-user",
    "illusionist-thief": "magic-user/thief",
    "dokkalfar": "elf",
    "gnome": "halfling",
}
_OWN_BOOKKEEPING = ("id", "userId", "settings")


class _Loose(BaseModel):
    model_config = ConfigDict(extra="allow")


class _Ability(_Loose):
    value: Score


class _Points(_Loose):
    current: Number
    max: Count


class _Spell(_Loose):
    name: str
    level: dict[str, int | None] = {}
    range: str = ""
    duration: str = ""
    description: str = ""
    preparation: dict[str, int] | None = None


class _Export(_Loose):
    name: str = ""
    race: str
    class_ids: str | list[str] = Field(alias="class")
    level: Level = 1
    xp: Count = 0
    abilities: dict[str, _Ability]
    hp: _Points
    currency: dict[str, Weight | None] = {}
    equipment: list[Equipment] = Field([], max_length=5000)
    spells: list[_Spell] = Field([], max_length=2000)
    cantrips: list[_Spell] = Field([], max_length=2000)
    languages: list[str] = Field([], max_length=200)
    desc: str | None = None


def is_codex(fields: Any) -> bool:
    if not isinstance(fields, dict) or "format" in fields:
        return False
    # Other tools have `abilities` too, but as bare numbers.
    abilities = fields.get("abilities")
    return isinstance(abilities, dict) and set(map(type, abilities.values())) != {int}


def read_codex(fields: Any, rules: tuple[HouseRules, ...], remarks: list[str]) -> Character:
    export, book = _Export.model_validate(fields), rulebook(GAME, rules)
    if missing := [name for name in book.scores.values() if name.lower() not in export.abilities]:
        raise RollbookError(f"abilities: {missing[0]} is missing.")
    scores = {key: export.abilities[name.lower()].value for key, name in book.scores.items()}
    classes = [export.class_ids] if isinstance(export.class_ids, str) else sorted(export.class_ids)
    class_id = _nearest("-".join(classes), book.classes, "class", remarks)
    sheet = derive(
        Character.model_validate(
            {
                "game": GAME,
                "name": export.name,
                "race": _nearest(export.race, book.races, "race", remarks),
                "class": class_id,
                "level": export.level,
                "xp": export.xp,
                "scores": scores,
                "paper_total": PaperTotal(
                    points=export.hp.max, level=export.level, constitution=scores["con"]
                )
                if export.hp.max
                else None,
                "damage": max(0, export.hp.max - export.hp.current),
                "house_rules": rules,
                "coins": _coins(export, book, remarks),
                "items": items_of(export.equipment, book, remarks),
            }
        )
    )
    sheet = _with_languages(sheet, export, remarks)
    character = _with_spells(sheet, export, remarks)
    extras = {
        **(export.model_extra or {}),
        "Hit point notes": (export.hp.model_extra or {}).get("desc"),
    }
    for key, value in extras.items():
        if value and key not in _OWN_BOOKKEEPING:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            remarks.append(f"{key}: {text}")
    return character.changed(notes=notes_with(export.desc or "", remarks))


def _nearest(text: str, entries: Any, what: str, remarks: list[str]) -> str:
    known: dict[str, Entry] = dict(entries)
    with suppress(RollbookError):
        return find_id(text, names_of(known), what)
    key = _NEAREST.get(text.lower(), "")
    key = key if key in known else "fighter" if "fighter" in known else next(iter(known))
    remarks.append(f"The {what} was {text}, which OnceWas lacks; {known[key].name} stands in.")
    return key


def _coins(export: _Export, book: Rulebook, remarks: list[str]) -> dict[str, int]:
    coins = dict.fromkeys(_COINS.values(), 0)
    for name, count in export.currency.items():
        if count and name in _COINS:
            # Older exports hold fractions of a gold piece.
            coins[_COINS[name]] += int(count)
            coins["cp"] += round(count % 1 * book.coins[_COINS[name]].value)
        elif count:
            remarks.append(f"Money: {count:g} {name}")
    return {name: count for name, count in coins.items() if count}


def _with_languages(sheet: Sheet, export: _Export, remarks: list[str]) -> Sheet:
    for name in export.languages:
        if name.casefold() not in sheet.glance["Languages"].text.casefold().split(", "):
            try:
                sheet = perform(sheet, sheet.action("pick.language"), {"pick": name})
            except RollbookError:
                remarks.append(f"Language: {name}")
    return sheet


def _with_spells(sheet: Sheet, export: _Export, remarks: list[str]) -> Character:
    character, has_book = sheet.character, "learn" in sheet.commands
    known: dict[str, KnownSpell] = {}
    prepared, notes = [], {}
    for spell in (*export.cantrips, *export.spells):
        remarks += leftovers(spell.name, spell, ("classes",))
        levels = [spell.level.get(key) for key in (*character.class_id.split("/"), *spell.level)]
        level = next(filter(None, levels), 0)
        slot = (spell.preparation or {}).get("slotLevel", level)
        if has_book:
            known[slug(spell.name)] = KnownSpell(
                name=spell.name, level=level, range=spell.range, duration=spell.duration
            )
        elif spell.preparation and f"slots.{slot}" in sheet.stats:
            prepared.append(PreparedSpell(name=spell.name, level=slot))
        else:
            remarks.append(f"Spell: {spell.name}. {spell.description}".strip())
            continue
        if spell.description:
            notes[slug(spell.name)] = spell.description
    return character.changed(spells=[*known.values()], prepared=prepared, spell_notes=notes)
