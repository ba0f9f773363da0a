"""Games, entries and errors, put into words."""
