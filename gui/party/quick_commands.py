"""What the quick line does on the party's page, while no one member is named or selected."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from gui.party import group_actions, rewards, treasure
from gui.party.fight_tab import add_foe
from gui.party.page import PartyPage
from gui.party.referee import Referee
from gui.state.document import Document
from gui.table.quick_line import MOST_LINES, Command
from model.aiming import ALONE
from model.party.log import News
from model.perform import perform_among
from model.quick_line import Meaning, meanings
from model.quick_words import Rank
from model.words import listed

_DEEDS = {"Add foe": add_foe, **treasure.DEEDS}


def deed_commands(page: PartyPage) -> Iterator[Command]:
    """Those of the page's buttons that no menu has."""
    for text, deed in _DEEDS.items():
        yield Command(text, "For the party", partial(page.do, deed))


def party_commands(page: PartyPage, text: str) -> Iterator[tuple[Rank, Command]]:
    """Each member reads the line, and it is done by those to whom it means the same."""
    chosen = page.part.selected()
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
            award = partial(rewards.award, points=answers.get("amount"), why=answers.get("why"))
            yield first.rank, Command(label, "To share out", partial(page.do, award))
        elif action.id == "dice" and first.complete:
            yield first.rank, Command(label, "Once", partial(page.do, partial(_roll, first)))
        elif first.complete and _is_shared(action.id, action.menu, bool(chosen)):
            ids = [*dict.fromkeys(meaning.action.id for _, meaning in readers)]
            names = listed(member.record.display_name for member in among)
            whom = "Everyone" if len(among) == len(page.members) else names
            deed = partial(group_actions.act, action_ids=ids, answers=answers)
            yield first.rank, Command(label, whom, partial(page.do, deed, among))


def _is_shared(action_id: str, menu: str, selected: bool) -> bool:
    if action_id in ("damage", "heal"):
        return selected
    # Initiative goes by the Table menu, which keeps the order.
    return (menu == "table" or action_id.startswith("roll.")) and action_id != "roll.initiative"


def _roll(meaning: Meaning, referee: Referee) -> None:
    """As a member would, but the result goes in the party's log, and not in theirs."""
    done = perform_among(ALONE, referee.sheets[0], meaning.action, meaning.answers, referee.dice)
    referee.change_party(meaning.label, referee.party.logged(News(done.events[-1])))
