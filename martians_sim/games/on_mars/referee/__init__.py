"""Reading a record, following it, and saying where it stands."""
