"""Items and money, as a player buys, carries and uses them."""
