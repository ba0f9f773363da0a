"""A First Martians scenario: its model, its checks, and its lowering to one record."""
