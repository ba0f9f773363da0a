"""Playing many games: chunks, executors, results and saved runs. It knows no game."""
