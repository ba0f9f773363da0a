"""Checks a recorded game: its notation, its starting position and its moves."""
