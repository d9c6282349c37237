"""Visits every tab, dialog and page of the window."""

SCREENS = (
    "New character",
    "New at random",
    "New from paper",
    "Bin",
    "Backup history",
    "House rules",
    "Table log",
    "Manual",
    "Keyboard shortcuts",
    "About Rollbook",
    "Party members",
    "Buy gear",
    "Level up",
    "Add your own item",
)


def each_screen(player):
    for name in player.sheet.tabs.values():
        player.tab(name)
        yield player.window
    for name in SCREENS:
        player.say(name)
        assert player.front is not player.window, name
        yield player.front
        player.front.reject()
        player.settle()
    player.say("? fighter")
    yield player.window
    player.keys("Escape")
    player.press("Party")
    yield player.window
