"""The window. It knows blocks and actions, and never a game."""

import builtins
from contextlib import suppress

# PySide hooks `import` to read the source of every later module, for the sake of
# `from __feature__ import`. Rollbook doesn't use that, and starts sooner without the hook.
_plain_import = builtins.__import__
with suppress(ImportError):  # `main` meets it again, and says what to install.
    __import__("PySide6")
builtins.__import__ = _plain_import
