"""Data that ships with Rollbook."""

from pathlib import Path

FOLDER = Path(__file__).parent
