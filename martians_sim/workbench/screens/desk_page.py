"""The page of an open scenario: the bar on top, the menu, one screen, and the verdict."""

import asyncio
import json
import logging
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from nicegui import background_tasks, ui

from martians_sim.errors import Problem
from martians_sim.games import DEFAULT_GAME
from martians_sim.games.protocol import Simulator
from martians_sim.report.web.markup import joined, tag
from martians_sim.words import counted
from martians_sim.workbench.conflicts import Conflict
from martians_sim.workbench.desk import Desk
from martians_sim.workbench.history import History, Version
from martians_sim.workbench.mission import doors as mission
from martians_sim.workbench.screens.history import HistoryScreen
from martians_sim.workbench.screens.keyboard import KEEP_FOCUS, SHORTCUTS
from martians_sim.workbench.screens.problems import path_of
from martians_sim.workbench.screens.share import ShareScreen
from martians_sim.workbench.screens.tab import Door, Screen, Tab
from martians_sim.workbench.screens.text import TextScreen
from martians_sim.workbench.screens.verdict import VerdictPanel
from martians_sim.workbench.screens.widgets import Html, box, button, icon_button, labelled

_TEXT = Door("text", "Text", "notes", TextScreen)
_KEEPING = (
    Door("history", "History", "history", HistoryScreen),
    Door("share", "Share", "ios_share", ShareScreen),
)
_BREATH = 0.04
"""Seconds between redraws, which leaves the games most of the time."""


class DeskPage:
    def __init__(self, desk: Desk, screen: str) -> None:
        self._desk, self._wanted = desk, screen
        self._tab = Tab(desk, self._go)
        self._doors: dict[str, Door] = {}
        self._open: tuple[Door, Screen] | None = None
        self._choosers: dict[str, ui.select] = {}
        self._drawn: dict[str, object] = {}

    async def show(self) -> None:
        await self._desk.read_again()  # with no tab open, nobody has been watching the file
        # A keystroke could be lost before the socket is up, so the page takes none until then.
        with box("bench").props("inert") as bench:
            with box("bar", "header"):
                self._bar()
            self._menu = labelled(box("menu", "nav"), "Screens")
            with box("stage", "main").props("tabindex=-1") as self._stage:
                self._banner = box("banners")
                self._room = box("screen")
            with labelled(box("verdict", "aside"), "Verdict"):
                self._verdict = VerdictPanel(self._tab, self._find)
        ui.add_body_html(SHORTCUTS + KEEP_FOCUS)
        ui.on("undo", lambda: self._step(History.previous))
        ui.on("redo", lambda: self._step(History.next))
        await self._refresh()
        task = background_tasks.create(self._keep_up(), name="tab")
        self._tab.client.on_delete(task.cancel)
        client, viewers = self._tab.client, self._desk.viewers
        client.on_connect(lambda: bench.props(remove="inert"))
        client.on_connect(lambda: viewers.add(client.id))
        client.on_disconnect(lambda: viewers.discard(client.id))

    async def _keep_up(self) -> None:
        async for _ in self._desk.changes():
            with self._tab.client:
                await self._refresh()
            await asyncio.sleep(_BREATH)

    def _bar(self) -> None:
        home = ui.link("martians-sim", "/").classes("brand")
        home.props["title"] = "Open another scenario"
        self._title = Html().classes("title")
        self._views = box("views")
        self._undo = icon_button("undo", "Undo", lambda: self._step(History.previous))
        self._redo = icon_button("redo", "Redo", lambda: self._step(History.next))

    async def _step(self, choose: Callable[[History], Version | None]) -> None:
        await self._tab.attempt(self._desk.go_to(choose))
        self._tab.redraw()

    def _go(self, screen: str) -> None:
        self._wanted = screen
        self._desk.notify()

    def _find(self, problem: Problem) -> None:
        """Show a problem at its field or, if it has none, at its line."""
        path = path_of(problem, self._desk.now)
        is_text = self._open and self._open[0] is _TEXT
        door = None if is_text else mission.door_of(path, self._doors.values())
        if door:
            self._tab.reveal(path)
        elif problem.place.source == str(self._desk.now.draft.path):
            self._tab.line = problem.place.line
        self._go((door or _TEXT).name)

    def _is_new(self, part: str, state: object) -> bool:
        is_new, self._drawn[part] = self._drawn.get(part) != state, state
        return is_new

    async def _refresh(self) -> None:
        try:
            await self._draw()
        except Exception as error:  # the tab must go on, or its figures would go stale
            if self._is_new("fault", repr(error)):
                logging.getLogger(__name__).exception("The page could not be drawn.")
                words = "A fault in martians-sim keeps this from being shown. Your file is safe"
                self._tab.say(f"{words}: {error!r}", is_bad=True)

    async def _draw(self) -> None:
        self._draw_bar()
        self._draw_banner()
        await self._verdict.refresh()
        self._draw_menu()
        door = self._doors[self._wanted]
        if not self._open or self._open[0] is not door:
            self._tab.has_unsaved_text = False
            with self._room.clear():
                self._open = (door, door.screen(self._tab))
            address = urlencode({"file": self._desk.file.name, "screen": door.name})
            script = f"history.replaceState(null, '', {json.dumps('?' + address)});"
            self._tab.client.run_javascript(
                f"{script} getHtmlElement({self._stage.id}).scrollTop = 0"
            )
        await self._open[1].refresh()

    def _draw_bar(self) -> None:
        desk, history = self._desk, self._desk.history
        name = desk.now.scenario.name if desk.now.scenario else desk.file.name
        is_unsaved = desk.trouble or desk.unsaved or self._tab.has_unsaved_text
        state = "Saving…" if desk.waiting else "Not saved" if is_unsaved else "Saved"
        self._title.show(joined([tag("h1", name), tag("span", f"{state} · {desk.file.name}")]))
        if self._is_new("title", name):
            ui.page_title(f"{name} · martians-sim")
        self._undo.set_enabled(history.previous() is not None)
        self._redo.set_enabled(history.next() is not None)
        family = desk.now.draft.family
        if family and self._is_new("views", (family.game, family.difficulties)):
            self._choosers.clear()
            with self._views.clear():
                if family.difficulties:
                    names = {name: name for name in family.difficulties}
                    self._chooser("Difficulty", "difficulty", names)
                if isinstance(family.game, Simulator) and not family.position_files:
                    noun = family.game.seats_key.removesuffix("s")
                    self._chooser(
                        "Crew size" if family.game.name == DEFAULT_GAME else "Players",
                        "seats",
                        {n: counted(n, noun) for n in family.game.seat_counts},
                    )
        for key, select in self._choosers.items():
            if not desk.waiting:
                select.value = getattr(desk.view, key) or 0

    def _chooser(self, label: str, key: str, options: dict[Any, str]) -> None:
        async def choose(value: Any) -> None:
            if (view := self._desk.view._replace(**{key: value or None})) != self._desk.view:
                await self._desk.look_at(view)

        chosen = getattr(self._desk.view, key) or 0
        select = self._choosers[key] = ui.select(
            {0: "As written", **options}, label=label, value=chosen
        )
        select.props("dense outlined options-dense").on_value_change(
            lambda event: choose(event.value)
        )

    def _draw_banner(self) -> None:
        trouble, conflicts = self._desk.trouble or self._desk.unsaved, [*self._desk.conflicts.open]
        if not self._is_new("banner", (trouble, conflicts)):
            return
        with self._banner.clear():
            if trouble:
                box("notice bad", text=trouble).props("role=alert")
            for conflict in conflicts:
                with box("notice").props("role=alert"):
                    kept = (
                        f" The other version is kept as {conflict.copy.name}."
                        if conflict.copy
                        else ""
                    )
                    ui.label(conflict.message + kept)
                    button("Bring it back", partial(self._bring_back, conflict))
                    button("Leave it", partial(self._desk.leave, conflict))

    async def _bring_back(self, conflict: Conflict) -> None:
        if copy := await self._tab.attempt(self._desk.bring_back(conflict)):
            self._tab.say(f"Later changes to the same lines gave way. They are in {copy.name}.")

    def _draw_menu(self) -> None:
        now = self._desk.now
        # A slip in the text does not say which game it is, so the menu then stays as it was.
        if now.draft.family or not self._doors:
            is_mission = now.draft.family and now.draft.family.game.name == DEFAULT_GAME
            design, lab = (mission.DESIGN, mission.LAB) if is_mission else ((), ())
            self._groups = {"Design": (*design, _TEXT), "Lab": (*lab, *_KEEPING)}
            self._doors = {door.name: door for doors in self._groups.values() for door in doors}
        if self._wanted not in self._doors:
            self._wanted = next(iter(self._doors))
        if self._is_new("doors", self._groups):
            self._links = {}
            with self._menu.clear():
                for title, doors in self._groups.items():
                    ui.label(title).classes("kicker")
                    for door in doors:
                        self._links[door.name] = button(
                            door.title, lambda door=door: self._go(door.name), "door", door.icon
                        )
        if self._is_new("menu", (self._groups, self._wanted, now)):
            paths = (path_of(problem, now) for problem in now.errors)
            wrong = {(mission.door_of(path, self._doors.values()) or _TEXT).name for path in paths}
            for name, link in self._links.items():
                link.props["aria-current"] = "page" if name == self._wanted else "false"
                link.classes("wrong" * (name in wrong), remove="wrong")
