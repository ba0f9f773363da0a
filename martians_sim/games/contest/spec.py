"""The keys that the scenarios of all contests have."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from martians_sim.files.schema import ONE_OR_MORE, Name, Spec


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
    test_cards: Annotated[list[Name], Field(max_length=20), ONE_OR_MORE] = []
    """Cards that the test player is dealt at set-up, or its corporation or start world."""

    @property
    def on_trial(self) -> Sequence[str]:
        return self.test_cards
