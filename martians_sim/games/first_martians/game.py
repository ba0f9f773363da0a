"""The game protocol for First Martians. Slow imports are deferred until they are needed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.first_martians import references
from martians_sim.games.first_martians.crews import CREWS, LEARNERS
from martians_sim.games.first_martians.levers import full_start, levers
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.scenario.advice import advise
from martians_sim.games.first_martians.scenario.base import Base
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary, facility_keys
from martians_sim.games.first_martians.scenario.options import edits_in_full
from martians_sim.games.first_martians.scenario.review import review
from martians_sim.games.learning import Ablations, Trained
from martians_sim.games.protocol import (
    Batch,
    Cooperative,
    Engine,
    Findings,
    GameFormat,
    Lever,
    Seating,
)
from martians_sim.terminal import say
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.report.cards import Deck
    from martians_sim.report.document import Document
    from martians_sim.report.layout import Block


class FirstMartians(Cooperative[Mission]):
    name = "first-martians"
    title = "First Martians"
    rules_version = 4
    model = Mission
    main_deck = "event"
    declaring_list = "facilities"
    declares: Mapping[KeyPath, Sequence[str]] = {
        ("counters",): ("counters",),
        ("decks",): ("decks",),
        ("roles",): ("roles",),
        ("facilities",): (
            *("facilities", "added facilities", "oxygen users", "energy users"),
            *("parts", "counters"),
        ),
    }
    seats_key = "astronauts"
    seat_counts = range(1, hub.SEATS + 1)
    built_in: Mapping[KeyPath, KeyPath] = {
        ("actions", name): ("rules", "actions", name) for name in BUILT_IN_ACTIONS
    }
    placeholders: Mapping[str, Any] = {"sols": limits.SOLS}
    default_crew = "standard"
    crews: Sequence[str] = CREWS
    skills: Sequence[str] = ("novice", "standard", "veteran", "expert")
    learners: Sequence[str] = LEARNERS
    round_name = "sol"
    is_compiled = True

    def format_of(self, documents: Sequence[Node]) -> GameFormat[Any]:
        is_campaign = any(each.find_despite_typo(MISSIONS[0]) for each in documents)
        return self._campaigns if is_campaign else self

    @cached_property
    def _campaigns(self) -> GameFormat[Any]:
        from martians_sim.games.first_martians.campaign.game import Campaigns

        return Campaigns(self)

    def vocabulary(self, document: Node) -> Vocabulary:
        return Vocabulary.of(document)

    def named_lists(self, document: Node) -> Mapping[KeyPath, Sequence[str]]:
        return references.named_lists(document)

    def named_at(self, path: KeyPath) -> tuple[str, str]:
        return references.named_at(path)

    def further_quantities(self, entry: Node) -> list[str]:
        return Base({}, [facility_keys(entry)]).quantities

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

    def in_full(self, spec: Mission) -> dict[str, Any]:
        keys = spec.model_dump(exclude_none=True)
        for written, upgrade in zip(keys["upgrades"], spec.upgrades, strict=True):
            written["edit"]["actions"] = edits_in_full(spec, upgrade)
        return keys | {"start": keys["start"] | full_start(spec)}

    def levers(self, spec: Mission) -> Iterable[Lever]:
        return levers(spec)

    def engine(self, spec: Mission, crew: Any) -> Engine:
        from martians_sim.games.first_martians.engine import MissionEngine

        return MissionEngine(spec, crew)

    def must_compile(self) -> bool:
        from martians_sim.compiled.jit import is_cached

        return not is_cached(__name__.rpartition(".")[0])

    def warm_up(self) -> None:
        self.engine(Mission(game=self.name, name=self.title, sols=1), "idle").play(1, 1, 1)

    def prepare_crew(self, spec: Mission, crew: Any, groups: int | None) -> Trained:
        from martians_sim.games.first_martians.crews.roster import prepare_crew

        return prepare_crew(crew, spec, groups)

    def ablations(self, spec: Mission) -> Ablations:
        from martians_sim.games.first_martians.learning.ablations import MissionAblations
        from martians_sim.games.first_martians.scenario.lowering import Lowered

        return MissionAblations(Lowered(spec))

    def in_words(self, spec: Mission) -> Mapping[KeyPath, Sequence[str]]:
        from martians_sim.games.first_martians.printouts.in_words import entries_in_words

        return dict(entries_in_words(spec))

    def play_by_hand(self, spec: Mission, seed: int, number: int) -> None:
        from martians_sim.games.first_martians.by_hand.terminal import play_by_hand

        say(f"{spec.name}: game {number} of seed {seed}", bold=True)
        if spec.text:
            say(spec.text)
        play_by_hand(spec, seed, number)

    def findings(self, batch: Batch[Mission]) -> Findings:
        from martians_sim.games.first_martians.findings import MissionFindings

        return MissionFindings(batch)

    def sheet(
        self,
        spec: Mission,
        variant: str,
        seatings: Sequence[Seating[Mission]],
        standard: Mission | None,
        paper: str,
    ) -> Document:
        from martians_sim.games.first_martians.printouts.sheet import sheet

        return sheet(spec, variant, seatings, standard, paper)

    def printed_decks(self, spec: Mission) -> list[Deck]:
        from martians_sim.games.first_martians.printouts.cards import printed_decks

        return printed_decks(spec)

    def printed_boards(self, spec: Mission) -> Mapping[str, Block]:
        from martians_sim.games.first_martians.printouts.map_page import board

        return {"": board(spec.map)} if spec.map else {}


GAME = FirstMartians()
