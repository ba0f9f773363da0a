"""On Mars: a referee for the colony's progress, the end of the game and the score."""
