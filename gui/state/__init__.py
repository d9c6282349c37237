"""What is open, what is selected, and the one history of changes."""
