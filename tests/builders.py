"""Short ways for tests to make characters, script dice and perform actions."""

from model.character import Character
from model.games.catalog import derive, rulebook
from model.perform import perform
from model.sheet.inputs import Answer
from model.sheet.sheet import Sheet


def character(game: str, race: str, class_id: str, level: int = 1, **fields: object) -> Character:
    """Scores are 10 unless `scores` names them; experience is the least for the level."""
    book = rulebook(game, fields.get("house_rules", ()))
    scores = dict.fromkeys(book.scores, 10) | fields.pop("scores", {})
    plain = {"game": game, "name": "Test", "race": race, "class": class_id, "level": level}
    xp = book.xp_for(class_id, min(level, book.highest_level))
    return Character.model_validate({**plain, "xp": xp, "scores": scores, **fields})


def sheet_of(game: str, race: str, class_id: str, level: int = 1, **fields: object) -> Sheet:
    return derive(character(game, race, class_id, level, **fields))


class Faces:
    """Dice that show these faces, in order."""

    def __init__(self, *faces: int) -> None:
        self.left = [*faces]

    def roll(self, count: int, sides: int, why: str) -> list[int]:
        faces, self.left = self.left[:count], self.left[count:]
        assert len(faces) == count, f"no face is scripted for {count}d{sides} ({why})"
        assert all(1 <= face <= sides for face in faces), f"{faces} can't be on a d{sides} ({why})"
        return faces


def do(sheet: Sheet, action_id: str, /, *faces: int, **answers: Answer) -> Sheet:
    """The sheet after an action, which must roll just these faces and ask for these answers."""
    action, dice = sheet.action(action_id), Faces(*faces)
    unknown = answers.keys() - {ask.key for ask in action.inputs}
    assert not unknown, f"{action_id} doesn't ask for {unknown}"
    after = perform(sheet, action, answers, dice)
    assert not dice.left, f"{action_id} didn't roll {dice.left}"
    return after
