"""The text log of a game, for replays and for refereed records."""

from collections.abc import Callable
from typing import Any

from martians_sim.games.contest.deal import Places
from martians_sim.games.gaia_frontiers.rules import hexes, names, rounds, scoring
from martians_sim.games.gaia_frontiers.rules.player import Player
from martians_sim.games.gaia_frontiers.rules.state import State


def stock_words(player: Player) -> str:
    bowls = "/".join(map(str, player.bowls))
    return f"{player.vp}vp {player.c}c {player.o}o {player.k}k {player.q}q, power {bowls}"


class Narrator:
    """Enables `State.notes`, and prints each note under the move that caused it."""

    def __init__(self, state: State, say: Callable[[str], None]) -> None:
        self._state, self._say = state, say
        self._notes = state.notes = list[str]()
        self._has_begun = False

    def set_up(self, roles: list[str]) -> None:
        state = self._state
        self._has_begun = True
        self._say("Set-up")
        for kind, planets in state.of_type.items():
            if planets:
                self._say(f"  {kind.capitalize()} planets: {_labels(planets)} [GF-4]")
        for player, role in zip(state.players, roles, strict=True):
            booster = f', booster "{player.booster.name}"' if player.booster else ""
            self._say(f"  {player.name}: {role}, at home on {player.faction.home}")
            self._say(f"    Mines on {_labels(player.colonized)}{booster}. [GF-1]")

    def round_begins(self) -> None:
        state = self._state
        if self._has_begun:
            self._say("")
        self._has_begun = True
        self._say(f"Round {state.round}")
        if tile := state.book.round_tile(state.round):
            points = (f"{vp}vp per {thing.replace('_', ' ')}" for thing, vp in tile.items())
            self._say(f"  Round tile: {', '.join(points)}. [GF-10]")
        self._tell_notes("  ")
        for player in state.waiting:
            self._say(f"  {player.name} has {stock_words(player)}.")

    def move(self, player: Player, line: str) -> None:
        self._say(f"  {line}")
        self._tell_notes("    ")
        self._say(f"    Now {stock_words(player)}.")

    def _tell_notes(self, indent: str) -> None:
        for note in self._notes:
            self._say(indent + note)
        self._notes.clear()


def _labels(region: hexes.Region) -> str:
    return " ".join(map(hexes.label, sorted(hexes.each(region))))


def players_facts(state: State) -> list[dict[str, Any]]:
    return [
        {"name": player.name, "vp": player.vp, "holdings": scoring.holdings(state, player)}
        for player in state.players
    ]


def pieces(state: State) -> dict[str, Places]:
    """Who holds each planet and booster, read from the players so that a lost one shows."""
    colonized = {
        player.name: [hexes.label(site) for kind in names.BUILDINGS for site in player.sites[kind]]
        for player in state.players
    }
    free = [hexes.label(planet) for planet in state.planets if planet not in state.buildings]
    held = {each.name: [each.booster.name] if each.booster else [] for each in state.players}
    boosters = [booster.name for booster in rounds.free_boosters(state)]
    return {"planets": {"free": free, **colonized}, "boosters": {"free": boosters, **held}}
