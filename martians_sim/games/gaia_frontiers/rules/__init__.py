"""The rules engine, which recorded and simulated games share.

Every move goes through `turns.play`, which calls the move's rule function. That function changes
nothing: it either raises `Illegal` or returns an `Effect`, which carries out the move when called.
"""
