"""OnceWas's class chapter, cell by cell, against the sheet of every race, class and level."""

import re
from functools import cache

import pytest

from model.games.catalog import rulebook
from tests.books.reading import Tally, between, book_text, facts, number, pipe_table, span
from tests.builders import sheet_of, values

HEADINGS = {
    "cleric": "Cleric",
    "druid": "Druids",
    "fighter": "Fighter",
    "paladin": "Paladin",
    "ranger": "Ranger",
    "magic-user": "Magic User",
    "thief": "Thief",
}
COMBINATIONS = {"fighter/magic-user": 6, "magic-user/thief": 4}
RACES = ("human", "dwarf", "elf", "half-elf", "halfling")
LEVELS = range(1, 21)
PROFICIENCY_EVERY = {"fighter": 2, "ranger": 2, "cleric": 3, "thief": 3, "druid": 4, "paladin": 4}
SLOT_COLUMNS = {"cleric": 8, "druid": 8, "magic-user": 8, "paladin": 4}
SAVES = ("death", "wands", "paralysis", "breath", "spells")
UNDEAD = ("skeleton", "zombie", "ghoul", "wight", "wraith", "mummy", "spectre", "vampire", "ghost")
THIEF = ["open_locks", "traps", "pick_pockets", "move_silently", "climb_walls"]
THIEF += ["hide", "listen", "decipher", "use_scroll"]
GAINS = ("skill_points", "feats", "weapon_proficiencies")
SPELLINGS = {"Vangaurd": "Vanguard", "Scondrel": "Scoundrel", "Swordsmen": "Swordsman"}
PAIRS = {"Dreadlord/lady": "Dreadlord/Dreadlady"}


@cache
def chapter(class_id: str) -> str:
    names = [*HEADINGS.values(), ""]
    following = names[names.index(HEADINGS[class_id]) + 1]
    text = book_text("rulebooks/oncewas-classes.txt")
    return between(text, f"\n{HEADINGS[class_id]}\n", following and f"\n{following}\n")


@cache
def ours(race, class_id, level):
    return values(sheet_of("oncewas", race, class_id, level, hit_rolls=(1,) * 9))


def by_level(class_id, heading):
    rows = pipe_table(chapter(class_id), heading)
    numbered = [row for row in rows if re.fullmatch(r"[\d-]+", row[0])]
    return {level: row[1:] for row in numbered for level in span(row[0])}


@cache
def printed(class_id):
    """What the main table gives at each level, with its gains summed."""
    totals, table = dict.fromkeys(GAINS, 0), {}
    for level, (xp, dice, attack, *rest) in by_level(class_id, "Weapon Proficiency").items():
        row = {"xp": number(xp), "dice": dice, "attacks_per_round": "1/1"}
        bonuses = [int(bonus) for bonus in re.findall(r"\d+", attack)]
        row["attack_bonus"] = bonuses[0]
        if class_id == "fighter":
            row["attacks_per_round"] = rest.pop(0)
            row["specialization.hit"], row["specialization.damage"] = map(
                int, rest.pop(0).split("/")
            )
        elif class_id == "ranger":
            row["attack_bonus.bow"], row["arrows_per_round"] = bonuses[1], rest.pop(0)
        elif class_id == "paladin":
            row["lay_hands.uses"] = int(rest.pop(0))
        # Empty cells collapsed, so which gains a row has follows from its level.
        totals["skill_points"] += int(rest.pop(0))
        if level % 2 == 0:
            totals["feats"] += int(rest.pop(0))
        for spell_level in range(SLOT_COLUMNS.get(class_id, 0)):
            row[f"slots.{spell_level}"] = number(rest.pop(0)) or None
        if (level - 1) % PROFICIENCY_EVERY.get(class_id, 20) == 0:
            totals["weapon_proficiencies"] += int(rest.pop(0))
        assert not rest, f"{class_id} {level} has cells left over"
        table[level] = row | totals
    return table


def race_facts():
    return {row["race"].lower(): row for row in facts("races")}


def test_level_tables():
    tally, races = Tally(), race_facts()
    for class_id in HEADINGS:
        table = printed(class_id)
        for race in RACES:
            for level, row in table.items():
                sheet, where = ours(race, class_id, level), (race, class_id, level)
                for key in row.keys() - {"xp", "dice"}:
                    tally.same(sheet.get(key), row[key], *where, key)
                tally.same(sheet.get("xp_next"), table.get(level + 1, {}).get("xp"), *where)
                count, sides, *flat = map(int, re.findall(r"\d+", row["dice"]))
                sides = min(sides, number(races[race]["hit_die_cap"]) or sides)
                tally.same(sheet["hit_points"], sides + count - 1 + sum(flat), *where)
    tally.close(8200)


@pytest.mark.parametrize("class_id", COMBINATIONS)
def test_combinations_take_the_sum_or_the_better(class_id):
    tally, parts = Tally(), class_id.split("/")
    saves = [by_level(part, "Death Ray") for part in parts]
    for race in ("elf", "half-elf"):
        bonuses = [number(cell) for key, cell in race_facts()[race].items() if "save" in key]
        for level in LEVELS:
            sheet, rows = ours(race, class_id, level), [printed(part)[level] for part in parts]
            for key in ("attack_bonus", *GAINS):
                tally.same(sheet[key], max(row[key] for row in rows), level, key)
            for key in (f"slots.{n}" for n in range(8)):
                tally.same(sheet.get(key), printed("magic-user")[level][key], level, key)
            for n, key in enumerate(SAVES):
                best = min(int(table[level][n]) for table in saves)
                tally.same(sheet[f"save.{key}"], best - bonuses[n], level, key)
            points = COMBINATIONS[class_id] + min(level, 9) - 1 + 2 * max(0, level - 9)
            tally.same(sheet["hit_points"], points, level)
            tally.same(sheet["xp"], sum(row["xp"] for row in rows), level)
            tally.same(sheet["attacks_per_round"], rows[0]["attacks_per_round"], level)
            tally.same(sheet.get("specialization.hit"), None, level)
    tally.close(2 * 20 * 21)


def test_saves():
    tally = Tally()
    for race, row in race_facts().items():
        bonuses = [number(cell) for key, cell in row.items() if key.startswith("save")]
        for class_id in HEADINGS:
            for level, cells in by_level(class_id, "Death Ray").items():
                for key, cell, bonus in zip(SAVES, cells, bonuses, strict=True):
                    found = ours(race, class_id, level)[f"save.{key}"]
                    tally.same(found, int(cell) - bonus, race, class_id, level, key)
    tally.close(5 * 7 * 20 * 5)


def test_titles():
    tally, starts = Tally(), (1, 2, 3, 4, 5, 9, 12, 15)
    for class_id in HEADINGS:
        heading = "| 1st |" if class_id in ("druid", "paladin") else "| Alignment |"
        for name, *titles in pipe_table(chapter(class_id), heading):
            alignment = "chaotic" if name == "Rank/Title" else name.lower()
            for level in LEVELS:
                title = titles[sum(start <= level for start in starts) - 1]
                sheet = sheet_of("oncewas", "human", class_id, level, alignment=alignment)
                tally.same(values(sheet)["title"], (SPELLINGS | PAIRS).get(title, title), class_id)
    tally.close((5 * 3 + 2) * 20)


def test_turning_and_affinity():
    tally, turning = Tally(), [f"turn.{kind}" for kind in UNDEAD]
    for class_id, heading, keys in (
        ("cleric", "Cleric Lvl", turning),
        ("paladin", "Paladin Lvl", turning),
        ("druid", "Druid Lvl", [f"affinity.{dice}" for dice in range(11)]),
    ):
        for level, cells in by_level(class_id, heading).items():
            for key, cell in zip(keys, cells, strict=True):
                wanted = None if cell in ("No", "–") else number(cell) or cell
                tally.same(ours("human", class_id, level).get(key), wanted, class_id, level, key)
    tally.close(20 * (9 + 9 + 11))


def test_thief_abilities():
    tally, unarmored = Tally(), 2
    for race, *bonuses in pipe_table(chapter("thief"), "| Race |"):
        for class_id in ("thief", "magic-user/thief"):
            for level, cells in by_level("thief", "Thief Level").items():
                sheet = ours(race.lower(), class_id, level)
                for key, cell, bonus in zip(THIEF, cells, bonuses, strict=True):
                    needed = None if cell == "No" else int(cell) - number(bonus) - unarmored
                    tally.same(sheet.get(f"thief.{key}"), needed, race, level, key)
    names = {"Plate": "plate", "Chain": "mail", "Shield": "shield", "No Armor": "none"}
    for name, cell in pipe_table(chapter("thief"), "| Armor |"):
        tally.same(rulebook("oncewas", ()).thief_armor[names[name]], int(cell.split()[0]), name)
    tally.close(5 * 2 * 20 * 9 + 4)


def test_wilderness_abilities():
    tally, table = Tally(), by_level("ranger", "Move Silently (%)")
    for level in LEVELS:
        row = table[min(level, max(table))]
        for key, cell in zip(("move_silently", "hide", "track"), row, strict=True):
            tally.same(ours("human", "ranger", level)[f"ranger.{key}"], int(cell), level, key)
        tally.same(ours("halfling", "cleric", level)["hide.outdoors"], int(row[1]), level)
    tally.close(20 * 4)


def test_bonus_spells():
    tally = Tally()
    for class_id, key in (("cleric", "wis"), ("druid", "wis"), ("magic-user", "int")):
        for scores, text in pipe_table(chapter(class_id), "Spell Bonus"):
            bonuses = [*map(int, re.findall(r"\+(\d)", text)), 0, 0, 0, 0]
            for score in span(scores):
                sheet = values(sheet_of("oncewas", "human", class_id, 9, scores={key: score}))
                for n in range(4):
                    wanted = printed(class_id)[9][f"slots.{n}"] + bonuses[n]
                    tally.same(sheet[f"slots.{n}"], wanted, class_id, score, n)
    tally.close(3 * 10 * 4)


def test_minimum_scores():
    tally, book = Tally(), rulebook("oncewas", ())
    for names, text in pipe_table(book_text("rulebooks/oncewas-classes.txt"), "Minimum Scores"):
        wanted = {name[:3].lower(): int(n) for name, n in re.findall(r"(\w+) (\d+)", text)}
        for name in names.replace("Figther", "Fighter").split(" or "):
            tally.same(book.classes[name.lower()].minimums, wanted, name)
    tally.close(9)


def test_spell_failure_rows_start_where_the_books_do():
    rows = pipe_table(chapter("magic-user"), "| Roll |")
    table = rulebook("oncewas", ()).spell_failure
    printed_rows = [(span(roll).start, "".join(re.findall(r"\dd\d", text))) for roll, text in rows]
    assert [(start, row.damage) for start, row in table.items()] == printed_rows
    assert len(rows) == 8
