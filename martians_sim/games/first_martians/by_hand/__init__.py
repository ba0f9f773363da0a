"""A game in which a person takes the decisions."""
