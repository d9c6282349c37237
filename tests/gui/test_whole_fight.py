"""Six goblins and a wight against five characters, from surprise to experience.

The figures are OnceWas's: a goblin has armor class 14, 1d8−1 hit points, morale 10 and 10 XP, and
saves against Spells on 17; a wight has armor class 15, +3 to hit and 175 XP, and saves on 16.
"""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.party.order_drawing import Spot
from model.entries import KnownSpell, PreparedSpell
from tests.builders import character, item
from tests.gui.player import LEFT
from tests.gui.test_referee import logged, tab

FIVE = ("Aldous", "Gudrun", "Hob", "Ilsabet", "Pip")
GOBLINS_POINTS = (5, 3, 7, 6, 4, 8)
WIGHTS_POINTS = (5, 5, 6)


def member(name, race, class_id, level, weapon, **fields):
    items = [
        item(weapon, name=weapon.title(), worn=True, kind="weapon", magic=fields.pop("magic", 0))
    ]
    fields |= {"name": name, "party": "The Odd Company", "hit_rolls": [4] * level, "items": items}
    return character("oncewas", race, class_id, level, **fields)


def gather(player, size=(1366, 768)):
    fireball = {"name": "Fireball", "level": 3}
    player.launch(
        member("Aldous", "human", "cleric", 6, "mace"),
        member("Gudrun", "dwarf", "fighter", 5, "mace", magic=1),
        member("Hob", "human", "fighter", 1, "mace", damage=6),
        member(
            "Ilsabet",
            "elf",
            "magic-user",
            5,
            "dagger",
            spells=[KnownSpell(**fireball)],
            prepared=[PreparedSpell(**fireball)],
        ),
        member("Pip", "halfling", "thief", 4, "dagger"),
        size=size,
    )
    player.press("Party")


def order(player):
    return {it.fighter.name: it.fighter for it in player.window.party_page.fight.order.rows.items}


def acting(player):
    return next(name for name, fighter in order(player).items() if fighter.acting)


def badges(player, name):
    return [badge.text for badge in order(player)[name].badges]


def standing(player):
    return [pip.points for pip in order(player)["Goblins"].pips if pip.present]


def fates(player):
    return [(fate.name, fate.verdict, fate.figure) for fate in logged(player)[0].fates]


def click(player, name, key=None):
    view = player.window.party_page.fight.order
    row = [*order(player)].index(name)
    view.scrollTo(view.rows.index(row))
    QTest.mouseClick(view.viewport(), LEFT, pos=view.place_of(row, key))
    player.settle()


class Mouse:
    def __init__(self, player):
        self.player = player

    def add(self, count, name):
        tab(self.player, "Fight")
        self.player.press("Add foes")
        self.player.fill(monster=name, count=count)
        self.player.press("Add")

    def surprise(self):
        self.player.press("Surprise")
        self.player.press("Roll")

    def next(self):
        self.player.click(self.player.window.party_page.fight.next)

    def attack(self, who, whom):
        click(self.player, who, Spot.HIT)
        self.player.choose(whom)

    def wound_goblin(self, number, points):
        click(self.player, "Goblins", order(self.player)["Goblins"].pips[number - 1].id)
        self.player.press("Damage")
        self.player.fill(amount=points)
        self.player.press("OK")

    def fireball(self, *names):
        self.player.press("Attack, cast or use")
        self.player.choose("Cast Fireball")
        self.player.fill(targets=names)
        self.player.keys("Return")

    def turn_undead(self):
        self.player.press("Attack, cast or use")
        self.player.choose("Turn Undead")
        self.player.keys("Return")

    def morale(self):
        click(self.player, "Goblins", Spot.DUE)

    def stabilize(self, name):
        click(self.player, name, Spot.OFFER)

    def end(self):
        self.player.press("End the fight")
        self.player.press("Award")


class QuickLine:
    def __init__(self, player):
        self.say, self.keys = player.say, player.keys

    def add(self, count, name):
        self.say(f"{count} {name.lower()}s" if count > 1 else f"a {name.lower()}")

    def surprise(self):
        self.say("surprise")

    def next(self):
        self.say("next")

    def attack(self, who, whom):
        self.say(f"{who} attack {whom}".lower())

    def wound_goblin(self, number, points):
        self.say(f"goblin {number} -{points}")

    def fireball(self, *names):
        self.say(f"cast fireball {' '.join(names)}".lower())

    def turn_undead(self):
        self.say("turn undead")

    def morale(self):
        self.say("goblins morale")

    def stabilize(self, name):
        self.say(f"{name} stabilize")

    def end(self):
        self.say("end fight")
        self.keys("Return")


def fight(player, hands, look=lambda: None):
    player.rolling(*GOBLINS_POINTS), hands.add(6, "Goblin")
    player.rolling(*WIGHTS_POINTS), hands.add(1, "Wight")
    assert standing(player) == ["4", "2", "6", "5", "3", "7"]
    # 14 surprises all but the Elf, and 12 surprises no foe.
    player.rolling(14, 12), hands.surprise()
    assert [name for name in order(player) if "Surprised" not in badges(player, name)] == [
        "Ilsabet",
        "Goblins",
        "Wight",
    ]
    player.rolling(4, 2, 6), hands.next()
    assert [*order(player)][:3] == ["Wight", "Ilsabet", "Goblins"]
    player.rolling(17, 3), hands.attack("Wight", "Gudrun")
    assert logged(player)[0].title == "Wight hits Gudrun"
    assert "1 negative level" in badges(player, "Gudrun")
    hands.next()
    assert acting(player) == "Ilsabet"
    player.rolling(3, 2, 2, 2, 1, 16, 9, 3, 17)
    hands.fireball("Goblin 1", "Goblin 2", "Goblin 3", "Wight")
    assert fates(player) == [
        ("Goblin 1", "failed, 16", "dead"),
        ("Goblin 2", "failed, 9", "dead"),
        ("Goblin 3", "failed, 3", "dead"),
        ("Wight", "saved, 17", "−5"),
    ]
    player.keys("Ctrl+Z")
    assert (len(standing(player)), order(player)["Wight"].points) == (6, 16)
    player.keys("Ctrl+Shift+Z")
    hands.next()
    player.rolling(19, 5, 2, 3), hands.attack("Goblins", "Hob")
    assert [verdict for _, verdict, _ in fates(player)] == ["hit", "missed", "missed"]
    assert badges(player, "Hob")[0] == "Dying · dead in 9 rounds"
    # Initiative again, for all but Hob, who bleeds.
    player.rolling(5, 6, 1, 1, 3, 4), hands.next()
    assert (acting(player), order(player)["Hob"].points) == ("Gudrun", -2)
    look()
    player.restart()
    player.press("Party")
    hands.stabilize("Hob")
    player.rolling(10), hands.morale()
    assert (logged(player)[0].title, order(player)["Goblins"].due) == ("Goblins: morale holds", "")
    player.rolling(18, 4), hands.attack("Pip", "Wight")
    assert order(player)["Wight"].points == 11
    assert "only silver or magic" in logged(player)[0].fates[0].detail
    player.rolling(18, 4), hands.attack("Gudrun", "Wight")
    assert order(player)["Wight"].points == 6
    hands.wound_goblin(4, 3)
    assert standing(player) == ["2", "3", "7"]
    player.keys("Escape")
    hands.next()
    player.rolling(20, 1, 1, 2, 2), hands.turn_undead()
    assert badges(player, "Wight") == ["Turned · 4 turns"]
    hands.end()
    members = {each.record.name: each.record for each in player.window.party_page.members}
    assert {members[name].awards[-1].earned for name in FIVE} == {(3 * 10 + 175) // 5}
    assert [*order(player)] == [*FIVE]
    assert not QApplication.activeModalWidget()


def test_by_mouse(player):
    gather(player)
    fight(player, Mouse(player))


def test_by_the_quick_line_alone(player):
    gather(player)
    fight(player, QuickLine(player))
