"""The party between fights: its clock, its pace and what wanders by."""
