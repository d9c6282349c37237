"""Starting the program, and meeting the desktop."""
