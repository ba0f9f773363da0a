"""Following a record's events from set-up to wherever they stop."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from martians_sim.files.validation import Finding
from martians_sim.games.on_mars.referee.notation import Event, EventError, Marker, Notation, Turn
from martians_sim.games.on_mars.rules import clock
from martians_sim.games.on_mars.rules.deeds import do
from martians_sim.games.on_mars.rules.state import Colony, Company, MissionTrack, Phase
from martians_sim.games.on_mars.rules.terms import BLUEPRINT_LEVELS, stem
from martians_sim.games.on_mars.scenario.model import Record
from martians_sim.games.on_mars.scenario.values import Rules


class RecordError(Exception):
    """Every event that cannot be read, or else the first that breaks a rule."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings


def follow(record: Record, rules: Rules) -> Colony:
    """The game after the last event. With no events, that is the set-up."""
    notation, lines = Notation(record), []
    findings: list[Finding] = []
    for index, line in enumerate(record.events):
        with _blaming(index, findings):
            lines.append(notation.read(line))
    if findings:
        raise RecordError(findings)
    colony = _set_up(record, rules, [event for events in lines for event in events])
    for index, events in enumerate(lines):
        with _blaming(index, findings):
            for event in events:
                _happen(colony, event)
        if findings:
            raise RecordError(findings)
    if not colony.yet_to_play:
        clock.close_colonization(colony)
    return colony


@contextmanager
def _blaming(index: int, findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except EventError as error:
        findings.append(Finding(("record", "events", index), str(error)))


def _set_up(record: Record, rules: Rules, events: Sequence[Event]) -> Colony:
    missions = {
        stem(word): MissionTrack(word, mission.target, mission.crystals)
        for word, mission in record.missions.items()
    }
    companies = [Company(player.name, rules.start.crystals) for player in record.players]
    tiles = dict(record.rewards or ())
    followed = _followed(events, set(missions), rules) if events else frozenset()
    return Colony(rules, companies, tiles, missions, followed)


def _followed(events: Sequence[Event], counted: set[str], rules: Rules) -> frozenset[str]:
    """A deed is given in full if it is given at all, or if a Mission or a score hangs on it."""
    kinds = {deed.kind for event in events if isinstance(event, Turn) for deed in event.deeds}
    kinds |= {*counted, "op", "complex"}
    if kinds & {"travel", "crystal"}:  # the Hangar and the Depot's room both come of Ships taken
        kinds.add("ship")
    if any(rules.blueprints.of(level).taken for level in BLUEPRINT_LEVELS):
        kinds.add("blueprint")
    return frozenset(kinds)


def _happen(colony: Colony, event: Event) -> None:
    clock.refuse_if_over(colony)
    if isinstance(event, Marker) and event.word == "round":
        clock.go_to_round(colony, colony.round + 1 if event.number is None else event.number)
        return
    if colony.round == 0:
        clock.go_to_round(colony, 1)
    if isinstance(event, Turn):
        _play(colony, event)
    elif event.word == "shuttle":
        clock.go_to_shuttle(colony)
    else:
        clock.go_to_end(colony)


def _play(colony: Colony, turn: Turn) -> None:
    """What a player does in the Shuttle phase is not a turn."""
    is_a_turn = colony.phase is Phase.COLONIZATION
    if is_a_turn:
        clock.start_turn(colony, colony.companies[turn.seat])
    for deed in turn.deeds:
        do(colony, deed)
    if is_a_turn:
        clock.end_turn(colony)
