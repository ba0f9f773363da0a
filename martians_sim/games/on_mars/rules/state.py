"""The state of a game, as far as its events determine it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from martians_sim.games.on_mars.rules.terms import LSS
from martians_sim.games.on_mars.scenario.values import Rules


class Phase(StrEnum):
    COLONIZATION = "colonization"
    SHUTTLE = "shuttle"
    OVER = "over"


class Source(Enum):
    """Where OP come from during play, and by which rule."""

    FIRSTS = ("First buildings", "OM-3")
    TILES = ("Reward tiles", "OM-4")
    LEVELS = ("Colony levels", "OM-8")
    BLUEPRINTS = ("Blueprints taken", "OM-10")
    OTHER = ("Other OP", "")


@dataclass(frozen=True)
class TileCount:
    """The count that a Reward tile scored for a player, and the round in which it did."""

    count: int
    round: int


@dataclass
class Company:
    """One player's state."""

    name: str
    depot: int
    waiting: int = 0
    gains: dict[Source, list[int]] = field(default_factory=lambda: {each: [] for each in Source})
    cubes: list[str] = field(default_factory=list)
    done: Counter[str] = field(default_factory=Counter)
    """How often they did each deed."""
    taken: Counter[int] = field(default_factory=Counter)
    """Blueprints by level, built or not."""
    built: Counter[int] = field(default_factory=Counter)
    seen: dict[str, TileCount] = field(default_factory=dict)
    """For each Reward tile, the highest count that the player has scored."""
    last_turn: int = 0
    last_trip: int = 0

    @property
    def op(self) -> int:
        return sum(map(sum, self.gains.values()))

    @property
    def hangar(self) -> int:
        return self.done["ship"] - self.done["travel"]


@dataclass
class MissionTrack:
    word: str
    target: int
    crystals: int
    count: int = 0
    completed_in: int | None = None


@dataclass
class Colony:
    rules: Rules
    companies: list[Company]
    tiles: dict[str, str]
    """The Reward tile of each LSS type."""
    missions: dict[str, MissionTrack]
    """The Missions, keyed by the kind of deed that each counts."""
    recorded: frozenset[str]
    """The kinds of deed that are fully recorded. The counts of all others are unknown."""
    rows: dict[str, int] = field(default_factory=lambda: dict.fromkeys(LSS, 1))
    level: int = 1
    round: int = 0
    phase: Phase = Phase.SHUTTLE
    triggered_in: int | None = None
    log: list[str] = field(default_factory=list)
    scored_in_last_round: bool = False
    _logged: tuple[int, Phase] | None = None

    @property
    def missions_done(self) -> int:
        return sum(mission.completed_in is not None for mission in self.missions.values())

    @property
    def remaining(self) -> int:
        return self.rules.remaining(self.missions_done, self.level)

    @property
    def is_last_round(self) -> bool:
        return self.triggered_in is not None and self.round > self.triggered_in

    @property
    def trigger_round(self) -> int | None:
        """The round in which the end was triggered, or is now certain to be (OM-14)."""
        if self.triggered_in is None and self.remaining == 0:
            return self.round + (self.phase is Phase.SHUTTLE)
        return self.triggered_in

    @property
    def yet_to_play(self) -> list[Company]:
        return [company for company in self.companies if company.last_turn < self.round]

    def count(self, company: Company, tile: str) -> int | None:
        """The player's number of whatever the Reward tile counts, or None if it is unknown."""
        start, done = self.rules.start, company.done
        deed, count = {
            "ships": ("ship", company.hangar),
            "advanced": ("upgrade", done["upgrade"]),
            "bots": ("bot", start.bots + done["bot"]),
            "discoveries": ("discovery", done["discovery"]),
            "shelters": ("shelter", start.shelters + done["shelter"]),
        }.get(tile, ("", 0))
        return count if deed in self.recorded else None

    def award(self, company: Company, source: Source, points: int) -> None:
        company.gains[source].append(points)
        if points and self.is_last_round:
            self.scored_in_last_round = True

    def tell(self, text: str, rule: str = "") -> None:
        """Add to the log, under a heading if it is the first line of its phase."""
        if self._logged != (self.round, self.phase):
            if self.log:
                self.log.append("")
            self._logged = self.round, self.phase
            note = ", Shuttle phase" if self.phase is Phase.SHUTTLE else ""
            self.log.append(f"Round {self.round}{', the last' if self.is_last_round else note}")
        self.log.append(f"  {text} [{rule}]" if rule else f"  {text}")
