"""Asking for what an action needs."""
