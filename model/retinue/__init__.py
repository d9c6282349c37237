"""Retainers as members of the party: hiring them, and paying them."""
