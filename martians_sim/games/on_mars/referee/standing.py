"""Describes the current state of a recorded game, as sentences and as JSON."""

from collections.abc import Iterator
from typing import Any

from martians_sim.games.on_mars.rules.state import Colony, MissionTrack, Phase
from martians_sim.words import counted, listed


def unfinished(colony: Colony) -> str:
    """Why the game has no winner yet."""
    if colony.phase is Phase.SHUTTLE:
        return f"The game is not over. The record stops after the turns of round {colony.round}."
    waiting = listed((company.name for company in colony.yet_to_play), "or")
    text = f"The game is not over. Round {colony.round} has no turn yet for {waiting}."
    return text + ' If they did nothing to record, add "end".' * colony.is_last_round


def standing(colony: Colony) -> Iterator[str]:
    rows = ", ".join(f"{kind} {row}" for kind, row in colony.rows.items())
    yield f"The colony is at level {colony.level}. LSS rows: {rows}."
    if colony.missions:
        yield f"Missions: {'; '.join(map(_mission, colony.missions.values()))}."
    if (trigger := colony.trigger_round) is None:
        countdown = f"the countdown is at {colony.remaining}{_ways_to_end(colony)}"
        yield f"The end is not triggered: {countdown}. [OM-13]"
        return
    when = f"was triggered in round {trigger}"
    if colony.triggered_in is None:
        when = f"will be triggered as the Colonization phase of round {trigger} closes"
    last = f"Round {trigger + 1} {'was' if colony.phase is Phase.OVER else 'is'} the last"
    yield f"The end {when}. {last}, with no Shuttle phase. [OM-14]"


def _mission(mission: MissionTrack) -> str:
    if mission.completed_in is None:
        return f"{mission.word} at {mission.count} of {mission.target}"
    return f"{mission.word} complete in round {mission.completed_in}"


def _ways_to_end(colony: Colony) -> str:
    """A clause that says how many Missions, or which level, would bring the countdown to 0."""
    rules, ways = colony.rules, []
    if colony.remaining <= len(colony.missions) - colony.missions_done:
        ways.append(counted(colony.remaining, "more Mission"))
    levels = range(colony.level, rules.top_level + 1)
    if level := next((n for n in levels if not rules.remaining(colony.missions_done, n)), None):
        ways.append(f"colony level {level}")
    return f", and {listed(ways, 'or')} would bring it to 0" if ways else ""


def course(colony: Colony) -> dict[str, Any]:
    trigger = colony.trigger_round
    return {
        "round": colony.round,
        "phase": colony.phase.value,
        "level": colony.level,
        "rows": colony.rows,
        "missions": {
            each.word: {
                "count": each.count,
                "target": each.target,
                "completed_in": each.completed_in,
            }
            for each in colony.missions.values()
        },
        "remaining": colony.remaining,
        "triggered_in": colony.triggered_in,
        "last_round": None if trigger is None else trigger + 1,
    }
