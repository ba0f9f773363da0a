"""First Martians campaigns, as the shared code sees them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from martians_sim.errors import InputError
from martians_sim.files.crew_file import is_playbook
from martians_sim.files.tree import KeyPath, Node
from martians_sim.files.validation import Finding
from martians_sim.games.campaigns import MISSIONS, CampaignFormat, each_once, merged_decks
from martians_sim.games.first_martians.campaign import review
from martians_sim.games.first_martians.campaign.advice import advice
from martians_sim.games.first_martians.campaign.levers import levers
from martians_sim.games.first_martians.campaign.model import ENTRY_KEYS, Campaign, vocabulary_of
from martians_sim.games.first_martians.rules import limits
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.games.first_martians.scenario.names import Vocabulary
from martians_sim.games.learning import Ablations
from martians_sim.games.protocol import Batch, Cooperative, Engine, Findings, Lever, Seating
from martians_sim.words import counted

if TYPE_CHECKING:
    from martians_sim.report.cards import Deck
    from martians_sim.report.document import Document
    from martians_sim.report.layout import Block

_ANY_WIDTH = 500
_SHARED = ("sols", "threshold", "start", "rules")


class Campaigns(CampaignFormat[Campaign]):
    model = Campaign
    entry_keys = ENTRY_KEYS
    most_missions = limits.MISSIONS
    is_compiled = True

    def __init__(self, missions: Cooperative[Mission]) -> None:
        self.missions, self.name, self.title = missions, missions.name, missions.title
        self.rules_version, self.seats_key = missions.rules_version, missions.seats_key
        self.seat_counts, self.default_crew = missions.seat_counts, missions.default_crew
        self.crews, self.skills, self.learners = missions.crews, missions.skills, missions.learners

    def vocabulary(self, document: Node) -> Vocabulary:
        return vocabulary_of(document)

    def review(self, spec: Campaign) -> Iterable[Finding]:
        return review.review(spec)

    def advise(self, spec: Campaign) -> Iterable[Finding]:
        return advice(spec)

    def outline(self, spec: Campaign) -> str:
        sizes = {"mission": len(spec.stages), "astronaut": spec.astronauts}
        sizes |= {"sol": sum(each.sols for each in spec.missions)}
        return ", ".join(counted(count, noun) for noun, count in sizes.items())

    def in_full(self, spec: Campaign) -> dict[str, Any]:
        """What all the missions agree on stands at the top too, where an override changes it."""
        keys = spec.model_dump(exclude_none=True)
        entries = [self.missions.in_full(each.mission) | each.conditions for each in spec.stages]
        keys["campaign"]["missions"] = entries
        shared = _common([{key: each.get(key) for key in _SHARED} for each in entries])
        return keys | {key: value for key, value in shared.items() if value is not None}

    def levers(self, spec: Campaign) -> Iterable[Lever]:
        return levers(spec)

    def engine(self, spec: Campaign, crew: Any) -> Engine:
        from martians_sim.games.first_martians.campaign.engine import CampaignEngine

        return CampaignEngine(spec, self.prepare_crew(spec, crew, None))

    def must_compile(self) -> bool:
        return self.missions.must_compile()

    def warm_up(self) -> None:
        self.missions.warm_up()

    def prepare_crew(self, spec: Campaign, crew: Any, groups: int | None) -> Any:
        if is_playbook(crew):
            raise InputError("A playbook is for one mission. Name a built-in or a Python crew.")
        return self.missions.prepare_crew(spec.missions[0], crew, groups)

    def findings(self, batch: Batch[Campaign]) -> Findings:
        from martians_sim.games.first_martians.campaign.findings import CampaignFindings

        return CampaignFindings(batch)

    def ablations(self, spec: Campaign) -> Ablations:
        raise _one_mission("`learn` studies")

    def play_by_hand(self, spec: Campaign, seed: int, number: int) -> None:
        raise _one_mission("`play` plays")

    def in_words(self, spec: Campaign) -> Mapping[KeyPath, Sequence[str]]:
        return {
            (*MISSIONS, number, *path): words
            for number, mission in enumerate(spec.missions)
            for path, words in self.missions.in_words(mission).items()
        }

    def sheet(
        self,
        spec: Campaign,
        variant: str,
        seatings: Sequence[Seating[Campaign]],
        standard: Any,
        paper: str,
    ) -> Document:
        from martians_sim.games.first_martians.campaign.sheet import sheet

        return sheet(spec, variant, seatings, standard, paper)

    def printed_decks(self, spec: Campaign) -> list[Deck]:
        from martians_sim.games.first_martians.printouts.cards import printed_decks

        return merged_decks([printed_decks(each, spec.missions) for each in spec.missions])

    def printed_boards(self, spec: Campaign) -> Mapping[str, Block]:
        by_mission = [self.missions.printed_boards(each).values() for each in spec.missions]
        boards = each_once(by_mission, content=lambda board: repr(board(_ANY_WIDTH)))
        return {missions: board for board, missions in boards}


def _common(tables: Sequence[Any]) -> Any:
    """What the values agree on, key by key, or None."""
    if not all(isinstance(each, dict) for each in tables):
        return tables[0] if all(each == tables[0] for each in tables) else None
    agreed = {key: _common([each.get(key) for each in tables]) for key in tables[0]}
    return {key: value for key, value in agreed.items() if value is not None}


def _one_mission(command: str) -> InputError:
    return InputError(
        f"{command} one mission, and this is a campaign. Name a mission's file, or write one's "
        "start as the crew arrives, with `replay --stop-at NUMBER --write FILE`."
    )
