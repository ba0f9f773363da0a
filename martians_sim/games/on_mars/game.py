"""The `Referee` for On Mars. This game is only scored, never simulated."""

from collections.abc import Iterable

from martians_sim.files.validation import Finding
from martians_sim.games.on_mars.referee.scoring import scoresheet
from martians_sim.games.on_mars.scenario.advice import advise
from martians_sim.games.on_mars.scenario.model import SEATS, OnMarsSpec
from martians_sim.games.on_mars.scenario.review import review
from martians_sim.games.protocol import Referee
from martians_sim.games.scoresheet import Scoresheet
from martians_sim.words import counted


class OnMars(Referee[OnMarsSpec]):
    name = "on-mars"
    title = "On Mars"
    model = OnMarsSpec
    seat_counts = SEATS
    scope = (
        "An unofficial referee for the points and the end of On Mars, with 2 to 4 players. It does "
        "not check the map, action costs or shuttle travel, and simulates nothing."
    )

    def outline(self, spec: OnMarsSpec) -> str:
        if (record := spec.record) is None:
            return "value tables, with no record"
        parts = [counted(len(record.players), "player")]
        if record.events:
            parts.append(counted(len(record.events), "line of events", "lines of events"))
        if any(player.has_holdings for player in record.players):
            parts.append("final holdings")
        return ", ".join(parts)

    def review(self, spec: OnMarsSpec) -> Iterable[Finding]:
        return review(spec)

    def advise(self, spec: OnMarsSpec) -> Iterable[Finding]:
        return advise(spec)

    def score(self, spec: OnMarsSpec) -> Scoresheet | None:
        return scoresheet(spec.record, spec.rules) if spec.record else None


GAME = OnMars()
