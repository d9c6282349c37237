"""The commands that need no screen."""

# Each is the module NAME_command, with `add_arguments(command)` and `run(options, console)`.
COMMANDS = {
    "import": "turn rosters, CODEX.QUEST exports and PDFs into characters",
    "show": "print sheets as text or JSON",
    "export": "write a PDF, or a roster if OUT ends in .csv",
    "new": "make random characters",
}
