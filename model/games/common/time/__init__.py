"""The clock, and what passing time does."""
