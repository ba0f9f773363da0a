"""The decks that a mission is played with: their titles, and when each is drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.scenario.entries import Card
from martians_sim.games.first_martians.scenario.map import Map, Place
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.words import counted

_ON_DEMAND = "Draw one when an effect says so."
# Each deck's title, and when it is drawn.
_DECKS = {
    "event": ("Event deck", "Draw the top card at the end of every Event phase."),
    **{
        block: (
            f"{block.title()} malfunctions",
            f"The first player draws one when that track reaches {hub.CARD_AT}.",
        )
        for block in hub.BLOCKS
    },
    "adventure": ("Adventure deck", "Draw one when a die shows an adventure."),
    "region": ("Region deck", _ON_DEMAND),
    **{
        f"{name}_tiles": (
            f"{name.title()} Shutdown tiles",
            "Lay each face down. If the stack is empty, use a tile with no effect and no cost.",
        )
        for name in hub.RESOURCES
    },
}
_STACKS = {
    name: (f"Ring {ring} tiles", "Explore lays the top one. Once they run out, tiles are blank.")
    for ring, name in enumerate(hub.STACKS, 1)
}


class DeckInPlay(NamedTuple):
    title: str
    use: str
    cards: list[Card]
    size: str
    """`8 cards`."""


def decks_in_play(mission: Mission) -> dict[str, DeckInPlay]:
    """The decks that have cards, by name: the game's, and then the mission's own."""
    known, idle, decks = _DECKS | (_STACKS if mission.map else {}), mission.idle_decks, {}
    for name in dict.fromkeys([*known, *mission.decks]):
        cards = [card for card in mission.decks.get(name, ()) if card.copies]
        if cards and name not in idle:
            title, use = known.get(name, (f"The {name} deck", _ON_DEMAND))
            noun = "tile" if holds_tiles(name) or name in mission.stacks else "card"
            decks[name] = DeckInPlay(title, use, cards, counted(sum(c.copies for c in cards), noun))
    return decks


class SearchDeck(NamedTuple):
    """A card for each space that a ring's hidden places could lie on, so nobody knows which."""

    ring: int
    """From 1."""
    places: list[Place]
    misses: int
    """The cards that show no place."""

    @property
    def title(self) -> str:
        return f"Ring {self.ring} search deck"

    @property
    def size(self) -> str:
        return counted(self.misses + sum(place.copies for place in self.places), "card")


def search_decks(area: Map | None) -> Iterator[SearchDeck]:
    if area is None:
        return
    for ring, spaces in enumerate(area.rings):
        places = [each for each in area.places if each.copies and area.ring_of(each) == ring]
        if hidden := [place for place in places if place.hidden]:
            yield SearchDeck(ring + 1, hidden, spaces - sum(place.copies for place in places))
