"""Checking and scoring a position that was typed in by hand."""
