"""House rules as they meet the games: the forms that make them, their checks, and options."""
