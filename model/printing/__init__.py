"""Sheets on paper: Python shapes the data, and Typst sets it from `resources/print`."""
