"""The crews. They decide and the rules resolve: no rule ever calls a crew."""

CREWS = ("idle", "random", "novice", "standard", "expert")
