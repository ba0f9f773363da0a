"""Plays one scenario with one line-up: a chunk of a batch's games, or one game to replay."""

from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.cancelling import check
from martians_sim.games.contest.columns import GamesTable
from martians_sim.games.contest.deal import Deal, Dealer, GameLog, Luck, PlayedGame
from martians_sim.games.contest.definition import ContestDefinition
from martians_sim.games.contest.lineup import Lineup
from martians_sim.games.contest.pair_screen import plays
from martians_sim.games.contest.pair_search import Hand, PairSearch
from martians_sim.games.contest.spec import CardGameSpec, ContestSpec
from martians_sim.games.contest.tally import advantages, tally
from martians_sim.games.protocol import Chunk, Measure, Story
from martians_sim.games.scoresheet import result_words
from martians_sim.target import STRENGTH
from martians_sim.words import counted

_EVEN_SHARE_NOTE = (
    "An even share is 50% with two players, 33% with three and 25% with four. Set each win rate "
    "against its own table's share, and not against the others or the target."
)
_USUAL_GAMES = 25_000
"""Studies scale their number of games by the ratio of a game's `default_games` to this."""


class ContestEngine:
    def __init__(self, game: ContestDefinition[Any], spec: ContestSpec, lineup: Lineup) -> None:
        self._game, self._spec, self._lineup = game, spec, lineup
        self._dealer, self._catalogue = game.dealer(spec), game.catalogue(spec)
        self._table = GamesTable(game, self._catalogue, spec.players)
        self.chunk_size, self.default_games = game.chunk_size, game.default_games
        self.study_share = game.default_games / _USUAL_GAMES
        self.measures: Sequence[Measure] = self._measures()
        self.endings: Mapping[str, tuple[str, str | bool]] = self._table.endings()

    def _measures(self) -> list[Measure]:
        """What studies measure. Without a test player the win rate is constant, so is left out."""
        length = self._table.length
        points = Measure("mean_points", "average score", ("lower", "higher"))
        if self._spec.players == 1:
            return [Measure(), points]
        shape = Measure(length, f"length in {length}", ("shorter", "longer"))
        if self._game.has_fixed_length:
            shape = Measure("gap", "gap between first and last", ("more even", "less even"))
        if not self._lineup.has_test_player(self._spec):
            return [shape, points]
        ways = ("weaker", "stronger")
        wins = Measure("won", "test player's win rate", ways, STRENGTH, _EVEN_SHARE_NOTE)
        return [wins, Measure("lead", "test player's lead in points", ways), shape]

    def play(self, seed: int, first: int, count: int) -> Chunk:
        games = [self._play(self._dealer, seed, number) for number in range(first, first + count)]
        is_even = self._lineup.tested is None
        tallies = tally(games, self._catalogue, self._spec.tested_cards, among_equals=is_even)
        details = plays(games, self._catalogue.names) if self._catalogue.cards else {}
        return Chunk(self._table.columns(games), self._table.categories, tallies, details)

    def follow_up(self) -> PairSearch | None:
        if not (isinstance(self._spec, CardGameSpec) and self._catalogue.cards):
            return None
        return PairSearch(self._game, self._spec, among_equals=self._lineup.tested is None)

    def trial(self, seed: int, first: int, count: int, setting: Hand) -> list[tuple[int, bool]]:
        """For each game with that hand, the test player's advantage, and whether it won."""
        assert isinstance(self._spec, CardGameSpec)
        dealer = self._game.dealer(self._spec.dealing(*setting))
        games = (self._play(dealer, seed, number) for number in range(first, first + count))
        return [(advantages(game)[game.deal.test_seat], game.won) for game in games]

    def tell(self, seed: int, number: int) -> Story:
        game_log = GameLog()
        played = self._play(self._dealer, seed, number, game_log)
        outcome = played.outcome
        scores = [standing.score for standing in outcome.standings]
        length = counted(outcome.rounds, self._game.round_name)
        log = [*game_log.log, "", f"Ended after {length}: {self._game.endings[outcome.ending]}."]
        for score in scores:
            sources = ", ".join(f"{line.source} {line.points}" for line in score.lines)
            log.append(f"  {score.name}: {score.total} ({sources})")
        log.append(result_words(scores, "points") if outcome.has_winner else "Nobody wins.")
        players = [
            {"seat": seat, "strategy": strategy, "origin": each.origin, **each.score.to_json()}
            for seat, (strategy, each) in enumerate(played.seats, 1)
        ]
        facts = {
            "outcome": outcome.ending,
            "won": played.won,
            "test_seat": played.deal.test_seat + 1,
            "winners": [seat + 1 for seat in played.winners],
            "last_round": outcome.rounds,
            "players": players,
            "rounds": game_log.rounds,
        }
        return Story(log, facts)

    def _play(
        self, dealer: Dealer, seed: int, number: int, game_log: GameLog | None = None
    ) -> PlayedGame:
        check()
        luck, players = Luck(seed, number), self._spec.players
        test_seat = (number - 1) % players
        strategies = self._lineup.seated(luck, players, test_seat)
        deal = Deal(luck, strategies, test_seat, number == 1, game_log)
        return PlayedGame(number, deal, dealer(deal))
