"""The look of every report: theme, shared charts, page layout and saving. It knows no game."""
