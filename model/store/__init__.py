"""Keeping characters on disk, so that none is ever lost."""
