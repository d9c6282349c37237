"""A deity and the level cap of a lesser one; a Paladin's fall, and Lay Hands."""

from collections.abc import Iterator
from functools import partial

from model.character import Character
from model.games.common.health import heal
from model.games.common.picks import Picks
from model.games.common.powers import counted_power
from model.games.oncewas.hero import Hero
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, button, editable, printed_if
from model.sheet.inputs import Option, choice
from model.sheet.stat import Term
from model.words import signed

_RANKS = {"": "A god", "demigod": "A demigod", "demon-lord": "A Demon Lord"}
_CURES = {"cure-disease": "diseased", "neutralize-poison": "poisoned"}
_LAY_HANDS_HEALS = 2


def add_faith(hero: Hero) -> int:
    """Returns the highest level that the character's deity allows."""
    book, sheet = hero.book, hero.sheet
    if not hero.having(lambda entry: entry.deity or entry.can_fall):
        return book.highest_level
    examples = [Option(name, name) for name in book.given_names.get("deity", ())]
    picks = Picks(
        hero,
        "deity",
        "deity",
        int(bool(hero.having(lambda entry: entry.deity))),
        lambda _: examples,
        typed=True,
    )
    picks.offer("A deity to name.")
    capped = hero.having(lambda entry: entry.capped_by_deity)
    rank = "".join(hero.character.picks.get("deity_rank", ())[:1]) if capped else ""
    top = book.lesser_deity_level if rank else book.highest_level
    if rank and hero.level > top:
        sheet.problems.append(
            f"A {hero.character_class.name} of a demigod or Demon Lord stops at level {top}."
        )
    if hero.having(lambda entry: entry.can_fall):
        label = "Atone" if hero.fallen else "Fall from grace"
        action = sheet.command(
            Action("fall", label, partial(_fall_or_atone, hero), words=[label], menu="character")
        )
        sheet.offers += [action] * hero.fallen

    def blocks() -> Iterator[Block]:
        rows = [picks.row(name, name) for name in picks.active]
        if capped:
            ask = choice("rank", "The deity is", _RANKS, rank)
            field = editable(
                _RANKS.get(rank, rank), Action("deity_rank", "Deity's rank", _set_rank, [ask])
            )
            rows.append(Row("rank", (Cell("The deity is"), field), section=printed_if(rank)))
        if "fall" in sheet.commands:
            state = (
                "Fallen: no spells, turning or granted powers"
                if hero.fallen
                else "In good standing"
            )
            cells = (Cell(state), button(sheet.commands["fall"]))
            rows.append(Row("fall", cells, section=printed_if(hero.fallen)))
        yield picks.block("Deity", rows)._replace(compact=True)

    sheet.show("skills", blocks)
    return top


def _set_rank(act: Act) -> Character:
    picks = {kind: values for kind, values in act.character.picks.items() if kind != "deity_rank"}
    return act.character.changed(
        picks=picks | ({"deity_rank": (act.text("rank"),)} if act.given("rank") else {})
    )


def _fall_or_atone(hero: Hero, act: Act) -> Character:
    if act.character.fallen:
        return act.logged("Atoned", "Every power returns", "", "good", fallen=False)
    granted = {gift.ability.name for gift in hero.gifts if gift.ability.granted}
    effects = [effect for effect in act.character.effects if effect.name not in granted]
    lost = "Spells, turning and granted powers are lost"
    return act.logged("Fell from grace", lost, "", "bad", fallen=True, effects=effects)


def lay_hands_rows(hero: Hero) -> list[Row]:
    table = hero.best(lambda row: row.lay_hands)
    if hero.fallen or not table.amount:
        return []
    uses = hero.stat("lay_hands.uses", "Lay Hands uses", table, lowest=0)
    heals = hero.stat(
        "lay_hands.heals",
        "Lay Hands healing",
        Term(_LAY_HANDS_HEALS, "Base"),
        hero.bonus("cha"),
        lowest=1,
    )
    ways = {"other": "Heal another", "self": "Heal self"}
    for key, ability, _ in hero.gifts:
        if key in _CURES:
            ways |= {
                f"{key}.other": f"{ability.name}: another",
                f"{key}.self": f"{ability.name}: self",
            }
    edit = partial(_lay_hands, hero, heals.value, ways)
    left, use = counted_power(
        hero, "lay-hands", "Lay Hands", uses, edit, [choice("way", "Use", ways)]
    )
    return [
        Row(
            "lay-hands",
            (Cell("Lay Hands"), Cell(f"heals {heals.shown}", "quiet", heals), left, use),
        )
    ]


def _lay_hands(hero: Hero, points: int, ways: dict[str, str], act: Act) -> Character:
    way = act.text("way")
    if way == "self":
        return heal(hero, act, "Lay Hands", points)
    cure, _, whom = way.rpartition(".")
    cured = _CURES.get(cure) if whom == "self" else None
    effects = [effect for effect in act.character.effects if effect.condition != cured]
    return act.logged(
        "Lay Hands", ways[way], "" if cure else signed(points), "good", effects=effects
    )
