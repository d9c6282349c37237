"""What OnceWas inherits from Basic Fantasy, written once. It knows no feat or class by its id."""
