"""What the quick line does on the party's page, while no one member is named or selected."""

from collections.abc import Iterator
from functools import partial

from gui.forms.real_dice import dice_for
from gui.party.page import PartyPage
from gui.party.referee import Referee
from gui.table.quick_line import Command
from model import dice
from model.quick_line import Meaning, Rank, meanings
from model.words import dotted, figure

_MOST = 7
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
    """The line is read as the first of them would read it, and done for each."""
    chosen = page.table.chosen()
    whom = "Those selected" if chosen else "Everyone"
    for meaning in meanings((chosen or page.members)[0].sheet, text)[:_MOST]:
        action = meaning.action
        shared = action.menu == "table" or action.id.startswith("roll.")
        # A bare −5 is likelier to be a member left unselected than a wound for all.
        shared &= bool(chosen) or action.id not in ("damage", "heal")
        if action.id == "dice" and meaning.complete:
            yield meaning.rank, Command(meaning.label, "Once", partial(_roll, page, meaning))
        elif shared and meaning.complete and action.id != "roll.initiative":
            deed = partial(Referee.act, action_id=action.id, answers=meaning.answers)
            yield meaning.rank, Command(meaning.label, whom, partial(page.do, deed))
        elif action.id == "award":
            yield (
                meaning.rank,
                Command(action.label, "Asks for the rest", partial(page.do, Referee.award)),
            )


def _roll(page: PartyPage, meaning: Meaning) -> None:
    expression = dice.parse(str(meaning.answers["dice"]))
    rolled = expression.roll(dice_for(page), str(expression))
    page.report(f"Rolled {expression}", [("Referee", dotted(figure(rolled.total), rolled.detail))])
