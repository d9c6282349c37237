# Builds dist/Rollbook/Rollbook, or dist/Rollbook.app on macOS:
#     pyinstaller resources/packaging/rollbook.spec

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

ROOT = Path(SPECPATH).parents[1]
sys.path[:0] = [str(ROOT), SPECPATH]

from contents import UNUSED_MODULES, licence_files, trimmed

from model import __version__

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(path), str(path.parent.relative_to(ROOT)))
        for path in (*(ROOT / "resources").rglob("*"), *(ROOT / "docs").glob("*.md"))
        if path.is_file() and path.suffix not in (".py", ".pyc", ".spec")
    ],
    # The games and the commands are imported by name.
    hiddenimports=[*collect_submodules("model.games"), *collect_submodules("model.command_line")],
    excludes=UNUSED_MODULES,
)
binaries, datas = trimmed(analysis.binaries, analysis.datas)
datas += licence_files(binaries, analysis.pure, Path(workpath))

icon = ROOT / "resources" / "icons" / ("rollbook.icns" if sys.platform == "darwin" else "rollbook.ico")
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="Rollbook",
    console=False,
    upx=False,
    icon=None if sys.platform == "linux" else str(icon),
)
folder = COLLECT(program, binaries, datas, name="Rollbook", upx=False)

if sys.platform == "darwin":
    kind = "app.rollbook.character"
    BUNDLE(
        folder,
        name="Rollbook.app",
        icon=str(icon),
        version=__version__,
        bundle_identifier="app.rollbook.Rollbook",
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Rollbook character",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": "Rollbook character",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["rollbook"]},
                }
            ],
        },
    )
