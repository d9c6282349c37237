"""The list of characters, and the ways into and out of it."""
