"""What a game hands to the views: numbers with their reasons, blocks, and actions."""
