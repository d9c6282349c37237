"""Bringing characters in from other forms, and sending them out."""
