"""Gives this user's desktop a menu entry for Rollbook, and double-click on its files."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_data_path

import resources
from model.store import disk
from model.store.files import SUFFIX

_PACKAGING = resources.FOLDER / "packaging"


def launch_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    return [
        str(windowless if windowless.exists() else python),
        str(resources.FOLDER.parent / "main.py"),
    ]


def register() -> None:
    with disk.about("Adding Rollbook to the desktop"):
        _register_on_windows() if sys.platform == "win32" else _register_on_linux()


def _exec_argument(argument: str) -> str:
    """Quoted as the Desktop Entry Specification says, and then escaped as any of its strings is."""
    quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", argument) + '"'
    return quoted.replace("\\", "\\\\").replace("%", "%%")


def _register_on_linux() -> None:
    share = user_data_path()
    entry = (_PACKAGING / "rollbook.desktop").read_text(encoding="utf-8")
    command = " ".join(map(_exec_argument, launch_command()))
    for place, data in {
        "applications/rollbook.desktop": entry.replace("Exec=rollbook", f"Exec={command}").encode(),
        "mime/packages/rollbook.xml": (_PACKAGING / "rollbook.xml").read_bytes(),
        "icons/hicolor/scalable/apps/rollbook.svg": (
            resources.FOLDER / "icons" / "rollbook.svg"
        ).read_bytes(),
    }.items():
        (share / place).parent.mkdir(parents=True, exist_ok=True)
        disk.write(share / place, data)
    for tool, folder in (
        ("update-mime-database", "mime"),
        ("update-desktop-database", "applications"),
    ):
        if shutil.which(tool):
            subprocess.run([tool, share / folder], capture_output=True, check=False)


def _register_on_windows() -> None:
    if sys.platform == "win32":
        import winreg

        from PySide6.QtCore import QFile, QStandardPaths

        command = launch_command()
        for key, value in {
            SUFFIX: "Rollbook.Character",
            "Rollbook.Character": "Rollbook character",
            r"Rollbook.Character\DefaultIcon": str(resources.FOLDER / "icons" / "rollbook.ico"),
            r"Rollbook.Character\shell\open\command": " ".join(
                f'"{part}"' for part in (*command, "%1")
            ),
        }.items():
            winreg.SetValue(
                winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}", winreg.REG_SZ, value
            )
        # A shortcut made this way takes no arguments, so it serves only a program of our own.
        program = (
            command[0]
            if len(command) == 1
            else shutil.which("rollbook", path=Path(command[0]).parent)
        )
        menu = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
        if program:
            QFile.link(program, f"{menu}/Rollbook.lnk")
