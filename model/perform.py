"""The one route that every edit takes."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from model import limits
from model.dice import Dice, RandomDice
from model.errors import RollbookError, plainly
from model.games.catalog import derive
from model.games.common.aftermath import settled
from model.sheet.action import Act, Action
from model.sheet.inputs import Answer, Input
from model.sheet.sheet import Sheet

_FULLEST = limits.FILE_BYTES * 3 // 4
Answers = Mapping[str, Answer]


def read_answers(inputs: Iterable[Input], answers: Answers) -> Answers:
    return {ask.key: ask.read(answers.get(ask.key, ask.default)) for ask in inputs}


def act_for(sheet: Sheet, inputs: Iterable[Input], answers: Answers, dice: Dice) -> Act:
    now = datetime.now().replace(microsecond=0)
    return Act(sheet.character, sheet.book, read_answers(inputs, answers), dice, now)


def perform(
    sheet: Sheet, action: Action, answers: Answers | None = None, dice: Dice | None = None
) -> Sheet:
    """The sheet after an action. A refusal raises `RollbookError`, and changes nothing."""
    if action.unavailable:
        raise RollbookError(action.unavailable)
    act = act_for(sheet, action.inputs, answers or {}, dice or RandomDice())
    with plainly():
        after = derive(action.edit(act))
        after = after if action.settles else settled(sheet, after)
    # Only long text can fill a file, and an edit that couldn't be saved mustn't be taken.
    wordy = any(ask.kind == "long" and act.given(ask.key) for ask in action.inputs)
    if wordy and len(after.character.model_dump_json().encode()) > _FULLEST:
        raise RollbookError("The character's file is full. Move some of its text elsewhere.")
    return after
