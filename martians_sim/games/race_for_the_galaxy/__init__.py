"""Race for the Galaxy: the base game, with an original deck."""
