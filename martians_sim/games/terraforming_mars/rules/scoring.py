"""Milestones, awards and the final score (TM-16, TM-17, TM-24, TM-25)."""

from collections.abc import Sequence

from martians_sim.games.scoresheet import Line, Score
from martians_sim.games.terraforming_mars.rules.board import spaces_in
from martians_sim.games.terraforming_mars.rules.state import Played, Player, State
from martians_sim.games.terraforming_mars.rules.terms import (
    BUILDING,
    CITY,
    GREENERY,
    HEAT,
    MC,
    SCIENCE,
    SPECIAL,
    STEEL,
    TITANIUM,
)
from martians_sim.games.terraforming_mars.scenario.figures import Awards
from martians_sim.words import counted

MILESTONE_THINGS = {"mayor": CITY, "gardener": GREENERY, "builder": BUILDING}


def milestone_measure(player: Player, milestone: str, cards_in_hand: int) -> int:
    if milestone in MILESTONE_THINGS:
        return player.counts[MILESTONE_THINGS[milestone]]
    return player.tr if milestone == "terraformer" else cards_in_hand


def award_measure(player: Player, award: str) -> int:
    match award:
        case "landlord":
            return player.counts[GREENERY] + player.counts[CITY] + player.counts[SPECIAL]
        case "banker":
            return player.production[MC]
        case "scientist":
            return player.counts[SCIENCE]
        case "thermalist":
            return player.stock[HEAT]
        case _:
            return player.stock[STEEL] + player.stock[TITANIUM]


def award_places(measures: Sequence[float]) -> list[int]:
    """Each player's place: 1, 2, or 0 for none. A tie for first leaves no second (TM-25)."""
    ahead = [sum(other > measure for other in measures) for measure in measures]
    places = 2 if len(measures) > 2 else 1
    return [rivals + 1 if rivals < places else 0 for rivals in ahead]


def award_vp(figures: Awards, place: int) -> int:
    return (0, figures.first_vp, figures.second_vp)[place]


def card_vp(player: Player, played: Played) -> int:
    """The VP that one played card scores (TM-32)."""
    card, points = played.card, played.card.vp
    if card.vp_per_resources:
        points += played.resources // card.vp_per_resources
    if card.vp_per_tag is not None:
        points += player.counts[card.vp_per_tag]
    return points


def scores(state: State) -> list[Score]:
    return [
        Score(player.name, _lines(state, player), {"M€": player.stock[MC]})
        for player in state.players
    ]


def _lines(state: State, player: Player) -> list[Line]:
    contested = [] if state.book.is_solo else [_milestones(state, player), _awards(state, player)]
    rating = Line("Terraform rating", player.tr, "TM-24")
    return [rating, *contested, *_tiles(state, player), _cards(player)]


def _milestones(state: State, player: Player) -> Line:
    names = [name.title() for name, owner in state.milestones.items() if owner is player]
    return Line("Milestones", len(names) * state.book.milestones.vp, "TM-24", ", ".join(names))


def _awards(state: State, player: Player) -> Line:
    points, details = 0, []
    for award in state.awards:
        measures = [award_measure(each, award) for each in state.players]
        if place := award_places(measures)[player.seat]:
            points += award_vp(state.book.awards, place)
            rank = "first" if place == 1 else "second"
            details.append(f"{award.title()} {rank} with {measures[player.seat]}")
    return Line("Awards", points, "TM-25", ", ".join(details))


def _tiles(state: State, player: Player) -> list[Line]:
    board, rules = state.board, state.book.rules
    beside = sum(
        board.beside(city, GREENERY) for city in spaces_in(board.tiles[CITY] & player.tiles)
    )
    greeneries, cities = player.counts[GREENERY], counted(player.counts[CITY], "city", "cities")
    detail = f"{cities} beside {counted(beside, 'greenery', 'greeneries')}"
    return [
        Line("Greeneries", greeneries * rules.greenery_vp, "TM-24", counted(greeneries, "tile")),
        Line("Cities", beside * rules.city_vp, "TM-24", detail),
    ]


def _cards(player: Player) -> Line:
    points = sum(card_vp(player, played) for played in player.played) + player.unlisted_vp
    held = sum(
        each.resources // every for each in player.holders if (every := each.card.vp_per_resources)
    )
    return Line("Cards", points, "TM-24", f"{held} from resources" if held else "")
