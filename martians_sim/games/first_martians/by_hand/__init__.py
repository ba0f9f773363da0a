"""A game in which a person at the terminal takes the decisions."""
