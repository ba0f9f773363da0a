"""`score`: checks and scores a recorded game or a finished position, for any game."""
