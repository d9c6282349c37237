"""Putting a spell into a ring that keeps it until it is cast."""

from model.character import Character
from model.games.common.inventory import edited
from model.games.common.magic.spells import every_spell, spell_usage
from model.games.common.possessions import Possession
from model.rules.rulebook import Rulebook
from model.sheet.action import Act, Action
from model.sheet.inputs import Input, Option
from model.use import Use
from model.words import ordinal


def storing_actions(possession: Possession, book: Rulebook) -> list[Action]:
    """It takes no slot, since the spell may be another's, or have been there when it was found."""
    if not (least := possession.lore.stores_at if possession.lore else None):
        return []
    item = possession.item

    def spells() -> list[Option]:
        ordered = sorted(every_spell(book), key=lambda spell: spell.name)
        return [Option(it.id, it.name, f"{ordinal(it.level)} level") for it in ordered if it.level]

    def edit(act: Act) -> Character:
        usage = spell_usage(book, act.text("spell"))
        assert usage
        stored = Use(
            spell=act.text("spell"), level=max(least, usage.level), charges=0, single_use=True
        )
        items = edited(act.character.items, item.id, uses=(*item.uses, stored))
        return act.logged(f"Stored {usage.name}", f"In {possession.name}", items=items)

    label, ask = f"Store a spell in {item.name}", Input("spell", "Spell", "choice", options=spells)
    words = [f"store in {item.name}"]
    return [
        Action(
            f"store.{item.id}",
            label,
            edit,
            [ask],
            words=words,
            button="Store a spell",
            verb="Store",
        )
    ]
