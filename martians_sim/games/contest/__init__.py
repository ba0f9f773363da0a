"""What the games share in which players compete for points: line-ups, tallies and the report.

Such a game subclasses `game.Contest`, and plays one game: from a `Deal` to an `Outcome`.
"""
