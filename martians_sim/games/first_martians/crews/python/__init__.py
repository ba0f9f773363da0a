"""Crews written in Python, by a designer or for a person at the terminal."""
