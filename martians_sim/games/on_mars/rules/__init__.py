"""The course of a game and its final scoring."""
