"""House rules, and the rules reference."""
