"""Applies a record's events to the game, from set-up to the last event."""

from collections.abc import Sequence

from martians_sim.files.validation import Finding
from martians_sim.games.on_mars.referee.notation import Event, EventError, Marker, Notation, Turn
from martians_sim.games.on_mars.rules import clock
from martians_sim.games.on_mars.rules.deeds import do
from martians_sim.games.on_mars.rules.state import Colony, Company, MissionTrack, Phase
from martians_sim.games.on_mars.rules.terms import BLUEPRINT_LEVELS, stem
from martians_sim.games.on_mars.scenario.model import Record
from martians_sim.games.on_mars.scenario.values import Rules

_EVENTS = ("record", "events")


class RecordError(Exception):
    """Holds every unreadable event, or else the first event that breaks a rule."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings


def follow(record: Record, rules: Rules) -> Colony:
    """The state after the last event, or after set-up if there are no events."""
    notation, lines = Notation(record), []
    findings: list[Finding] = []
    for index, line in enumerate(record.events):
        try:
            lines.append(notation.read(line))
        except EventError as error:
            findings.append(Finding((*_EVENTS, index), str(error)))
    if findings:
        raise RecordError(findings)
    colony = _set_up(record, rules, [event for events in lines for event in events])
    for index, events in enumerate(lines):
        try:
            for event in events:
                _apply(colony, event)
        except EventError as error:
            raise RecordError([Finding((*_EVENTS, index), str(error))]) from error
    if not colony.yet_to_play:
        clock.close_colonization(colony)
    return colony


def _set_up(record: Record, rules: Rules, events: Sequence[Event]) -> Colony:
    missions = {
        stem(word): MissionTrack(word, mission.target, mission.crystals)
        for word, mission in record.missions.items()
    }
    companies = [Company(player.name, rules.start.crystals) for player in record.players]
    tiles = dict(record.rewards or ())
    recorded = _recorded_kinds(events, set(missions), rules) if events else frozenset()
    return Colony(rules, companies, tiles, missions, recorded)


def _recorded_kinds(events: Sequence[Event], counted: set[str], rules: Rules) -> frozenset[str]:
    """The kinds of deed taken to be fully recorded: those that appear, or must appear."""
    kinds = {deed.kind for event in events if isinstance(event, Turn) for deed in event.deeds}
    kinds |= {*counted, "op", "complex"}
    if kinds & {"travel", "crystal"}:  # the Hangar and the Depot's room depend on Ships taken
        kinds.add("ship")
    if any(rules.blueprints.of(level).taken for level in BLUEPRINT_LEVELS):
        kinds.add("blueprint")
    return frozenset(kinds)


def _apply(colony: Colony, event: Event) -> None:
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
    """Apply a player's deeds. In the Shuttle phase they do not count as a turn."""
    is_a_turn = colony.phase is Phase.COLONIZATION
    if is_a_turn:
        clock.start_turn(colony, colony.companies[turn.seat])
    for deed in turn.deeds:
        do(colony, deed)
    if is_a_turn:
        clock.end_turn(colony)
