"""Refereeing a recorded game: its notation, its starting position and its course."""
