"""Shared code for contests: games in which the players compete for points.

To add one, subclass `game.Contest` and write a function that plays a `Deal` to its `Outcome`.
"""
