"""Writes the visible state of a game in progress as `[start]` and `[position]` tables."""

from collections import Counter
from typing import Any

import tomlkit

from martians_sim.compiled.records import Records
from martians_sim.games.first_martians.cohort import Cohort, Observer
from martians_sim.games.first_martians.narration.names import name_of
from martians_sim.games.first_martians.rules import hub, quantities
from martians_sim.games.first_martians.rules.codes import Outcome
from martians_sim.games.first_martians.rules.state import TILE_STRIDE, Game
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.games.first_martians.scenario.position import Waiting
from martians_sim.games.first_martians.scenario.position_review import sources
from martians_sim.games.first_martians.view import counter_keys, state_of
from martians_sim.games.positions import WrittenPosition
from martians_sim.words import canonical, counted, listed

_HINTS = {
    "sol": "play goes on in this sol",
    "phase": '"event" for its start, or "action" when the pawns are about to be placed',
    "objectives_met": "by name",
    "pending": 'consequences to come, as { name = "Hissing seal", due = 6 }',
    "lasting": 'as { quantity = "solar_panel_1", amount = -2, until = 5 }',
    "face_up": 'turned tiles, as { resource = "energy", facility = "lab", name = "Cold start" }',
    "map_samples": "by ring",
    "map": 'as { space = "R1-N", name = "Dunes", samples = 1 }',
    "blocked_tokens": "on Froggy",
    "raised": "added facilities that stand by now",
}


class PositionWriter(Observer):
    """Copies a cohort's only game at each point from which play can be resumed."""

    def __init__(self, lowered: Lowered) -> None:
        self._lowered = lowered
        self.points: dict[tuple[int, str], Records[Game]] = {}

    def phase_begins(self, cohort: Cohort, sol: int, phase: str) -> None:
        if phase in ("EVENT", "PLANNING") and cohort.games[0].outcome == Outcome.PLAYING:
            self.points[sol, "event" if phase == "EVENT" else "action"] = cohort.games.copy()

    def at(self, sol: int, phase: str) -> WrittenPosition:
        return written_position(self._lowered, self.points[sol, phase][0], sol, phase)

    def latest(self) -> WrittenPosition:
        return self.at(*next(reversed(self.points)))


def written_position(lowered: Lowered, game: Game, sol: int, phase: str) -> WrittenPosition:
    board, position = position_keys(lowered, game, sol, phase)
    lines = [
        "# The board as it stands. Lists of numbers go by seat.\n[start]",
        *position_lines(board),
        "\n# The rest of what can be seen. What is hidden is dealt afresh.\n[position]",
        *position_lines(position, {}),
    ]
    when = f"the {'start' if phase == 'event' else 'Action phase'} of sol {sol}"
    return WrittenPosition(when, f"sol-{sol}", "\n".join(lines) + "\n")


def position_keys(
    lowered: Lowered, game: Game, sol: int, phase: str
) -> tuple[dict[str, Any], dict[Any, Any]]:
    """Those of [start], and those of [position]."""
    state = state_of(game, lowered)
    position = {"sol": sol, "phase": phase, "first_player": state["first_player"]}
    position |= _objectives(lowered, game) | _cards(lowered, game)
    return _board(lowered, game, state), position | _rest(lowered, game, state, phase)


def position_lines(keys: dict[Any, Any], hints: dict[str, str] | None = None) -> list[str]:
    """With `hints`, which add to the usual ones, each key gets its comment."""
    hints = {} if hints is None else _HINTS | hints
    return [_line(key, value, hints.get(key, "")) for key, value in keys.items()]


def _line(key: str | tuple[str, ...], value: Any, hint: str = "") -> str:
    steps = (key,) if isinstance(key, str) else key
    path = ".".join(tomlkit.key(step).as_string() for step in steps)
    line = f"{path} = {_inline(value).as_string()}"
    return f"{line:<27} # {hint}" if hint else line


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items.multiline(len(items.as_string()) > 80)
    return tomlkit.item(value)


def _board(lowered: Lowered, game: Game, state: dict[str, Any]) -> dict[str, Any]:
    mission, base = lowered.mission, lowered.base
    unraised = {*base.unraised} - {*state.get("standing", ())}
    waiting = [part for part in mission.start.broken if part.partition(".")[0] in unraised]
    board = {name: state[name] for name in (*quantities.STORED, "seedlings", "wounds")}
    board |= {name: state[key] for name, key in counter_keys(mission).items()}
    board |= {row.key: state[row.key] for row in base.added if row.key in state}
    board |= {
        "tokens": state["tokens_by_seat"],
        "extra_pawns": [*map(int, game.extra_pawns[: mission.astronauts])],
    }
    board |= {"broken": state["broken"] + waiting}
    board |= {key: state[key] for key in ("oxygen_tiles", "energy_tiles")}
    board |= {"upgrades": state["upgrades"]} if mission.upgrades else {}
    return board | ({} if mission.start.roles_ is None else {"roles": mission.start.roles_})


def _objectives(lowered: Lowered, game: Game) -> dict[Any, Any]:
    names = [goal.name for goal in lowered.mission.objectives]
    lapsed = hub.names_in(int(game.objectives_rewarded & ~game.objectives_met), names)
    others = {
        "objectives_lapsed": lapsed,
        "objectives_missed": hub.names_in(int(game.objectives_missed), names),
    }
    met = hub.names_in(int(game.objectives_met), names)
    return {"objectives_met": met} | {key: value for key, value in others.items() if value}


def _cards(lowered: Lowered, game: Game) -> dict[Any, Any]:
    rules, labels, keys = lowered.rules[0], lowered.labels, dict[Any, Any]()
    for number, deck in enumerate(lowered.decks):
        cards = range(rules.decks[number].start, rules.decks[number].stop)
        if cards and not (holds_tiles(deck) or deck in lowered.mission.stacks):
            drawn = (card for card in cards if int(game.drawn[card // 64]) >> card % 64 & 1)
            keys["discards", deck] = [labels[rules.cards[card].entry].name for card in drawn]
    keys["pending"] = [
        _waiting(lowered, each.entry, each.due, each.seat)
        for each in game.follow_ups[: game.follow_up_count]
        if each.due
    ]
    keys["face_up"] = []
    for place in (place for place in range(2 * TILE_STRIDE) if game.face_up >> place & 1):
        (resource, facility), card = divmod(place, TILE_STRIDE), game.fronts[place]
        tile = {"resource": hub.RESOURCES[resource], "facility": lowered.base.keys[facility]}
        keys["face_up"].append(
            tile | ({} if card == hub.NONE else {"name": labels[rules.cards[card].entry].name})
        )
    return keys


def _waiting(lowered: Lowered, number: int, due: int, seat: int) -> dict[str, Any]:
    label, keys = lowered.labels[number], dict[str, Any]()
    found = sources(lowered.mission, Waiting(name=label.name, due=int(due)))
    if len(found) > 1:
        keys["deck"] = next(deck for deck, entry in found if entry is label.entry)
    if lowered.rules[0].entries[number].seat < hub.NONE:
        keys["seat"] = int(seat) + 1
    return {"name": label.name, "due": int(due), **keys}


def _lasting(lowered: Lowered, game: Game) -> list[dict[str, Any]]:
    changes: list[dict[str, Any]] = []
    for each in game.lasting[: game.lasting_count]:
        name, _ = lowered.quantity(int(each.quantity))
        seat = {"seat": int(each.seat) + 1} if name == "extra_pawns" else {}
        changes.append(
            {"quantity": name, "amount": int(each.amount), "until": int(each.ends) - 1, **seat}
        )
    for key in lowered.base.markers:  # a change that outlasts the game is not in `game.lasting`
        noted = sum(change["amount"] for change in changes if change["quantity"] == key)
        if rest := int(game.lasting_productivity[lowered.base.keys.index(key)]) - noted:
            changes.append({"quantity": key, "amount": rest, "until": lowered.mission.sols})
    return changes


def _map(lowered: Lowered, game: Game, state: dict[str, Any]) -> dict[str, Any]:
    if not (area := lowered.mission.map):
        return {"map_samples": state["map_samples_by_ring"]}
    last = area.names[game.last_explored]
    for place in area.laid:  # in a game that is not yet dealt, these are still face down
        if place.explored and place.space and not (each := state["map"][place.space])["explored"]:
            last, samples = place.space, Counter(each["samples"]) + Counter(place.samples)
            each |= {"explored": True, "samples": dict(samples)}
    spaces = sorted(state["map"].items(), key=lambda item: item[0] == last)
    return {"map": [{"space": space, **_what_it_holds(**each)} for space, each in spaces]}


def _what_it_holds(name: str | None, explored: bool, samples: dict[str, int]) -> dict[str, Any]:
    """An unexplored place has no `samples`, so that it gets its own when a person turns it up."""
    keys = {"name": name} if name else {}
    return keys | {"explored": explored} | ({"samples": samples} if explored or samples else {})


def _rest(lowered: Lowered, game: Game, state: dict[str, Any], phase: str) -> dict[Any, Any]:
    keys: dict[Any, Any] = {"lasting": _lasting(lowered, game)}
    for label, entry in zip(lowered.labels, lowered.rules[0].entries, strict=False):
        if entry.times_slot != hub.NONE:
            keys["times", label.kind, label.name] = int(game.times_used[entry.times_slot])
    keys |= _map(lowered, game, state) | {"blocked_tokens": state["blocked_tokens"]}
    used = lowered.mission.further_state_keys
    keys |= {key: state[key] for key in ("scorpio_blocked_tokens", "done") if key in used}
    raisable = [canonical(each.name) for each in lowered.mission.facilities if not each.standing]
    if raisable:
        keys["raised"] = [key for key in raisable if key in state["standing"]]
    rare = {
        "cargo": int(game.cargo[0]),
        "bay_tokens": hub.names_in(int(game.bay_tokens), lowered.base.keys),
        "skills_used": state["skills_used"] if phase == "action" and game.skills_used else [],
    }
    return keys | {key: value for key, value in rare.items() if value}


def plan_in_words(lowered: Lowered, game: Game) -> list[str]:
    """The skills that a crew has used since the position, and the jobs that it has planned."""
    used = hub.names_in(int(game.skills_used & ~lowered.start[0].skills_used), [*lowered.skills])
    lines = [f'First use the skill "{name}".' for name in used]
    for job in game.jobs[: game.job_count]:
        skill = "" if job.skill == hub.NONE else f'"{lowered.options[job.skill].name}"'
        crew = listed(filter(None, [counted(int(job.pawns), "pawn"), hub.ROVERS[job.rover], skill]))
        leader = lowered.terms.astronaut(job.leader)
        lines.append(f"{name_of(lowered, job)}: {crew}, led by {leader}.")
    return lines
