"""What the quick line does on the party's page, while no one member is named or selected."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from gui.forms.real_dice import dice_for
from gui.party.page import PartyPage
from gui.party.referee import Referee
from gui.state.document import Document
from gui.table.quick_line import MOST_LINES, Command
from model.aiming import ALONE
from model.perform import perform_among
from model.quick_line import Meaning, meanings
from model.quick_words import Rank
from model.sheet.sheet import Sheet
from model.words import dotted, listed

_DEEDS = {
    "Add foe": Referee.add_foe,
    "Common treasure": Referee.count_treasure,
    "Split treasure": Referee.split_treasure,
    "Hand over": Referee.hand_over,
}


def deed_commands(page: PartyPage) -> Iterator[Command]:
    """Those of the page's buttons that no menu has."""
    for text, deed in _DEEDS.items():
        yield Command(text, "For the party", partial(page.do, deed))


def party_commands(page: PartyPage, text: str) -> Iterator[tuple[Rank, Command]]:
    """Each member reads the line, and it is done by those to whom it means the same."""
    chosen = page.table.chosen()
    members = chosen or page.members
    readings: dict[str, list[tuple[Document, Meaning]]] = defaultdict(list)
    for member in members:
        found = meanings(member.sheet, text)[:MOST_LINES]
        # A bare −5 is likelier to be a member left unselected than a wound for all.
        if not chosen and any(each.action.id in ("damage", "heal") for each in found[:1]):
            return
        for meaning in found:
            readings[meaning.label].append((member, meaning))
    for label, readers in readings.items():
        first, among = readers[0][1], [member for member, _ in readers]
        action, answers = first.action, first.answers
        if action.id == "award":
            award = partial(Referee.award, points=answers.get("amount"), why=answers.get("why"))
            yield first.rank, Command(label, "To share out", partial(page.do, award))
        elif action.id == "dice" and first.complete:
            yield first.rank, Command(label, "Once", partial(_roll, page, among[0].sheet, first))
        elif first.complete and _is_shared(action.id, action.menu, bool(chosen)):
            ids = [*dict.fromkeys(meaning.action.id for _, meaning in readers)]
            names = listed(member.record.display_name for member in among)
            whom = "Everyone" if len(among) == len(page.members) else names
            deed = partial(Referee.act, action_ids=ids, answers=answers)
            yield first.rank, Command(label, whom, partial(page.do, deed, among))


def _is_shared(action_id: str, menu: str, selected: bool) -> bool:
    if action_id in ("damage", "heal"):
        return selected
    # Initiative goes by the Table menu, which keeps the order.
    return (menu == "table" or action_id.startswith("roll.")) and action_id != "roll.initiative"


def _roll(page: PartyPage, sheet: Sheet, meaning: Meaning) -> None:
    """As a member would, but the result is only reported, and stays out of their log."""
    entry = perform_among(ALONE, sheet, meaning.action, meaning.answers, dice_for(page)).events[-1]
    page.report(entry.title, [("Referee", dotted(entry.figure, entry.detail))])
