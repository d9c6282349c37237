"""The common treasure: rolling it, moving things about, and splitting it."""
