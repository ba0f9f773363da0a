"""Parses a record, checks it, and scores it."""
