"""What the quick line can reach besides a sheet's own actions."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gui.table.quick_line import Command

if TYPE_CHECKING:
    from gui.frame.window import MainWindow


def window_commands(window: "MainWindow") -> Iterator[Command]:
    def show(path: str) -> None:
        window.show_path(Path(path))

    for action in window.menus.commands():
        text = action.text().replace("&&", "\0").replace("&", "").replace("\0", "&").rstrip("…")
        verb, _, rest = text.partition(" ")
        if verb in ("Undo", "Redo"):
            yield Command(verb, rest, action.trigger)
        else:
            yield Command(text, action.shortcut().toString(), action.trigger)
    if window.showing_party:
        from gui.party.quick_commands import deed_commands

        yield from deed_commands(window.party_page)
    for path, card in window.workspace.cards().items():
        yield Command(card.name, card.summary, partial(show, path))
