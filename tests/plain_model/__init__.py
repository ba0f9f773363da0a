"""First Martians in plain Python, written from the manual.

It shares no code with martians_sim, so it is a second opinion on the engine. A scenario is a
format 1 file read into a dict. Of the layers, only `edit.actions` is applied. Seats count from 0,
except in a crew's answers. The codes in comments are those of docs/reference/rules.md.
"""

from tests.plain_model.crews import Given
from tests.plain_model.game import play
from tests.plain_model.hub import BLOCKS, DEFAULT_RULES, MARKERS, PARTS, PRODUCERS, TRACKS, USERS
from tests.plain_model.placing import IllegalPlanError

__all__ = [
    "BLOCKS",
    "DEFAULT_RULES",
    "MARKERS",
    "PARTS",
    "PRODUCERS",
    "TRACKS",
    "USERS",
    "Given",
    "IllegalPlanError",
    "play",
]
