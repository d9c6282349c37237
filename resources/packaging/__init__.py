"""Building the downloads, and meeting the desktop."""
