"""The screens that only First Martians has: its forms, its board, and watching a game."""
