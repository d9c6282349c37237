"""The player's own description of a spell."""

from model.character import Character
from model.sheet.action import Act, Action
from model.sheet.inputs import Input


def describe_action(character: Character, name: str) -> Action:
    def edit(act: Act) -> Character:
        notes = act.character.spell_notes | {name: act.text("text")}
        return act.character.changed(spell_notes={key: text for key, text in notes.items() if text})

    ask = Input("text", "Description", "long", character.spell_notes.get(name), optional=True)
    return Action(f"describe.{name}", f"Describe {name}", edit, [ask], button="Describe")
