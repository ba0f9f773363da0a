"""The keys that the scenarios of all contests have."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import Annotated, Any, Self

from pydantic import Field

from martians_sim.files.schema import ONE_OR_MORE, Name, Spec
from martians_sim.words import canonical


class ContestSpec(Spec):
    """A game's model declares `players` again, with its own limits and default."""

    players: int

    @property
    def tested_cards(self) -> Sequence[str]:
        """The names of the cards that the test player is always dealt."""
        return ()

    @property
    def tests_a_pair(self) -> bool:
        return len(self.tested_cards) == len({*map(canonical, self.tested_cards)}) == 2

    def own_names(self) -> list[str]:
        """The test cards, then the cards that the designer added or changed, in canonical form."""
        own = (card["name"] for _, card in self.own_cards())
        return [*dict.fromkeys(map(canonical, (*self.tested_cards, *own)))]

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

    def dealing(self, cards: Sequence[str], without: Sequence[str]) -> Self:
        """The scenario with these test cards, and with every copy of some others taken out."""
        decks = dict(self)["decks"]
        kept = {name: [card for card in deck if card.name not in without] for name, deck in decks}
        changes = {"test_cards": [*cards], "decks": decks.model_copy(update=kept)}
        return self.model_copy(update=changes)

    def own_cards(self) -> Iterator[tuple[str, dict[str, Any]]]:
        file = resources.files("martians_sim_scenarios") / f"{self.game}.toml"
        keys = tomllib.loads(file.read_text(encoding="utf-8"))
        bundled = self.model_validate(keys).model_dump()["decks"]
        for deck, cards in self.model_dump()["decks"].items():
            yield from ((deck, card) for card in cards if card not in bundled[deck])
