"""First Martians behind the game protocol. What is slow to import waits until it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import resources
from typing import TYPE_CHECKING, Any

from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding
from martians_sim.games.first_martians.crews import CREWS
from martians_sim.games.first_martians.endings import CAUSES, OUTCOMES, endings_of
from martians_sim.games.first_martians.levers import full_start, levers
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.advice import advise
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.games.first_martians.scenario.review import review
from martians_sim.games.protocol import Batch, Game, Lever, Player, Verdict
from martians_sim.words import counted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from martians_sim.games.first_martians.results import Results


class FirstMartians:
    name = "first-martians"
    title = "First Martians"
    rules_version = 1
    model = Mission
    seats_key = "astronauts"
    seat_counts = range(1, hub.SEATS + 1)
    built_in: Mapping[KeyPath, KeyPath] = {
        ("actions", name): ("rules", "actions", name) for name in BUILT_IN_ACTIONS
    }
    stand_ins: Mapping[str, Any] = {"sols": limits.SOLS, "name": "scenario"}
    default_crew = "standard"
    crews: Sequence[str] = CREWS
    skills: Sequence[str] = ("novice", "standard", "expert")
    round_name = "sol"

    def vocabulary(self, document: Node) -> Vocabulary:
        return Vocabulary.of(document)

    def review(self, spec: Mission) -> Iterable[Finding]:
        return review(spec)

    def advise(self, spec: Mission) -> Iterable[Finding]:
        return advise(spec)

    def outline(self, spec: Mission) -> str:
        sizes = {
            "sol": spec.sols,
            "astronaut": spec.astronauts,
            "objective": len(spec.objectives),
            "event": len(spec.events),
            "card": sum(card.copies for deck in spec.decks.values() for card in deck),
        }
        return ", ".join(counted(count, noun) for noun, count in sizes.items() if count)

    def starter(self) -> str:
        return (resources.files(__package__) / "starter.toml").read_text(encoding="utf-8")

    def in_full(self, spec: Mission) -> dict[str, Any]:
        keys = spec.model_dump(exclude_none=True)
        return keys | {"start": keys["start"] | full_start(spec)}

    def levers(self, spec: Mission) -> Iterable[Lever]:
        return levers(spec)

    def player(self, spec: Mission, crew: Any) -> Player:
        from martians_sim.games.first_martians.player import MissionPlayer

        return MissionPlayer(spec, crew)

    def play_by_hand(self, spec: Mission, seed: int, number: int) -> bool:
        from martians_sim.games.first_martians.by_hand.person import play_by_hand

        return play_by_hand(spec, seed, number)

    def endings(self, spec: Mission) -> Mapping[str, tuple[str, str]]:
        def named(outcome: str, column: str) -> dict[str, tuple[str, str]]:
            return {e.detail: (column, e.detail) for e in endings_of(spec) if e.outcome == outcome}

        return {
            **named("timeout", "unmet_objective"),
            **named("failed", "failure"),
            **{cause: ("cause", cause) for cause in CAUSES},
            **{outcome: ("outcome", outcome) for outcome in OUTCOMES},
        }

    def summary(self, batch: Batch[Mission]) -> dict[str, Any]:
        from martians_sim.games.first_martians.verdict import summary

        return summary(_results(batch))

    def tables(self, batch: Batch[Mission]) -> dict[str, pd.DataFrame]:
        return _results(batch).tables()

    def curves(self, batch: Batch[Mission]) -> dict[str, pd.DataFrame]:
        results = _results(batch)
        return {"Survival: nobody dead": results.survival, "Mission not yet lost": results.not_lost}

    def verdict(self, batch: Batch[Mission]) -> Verdict:
        from martians_sim.games.first_martians.verdict import verdict

        return verdict(_results(batch))

    def poster(self, batch: Batch[Mission]) -> Figure:
        from martians_sim.games.first_martians.charts.pages import poster

        return poster(_results(batch))

    def pages(self, batch: Batch[Mission]) -> Iterator[Figure]:
        from martians_sim.games.first_martians.charts.pages import pages

        return pages(_results(batch))

    def sheet(self, spec: Mission, variant: str) -> Iterator[Figure]:
        from martians_sim.games.first_martians.charts.sheet import sheet

        return sheet(spec, variant)


def _results(batch: Batch[Mission]) -> Results:
    from martians_sim.games.first_martians.results import Results

    return Results(batch)


GAME: Game[Mission] = FirstMartians()
