"""Gaia Project: Frontiers behind the game protocol. What is slow to import waits until needed."""

from collections.abc import Iterable

from martians_sim.files.validation import Finding
from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.extras import Extras
from martians_sim.games.contest.game import Catalogue, Contest
from martians_sim.games.gaia_frontiers.assumptions import ASSUMED
from martians_sim.games.gaia_frontiers.levers import levers
from martians_sim.games.gaia_frontiers.referee.course import Course
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.scenario.review import advise, review
from martians_sim.games.gaia_frontiers.strategies import STRATEGIES
from martians_sim.games.protocol import Batch, Lever
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import counted


class GaiaFrontiers(Contest[Frontiers]):
    name = "gaia-frontiers"
    title = "Gaia Project: Frontiers"
    model = Frontiers
    seat_counts = range(2, 5)
    scope = (
        "An unofficial model of an unofficial expansion: all its ships, colonies and trade, but "
        "only the base game's economy. Faction powers, federations, Gaia forming, most tech tiles "
        "and power actions, and final scoring tiles are not played. Boosters and round tiles count "
        "only if the scenario gives them."
    )
    strategies = STRATEGIES
    endings = {"complete": "all passed in the last round"}
    assumed = ASSUMED
    origin_name = "faction"
    has_fixed_length = True
    block_size = 30
    default_games = 2000

    def outline(self, spec: Frontiers) -> str:
        if record := spec.record:
            sizes = {"player": len(record.players), "move": len(record.moves)}
        else:
            sizes = {"player": spec.players, "round": spec.rounds, "sector": len(spec.centres)}
        sizes |= {"booster": len(spec.boosters), "round tile": len(spec.round_tiles)}
        return ", ".join(counted(count, noun) for noun, count in sizes.items() if count)

    def review(self, spec: Frontiers) -> Iterable[Finding]:
        return review(spec)

    def advise(self, spec: Frontiers) -> Iterable[Finding]:
        return advise(spec)

    def score(self, spec: Frontiers) -> Scoresheet | None:
        return Course(spec, spec.record).scoresheet() if spec.record else None

    def levers(self, spec: Frontiers) -> Iterable[Lever]:
        return levers(spec)

    def catalogue(self, spec: Frontiers) -> Catalogue:
        return Catalogue(spec.rounds, [faction.name for faction in spec.factions])

    def dealer(self, spec: Frontiers) -> Dealer:
        from martians_sim.games.gaia_frontiers import dealer

        return dealer.Dealer(spec)

    def extras(self, batch: Batch[Frontiers]) -> Extras:
        from martians_sim.games.gaia_frontiers.results.extras import extras

        return extras(batch)


GAME = GaiaFrontiers()
