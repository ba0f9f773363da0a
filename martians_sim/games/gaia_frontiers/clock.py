"""The SimPy process that plays one simulated game, from set-up to the last pass (GF-1)."""

from collections.abc import Generator, Sequence

import simpy

from martians_sim.games.contest.deal import GameLog
from martians_sim.games.gaia_frontiers import narration
from martians_sim.games.gaia_frontiers.referee.notation import written
from martians_sim.games.gaia_frontiers.rules import hexes, rounds, turns
from martians_sim.games.gaia_frontiers.rules.moves import Answer, Move
from martians_sim.games.gaia_frontiers.rules.names import MINE
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State
from martians_sim.games.gaia_frontiers.strategies.roster import Strategy

Process = Generator[simpy.Event, None, None]


class Clock:
    def __init__(
        self, state: State, strategies: Sequence[Strategy], game_log: GameLog | None
    ) -> None:
        self._state, self._game_log = state, game_log
        self._strategies = dict(zip(state.players, strategies, strict=True))
        self._narrator = narration.Narrator(state, game_log.say) if game_log else None
        self._env = simpy.Environment()

    def run(self, mines: int, roles: list[str]) -> None:
        """Play the game. `mines` is each player's starting number, and `roles` label a replay."""
        self._set_up(mines)
        if self._narrator:
            self._narrator.set_up(roles)
        self._snapshot()
        self._env.run(self._env.process(self._game()))

    def _set_up(self, mines: int) -> None:
        """Place mines in seat order and back again, then pick boosters from the last seat."""
        state = self._state
        for number in range(mines):
            for player in state.players[:: -1 if number % 2 else 1]:
                homes = state.of_type[player.faction.home] & ~player.colonized
                state.put(player, MINE, self._strategies[player].first_mine([*hexes.each(homes)]))
        for player in reversed(state.players):
            if name := self._strategies[player].booster():
                player.booster = state.book.boosters[name]

    def _game(self) -> Process:
        while not self._state.is_over:
            yield self._env.process(self._income())
            yield self._env.process(self._actions())
            self._snapshot()

    def _income(self) -> Process:
        rounds.begin_round(self._state)
        if self._narrator:
            self._narrator.round_begins()
        yield self._env.timeout(1)

    def _actions(self) -> Process:
        state = self._state
        while state.waiting:
            player = state.waiting[0]
            for move in self._strategies[player].turn():
                self._play(player, move)
            for rival, power in list(state.offers.items()):
                self._play(rival, Answer(self._strategies[rival].charges(power)))
            yield self._env.timeout(1)

    def _play(self, player: Player, move: Move) -> None:
        turns.play(self._state, player, move)
        if self._narrator:
            self._narrator.move(player, f"{player.name}: {written(move, self._state.book)}")

    def _snapshot(self) -> None:
        if self._game_log:
            state = self._state
            facts = narration.players_facts(state)
            self._game_log.record_state(state.round, narration.pieces(state), players=facts)
