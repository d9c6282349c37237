"""The version resource of the Windows programs."""

from PyInstaller.utils.win32 import versioninfo

from model import __version__

_US_ENGLISH, _UNICODE = 0x0409, 0x04B0


def version_resource(file_name: str) -> object:
    numbers = (*map(int, __version__.split(".")), 0)  # noqa: RUF048
    texts = {
        # Explorer and the Task Manager show the description as the program's name.
        "FileDescription": "Rollbook",
        "ProductName": "Rollbook",
        "FileVersion": __version__,
        "ProductVersion": __version__,
        "OriginalFilename": file_name,
    }
    table = versioninfo.StringTable(
        f"{_US_ENGLISH:04X}{_UNICODE:04X}",
        [versioninfo.StringStruct(name, text) for name, text in texts.items()],
    )
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            versioninfo.StringFileInfo([table]),
            versioninfo.VarFileInfo(
                [versioninfo.VarStruct("Translation", [_US_ENGLISH, _UNICODE])]
            ),
        ],
    )
