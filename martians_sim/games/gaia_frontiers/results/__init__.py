"""This game's own batch results: income, payback and a picture of a map."""
