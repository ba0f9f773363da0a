"""A contest so small that its true figures can be worked out by hand.

Each player is dealt `hand` cards, and scores their values, a die, and a bonus for the first seat or
the `keen` strategy. Only cards worth more than 0 are played. A solo player needs `goal` points.
With `roll_draws`, a player draws as many cards as the die shows, so that the lucky hold more.
Whoever holds both cards of one of the `pairs` plays both, and scores its bonus.
"""

from martians_sim.files.validation import Finding
from martians_sim.games.contest.deal import Outcome, Standing
from martians_sim.games.contest.definition import Catalogue
from martians_sim.games.contest.game import Contest
from martians_sim.games.contest.spec import CardGameSpec
from martians_sim.games.protocol import Batch
from martians_sim.games.scoresheet import Line, Score


class Toy(CardGameSpec):
    game: str = "toy"
    name: str = "Toy"
    players: int = 2
    values: dict[str, int] = {f"Card {number}": 0 for number in range(12)}  # noqa: RUF012
    hand: int = 2
    die: int = 6
    first_seat: int = 0
    keen: int = 0
    goal: int = 0
    roll_draws: bool = False
    pairs: list[tuple[str, str, int]] = []  # noqa: RUF012
    own: list[str] = []  # noqa: RUF012

    def own_cards(self):
        valued = (name for name, value in self.values.items() if value)
        return (("cards", {"name": name}) for name in self.own or valued)

    def dealing(self, cards, without):
        values = {name: value for name, value in self.values.items() if name not in without}
        return self.model_copy(update={"test_cards": cards, "values": values})


class ToyGame(Contest):
    name = title = "Toy"
    model = Toy
    seat_counts = range(1, 6)
    strategies = {"random": "Rolls.", "calm": "Rolls too.", "keen": "Adds a bonus."}  # noqa: RUF012
    endings = {"done": "everybody rolled"}  # noqa: RUF012
    assumed = {"T-1": "A die is fair."}  # noqa: RUF012
    origin_name = "home town"
    scope = "A toy."
    chunk_size = default_games = 100
    search_share = 0.4

    def outline(self, spec):
        return "a toy"

    def review(self, spec):
        return [Finding(("test_cards",), "is no card") for _ in {*spec.test_cards} - {*spec.values}]

    def score(self, spec):
        return None

    def levers(self, spec):
        return ()

    def catalogue(self, spec):
        return Catalogue(4, ("North", "South"), dict.fromkeys(spec.values, "card"))

    def dealer(self, spec):
        def play(deal):
            deck = deal.luck.shuffled(spec.values.keys() - spec.test_cards, "deck", str.encode)
            # As in a real game, other test cards lead to other luck.
            dice, standings = deal.luck.stream("dice" + "".join(spec.test_cards)), []
            for seat, strategy in enumerate(deal.strategies):
                hand = [*spec.test_cards] if seat == deal.test_seat else []
                roll = dice.randint(1, spec.die)
                size = roll if spec.roll_draws else spec.hand
                hand += [deck.pop() for _ in range(size - len(hand))]
                bonus = spec.first_seat * (seat == 0) + spec.keen * (strategy == "keen")
                pairs = [pair for pair in spec.pairs if pair[0] in hand and pair[1] in hand]
                lines = [
                    Line("Cards", sum(spec.values[card] for card in hand), "T-2"),
                    Line("Die", roll, "T-1"),
                    Line("Bonus", bonus, "T-3"),
                    Line("Pairs", sum(points for _, _, points in pairs), "T-4"),
                ]
                played = [card for card in hand if spec.values[card] > 0]
                played += [card for pair in pairs for card in pair[:2]]
                town = dice.choice(("North", "South"))
                standings.append(Standing(Score(f"Seat {seat + 1}", lines), town, hand, played))
            is_won = spec.players > 1 or standings[0].score.total >= spec.goal
            return Outcome(standings, dice.choice((2, 3, 3, 4)), "done", is_won)

        return play


GAME = ToyGame()


def batch(games, crew="all", seed=1, *, search=False, **keys):
    """The results of so many games, and their table. With `search`, pairs are searched too."""
    spec = Toy(**keys)
    engine = GAME.engine(spec, crew)
    tallies = (block := engine.play(seed, 1, games)).tallies

    def play(trials):
        return [engine.trial(seed, games.start, len(games), hand) for hand, games in trials]

    if search and (follow_up := engine.follow_up()).budget(games):
        follow_up.observe(block)
        tallies += follow_up.conclude(tallies, play)
    versions = {"martians_sim": "0", "rules": 1}
    return GAME.findings(Batch(spec, crew, seed, tallies, "", versions)), block.games
