"""The topics that every game has. Each adds its numbers, blocks and actions to a sheet."""
