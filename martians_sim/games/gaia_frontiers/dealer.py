"""Sets up one simulated game, plays it, and returns its outcome."""

from martians_sim.games.contest.deal import Deal, Luck, Outcome, Standing
from martians_sim.games.gaia_frontiers.clock import Clock
from martians_sim.games.gaia_frontiers.results import counting
from martians_sim.games.gaia_frontiers.rules import galaxy, scoring
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.rulebook import Faction
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.scenario.lowering import faction_of, rulebook_of
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.strategies.roster import seat_strategy


class Dealer:
    def __init__(self, spec: Frontiers) -> None:
        self._spec, self._book = spec, rulebook_of(spec)
        self._factions = [faction_of(spec, faction) for faction in spec.factions]
        self._planets, self._area = spec.planets, galaxy.area_of(spec.centres)
        self.seated = seat_strategy
        """Creates each seat's strategy from its name."""

    def __call__(self, deal: Deal) -> Outcome:
        state = self.play(deal)
        seats = [Standing(scoring.score(state, each), each.faction.name) for each in state.players]
        return Outcome(
            seats,
            state.round,
            "complete",
            figures=counting.figures(state),
            counts=counting.counts(state, deal, self._spec.exchange),
        )

    def play(self, deal: Deal) -> State:
        luck, book = deal.luck, self._book
        planets = galaxy.scatter(self._planets, self._spec.centres, luck.stream("map"))
        factions = self._draw_factions(luck)[: len(deal.strategies)]
        players = [Player(f"Player {n}", each, book.caps) for n, each in enumerate(factions, 1)]
        state = State(book, self._area, planets, players)
        strategies = [
            self.seated(name, state, seat, luck) for seat, name in enumerate(deal.strategies)
        ]
        roles = [
            f"{faction.name}, {name} strategy"
            for faction, name in zip(factions, deal.strategies, strict=True)
        ]
        Clock(state, strategies, deal.game_log).run(self._spec.start.mines, roles)
        return state

    def _draw_factions(self, luck: Luck) -> list[Faction]:
        by_home: dict[str, Faction] = {}
        for faction in luck.shuffled(self._factions, "factions", lambda each: each.name.encode()):
            by_home.setdefault(faction.home, faction)
        return list(by_home.values())
