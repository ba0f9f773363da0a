"""The rules for play and for final scoring."""
