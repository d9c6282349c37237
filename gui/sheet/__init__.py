"""The sheet in the middle of the window."""
