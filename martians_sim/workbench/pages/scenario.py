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
from martians_sim.workbench.history import History, Version
from martians_sim.workbench.mission import menu as mission
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.pages.keyboard import KEEP_FOCUS, SHORTCUTS
from martians_sim.workbench.problems import path_of, view_of
from martians_sim.workbench.rule_book import OPEN_BESIDE
from martians_sim.workbench.screens.history import HistoryScreen
from martians_sim.workbench.screens.share import ShareScreen
from martians_sim.workbench.screens.text import TextScreen
from martians_sim.workbench.screens.verdict import VerdictPanel
from martians_sim.workbench.tab import MenuItem, Screen, Tab
from martians_sim.workbench.widgets.basic import (
    Html,
    box,
    button,
    dropdown,
    icon_button,
    labelled,
    set_class,
)
from martians_sim.workbench.widgets.text_box import TextBox

_TEXT = MenuItem("text", "Text", "notes", TextScreen)
_HISTORY_AND_SHARE = (
    MenuItem("history", "History", "history", HistoryScreen),
    MenuItem("share", "Share", "ios_share", ShareScreen),
)
_NEW = -1
"""The choice that makes a difficulty."""
_REDRAW_PAUSE = 0.04
"""Seconds between redraws, which leaves the games most of the time."""


class ScenarioPage:
    def __init__(self, opened: OpenScenario, screen: str, back: str = "") -> None:
        """`back` is the campaign that this file was opened from."""
        self._opened, self._wanted, self._back = opened, screen, back
        self._tab = Tab(opened, self._go, mission.hints_for)
        self._items: dict[str, MenuItem] = {}
        self._open: tuple[MenuItem, Screen] | None = None
        self._choosers: dict[str, ui.select] = {}
        self._drawn: dict[str, object] = {}

    async def show(self) -> None:
        await self._opened.read_again()  # the file is not watched while no tab is open
        # A keystroke could be lost before the socket is up, so the page takes none until then.
        with box("workbench").props("inert") as frame:
            with box("bar", "header"):
                self._bar()
            self._menu = labelled(box("menu", "nav"), "Screens")
            with box("stage", "main").props("tabindex=-1") as self._stage:
                if self._back:
                    self._way_back()
                self._banner = box("banners")
                self._screen_box = box("screen")
            with labelled(box("verdict", "aside"), "Verdict"):
                self._verdict = VerdictPanel(self._tab, self._find)
        ui.add_body_html(SHORTCUTS + KEEP_FOCUS + OPEN_BESIDE)
        ui.on("undo", lambda: self._step(History.previous))
        ui.on("redo", lambda: self._step(History.next))
        await self._refresh()
        task = background_tasks.create(self._keep_up(), name="tab")
        self._tab.client.on_delete(task.cancel)
        client = self._tab.client
        client.on_connect(lambda: frame.props(remove="inert"))
        client.on_connect(lambda: self._opened.arrive(client.id))
        client.on_disconnect(lambda: self._opened.depart(client.id))

    async def _keep_up(self) -> None:
        async for _ in self._opened.changes():
            with self._tab.client:
                await self._refresh()
            await asyncio.sleep(_REDRAW_PAUSE)

    def _bar(self) -> None:
        home = ui.link("martians-sim", "/").classes("brand")
        home.props["title"] = "Open another scenario"
        self._title = Html().classes("title")
        self._views = box("views")
        self._undo = icon_button("undo", "Undo", lambda: self._step(History.previous))
        self._redo = icon_button("redo", "Redo", lambda: self._step(History.next))

    def _way_back(self) -> None:
        family = self._opened.now.draft.family
        note = "The verdict here is of this mission alone. The campaign follows your edits."
        if family and family.position_files:
            note = "This is a file of its own. What you change here leaves the campaign as it is."
        with box("way-back"):
            back = partial(self._tab.open_file, self._back)
            button("Back to the campaign", back, "chip", "arrow_back")
            box("note", text=note)

    async def _step(self, choose: Callable[[History], Version | None]) -> None:
        await self._tab.attempt(self._opened.go_to(choose))
        self._tab.redraw()

    def _go(self, screen: str) -> None:
        self._wanted = screen
        self._opened.notify()

    async def _find(self, problem: Problem) -> None:
        """Show a problem at its field or, if it has none, at its line."""
        opened, is_text = self._opened, self._open and self._open[0] is _TEXT
        view = await asyncio.to_thread(view_of, problem, opened.now.draft, opened.view)
        if view != opened.view and not is_text:
            await opened.set_view(view)
        if await mission.opened_at(self._tab, problem):
            return
        path = path_of(problem, opened.now.draft, opened.view)
        item = None if is_text else mission.item_for(path, self._items.values())
        if item:
            self._tab.reveal(path)
        elif problem.place.source == str(self._opened.now.draft.path):
            self._tab.line = problem.place.line
        self._go((item or _TEXT).name)

    def _is_new(self, part: str, state: object) -> bool:
        """Whether that part was last drawn in another state. It records this one."""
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
        item = self._items[self._wanted]
        if not self._open or self._open[0] is not item:
            self._tab.has_unsaved_text = False
            with self._screen_box.clear():
                self._open = (item, item.screen(self._tab))
            back = {"back": self._back} if self._back else {}
            address = urlencode({"file": self._opened.file.name, **back, "screen": item.name})
            script = f"history.replaceState(null, '', {json.dumps('?' + address)});"
            self._tab.client.run_javascript(
                f"{script} getHtmlElement({self._stage.id}).scrollTop = 0"
            )
        await self._open[1].refresh()

    def _draw_bar(self) -> None:
        opened, history = self._opened, self._opened.history
        name = opened.now.scenario.name if opened.now.scenario else opened.file.name
        is_unsaved = opened.read_error or opened.write_error or self._tab.has_unsaved_text
        state = "Saving…" if opened.waiting else "Not saved" if is_unsaved else "Saved"
        self._title.show(joined([tag("h1", name), tag("span", f"{state} · {opened.file.name}")]))
        if self._is_new("title", name):
            ui.page_title(f"{name} · martians-sim")
        self._undo.set_enabled(history.previous() is not None)
        self._redo.set_enabled(history.next() is not None)
        family = opened.now.draft.family
        if family and self._is_new("views", (family.game, family.difficulties)):
            self._choosers.clear()
            with self._views.clear():
                is_open = family.game.name == DEFAULT_GAME and not family.position_files
                if family.difficulties or is_open:
                    names: dict[Any, str] = {name: name for name in family.difficulties}
                    new = {_NEW: "New difficulty…"} if is_open else {}
                    self._chooser("Difficulty", "difficulty", names | new)
                if isinstance(family.game, Simulator) and not family.position_files:
                    noun = family.game.seats_key.removesuffix("s")
                    label = "Crew size" if family.game.name == DEFAULT_GAME else "Players"
                    sizes = {n: counted(n, noun) for n in family.game.seat_counts}
                    self._chooser(label, "seats", sizes)
        for key, select in self._choosers.items():
            if not opened.waiting:
                select.value = getattr(opened.view, key) or 0

    def _chooser(self, label: str, key: str, options: dict[Any, str]) -> None:
        async def choose(value: Any) -> None:
            if value == _NEW:
                self._name_difficulty()
                self._opened.notify()  # which puts the earlier choice back
            elif (view := self._opened.view._replace(**{key: value or None})) != self._opened.view:
                await self._opened.set_view(view)

        chosen = getattr(self._opened.view, key) or 0
        select = dropdown({0: "As written", **options}, label=label, value=chosen)
        self._choosers[key] = select.on_value_change(lambda event: choose(event.value))

    def _name_difficulty(self) -> None:
        async def make() -> None:
            if await self._tab.add_difficulty(name.text.strip()):
                dialog.close()

        with self._tab.overlay.clear(), ui.dialog(value=True) as dialog, box("dialog small"):
            box("", "h2", "A new difficulty")
            ui.label("What you change while it is chosen applies to it alone.")
            name = TextBox('autofocus placeholder="Such as hard" maxlength=200')
            labelled(name, "Name of the difficulty").on("keydown.enter", make)
            with box("actions"):
                button("Create", make, "main")
                button("Cancel", dialog.close)

    def _draw_banner(self) -> None:
        read_error, conflicts = (
            self._opened.read_error or self._opened.write_error,
            [*self._opened.conflicts.open],
        )
        if not self._is_new("banner", (read_error, conflicts)):
            return
        with self._banner.clear():
            if read_error:
                box("notice bad", text=read_error).props("role=alert")
            for conflict in conflicts:
                with box("notice").props("role=alert"):
                    copy = conflict.copy
                    kept = f" The other version is kept as {copy.name}." if copy else ""
                    ui.label(conflict.message + kept)
                    button("Bring it back", partial(self._bring_back, conflict))
                    button("Leave it", partial(self._opened.leave, conflict))

    async def _bring_back(self, conflict: Conflict) -> None:
        if copy := await self._tab.attempt(self._opened.bring_back(conflict)):
            self._tab.say(f"Later changes to the same lines gave way. They are in {copy.name}.")

    def _draw_menu(self) -> None:
        now = self._opened.now
        # Unreadable text does not say which game it is, so the menu then stays as it was.
        if now.draft.family or not self._items:
            design, lab = mission.screens_of(now.draft.family and now.draft.family.game)
            self._groups = {"Design": (*design, _TEXT), "Lab": (*lab, *_HISTORY_AND_SHARE)}
            self._items = {item.name: item for items in self._groups.values() for item in items}
        if self._wanted not in self._items:
            self._wanted = next(iter(self._items))
        if self._is_new("items", self._groups):
            self._links = {}
            with self._menu.clear():
                for title, items in self._groups.items():
                    ui.label(title).classes("kicker")
                    for item in items:
                        self._links[item.name] = button(
                            item.title, partial(self._go, item.name), "menu-item", item.icon
                        )
        if self._is_new("menu", (self._groups, self._wanted, now)):
            paths = (path_of(problem, now.draft, now.view) for problem in now.errors)
            wrong = {(mission.item_for(path, self._items.values()) or _TEXT).name for path in paths}
            for name, link in self._links.items():
                link.props["aria-current"] = "page" if name == self._wanted else "false"
                set_class(link, "wrong", name in wrong)
