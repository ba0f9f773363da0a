"""`score`: a recorded game or a finished position, refereed. It knows no game."""
