"""From a designer's file to a checked scenario, for any game."""
