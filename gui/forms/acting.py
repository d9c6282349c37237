"""Carries out an action for a player: at once, or after asking for what it needs."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gui.forms.real_dice import dice_for
from gui.state.document import Subject
from gui.widgets.dialogs import carried_out
from gui.widgets.toast import toast_of
from model.aiming import Company, aimed
from model.errors import RollbookError
from model.perform import Answers, Performed, perform_among
from model.sheet.action import Action
from model.sheet.sheet import Sheet


def titled(action: Action, short: bool = False) -> str:
    """With an ellipsis if it will ask for more."""
    asks = action.asks and (action.inputs or action.previews)
    text = (short and action.button) or action.label
    return f"{text}…" if asks else text


def company_of(subject: Subject) -> Company:
    return Company()


def commit(
    parent: QWidget, subject: Subject, sheet: Sheet, action: Action, answers: Answers
) -> Performed:
    """`sheet` is the one that the action came from, which may since have been replaced."""
    if sheet is not subject.sheet:
        action = subject.sheet.action(action.id)
    present = [subject]
    before = [each.sheet for each in present]
    done = perform_among(Company(before[1:]), before[0], action, answers, dice_for(parent))
    if any(each.record is not old.character for each, old in zip(present, before, strict=True)):
        raise RollbookError("The character changed while the dice were out. Try again.")
    subject.apply(done.sheet, action.label)
    return done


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
    if action.aims:
        action = aimed(action, subject.sheet, company_of(subject), asking=True)
    if action.unavailable:
        toast_of(parent).refuse(action.unavailable)
    elif action.previews or (action.inputs and (action.asks or ask)):
        from gui.forms.action_dialog import ActionDialog

        ActionDialog(parent, subject, action, answers).open_to_fit()
    else:
        attempt(parent, lambda: commit(parent, subject, subject.sheet, action, answers or {}))
