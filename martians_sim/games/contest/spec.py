"""The keys that the scenarios of all contests have."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import Annotated, Any

from pydantic import Field

from martians_sim.files.schema import ONE_OR_MORE, Name, Spec


class ContestSpec(Spec):
    """A game's model declares `players` again, with its own limits and default."""

    players: int

    @property
    def tested_cards(self) -> Sequence[str]:
        """The names of the cards that the test player is always dealt."""
        return ()

    def own_cards(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each card that differs from the bundled decks, with its deck's name."""
        return iter(())

    def written(self) -> dict[str, Any]:
        """The keys to save. Defaults are written out too, except in the decks and the record."""
        whole = self.model_dump(exclude={"decks", "record"}, exclude_none=True)
        return super().written() | whole


class CardGameSpec(ContestSpec):
    """A game's model adds `decks`, and the scenario of the game's own name holds ours."""

    test_cards: Annotated[list[Name], Field(max_length=20), ONE_OR_MORE] = []
    """Cards that the test player is dealt at set-up, or its corporation or start world."""

    @property
    def tested_cards(self) -> Sequence[str]:
        return self.test_cards

    def own_cards(self) -> Iterator[tuple[str, dict[str, Any]]]:
        file = resources.files("martians_sim_scenarios") / f"{self.game}.toml"
        keys = tomllib.loads(file.read_text(encoding="utf-8"))
        bundled = self.model_validate(keys).model_dump()["decks"]
        for deck, cards in self.model_dump()["decks"].items():
            yield from ((deck, card) for card in cards if card not in bundled[deck])
