"""Counting and splitting the common treasure, and handing things over."""

from gui.forms.action_dialog import ask_for
from gui.party.referee import Referee
from model.errors import RollbookError
from model.games.common import purse
from model.games.common.possessions import possessions_of
from model.party import rewards
from model.party.log import News
from model.perform import Answers
from model.sheet.inputs import Input, Option, choice
from model.sheet.outcome import Event


def count_treasure(referee: Referee) -> None:
    book = referee.book

    def add(answers: Answers) -> None:
        found = {name: int(count or 0) for name, count in answers.items()}
        coins = purse.added(referee.party.coins, found)
        if short := [name for name, count in coins.items() if count < 0]:
            raise RollbookError(f"The common treasure hasn't that many {short[0]}.")
        referee.change_party("Common treasure", referee.party.changed(coins=coins))

    names = sorted(book.coins, key=lambda name: name != purse.main_coin(book)[0])
    inputs = [Input(name, name, "number", optional=True) for name in names]
    about = "What was found. A minus sign takes coins out."
    ask_for(referee.parent, "Common treasure", inputs, add, about, "Add")


def split_treasure(referee: Referee) -> None:
    referee = referee.without_the_dead()
    party, results = rewards.split_treasure(referee.party, referee.sheets)
    referee.commit("Split treasure", results, party, transfer=True)


def hand_over(referee: Referee) -> None:
    owned = {
        f"{n}/{possession.item.id}": (giver, possession)
        for n, giver in enumerate(referee.chosen)
        for possession in possessions_of(giver.record.items, giver.sheet.book.gear)
    }
    if not owned:
        raise RollbookError("They have nothing to hand over.")
    options = [
        Option(key, held.name, f"{giver.record.display_name} has {held.item.quantity:,}")
        for key, (giver, held) in owned.items()
    ]
    first_giver, _ = next(iter(owned.values()))
    others = sorted(enumerate(referee.members), key=lambda pair: pair[1] is first_giver)
    inputs = [
        Input("item", "Item", "choice", options=lambda: options),
        choice("to", "To", {str(n): each.record.display_name for n, each in others}),
        Input("count", "How many", "number", lowest=1, optional=True, hint="All"),
    ]

    def hand(answers: Answers) -> None:
        giver, possession = owned[str(answers["item"])]
        receiver = referee.members[int(str(answers["to"]))]
        if giver is receiver:
            raise RollbookError(f"{giver.record.display_name} has it already.")
        count = int(answers["count"]) if answers["count"] else None
        given, received = rewards.handed_over(
            giver.sheet, receiver.sheet, possession.item.id, count
        )
        party = referee.party.logged(News(Event(receiver.record.display_name, received.line)))
        referee.history.change(
            f"Hand over {possession.name}",
            [(receiver, received.sheet), (giver, given), (referee.document, party)],
            transfer=True,
        )

    ask_for(referee.parent, "Hand over an item", inputs, hand, verb="Hand over")


DEEDS = {
    "Common treasure": count_treasure,
    "Split treasure": split_treasure,
    "Hand over": hand_over,
}
"""By their names on the quick line."""
