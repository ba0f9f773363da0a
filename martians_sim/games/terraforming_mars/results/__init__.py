"""This game's own results: the parameters, tiles, milestones and awards."""
