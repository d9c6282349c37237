"""The experience ledger, and going up and down a level."""

from collections.abc import Iterator
from functools import partial

from model.character import Character, replaced
from model.entries import Award
from model.games.common.hero import BaseHero
from model.games.common.hit_dice import HitDice
from model.games.common.hit_rolls import add_hit_dice, roll_input, with_rolls
from model.games.common.impacts import why_dead
from model.games.common.purse import main_coin
from model.sheet.action import Act, Action
from model.sheet.blocks import Block, Cell, Row, editable, quiet, stat_row
from model.sheet.inputs import Input
from model.sheet.outcome import Event
from model.sheet.sheet import Progress, Sheet
from model.sheet.stat import Term
from model.words import dotted, signed


def add_experience(hero: BaseHero, sheet: Sheet, bonus: Term | None = None, top: int = 0) -> None:
    """`bonus` is the percentage added to awards, and `top` a level short of the book's highest."""
    book, dice, level, class_id = hero.book, hero.hit_dice, hero.level, hero.character.class_id
    top = top or book.highest_level
    xp = hero.stat("xp", "Experience", Term(hero.character.xp, "Earned so far"), lowest=0).value
    percent = hero.stat("xp_bonus", "Experience bonus", bonus, style="{}%").value
    sheet.progress = Progress(xp, 1, "The highest level")
    needed = xp + 1
    if level < top:
        source = f"{hero.character_class.name} table, level {level + 1}"
        term = Term(
            book.xp_for(class_id, level + 1), source, f"classes.{class_id}.levels.{level + 1}"
        )
        needed = hero.stat("xp_next", "Experience for next level", term).value
        start = book.xp_for(class_id, level)
        text = (
            f"{needed - xp:,} to level {level + 1}" if xp < needed else f"Level {level + 1} is due"
        )
        sheet.progress = Progress(xp, min(1, max(0, (xp - start) / max(1, needed - start))), text)
    inputs = [Input("amount", "Experience", "number"), Input("why", "For", optional=True)]
    if book.play.one_level_limit:
        inputs.append(Input("waive", "Waive the limit of one level an adventure", "flag"))
    about = f"A bonus of {percent}% is added." if percent else ""
    sheet.command(
        Action(
            "award",
            "Award experience",
            partial(_award, hero, percent, top),
            inputs,
            words=["xp"],
            button="Award",
            verb="Award",
            about=about,
            menu="character",
        )
    )
    if book.play.xp_per_coin:
        worth = Input("amount", f"Brought to safety ({main_coin(book)[0]})", "number", lowest=1)
        sheet.command(
            Action(
                "treasure_xp",
                "Experience for gold",
                partial(_award_for_treasure, hero, percent, top),
                [worth, *inputs[2:]],
                words=["xp for gold"],
                button="For gold",
                verb="Award",
                about=f"{about} The purse stays as it is.".strip(),
                menu="character",
            )
        )
    rolls = [level + 1] if level < top and _needs_roll(dice, level + 1) else []
    up = Action(
        "level_up",
        "Level up",
        partial(_level_up, dice, rolls),
        [roll_input(dice, n) for n in rolls],
        f"Level {top} is the highest for this character." if level >= top else why_dead(hero),
        words=["level up"],
        about=f"{sheet.progress.text}.",
        menu="character",
        previews=True,
    )
    sheet.command(up)
    if xp >= needed and not up.unavailable:
        sheet.offers.append(up)
    down = sheet.command(
        Action(
            "level_down",
            "Level down",
            lambda act: act.character.changed(level=level - 1),
            unavailable="Level 1 is the lowest." if level == 1 else "",
            words=["level down"],
            menu="character",
        )
    )
    add_hit_dice(hero, sheet, [up, down])
    commands = sheet.commands
    sheet.show("advancement", lambda: _blocks(hero, commands))


def _needs_roll(dice: HitDice, level: int) -> bool:
    paper = dice.character.paper_total
    return dice.die_at(level).rolled and not (paper and level <= paper.level)


def _level_up(dice: HitDice, rolls: list[int], act: Act) -> Character:
    level = act.character.level + 1
    act.character = with_rolls(dice, act.character, rolls, act.dice, act)
    detail = f"{dice.die_at(level)} {act.character.hit_rolls[level - 1]}" if rolls else ""
    return act.logged(f"Reached level {level}", detail, None, "good", level=level)


def _award_for_treasure(hero: BaseHero, percent: int, top: int, act: Act) -> Character:
    earned = act.number("amount") * hero.book.play.xp_per_coin
    act.answers = {**act.answers, "amount": earned, "why": "Treasure"}
    return _award(hero, percent, top, act)


def _award(hero: BaseHero, percent: int, top: int, act: Act) -> Character:
    book, character, earned = hero.book, act.character, act.number("amount")
    bonus = max(0, earned) * percent // 100
    total = max(0, character.xp + earned + bonus)
    remarks = [f"{earned:,} and {percent}%"] if bonus else []
    reached = max(hero.level, book.level_for(character.class_id, character.xp))
    if book.play.one_level_limit and not act.flag("waive") and reached + 2 <= top:
        limit = book.xp_for(character.class_id, reached + 2) - 1
        if total > limit:
            remarks.append("held to one level")
            total = limit
    award = Award(
        day=act.now.date(), why=act.text("why"), earned=earned, gained=total - character.xp
    )
    detail = dotted(award.why, *remarks, f"{total:,} in all")
    act.events.append(Event("Experience", detail, award.gained, "good", award.gained))
    return character.changed(xp=total, awards=(*character.awards, award))


def _blocks(hero: BaseHero, commands: dict[str, Action]) -> Iterator[Block]:
    stats = hero.stats
    total = editable(stats["xp"].shown, commands["xp"], stats["xp"])
    rows = [Row("xp", (Cell("Experience"), total), section="screen")]
    rows += [
        stat_row(stats[key])._replace(section="screen" if key in ("xp_next", "title") else "")
        for key in ("xp_next", "xp_bonus", "title", "healing")
        if key in stats
    ]
    yield Block("standing", "Standing", rows, compact=True)
    ledger = [_row(index, award) for index, award in enumerate(hero.character.awards)]
    yield Block(
        "ledger",
        "Experience ledger",
        ledger[::-1],
        actions=[commands[key] for key in ("award", "treasure_xp") if key in commands],
        empty="Awards are listed here by date.",
        section="journal",
    )


def _row(index: int, award: Award) -> Row:
    def take_back(act: Act) -> Character:
        character = act.character
        xp = max(0, character.xp - award.gained)
        return character.changed(
            xp=xp, awards=replaced(character.awards, character.awards.index(award))
        )

    earned = f"{award.earned:,} earned" if award.earned != award.gained else ""
    cells = (
        Cell(award.why or "Award", detail=earned),
        quiet(award.day.isoformat()),
        Cell(signed(award.gained), "number"),
    )
    return Row(
        str(index),
        cells,
        lambda: [Action(f"unaward.{award.fingerprint()}", "Take back award", take_back)],
    )
