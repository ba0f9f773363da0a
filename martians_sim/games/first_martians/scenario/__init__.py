"""A First Martians scenario: its model, its checks, and its conversion to records."""
