"""What a referee does to a party. Each is one step to undo."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from gui.forms.action_dialog import ask_for
from gui.forms.real_dice import dice_for
from gui.party.rewards import AwardDialog
from gui.state.document import Document, PartyDocument, Step
from gui.state.workspace import Workspace
from model.character import replaced
from model.errors import RollbookError
from model.games.common import purse
from model.games.common.possessions import possessions_of
from model.games.common.rolls import REFEREE
from model.party import rewards, together
from model.party.record import Party
from model.party.together import Results
from model.perform import Answers
from model.sheet.inputs import Answer, Input, Option, choice
from model.words import listed


class Referee:
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        party: PartyDocument,
        members: Sequence[Document],
        chosen: Sequence[Document],
        report: Callable[[str, list[tuple[str, str]]], None],
    ) -> None:
        """Actions go to those `chosen`, or to every member if none is."""
        self._parent, self._history, self._party = parent, workspace.history, party
        self._members, self._chosen, self._report = members, chosen or members, report
        self._whom = (
            "For everyone."
            if len(self._chosen) == len(members)
            else f"For {listed(each.record.display_name for each in chosen)}."
        )

    def _commit(
        self, label: str, outcome: Results, party: Party | None = None, transfer: bool = False
    ) -> None:
        steps: list[Step] = [*zip(self._chosen, outcome.sheets, strict=True)]
        self._history.change(label, [*steps, (self._party, party)] if party else steps, transfer)
        self._report(label, outcome.report or [("", "Done, with nothing to report.")])

    def _change_party(self, label: str, party: Party) -> None:
        self._history.change(label, [(self._party, party)])

    def act(self, action_ids: Sequence[str], answers: Answers | None = None) -> None:
        """Whichever of these actions each of them has. It asks for answers not given."""
        found = (each.sheet.find_action(key) for each in self._chosen for key in action_ids)
        if not (action := next(filter(None, found), None)):
            raise RollbookError("Their game has no such thing.")

        def carry_out(answers: Answers) -> None:
            sheets = [each.sheet for each in self._chosen]
            outcome = together.perform_for_all(sheets, action_ids, answers, dice_for(self._parent))
            party = together.clock_after(self._party.record, sheets[0], action.id, answers)
            # The party's clock moves only when time passes for all of it.
            everyone = len(self._chosen) == len(self._members)
            self._commit(action.label, outcome, party if everyone else None)

        if answers is None and action.inputs and action.asks:
            ask_for(self._parent, action.label, action.inputs, carry_out, self._whom)
        else:
            carry_out(answers or {})

    def end_effect(self) -> None:
        names = {
            effect.name: effect.name for each in self._chosen for effect in each.record.effects
        }
        if not names:
            raise RollbookError("No condition or effect is on them.")

        def end(answers: Answers) -> None:
            sheets = [each.sheet for each in self._chosen]
            self._commit(
                f"End {answers['name']}", together.end_effect(sheets, str(answers["name"]))
            )

        ask_for(
            self._parent,
            "End a condition",
            [choice("name", "Which", names)],
            end,
            self._whom,
            "End",
        )

    def roll(self) -> None:
        options = together.roll_options([each.sheet for each in self._chosen])
        inputs = [
            Input("roll", "Roll", "choice", options=lambda: options),
            REFEREE,
            Input("secret", "In secret: leave it out of the players' logs", "flag"),
        ]

        def roll(answers: Answers) -> None:
            sheets, key = [each.sheet for each in self._chosen], str(answers["roll"])
            outcome = together.roll_for_all(sheets, key, answers, dice_for(self._parent))
            label = next(option.label for option in options if option.value == key)
            if answers["secret"]:
                self._report(f"{label}, in secret", outcome.report)
            else:
                self._commit(label, outcome)

        ask_for(self._parent, "Roll for the party", inputs, roll, self._whom, "Roll")

    def roll_initiative(self) -> None:
        sheets = [each.sheet for each in self._members]
        self._change_party(
            "Initiative",
            together.with_initiative(self._party.record, sheets, dice_for(self._parent)),
        )

    def add_foe(self) -> None:
        def add(answers: Answers) -> None:
            sides, dice = self._members[0].sheet.book.play.initiative_die, dice_for(self._parent)
            self._change_party(
                "Add a foe",
                together.with_foe(
                    self._party.record,
                    str(answers["name"]),
                    int(answers["bonus"] or 0),
                    sides,
                    dice,
                ),
            )

        inputs = [
            Input("name", "Name"),
            Input("bonus", "Initiative bonus", "number", 0, lowest=-99, highest=99),
        ]
        ask_for(self._parent, "Add a foe", inputs, add, verb="Add")

    def strike_out(self, line: int | None) -> None:
        """Takes one off the initiative order, or with none chosen, ends the fight."""
        party = self._party.record
        self._change_party(
            "Clear initiative",
            party.changed(initiative=() if line is None else replaced(party.initiative, line)),
        )

    def march(self, by: int) -> None:
        order = [each.record.id for each in self._members]
        at = order.index(self._chosen[0].record.id)
        order.insert(max(0, at + by), order.pop(at))
        self._change_party("Marching order", self._party.record.changed(order=order))

    def _leave_out_the_dead(self) -> None:
        """Unless they were picked."""
        if len(self._chosen) == len(self._members):
            living = [each for each in self._members if not each.sheet.health.dead]
            self._chosen = living or self._members

    def award(self, points: Answer = None, why: Answer = None) -> None:
        self._leave_out_the_dead()
        dialog = AwardDialog(
            self._parent.window(),
            lambda: [each.sheet for each in self._chosen],
            lambda outcome: self._commit("Award experience", outcome),
            {"other": points, "why": why},
        )
        dialog.open_at(820, 520)

    def count_treasure(self) -> None:
        book = self._members[0].sheet.book

        def add(answers: Answers) -> None:
            coins = purse.added(
                self._party.record.coins, {name: int(count or 0) for name, count in answers.items()}
            )
            if short := [name for name, count in coins.items() if count < 0]:
                raise RollbookError(f"The common treasure hasn't that many {short[0]}.")
            self._change_party("Common treasure", self._party.record.changed(coins=coins))

        names = sorted(book.coins, key=lambda name: name != purse.main_coin(book)[0])
        inputs = [Input(name, name, "number", optional=True) for name in names]
        ask_for(
            self._parent,
            "Common treasure",
            inputs,
            add,
            "What was found. A minus sign takes coins out.",
            "Add",
        )

    def split_treasure(self) -> None:
        self._leave_out_the_dead()
        party, outcome = rewards.split_treasure(
            self._party.record, [each.sheet for each in self._chosen]
        )
        self._commit("Split treasure", outcome, party, transfer=True)

    def hand_over(self) -> None:
        owned = {
            f"{n}/{possession.item.id}": (giver, possession)
            for n, giver in enumerate(self._chosen)
            for possession in possessions_of(giver.record.items, giver.sheet.book.gear)
        }
        if not owned:
            raise RollbookError("They have nothing to hand over.")
        options = [
            Option(
                key,
                possession.name,
                f"{giver.record.display_name} has {possession.item.quantity:,}",
            )
            for key, (giver, possession) in owned.items()
        ]
        first_giver, _ = next(iter(owned.values()))
        others = sorted(enumerate(self._members), key=lambda pair: pair[1] is first_giver)
        inputs = [
            Input("item", "Item", "choice", options=lambda: options),
            choice("to", "To", {str(n): each.record.display_name for n, each in others}),
            Input("count", "How many", "number", lowest=1, optional=True, hint="All"),
        ]

        def hand(answers: Answers) -> None:
            (giver, possession), receiver = (
                owned[str(answers["item"])],
                self._members[int(str(answers["to"]))],
            )
            if giver is receiver:
                raise RollbookError(f"{giver.record.display_name} has it already.")
            count = int(answers["count"]) if answers["count"] else None
            given, received = rewards.handed_over(
                giver.sheet, receiver.sheet, possession.item.id, count
            )
            self._history.change(
                f"Hand over {possession.name}",
                [(receiver, received.sheet), (giver, given)],
                transfer=True,
            )
            if receiver.record is received.sheet.character:
                self._report("Handed over", [(receiver.record.display_name, received.line)])

        ask_for(self._parent, "Hand over an item", inputs, hand, verb="Hand over")
