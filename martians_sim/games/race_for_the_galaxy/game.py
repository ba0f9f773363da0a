"""Race for the Galaxy as a `Contest`."""

from collections.abc import Iterable, Iterator

from martians_sim.files.validation import Finding
from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.definition import Catalogue
from martians_sim.games.contest.game import Contest
from martians_sim.games.contest.levers import own_cards, step_levers
from martians_sim.games.protocol import Lever
from martians_sim.games.race_for_the_galaxy.referee.position import Position
from martians_sim.games.race_for_the_galaxy.scenario.advice import advise
from martians_sim.games.race_for_the_galaxy.scenario.model import SEATS, Race
from martians_sim.games.race_for_the_galaxy.scenario.review import review
from martians_sim.games.race_for_the_galaxy.strategies.roster import STRATEGIES
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import counted


class RaceForTheGalaxy(Contest[Race]):
    name = base = "race-for-the-galaxy"
    title = "Race for the Galaxy"
    rules_version = 2
    main_deck = "cards"
    model = Race
    seat_counts = SEATS
    scope = (
        "The base game, without expansions or the advanced two-player rules, and with our own "
        "cards. Unofficial: not made or endorsed by the game's designer or publisher."
    )
    strategies = STRATEGIES
    endings = {
        "tableau": "a tableau was full",
        "chips": "the chips ran out",
        "both": "a tableau was full and the chips ran out",
        "capped": "stopped at the round limit",
    }
    unfinished_ending = "capped"
    assumed = {
        "RG-7": "Simultaneous draws go in seat order, and nobody sees a rival's choice first.",
        "RG-20": "A game that is stopped at the round limit goes to whoever leads.",
        "RG-23": (
            "Of several pay-for-military powers only the best counts. A card that is discarded "
            "from the tableau keeps its powers for that phase, and loses its good."
        ),
        "RG-27": "Being a production world does not count as having a Produce power.",
    }
    origin_name = "start world"
    chunk_size = 100
    default_games = 10_000

    def outline(self, spec: Race) -> str:
        cards = sum(design.copies for design in spec.decks.cards)
        players = len(spec.record.players) if spec.record else spec.players
        return f"{counted(players, 'player')}, {counted(cards, 'card')}"

    def review(self, spec: Race) -> Iterator[Finding]:
        yield from review(spec)
        if spec.record:
            yield from Position(spec, spec.record).review()

    def advise(self, spec: Race) -> Iterable[Finding]:
        return advise(spec)

    def score(self, spec: Race) -> Scoresheet | None:
        return Position(spec, spec.record).scoresheet() if spec.record else None

    def levers(self, spec: Race) -> Iterable[Lever]:
        figures = spec.rules.model_dump(exclude={"max_rounds", "preset_hands"})
        prices = [f"prices.{kind}" for kind in figures["prices"]]
        for name in (*(name for name in figures if name != "prices"), *prices):
            yield from step_levers({"rules": figures}, f"rules.{name}")
        presets = spec.rules.preset_hands
        label = f"preset hands {'off' if presets else 'on'}"
        yield Lever("rule", "rules.preset_hands", label, {"rules.preset_hands": not presets})
        yield from own_cards(spec, {"cost": 1})

    def catalogue(self, spec: Race) -> Catalogue:
        designs = [design for design in spec.decks.cards if design.copies]
        homes = [design.name for design in designs if design.start]
        cards = {design.name: design.summary.replace(" world", "") for design in designs}
        cards |= dict.fromkeys(homes, "spare start world")
        return Catalogue(spec.rules.max_rounds, homes, cards)

    def dealer(self, spec: Race) -> Dealer:
        from martians_sim.games.race_for_the_galaxy.dealer import Dealer

        return Dealer(spec)


GAME = RaceForTheGalaxy()
