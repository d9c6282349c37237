"""What goes into the bundle: less of Qt, and the licence of everything that is left."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

Entry = tuple[str, str, str]
"""PyInstaller's: the place in the bundle, the source, and the kind."""

UNUSED_MODULES = [
    *(
        f"PySide6.Qt{name}"
        for name in ("Network", "Qml", "Quick", "OpenGL", "Sql", "Test", "DBus", "Xml")
    ),
    *("tkinter", "unittest", "pydoc", "ssl", "_ssl", "readline", "curses", "sqlite3"),
    *("mypy", "pydantic.mypy", "hypothesis", "pytest", "setuptools", "rich", "pygments"),
    *("numpy", "PIL", "fontTools", "cryptography", "yaml"),
]
_WANTED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|imageformats/(lib)?q(jpeg|gif|webp|svg)"
    r"|iconengines/|printsupport/|platformthemes/libqxdg|wayland-(shell|decoration)"
    r"|platforminputcontexts/lib(compose|ibus)"
)
_HERE = Path(__file__).parent


def trimmed(binaries: Sequence[Entry], datas: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Drops the plug-ins that Rollbook doesn't use, and the libraries that only they need."""

    def wanted(entry: Entry) -> bool:
        place = Path(entry[0]).as_posix()
        return "/translations/" not in place and (
            "/plugins/" not in place or bool(_WANTED_PLUGINS.search(place))
        )

    kept = [*filter(wanted, binaries)]
    if sys.platform == "linux":
        roots = [entry for entry in kept if entry[2] == "EXTENSION" or "/plugins/" in entry[0]]
        needed = {Path(name).name for entry in roots for name, _ in get_imports(entry[1])}
        kept = [e for e in kept if e in roots or Path(e[0]).name in needed or "libpython" in e[0]]
    gone = {Path(entry[0]).name for entry in binaries if entry not in kept}
    return kept, [entry for entry in datas if wanted(entry) and Path(entry[0]).name not in gone]


def licence_files(binaries: Sequence[Entry], modules: Sequence[Entry], work: Path) -> list[Entry]:
    found = [*_of_packages([*binaries, *modules], work), *_of_system_libraries(binaries)]
    found += [("", path) for path in (_HERE / "licences").iterdir()]
    python = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    found += [("Python", path) for path in python if path.exists()][:1]
    found.append(("fonts", _HERE.parent / "fonts" / "LICENSE.txt"))
    return [
        *{(str(Path("licences", owner, path.name)), str(path), "DATA") for owner, path in found}
    ]


def _of_packages(entries: Sequence[Entry], work: Path) -> Iterator[tuple[str, Path]]:
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", entry[0])[0] for entry in entries} | {"PyInstaller"}
    for name in {name for top in tops for name in owners.get(top, ())} - {"rollbook"}:
        package = metadata.distribution(name)
        # Its description names the licence and the source, even where no licence file is shipped.
        about = work / name / "METADATA"
        about.parent.mkdir(parents=True, exist_ok=True)
        about.write_text(package.read_text("METADATA") or "", encoding="utf-8")
        yield name, about
        for file in package.files or ():
            if re.search(
                r"dist-info/.*(licen[sc]e|copying|notice|sbom)", file.as_posix(), re.IGNORECASE
            ):
                yield name, Path(str(file.locate()))


def _of_system_libraries(binaries: Sequence[Entry]) -> Iterator[tuple[str, Path]]:
    """On Debian and its kin, each library's package says where its terms are."""
    system = [
        f"*/{Path(entry[1]).name}"
        for entry in binaries
        if entry[1].startswith(("/lib", "/usr/lib"))
    ]
    if system and shutil.which("dpkg"):
        listing = subprocess.run(
            ["dpkg", "-S", *system], capture_output=True, text=True, check=False
        )
        for package in {line.partition(":")[0] for line in listing.stdout.splitlines()}:
            if (terms := Path("/usr/share/doc", package, "copyright")).exists():
                yield f"system/{package}", terms
        yield from (
            ("system/common", path) for path in Path("/usr/share/common-licenses").iterdir()
        )
