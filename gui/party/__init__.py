"""The referee's view of a party."""
