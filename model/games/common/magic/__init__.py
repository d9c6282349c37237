"""What spells, powers and items do, and the effects and adjustments that change numbers."""
