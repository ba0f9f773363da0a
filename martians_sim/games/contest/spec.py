"""The keys that the scenarios of all contests have."""

from collections.abc import Sequence
from typing import Any

from martians_sim.files.schema import Name, Spec


class ContestSpec(Spec):
    """A game's model declares `players` again, with its own limits and default."""

    players: int

    @property
    def on_trial(self) -> Sequence[str]:
        """The cards that one player is sure to be dealt."""
        return ()

    def written(self) -> dict[str, Any]:
        """All but the decks and the record go in whole, with their defaults."""
        whole = self.model_dump(exclude={"decks", "record"}, exclude_none=True)
        return super().written() | whole


class CardGameSpec(ContestSpec):
    test_cards: list[Name] = []
    """Cards that the test player is dealt at set-up. The win rate is then that player's."""

    @property
    def on_trial(self) -> Sequence[str]:
        return self.test_cards
