"""What the window remembers between launches."""

from pathlib import Path

from PySide6.QtCore import QSettings

from model.store.home import home

TEXT_SIZES = (90, 100, 120, 140, 160)
"""In percent."""


class Settings(QSettings):
    def __init__(self) -> None:
        super().__init__(str(home() / "settings.ini"), QSettings.Format.IniFormat)

    def text(self, key: str, default: str = "") -> str:
        value = self.value(key, default)
        return value if isinstance(value, str) else default

    def flag(self, key: str) -> bool:
        return self.value(key) in (True, "true")

    def paths(self, key: str) -> list[Path]:
        return [Path(line) for line in self.text(key).splitlines()]

    def set_paths(self, key: str, paths: list[Path]) -> None:
        self.setValue(key, "\n".join(map(str, paths)))

    @property
    def theme(self) -> tuple[str, float]:
        """The appearance, and the size of the text."""
        return self.text("appearance", "system"), self.text_size / 100

    @property
    def text_size(self) -> int:
        # The first release had only a flag.
        size = self.text("text_size", "120" if self.flag("larger_text") else "100")
        return next((each for each in TEXT_SIZES if str(each) == size), 100)

    @property
    def library(self) -> Path:
        return Path(self.text("library") or home() / "library")
