"""The `Contest` for Gaia Project: Frontiers. Slow imports are deferred until they are needed."""

from collections.abc import Iterable

from martians_sim.files.validation import Finding
from martians_sim.games.contest.deal import Dealer
from martians_sim.games.contest.definition import Catalogue, Extras
from martians_sim.games.contest.game import Contest
from martians_sim.games.gaia_frontiers.levers import levers
from martians_sim.games.gaia_frontiers.referee.recorded_game import RecordedGame
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.gaia_frontiers.scenario.review import advise, review
from martians_sim.games.gaia_frontiers.strategies import STRATEGIES
from martians_sim.games.protocol import Batch, Lever
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import counted

ASSUMED = {
    "GF-1": "Starting mines go on home planets, in seat order and back. Free actions belong to "
    "a player's own turn, before or after the main action. In income, tokens come before power.",
    "GF-4": "A map of seven sectors holds seven tenths of each planet type, to the nearest "
    "planet. Planets are dealt evenly to the sectors, onto any hexes.",
    "GF-5": "Each of the two step actions can be taken once a round, by one player.",
    "GF-6": "A mine on a Gaia planet pays what a colony would. A planet with your Gaia former "
    "needs no reach. Space stations give reach, and only buildings and colonies count as near.",
    "GF-8": "A rival charges all that the bowls take and their points pay for, or nothing.",
    "GF-10": "Factions, federations, Gaia forming, boosters and tiles are scenario inputs. "
    "Those of the bundled scenario are our own. Most points win, and ties are shared.",
    "GF-17": "A colony's terraforming steps, Gaia planet and new planet type count for round "
    "tiles. A colony cannot be upgraded.",
    "GF-22": "A post stays when its host upgrades the mine.",
}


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
    rules_version = 2
    chunk_size = 30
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
        return RecordedGame(spec, spec.record).scoresheet() if spec.record else None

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
