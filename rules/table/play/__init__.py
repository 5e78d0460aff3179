"""A player's screen for one character."""
