"""Watching a game on the board, sol by sol."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import partial
from weakref import WeakKeyDictionary

from nicegui import background_tasks, ui

from martians_sim.batch import web
from martians_sim.batch.plan import MAX_GAMES
from martians_sim.batch.run import Run
from martians_sim.games.first_martians.charts.board import LEGEND
from martians_sim.games.playback import Playback
from martians_sim.report.web import figures
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.commands import replay_command
from martians_sim.words import capitalised
from martians_sim.workbench.mission.manual_game import ManualGame
from martians_sim.workbench.mission.takeover import TakeoverView
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.tab import Screen, Tab
from martians_sim.workbench.widgets.basic import (
    Command,
    Html,
    box,
    button,
    heading,
    icon_button,
    labelled,
)
from martians_sim.workbench.widgets.text_box import TextBox

_SECONDS_A_SOL = 1.6
_KINDS = ("a typical loss", "a narrow win", "a comeback")


@dataclass
class _Place:
    """What is being watched."""

    run: Run | None = None
    rules: str = ""
    games: dict[str, int] = field(default_factory=dict)
    """The number of each kind of game that was found."""
    kind: str | None = _KINDS[0]
    film: Playback | None = None
    index: int = 0


# These outlast a reload or a change of screen.
_PLACES: WeakKeyDictionary[OpenScenario, _Place] = WeakKeyDictionary()
_MANUAL_GAMES: WeakKeyDictionary[OpenScenario, ManualGame] = WeakKeyDictionary()


class WatchScreen(Screen):
    def __init__(self, tab: Tab) -> None:
        super().__init__(tab)
        self._at = replace(_PLACES.get(self.opened, _Place()))
        self._takeover: TakeoverView | None = None
        with box("form") as self._viewer:
            with box("actions"):
                heading("Watch")
                with box("segments").props("role=group aria-label=Games"):
                    self._kinds = {
                        kind: button(capitalised(kind), partial(self._pick, kind))
                        for kind in _KINDS
                    }
                self._number = TextBox("label=Game type=number min=1").classes("short")
                self._number.on("change", self._pick_number)
            self._waits = ui.label().classes("note").props("role=status")
            with box("form") as self._player:
                self._build_player()
        self._table = box("form")
        self._show_film(self._at.index)

    def _build_player(self) -> None:
        with box("transport"):
            self._play = icon_button("play_arrow", "Play", self._toggle)
            icon_button("chevron_left", "Previous sol", lambda: self._go(self._at.index - 1))
            icon_button("chevron_right", "Next sol", lambda: self._go(self._at.index + 1))
            self._caption = Html().classes("caption").props("aria-live=polite")
            self._take = button("Take over", self._take_over, "main", "back_hand")
        with box("timeline"):
            self._curve = Html()
            self._slider = ui.slider(
                min=0, max=1, value=0, on_change=lambda e: self._go(int(e.value or 0))
            )
            labelled(self._slider, "Sol").props("dense")
        with box("table"):
            self._board = Html()
            self._log = Html().classes("log")
            self._log.props("tabindex=0 role=log aria-live=off aria-label=Log")
        box("note", text=LEGEND)
        self._command = Command()
        self._clock = ui.timer(_SECONDS_A_SOL, self._tick, active=False, immediate=False)

    async def refresh(self) -> None:
        opened = self.opened
        is_outdated = bool(opened.waiting or opened.now.rules != self._at.rules)
        game = _MANUAL_GAMES.get(opened)
        if game is not (self._takeover.game if self._takeover else None):
            self._viewer.set_visibility(not game)
            with self._table.clear():
                self._takeover = TakeoverView(self.tab, game, self._hand_back) if game else None
        if self._takeover:
            self._set_playing(False)
            self._takeover.draw()
            return
        if is_outdated or self._at.run is None:
            self._show_nothing("The games to watch come with the verdict.")
            self._at.run, self._at.rules, self._at.games = opened.run(), opened.now.rules, {}
            if self._at.run:
                background_tasks.create(self._find_games(self._at.run), name="games to watch")
        self._draw_kinds()

    def _show_nothing(self, why: str) -> None:
        self._at.film, self._waits.text = None, why
        self._player.set_visibility(False)
        self._waits.set_visibility(True)
        self._set_playing(False)

    def _draw_kinds(self) -> None:
        self._number.set_enabled(bool(self._at.run))
        for kind, choice in self._kinds.items():
            choice.set_enabled(kind in self._at.games)
            choice.props["aria-pressed"] = str(
                kind == self._at.kind and kind in self._at.games
            ).lower()
            choice.props["title"] = "" if kind in self._at.games else "None was found."

    async def _find_games(self, run: Run) -> None:
        self._waits.text = "Looking for games worth watching…"
        games = await self.tab.attempt(asyncio.to_thread(run.worth_watching))
        if run is self._at.run and games is not None and not self._player.is_deleted:
            self._at.games = games
            if self._at.kind is None:
                await self._pick_number()
            else:
                await self._pick(
                    self._at.kind if self._at.kind in games else next(iter(games), None)
                )

    async def _pick(self, kind: str | None) -> None:
        self._at.kind = kind
        await self._load(self._at.games.get(kind or "", 1))

    async def _pick_number(self) -> None:
        typed = self._number.text
        if typed.isdecimal() and 0 < int(typed) <= MAX_GAMES:
            self._at.kind = None
            await self._load(int(typed))
        else:
            self.tab.say(f"A game's number is from 1 to {MAX_GAMES:,}.", is_bad=True)
            self._number.text = str(self._at.film.number) if self._at.film else ""

    async def _load(self, number: int) -> None:
        if (run := self._at.run) is None:
            return
        self._number.text = str(number)
        self._draw_kinds()
        self._take.disable()
        self._player.classes("outdated")
        playback = await self.tab.attempt(asyncio.to_thread(run.playback, number))
        is_wanted = run is self._at.run and self._number.text == str(number)
        if playback and is_wanted and not self._player.is_deleted:
            self._at.film = playback
            self._show_film(0)

    def _show_film(self, index: int) -> None:
        run, playback = self._at.run, self._at.film
        if not (run and playback):
            return
        self._number.text = str(playback.number)
        self._curve.show(web.chances(playback))
        self._slider.props["max"] = len(playback.frames) - 1
        game = (run.scenario, run.crew, run.seed, playback.number, run.batch.groups)
        self._command.show(replay_command(*game))
        self._waits.set_visibility(False)
        self._take.enable()
        self._player.classes(remove="outdated").set_visibility(True)
        self._go(index)

    def _go(self, index: int) -> None:
        if (playback := self._at.film) is None:
            return
        self._at.index = self._slider.value = index = min(len(playback.frames) - 1, max(0, index))
        _PLACES[self.opened] = replace(self._at)
        frame, is_last = playback.frames[index], index == len(playback.frames) - 1
        chance = web.chance_words(playback, index)
        self._caption.show(joined([tag("b", frame.title), tag("span", chance)]))
        self._board.show(frame.board)
        self._log.show(figures.story(frame.log))
        self._take.text = f"Take over at sol {frame.round + (not is_last)}"

    def _tick(self) -> None:
        self._go(self._at.index + 1)
        if self._at.film and self._at.index == len(self._at.film.frames) - 1:
            self._set_playing(False)

    def _toggle(self) -> None:
        if self._at.film and self._at.index == len(self._at.film.frames) - 1:
            self._go(0)
        self._set_playing(not self._clock.active)

    def _set_playing(self, is_playing: bool) -> None:
        self._clock.active = is_playing
        self._play.icon = "pause" if is_playing else "play_arrow"
        labelled(self._play, "Pause" if is_playing else "Play", tip=True)

    async def _take_over(self) -> None:
        if not (self._at.run and self._at.film):
            return
        self._set_playing(False)
        sol = min(self._at.film.frames[self._at.index].round + 1, self._at.film.frames[-1].round)
        game = ManualGame(self._at.run, self._at.film, sol, self._at.rules, self.opened.notify)
        if _MANUAL_GAMES.setdefault(self.opened, game) is game:  # another tab may have been first
            await self.tab.attempt(game.play([]))
            if not game.progress:
                self._hand_back()

    def _hand_back(self) -> None:
        _MANUAL_GAMES.pop(self.opened, None)
        self.tab.focus(self._player, ".main")
        self.opened.notify()
