"""The studies: `learn`, `rate`, `compare`, `sweep`, `explain` and `tune`, for any game.

Each has a module with its function, a result class in `results` and its charts in `charts`. A `Lab`
plays all their games, and a `Metric` says what to measure in each.
"""
