"""The interface for a game's campaigns, which are series of its missions."""

from typing import Any

from martians_sim.games.protocol import Cooperative, S

MISSIONS = ("campaign", "missions")
"""The list of a campaign's missions. Its first key marks a file as a campaign."""


class CampaignFormat(Cooperative[S]):
    """To the pipeline, a campaign is one more scenario, and each of its missions is a round."""

    missions: Cooperative[Any]
    """The format of one mission."""
    entry_keys: frozenset[str]
    """The keys of an entry in the list that are its own. Any other is its mission's."""
    most_missions: int
    round_name = "mission"
