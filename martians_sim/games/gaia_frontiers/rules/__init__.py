"""The one engine behind recorded and simulated games.

A move goes through `turns.play`. Each rule first checks it, and raises `Illegal` with nothing
changed, or else gives back the deed that carries it out.
"""
