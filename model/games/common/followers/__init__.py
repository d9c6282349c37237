"""Hirelings and mounts on their owner's sheet, and a retainer's terms on their own."""
