"""The crews. They decide and the rules resolve: no rule ever calls a crew."""

CREWS = ("idle", "random", "novice", "standard", "veteran", "expert")
LEARNERS = ("veteran", "expert")
ADAPTERS = ("standard", *LEARNERS)
"""Those that practise a scenario before they play it, however briefly."""
