"""Playing many games: blocks, executors, results and saved runs. It knows no game."""
