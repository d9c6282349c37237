"""Installs, opens, upgrades and uninstalls Rollbook for the present user, on Windows.

    python .ci/try_installer.py SETUP

It is for a machine that builds, and refuses one where Rollbook is installed or has a library.
"""

import os
import subprocess
import sys
import winreg
from pathlib import Path

from open_program import run, try_commands, wait_until, wait_until_opened, window

FOLDER = Path(os.environ["LOCALAPPDATA"], "Programs", "Rollbook")
HOME = Path(os.environ["LOCALAPPDATA"], "Rollbook")
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Rollbook.lnk")
KEYS = (
    r"Software\Classes\.rollbook",
    r"Software\Classes\Rollbook.Character",
    r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Rollbook",
)


def registered() -> list[str]:
    found = []
    for key in KEYS:
        try:
            winreg.OpenKey(winreg.HKEY_CURRENT_USER, key).Close()
        except FileNotFoundError:
            continue
        found.append(key)
    return found


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def main(setup: Path) -> None:
    if FOLDER.exists() or HOME.exists() or registered():
        sys.exit("Rollbook has been used here, so this trial would disturb it.")
    os.environ.pop("ROLLBOOK_HOME", None)
    run(setup, "/S")
    assert SHORTCUT.exists()
    assert registered() == [*KEYS]

    first, second, _ = try_commands(FOLDER / "rollbook-console.exe", HOME / "library")
    with window(FOLDER / "Rollbook.exe", HOME, first):
        os.startfile(second)  # As a double-click does.
        wait_until_opened(HOME, second)
        refused = subprocess.run([setup, "/S"], check=False).returncode
        assert refused, "It installed over a running Rollbook"

    strays = {FOLDER / "Mine.rollbook": first.read_bytes(), FOLDER / "_internal/notes.txt": b"mine"}
    for path, data in strays.items():
        path.write_bytes(data)
    library, installed = files_in(HOME), files_in(FOLDER)
    (FOLDER / "_internal/docs/playing.md").write_bytes(b"of an earlier version")
    run(setup, "/S")
    assert files_in(FOLDER) == installed
    assert registered() == [*KEYS]
    assert run(FOLDER / "Rollbook.exe", "show", first)

    run(FOLDER / "Uninstall.exe", "/S")
    wait_until(lambda: not registered(), "it was uninstalled")
    assert {*FOLDER.rglob("*")} == {*strays, FOLDER / "_internal"}
    assert files_in(FOLDER) == strays
    assert files_in(HOME) == library
    assert not SHORTCUT.exists()
    print(f"{setup.name}: installed, opened, upgraded and uninstalled, leaving the player's files")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
