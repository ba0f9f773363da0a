"""The rules. They ask a strategy for each decision, check it, and carry it out."""
