"""The window. It knows blocks and actions, and never a game."""
