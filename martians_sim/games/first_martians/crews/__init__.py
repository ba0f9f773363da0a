"""The crews. They decide and the rules resolve: no rule ever calls a crew."""

CREWS = ("idle", "random", "novice", "standard", "veteran", "expert")
LEARNERS = ("veteran", "expert")
GROUPS = {"standard": 16, "veteran": 4, "expert": 4}
"""The crews that practise a scenario before they play it, and how many groups each has."""
