"""The drawn map (R1 to R9): its spaces, and what lies on them."""

from tests.plain_model.hub import STACKS

COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
BLANK = {"name": None}


def samples_of(tile):
    given = tile.get("samples", {})
    return given if isinstance(given, dict) else {"samples": given}


class Surface:
    """Unlike the engine, it deals the hidden places at set-up."""

    def __init__(self, scenario, luck):
        keys, decks = scenario["map"], scenario.get("decks", {})
        self.distance = keys.get("distance", [0, 1, 1])
        self.covers = {  # R2
            f"R{ring}-{COMPASS[first]}": {first, first + 1} if size == 4 else {first}
            for ring, size in enumerate(keys.get("rings", [8, 8, 8]), 1)
            for first in range(0, 8, 8 // size)
        }
        self.spaces = list(self.covers)
        self.stacks = {}  # R1
        for deck in STACKS:
            tiles = {tile["name"]: tile for tile in decks.get(deck, [])}
            copies = [(name, n) for name in tiles for n in range(tiles[name].get("copies", 1))]
            self.stacks[deck] = [tiles[name] for name, _ in luck.shuffled(deck, copies, 0)]
        places = keys.get("places", [])
        tiles = [*(tile for deck in STACKS for tile in decks.get(deck, [])), *places]
        self.kinds = ["samples", *(kind for tile in tiles for kind in samples_of(tile))]
        self.places = self._deal(places, luck)
        self.face_up = {}  # by space, in the order of laying

    def _deal(self, places, luck):  # R9
        dealt = {}
        for place in sorted(places, key=lambda p: ("space" not in p, p.get("hidden", False))):
            for copy in range(place.get("copies", 1)):
                free = {
                    number: space
                    for number, space in enumerate(self.spaces)
                    if self.ring(space) == place.get("ring") and space not in dealt
                }
                dealt[place.get("space") or free[luck.space(place["name"], copy, free)]] = place
        return dict(sorted(dealt.items(), key=lambda item: places.index(item[1])))

    def ring(self, space):
        return int(space[1])

    def may_step(self, here, there):
        """`here` is None for the HUB."""
        if here is None:
            return self.ring(there) == 1
        inner, outer = sorted([here, there], key=self.ring)
        if self.ring(inner) == self.ring(outer):  # R2
            turns = {(a - b) % 8 for a in self.covers[here] for b in self.covers[there]}
            return here != there and bool(turns & {1, 7})
        is_behind = self.ring(outer) == self.ring(inner) + 1
        is_behind &= bool(self.covers[here] & self.covers[there])
        return is_behind and not self.tile(inner).get("cliff")  # R7

    def leads_there(self, trail, end):  # R3
        way = [*trail, end]
        return (
            len(set(way)) == len(way)
            and all(space in self.face_up for space in trail)
            and all(map(self.may_step, [None, *trail], way))
        )

    def tile(self, space):
        return self.face_up.get(space, BLANK)

    def icons(self, spaces):  # R4, R5
        return sum(self.distance[self.ring(s) - 1] + self.tile(s).get("pawns", 0) for s in spaces)

    def turn_up(self, space):  # R8
        """Returns the list that the tile comes from, and the tile."""
        deck = "places" if space in self.places else STACKS[self.ring(space) - 1]
        stack = [self.places[space]] if space in self.places else self.stacks[deck]
        self.face_up[space] = stack.pop(0) if stack else BLANK
        return deck, self.face_up[space]

    def seen(self, lying):
        """As `replay --json` gives it."""
        shown = {space: place for space, place in self.places.items() if not place.get("hidden")}
        shown = {space: BLANK for space, _ in +lying} | shown | self.face_up
        return {
            space: {
                "name": tile["name"],
                "explored": space in self.face_up,
                "samples": {kind: n for (where, kind), n in lying.items() if n and where == space},
            }
            for space, tile in shown.items()
        }
