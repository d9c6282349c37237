"""Rulebooks: a game's tables, with any house rules laid over them."""
