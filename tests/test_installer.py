"""The uninstaller's steps. `.ci/try_installer.py` tries the real thing, on Windows."""

from resources.packaging.installer import removal_steps


def test_files_are_deleted_by_name_and_before_their_folders(tmp_path):
    (tmp_path / "_internal" / "fonts").mkdir(parents=True)
    for name in ("Rollbook.exe", "_internal/$5.txt", "_internal/fonts/Inter.otf"):
        (tmp_path / name).touch()
    steps = [*removal_steps(tmp_path)]
    steps.remove(r'Delete "$INSTDIR\Rollbook.exe"')
    assert steps == [
        r'Delete "$INSTDIR\_internal\fonts\Inter.otf"',
        r'RMDir "$INSTDIR\_internal\fonts"',
        r'Delete "$INSTDIR\_internal\$$5.txt"',
        r'RMDir "$INSTDIR\_internal"',
    ]
