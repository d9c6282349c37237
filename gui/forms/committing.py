"""Performs an action on what is open, as one step to undo however many it reaches."""

from PySide6.QtWidgets import QWidget

from gui.forms.real_dice import dice_for
from gui.state.document import Subject
from model.aiming import Company
from model.errors import RollbookError
from model.perform import Answers, Performed, perform_among
from model.sheet.action import Action
from model.sheet.sheet import Sheet


def company_of(subject: Subject) -> Company:
    return Company([each.sheet for each in subject.companions()])


def commit(
    parent: QWidget, subject: Subject, sheet: Sheet, action: Action, answers: Answers
) -> Performed:
    """`sheet` is the one that the action came from, which may since have been replaced."""
    if sheet is not subject.sheet:
        action = subject.sheet.action(action.id)
    companions = subject.companions() if action.aims else ()
    before = [each.record for each in (subject, *companions)]
    company = Company([each.sheet for each in companions])
    done = perform_among(company, subject.sheet, action, answers, dice_for(parent))
    if before != [each.record for each in (subject, *companions)]:
        raise RollbookError("The character changed while the dice were out. Try again.")
    reached = [(each, done.others.get(str(each.record.id))) for each in companions]
    if others := [(each, after) for each, after in reached if after]:
        subject.apply_together(done.sheet, action.label, others)
    else:
        subject.apply(done.sheet, action.label)
    return done
