"""Playing many games, of any game: chunks, workers, results and saved runs."""
