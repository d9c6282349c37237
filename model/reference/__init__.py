"""Everything in a game's rules as entries to search and read, worded for a player."""
