"""The games. Each is a package that turns a character and a rulebook into a sheet."""
