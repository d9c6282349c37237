"""Basic Fantasy's tables, cell by cell against the book, read from the sheets that they make."""

import csv
import re
from fractions import Fraction

import pytest

from model.games.catalog import rulebook
from tests.books.reading import Tally, between, book_text, number, span
from tests.builders import item, monster_xp, sheet_of, values

GAME = "basic-fantasy"
BOOK = rulebook(GAME, ())
CLASSES = {"cleric": "Cleric", "fighter": "Fighter", "magic-user": "Magic-User", "thief": "Thief"}
COPPER = {"gp": 100, "sp": 10}


def part(name):
    text = book_text(f"rulebooks/basic-fantasy/{name}.md").replace("\\", "").replace("’", "'")
    return re.sub(r"!\[\]\(.*?\)\{.*?\}|\[\]\{.*?\}", "", text, flags=re.S)


def table(text, heading, which=0):
    """The rows between two rules of dashes."""
    body = re.split(r"^  -[- ]+$", between(text, heading), flags=re.M)[2 * which + 1]
    return [re.split(r" {2,}", line.strip()) for line in body.splitlines() if line.strip()]


def numbered(rows):
    return [row for row in rows if row[0][0].isdigit()]


def facts(name):
    return [*csv.DictReader(book_text(f"facts/basic-fantasy/{name}.csv").splitlines())]


def ours(class_id, level=1, race="human", **fields):
    return values(sheet_of(GAME, race, class_id, level, **fields))


@pytest.fixture(scope="module")
def characters():
    return part("part2-player-characters")


@pytest.fixture(scope="module")
def adventure():
    return part("part4-adventure")


def test_experience_hit_dice_and_slots(characters):
    tally = Tally()
    for key, name in CLASSES.items():
        for level, xp, hit_dice, *slots in numbered(table(characters, f"### {name}\n")):
            dice, sides, flat = re.fullmatch(r"(\d)d(\d)\+?(\d*)", hit_dice).groups()
            found = ours(key, int(level), hit_rolls=[int(sides)] * int(dice))
            tally.same(BOOK.xp_for(key, int(level)), number(xp), key, level)
            tally.same(BOOK.classes[key].hit_die, int(sides), key, level)
            tally.same(found["hit_points"], int(dice) * int(sides) + number(flat), key, level)
            for spell_level, count in enumerate(slots, 1):
                tally.same(found.get(f"slots.{spell_level}", 0), number(count), key, level)
    tally.close(80 * 3 + 40 * 6)


def test_saves():
    text, tally = between(part("part5-encounter"), "Saving Throw Tables by Class"), Tally()
    for key, name in CLASSES.items():
        rows = re.findall(r"^\| (\d[^\n]*)\|$", between(text, f"### {name}\n"), re.M)[:11]
        for levels, *cells in (row.replace("|", " ").split() for row in rows):
            for level in span(levels):
                found = ours(key, level)
                for save, cell in zip(BOOK.saves, cells, strict=True):
                    tally.same(found[f"save.{save}"], int(cell), key, level, save)
    tally.close(400)


def test_attack_bonus_turning_thieving_and_ability_rolls(characters):
    tally = Tally()
    columns = {"fighter": "fighter", "magic-user": "magic_user"}
    for row in facts("attack_bonus"):
        for key in CLASSES:
            levels = row[f"{columns.get(key, 'cleric_or_thief')}_level"]
            for level in span(levels) if levels[:1].isdigit() else ():
                tally.same(ours(key, level)["attack_bonus"], int(row["attack_bonus"]), key, level)
    for row in facts("turning"):
        found = ours("cleric", int(row["level"]))
        for undead in [*row][1:]:
            tally.same(str(found.get(f"turn.{undead}", "No")), row[undead], row["level"], undead)
    # The copy lost this table's headings. The descriptions follow in the same order.
    described = between(characters, "The numbers above are percentages", "Finally, Thieves")
    names = [name.strip() for name in re.findall(r"\n\n\*\*([A-Z][\w ]+)\*\*", described)]
    assert names == [*BOOK.thief_abilities.values()]
    for level, *cells in table(characters, "### Thief Abilities"):
        found = ours("thief", int(level))
        for key, cell in zip(BOOK.thief_abilities, cells, strict=True):
            tally.same(found[f"thief.{key}.percent"], int(cell), level, key)
    for levels, target in table(part("part8-game-master"), "### Ability Rolls")[1:]:
        for level in span(levels.removeprefix("NM or ")):
            tally.same(ours("fighter", level)["check_target"], int(target), level)
    tally.close(80 + 180 + 140 + 20)


def test_scores_loads_and_movement(characters, adventure):
    tally = Tally()
    for scores, bonus in numbered(table(characters, "### Character Abilities")):
        for score in span(scores):
            tally.same(ours("fighter", scores={"cha": score})["bonus.cha"], int(bonus), score)
    for scores, *cells in numbered(table(adventure, "### Carrying Capacity")):
        for score in span(scores):
            sheets = [ours("thief", 1, race, scores={"str": score}) for race in ("elf", "halfling")]
            limits = [each[f"load_limit.{band}"] for each in sheets for band in ("light", "heavy")]
            tally.same(limits, [*map(int, cells)], score)
    armors = [
        [[], [item("leather-armor", worn=True, magic=1)]],
        [[item("leather-armor", worn=True)], [item("plate-mail", worn=True, magic=1)]],
        [[item("chain-mail", worn=True)], [item("plate-mail", worn=True)]],
    ]
    rows = table(adventure, "### Movement and Encumbrance")[1:]
    for (name, *paces), outfits in zip(rows, armors, strict=True):
        for items in outfits:
            for pace, gold in zip(paces, (0, 1400), strict=True):
                found = ours("fighter", items=items, coins={"gp": gold})
                tally.same(f"{found['movement']}'", pace, name, gold)
    tally.close(16 + 16 + 12)


def test_what_monsters_are_worth(adventure):
    tally = Tally()
    for dice, xp, bonus in table(adventure, "starts his next adventure"):
        hit_dice = int(dice) if dice.isdigit() else 0
        for abilities in (0, 1):
            worth = monster_xp(GAME, hit_dice=hit_dice, abilities=abilities)
            tally.same(worth, number(xp) + abilities * number(bonus), dice)
    tally.close(52)


def pounds(cell):
    return {"*": 0.1, "**": 0, "½": 0.5}[cell] if cell in "**½" else float(Fraction(cell))


def test_gear(characters):
    by_name, tally = {gear.name: gear for gear in BOOK.gear.values()}, Tally()
    tables = [
        ("### Equipment", 0),
        ("### Equipment", 1),
        ("### Weapons", 0),
        ("### Armor and Shields", 0),
        ("### Beasts of Burden", 0),
    ]
    for heading, which in tables:
        for name, price, *rest in (row for row in table(characters, heading, which) if row[1:]):
            if not re.fullmatch(r"[1-9]\d* [gs]p|n/a", price):
                continue
            gear = by_name[re.sub(r"[†*]| \(Standard or Halfling\)", "", name)]
            count, _, coin = price.partition(" ")
            tally.same(gear.price, number(count) * COPPER.get(coin, 0), name)
            if gear.kind == "weapon":
                tally.same(gear.size, rest.pop(0), name)
            if rest:
                tally.same(gear.weight, pounds(rest.pop(0)), name)
            if rest:
                tally.same(
                    gear.damage or gear.armor_class, rest[0] if gear.damage else int(rest[0])
                )
    ranges = re.findall(r"^\| (\w[\w ]+?) +\| (\d+) +\| (\d+) +\| (\d+)", characters, re.M)
    for name, *feet in ranges:
        flasks = [BOOK.gear["oil"], BOOK.gear["holy-water"]]
        for gear in flasks if name == "Oil or Holy Water" else [by_name[name]]:
            tally.same(gear.ranges, tuple(map(int, feet)), name)
    tally.close(46 * 2 + (20 * 3 + 14) + 10 * 3 + 4 * 3 + 5 + 11)


def test_vehicles(characters):
    by_name, tally = {gear.name: gear for gear in BOOK.gear.values()}, Tally()
    rows = table(characters, "### Land Transportation") + table(characters, "### Water Trans")[1:]
    for name, *cells in rows:
        count, unit = next(cell for cell in cells if re.search("lbs|ton", cell)).split()
        cargo = (0.5 if count == "½" else number(count)) * (1 if unit == "lbs" else 2000)
        gear = by_name[name]
        tally.same((gear.price, gear.capacity), (100 * number(cells[-1]), cargo), name)
    tally.close(13)


def test_spell_lists():
    text, tally = part("part3-spells"), Tally()
    for key, name in (("cleric", "Clerical"), ("magic-user", "Magic-User")):
        for level, word in enumerate(("First", "Second", "Third", "Fourth", "Fifth", "Sixth"), 1):
            printed = {row[1].lower() for row in table(text, f"{word} Level {name} Spells")}
            listed = {
                f"{spell.name.lower()}{'*' if spell.reversible else ''}"
                for spell in BOOK.spells[key].values()
                if spell.level == level and spell.name != "Read Magic"
            }
            tally.same(listed, printed, key, level)
    for spell in (spell for each in BOOK.spells.values() for spell in each.values()):
        entry = text[re.search(rf"### {spell.name}\*?( +Range|\n)", text).start() :]
        for field in ("Range", "Duration"):
            printed = re.search(f"{field}:(.*)", entry)[1].replace(" ", "").lower()
            tally.same(getattr(spell, field.lower()).replace(" ", "").lower(), printed, spell.name)
    tally.close(12 + 2 * (48 + 69))
