"""A contest so small that its true figures can be worked out by hand.

Each player is dealt `hand` cards, and scores their values, a die, and a bonus for the first seat or
the `keen` strategy. Only cards worth more than 0 are played. A solo player needs `goal` points.
With `roll_draws`, a player draws as many cards as the die shows, so that the lucky hold more.
"""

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

    def own_cards(self):
        return (("cards", {"name": name}) for name, value in self.values.items() if value)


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

    def outline(self, spec):
        return "a toy"

    def score(self, spec):
        return None

    def levers(self, spec):
        return ()

    def catalogue(self, spec):
        return Catalogue(4, ("North", "South"), dict.fromkeys(spec.values, "card"))

    def dealer(self, spec):
        def play(deal):
            deck = deal.luck.shuffled(spec.values.keys() - spec.test_cards, "deck", str.encode)
            dice, standings = deal.luck.stream("dice"), []
            for seat, strategy in enumerate(deal.strategies):
                hand = [*spec.test_cards] if seat == deal.test_seat else []
                roll = dice.randint(1, spec.die)
                size = roll if spec.roll_draws else spec.hand
                hand += [deck.pop() for _ in range(size - len(hand))]
                bonus = spec.first_seat * (seat == 0) + spec.keen * (strategy == "keen")
                lines = [
                    Line("Cards", sum(spec.values[card] for card in hand), "T-2"),
                    Line("Die", roll, "T-1"),
                    Line("Bonus", bonus, "T-3"),
                ]
                played = [card for card in hand if spec.values[card] > 0]
                town = dice.choice(("North", "South"))
                standings.append(Standing(Score(f"Seat {seat + 1}", lines), town, hand, played))
            is_won = spec.players > 1 or standings[0].score.total >= spec.goal
            return Outcome(standings, dice.choice((2, 3, 3, 4)), "done", is_won)

        return play


GAME = ToyGame()


def batch(games, crew="all", seed=1, **keys):
    """The results of so many games, and their table."""
    spec = Toy(**keys)
    block = GAME.engine(spec, crew).play(seed, 1, games)
    versions = {"martians_sim": "0", "rules": 1}
    return GAME.findings(Batch(spec, crew, seed, block.tallies, "", versions)), block.games
