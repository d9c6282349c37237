"""Carries out an action for a player: at once, or after asking for what it needs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.forms.real_dice import dice_for
from gui.state.document import Subject
from gui.widgets.dialogs import carried_out
from gui.widgets.toast import toast_of
from model.errors import RollbookError
from model.perform import Answers, perform
from model.sheet.action import Action
from model.sheet.sheet import Sheet


def titled(action: Action, short: bool = False) -> str:
    """With an ellipsis if it will ask for more."""
    asks = action.asks and (action.inputs or action.previews)
    return ((short and action.button) or action.label) + "…" * bool(asks)


def commit(
    parent: QWidget, subject: Subject, sheet: Sheet, action: Action, answers: Answers
) -> None:
    """`sheet` is the one that the action came from, which may since have been replaced."""
    if sheet is not subject.sheet:
        action = subject.sheet.action(action.id)
    before = subject.sheet
    after = perform(before, action, answers, dice_for(parent))
    if before is not subject.sheet:
        raise RollbookError("The character changed while the dice were out. Try again.")
    subject.apply(after, action.label)


def attempt(parent: QWidget, call: Callable[[], object]) -> bool:
    """Makes the call, and shows any refusal at the foot of the window."""
    return carried_out(call, lambda why: toast_of(parent).refuse(why))


def run(
    parent: QWidget,
    subject: Subject,
    action: Action,
    ask: bool = False,
    answers: Answers | None = None,
) -> None:
    """`ask` opens the form even of an action that needs none, for its situational modifiers."""
    if action.unavailable:
        toast_of(parent).refuse(action.unavailable)
    elif action.previews or (action.inputs and (action.asks or ask)):
        from gui.forms.action_dialog import ActionDialog

        ActionDialog(parent, subject, action, answers).open_to_fit()
    else:
        attempt(parent, lambda: commit(parent, subject, subject.sheet, action, answers or {}))
