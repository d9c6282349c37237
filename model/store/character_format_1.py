"""Turns a character of format 1 into one of format 2."""

from typing import Any


def character_from_1(fields: dict[str, Any]) -> dict[str, Any]:
    return fields
