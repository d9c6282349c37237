"""The export dialog: its preview, its options, and printing."""
