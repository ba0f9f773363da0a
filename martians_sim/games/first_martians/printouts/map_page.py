"""The sheet's page for the map: a board to play on, its set-up, and its rules (R1 to R9)."""

from collections.abc import Iterator

from martians_sim.games.first_martians.printouts.decks import search_decks
from martians_sim.games.first_martians.printouts.dice import pick
from martians_sim.games.first_martians.printouts.entry_tables import CARRIED, VARIES, Arrival
from martians_sim.games.first_martians.printouts.variants import MAP, Variants
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.scenario.map import Map
from martians_sim.games.first_martians.scenario.spaces import Space
from martians_sim.report import palette, theme
from martians_sim.report.emphasis import italic, strong
from martians_sim.report.handout import section
from martians_sim.report.layout import Block, beside, centred, space, stack
from martians_sim.report.prose import paragraph, shortened
from martians_sim.report.rings import Sector, rings
from martians_sim.words import counted, listed

_BOARD = 470
_LABEL, _PLACE, _TEXT = theme.Style(7, palette.MUTED), theme.Style(6.5, bold=True), theme.Style(7)
_NAME = 20  # characters


def sections(area: Map, variants: Variants, arrival: Arrival, title: str) -> Iterator[Block]:
    note = "Write each tile's name in its space, put its samples there, and keep its card face up."
    yield section(title + f" {VARIES}" * variants.varies(MAP), note)
    yield from (centred(board(area), _BOARD), space(6))
    carried = [(f"{CARRIED} The carried map, first", _carried(area, arrival))] * (
        "map" in arrival.keys
    )
    parts = [*carried, *_set_up(variants, area), *_rules(variants, area, arrival)]
    lines = [paragraph(f"{strong(f'{title}.')} {words}", _TEXT, after=2) for title, words in parts]
    lengths = [len(words) for _, words in parts]
    half = min(range(len(parts)), key=lambda n: abs(sum(lengths[:n]) - sum(lengths[n:])))
    yield beside(stack(*lines[:half]), stack(*lines[half:]), shares=(1, 1))


def board(area: Map) -> Block:
    hub = [("HUB", theme.Style(16, palette.ACCENT, bold=True))]
    sectors = [_sector(area, each) for each in area.spaces]
    return rings(sectors, hub, palette.MUTED, has_room_to_write=True)


def _sector(area: Map, spot: Space) -> Sector:
    """It shows only the places whose space is the same in every game."""
    place = next((each for each in area.laid if each.space == spot.name), None)
    icons = area.distance[spot.ring]
    lines = [(spot.name + f" {strong(f'+{icons}', 'pawn')}" * bool(icons), _LABEL)]
    if place is None:
        return Sector(spot.radii, spot.bearings, lines)
    lines.append((shortened(place.name, _NAME), _PLACE))
    fill = palette.RULE if place.explored else palette.PAPER
    return Sector(spot.radii, spot.bearings, lines, fill, place.cliff)


def _assumed(words: str) -> str:
    return italic(f"Assumed: {words}")


def _carried(area: Map, arrival: Arrival) -> str:
    """As `rules/arrival.py` lays it."""
    steps = [
        "Lay the carry sheet's explored tiles with the samples that are left, and take their cards "
        "out of the stacks. A tile keeps its terrain, even if this mission has no such card. Leave "
        "off other missions' unexplored places."
    ]
    if kinds := listed(arrival.other_samples):
        steps.append(f"Samples of {kinds} are out of play here, but stay on the carry sheet.")
    if area.laid:
        steps.append("A place of this mission that the sheet shows stays there, as it is.")
    if any(place.space for place in area.laid):
        steps.append(
            "Any other with a printed space replaces the tile and samples there. If a place that "
            "stays has that space, the new one takes a random direction."
        )
    if any(not place.space for place in area.laid):
        steps.append(
            "A place with a random direction goes on an unexplored space. If its ring has too few, "
            "take tiles off, clockwise from the north, but none of this mission's places."
        )
    if any(place.hidden for place in area.laid):
        steps.append(
            "A search deck has a card for each unexplored space that shows no place: take out any "
            "place that stays, and then “Not here” cards."
        )
    return " ".join([*steps, _assumed("all of this (K4).")])


def _set_up(variants: Variants, area: Map) -> Iterator[tuple[str, str]]:
    seen = [place for place in area.laid if not place.hidden]
    steps = ["Shuffle each ring's tiles into a stack, face down."]
    if any(place.explored for place in seen):
        steps.append("Lay the places that start explored, in their order, with their samples.")
    if not all(place.explored for place in seen):
        steps.append("An unexplored place has no samples or terrain until it is explored.")
    if any(mission.opening()["map_samples"] for mission in variants.missions):
        steps.append(f"The set-up's samples on the map lie on {area.names[0]}, explored or not.")
    yield "Set-up", " ".join(steps)
    for size in sorted({area.rings[area.ring_of(each)] for each in seen if not each.space}):
        names = [e.name for e in seen if not e.space and area.rings[area.ring_of(e)] == size]
        first = area.rings.index(size)
        ways = [each.name.partition("-")[2] for each in area.spaces if each.ring == first]
        how = f"{pick(ways)} Roll again if a place is there. Write its name in that space."
        yield f"The direction{'s' * (len(names) > 1)} of {listed(dict.fromkeys(names))}", how
    for deck in search_decks(area):
        hidden = listed(each.name + f" ×{each.copies}" * (each.copies > 1) for each in deck.places)
        others = f" and {counted(deck.misses, '“Not here” card')}" * bool(deck.misses)
        how = (
            f"Shuffle {hidden}{others}, face down. When you explore a space of ring {deck.ring} "
            "that shows no place, draw one. A place is the tile of that space. On “Not here”, "
            "discard the card and lay the ring's top tile."
        )
        yield deck.title, how


def _rules(variants: Variants, area: Map, arrival: Arrival) -> Iterator[tuple[str, str]]:
    tiles = [tile for mission in variants.missions for tile in mission.tiles if tile.copies]
    tiles += arrival.tiles
    yield (
        "Trails (R1 to R3)",
        "When you place pawns on Explore, Gather or an action at a place, choose its space and a "
        "trail to it from the HUB. A trail steps across shared edges, over explored tiles only, "
        f"at most {limits.TRAIL} and none twice. Explore goes to an unexplored space, and no two "
        f"to the same. {_assumed('the number of spaces, and which touch.')}",
    )
    yield (
        "Distance (R4)",
        f"Add the {strong('pawns', 'pawn')} on every space and tile that the action goes to or "
        f"through. {_assumed('those printed on the spaces.')}",
    )
    yield (
        "Terrain (R5)",
        "The leader suffers each tile that the action goes to or through, even if it fails. "
        + _assumed("in the trail's order, before the dice, and not on the way back."),
    )
    if any(tile.rough for tile in tiles):
        yield (
            "Rough ground (R6)",
            "At the end of the Action phase, roll the green wound die for a rover that went to or "
            f"through it. A wound gives it a Blocked token. {_assumed('once for each such tile.')}",
        )
    if any(tile.cliff for tile in tiles):
        yield (
            "Cliffs (R7)",
            f"Mark a cliff's outer edge. No trail goes out over it. {_assumed('none comes in.')}",
        )
    yield (
        "Explore (R8)",
        "A success lays the space's place, or else its ring's top tile, with its samples. The "
        "leader resolves it before Explore's own effects. "
        + _assumed("its terrain spares that Explore, and an empty stack gives a blank tile."),
    )
    yield (
        "Gather (R9)",
        "Name one sample on an explored tile. It is usable after Clean-up. "
        + _assumed(
            f"an effect puts samples on the tile last laid, or with none on {area.names[0]}. It "
            "takes them from the outermost ring, anticlockwise from the north-west."
        ),
    )
