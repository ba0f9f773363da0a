"""Playing a game by hand: one tab's view of it, and what each click there does.

The screen is HTML whose controls carry an order, such as `["take_off", 2]`.
"""

import json
from collections.abc import Callable, Iterator
from importlib import resources
from typing import Any
from urllib.parse import urlencode

from nicegui.events import GenericEventArguments

from martians_sim.batch import web
from martians_sim.games.first_martians.by_hand.live_board import (
    ELSEWHERE,
    Controls,
    LiveBoard,
    press,
)
from martians_sim.games.first_martians.by_hand.offers import Planning
from martians_sim.games.first_martians.by_hand.takeover import Progress, Turn
from martians_sim.games.first_martians.crews.python.jobs import Job
from martians_sim.report.web import figures
from martians_sim.report.web.markup import Content, joined, tag
from martians_sim.words import capitalised, counted
from martians_sim.workbench.mission import decisions
from martians_sim.workbench.mission.manual_game import ManualGame
from martians_sim.workbench.tab import Tab
from martians_sim.workbench.widgets.basic import Html, box, set_class

_STYLE = resources.files(__package__).joinpath("takeover.css").read_text("utf-8")
# The second click of a double click would hit whatever the first has put in that place.
_ON_ORDER = """(event) => {
    const { target, currentTarget, type, detail } = event;
    const order = type === "change" ? target.value : target.closest("[data-order]")?.dataset.order;
    if (order && !(detail > 1)) emit(order, Number(currentTarget.dataset.revision));
}"""
_THINKING = (
    "The expert is thinking. For its first hint it has to learn the mission, which can take half "
    "a minute."
)
_MOVED_ON = "The game had moved on, so that click was not used. This is how it stands now."
_ALL_JOBS = ""


class TakeoverView:
    def __init__(self, tab: Tab, game: ManualGame, on_leave: Callable[[], None]) -> None:
        self._tab, self.game, self._on_leave = tab, game, on_leave
        self._turn: Turn | None = None
        self._drawn: object = None
        self._leader = 0
        self._place: str | None = _ALL_JOBS
        self._shows_news = True
        self._wanted: dict[str, list[str]] = {}
        """The answers to each offer's questions."""
        self._warning: tuple[str, int] | None = None
        """The order that waits to be confirmed, and the revision for which it was given."""
        self._saved: Content = None
        box("", "style", _STYLE)
        with box("takeover") as self._root:
            self._head, self._board = Html().classes("head"), Html()
            with box("panel", "section").props("aria-label=Decision"):
                self._notice = Html().classes("notices")
                self._top, self._list = Html().classes("top"), Html().classes("list")
                self._plan, self._foot = Html().classes("so-far"), Html().classes("foot")
            self._past = Html().classes("past")
        for event in ("click", "change"):
            self._root.on(event, self._obey, js_handler=_ON_ORDER)

    @property
    def _is_outdated(self) -> bool:
        return self._tab.opened.now.rules != self.game.rules

    # Orders

    async def _obey(self, event: GenericEventArguments) -> None:
        order, revision = json.loads(event.args[0]), event.args[1]
        if not self._look(order) and not self.game.is_busy:
            if revision == self.game.revision:
                await self._tab.attempt(self._move(order))
            else:
                self._tab.say(_MOVED_ON)
        if not self._root.is_deleted:
            self.draw()
            self._keep_focus(order)

    def _look(self, order: list[Any]) -> bool:
        """Carry out an order that changes only what this tab shows. False for any other."""
        match order:
            case ["lead", seat]:
                self._leader = seat
            case ["at", place]:
                self._place, self._shows_news = place, False
            case ["news"]:
                self._shows_news = True
            case ["choose", offer, answers]:
                self._wanted[offer] = answers
            case ["cancel"]:
                self._warning = None
            case _:
                return False
        return True

    async def _move(self, order: list[Any]) -> None:
        game, planning = self.game, self.game.planning
        match order:
            case ["play", is_sure] if planning:
                if is_sure or not _has_idle_pawns(planning):
                    await game.answer(planning.plan)
                else:
                    self._warning = order[0], game.revision
            case ["pick", number]:
                await game.pick(number)
            case ["hint"] if game.hint is None:
                await game.think()
            case ["hint"]:
                game.hide_hint()
            case ["back"]:
                await game.take_back()
            case ["save"]:
                self._save()
            case ["leave", is_sure]:
                if is_sure or not (planning and (game.answers or planning.plan)):
                    self._on_leave()
                else:
                    self._warning = order[0], game.revision
            case _ if planning:
                self._replan(order, planning)

    def _replan(self, order: list[Any], planning: Planning) -> None:
        game = self.game
        match order:
            case ["place", job]:
                game.replan(planning.adding(Job(**job)))
                self._wanted = {}
            case ["take_off", index]:
                game.replan(planning.without(index))
                self._leader = planning.rows[index].leader
            case ["use_hint"] if game.hint is not None:
                game.replan(Planning(planning.hub, game.hint))
                game.hide_hint()
        self._pick_next_pawn()

    def _pick_next_pawn(self) -> None:
        if planning := self.game.planning:
            free, _ = planning.free_pawns()
            seats = ((self._leader + step) % len(free) for step in range(len(free)))
            self._leader = next((seat for seat in seats if free[seat]), self._leader)

    def _save(self) -> None:
        opened, turn = self._tab.opened, self.game.turn
        assert turn
        is_outdated = bool(opened.waiting) or self._is_outdated
        name = self.game.save(opened.file, is_outdated=is_outdated)
        link = tag("a", name, href="?" + urlencode({"file": name, "screen": "watch"}))
        words = f", at {turn.position.when}. It is listed with your scenarios."
        self._saved = tag("p.notice", tag("span", "Saved as ", link, words), role="status")

    def _keep_focus(self, order: list[Any]) -> None:
        """The control that was used has been drawn anew, or is gone."""
        (name, *values), selector = order, ".top h3"
        if name == "choose":
            field = f"[name={json.dumps(f'{values[0]} {len(values[1]) - 1}')}]"
            selector = f"{field}:not([aria-pressed=false])"
        elif self._warning:
            selector = ".warning .act"
        elif name in ("lead", "news"):
            selector = f"[data-order={json.dumps(json.dumps(order))}]"
        self._tab.focus(self._root, selector)

    # Drawing

    def draw(self) -> None:
        game, progress = self.game, self.game.progress
        self._root.props["data-revision"] = game.revision
        set_class(self._root, "busy", game.is_busy)
        if progress is None or game.is_busy:
            return
        if game.turn is not self._turn:
            self._turn, self._shows_news, self._saved = game.turn, True, None
            self._leader = game.turn.hub.first_player - 1 if game.turn else 0
            self._pick_next_pawn()
        if self._warning and self._warning[1] != game.revision:
            self._warning = None
        listed = (progress.turn is None, self._shows_news or self._place, len(game.answers))
        choices = (self._leader, repr(self._wanted), self._warning, self._saved)
        state = (listed, game.revision, game.is_thinking, game.hint, choices, self._is_outdated)
        if state == self._drawn:
            return
        if not isinstance(self._drawn, tuple) or self._drawn[0] != listed:
            self._scroll(to_end=bool(game.menu or not game.turn))
        self._drawn = state
        self._head.show(joined(self._heading(progress)))
        self._notice.show(joined(self._notices()))
        self._past.show(joined(_past(progress)))
        parts = self._placing if game.planning and not game.menu else self._asking
        for element, content in zip(
            (self._board, self._top, self._list, self._plan, self._foot),
            parts(progress),
            strict=True,
        ):
            element.show(joined(content))

    def _scroll(self, *, to_end: bool) -> None:
        """A question or an ending follows from the last lines of what happened."""
        script = f"getHtmlElement({self._list.id})?.scrollTo(0, {10**6 * to_end})"
        self._tab.client.run_javascript(f"setTimeout(() => {script}, 30)")

    def _heading(self, progress: Progress) -> Iterator[Content]:
        game, last = self.game, progress.playback.frames[-1]
        sol = game.turn.hub.sol if game.turn else last.round
        yield tag("h2", f"Sol {sol} of {game.mission.sols}")
        chance = (
            f"As this sol began, the {game.run.crew} crew would win {last.chance.as_percent()}."
        )
        yield tag("p.note", f"Game {game.crews.number}. ", chance if game.turn else None)
        yield press(".act", ["back"], "Take back", disabled=not game.answers and "disabled")
        yield press(".act", ["save"], "Save as a position", disabled=not game.turn and "disabled")
        yield press(".act", ["leave", False], "Leave the game")

    def _notices(self) -> Iterator[Content]:
        words = "If you leave, this game is gone, unless you have saved it as a position."
        yield self._warn("leave", words, "Stay", "Leave anyway") or self._saved
        if self._is_outdated:
            yield tag("p.notice", "This game is of an earlier version of the scenario.")

    def _warn(self, order: str, words: str, no: str, yes: str) -> Content:
        if not (self._warning and self._warning[0] == order):
            return None
        buttons = press(".act", ["cancel"], no), press(".act", [order, True], yes)
        return tag("div.notice.warning", tag("span", words), buttons, role="alert")

    def _hint_button(self) -> Content:
        if self.game.is_thinking:
            return tag("p.note", _THINKING, role="status")
        return press(".act", ["hint"], "Hint" if self.game.hint is None else "Hide the hint")

    def _asking(self, progress: Progress) -> tuple[Content, ...]:
        """The board and the parts of the panel, at a question or at the end."""
        game, news = self.game, figures.story(progress.news)
        if not (game.turn and game.menu and game.planning):
            crews = f"With the same luck, the {game.run.crew} crew: {game.crews.ending}"
            ending = tag("h3", progress.playback.ending, tabindex=-1), tag("p", crews)
            return progress.playback.frames[-1].board, ending, news, None, None
        rooms, hint = game.menu.places.items(), game.hint or []
        controls = Controls(
            {key: ["pick", number] for key, number in rooms},
            frozenset(key for key, number in rooms if number in game.picked),
            frozenset(key for key, number in rooms if number in hint),
        )
        board = LiveBoard(game.planning, game.turn.placed, controls).whole()
        question = decisions.question(game.menu, game.picked, hint)
        return board, question, [tag("h4", "What happened"), news], None, self._hint_button()

    def _placing(self, progress: Progress) -> tuple[Content, ...]:
        game, planning = self.game, self.game.planning
        assert planning
        advised, area = Planning(planning.hub, game.hint or ()), planning.situation.drafter.map
        spaces = {seen.space.name: area.words(seen) for seen in area.spaces}
        offers = [] if self._shows_news else planning.offers(self._leader, self._place)
        considered = (
            offer.narrowed(self._wanted.get(offer.key, ()))[1].trail
            for offer in offers
            if offer.variants and (self._place != _ALL_JOBS or offer.key in self._wanted)
        )
        controls = Controls(
            {key: ["at", key] for key in (*game.mission.base.keys, None, *spaces)},
            frozenset([] if self._shows_news else [self._place]),
            frozenset(advised.placed().pawns),
            self._leader,
            {"advised": advised.placed().trails, "considered": [*filter(None, considered)]},
        )
        if self._shows_news:
            listing: Content = figures.story(progress.news)
        else:
            listing = [
                tag("p.about", spaces.get(self._place or "")),
                *decisions.jobs(planning, offers, self._leader, self._wanted, advised.plan),
            ]
        own = decisions.plan(planning, "Your plan", is_own=True) if planning.plan else None
        plans = own if game.hint is None else [_advice(advised), own]
        board = LiveBoard(planning, planning.placed(), controls).whole()
        return board, self._instructions(planning), listing, plans, self._play_button(planning)

    def _instructions(self, planning: Planning) -> Iterator[Content]:
        terms, left = planning.situation.terms, planning.ledger.pawns
        title = f"{counted(left, 'pawn')} to place" if left else "All pawns are placed"
        yield tag("h3", title, tabindex=-1)
        yield tag("p", _next_step(planning, self._leader))
        tabs: dict[str, list[Any]] = {"What happened": ["news"], "All jobs": ["at", _ALL_JOBS]}
        shown = ["news"] if self._shows_news else ["at", self._place]
        if shown not in tabs.values():
            place = self._place or ELSEWHERE
            tabs[terms.facility(place) if place in terms.mission.base.keys else place] = shown
        buttons = (
            press("", order, title, aria_pressed=str(order == shown).lower())
            for title, order in tabs.items()
        )
        yield tag("div.tabs", buttons)

    def _play_button(self, planning: Planning) -> Content:
        words = f"{counted(planning.ledger.pawns, 'pawn')} would do nothing in this sol."
        warning = self._warn("play", words, "Keep placing", "Play anyway")
        return warning or [press(".act.main", ["play", False], "Play the sol"), self._hint_button()]


def _next_step(planning: Planning, leader: int) -> str:
    who, ledger = planning.situation.terms.astronaut(leader), planning.ledger
    if not ledger.pawns:
        return "Play the sol, or take a job off to change the plan."
    where = "a facility" + " or a space" * bool(planning.situation.mission.map)
    if ledger.own_pawns[leader]:
        other = ", or another astronaut" * (planning.situation.mission.astronauts > 1)
        return f"You hold a pawn of {who}. Click {where} for it{other}."
    if ledger.machines:
        return f"You hold a machine, which {who} leads. Click {where} for it."
    return f"{capitalised(who)} has no pawn left. Click another astronaut."


def _has_idle_pawns(planning: Planning) -> bool:
    return planning.ledger.pawns > 0 and any(offer.variants for offer in planning.offers())


def _advice(advised: Planning) -> Content:
    title = "The expert's plan" if advised.plan else "The expert would place nothing"
    heading = tag("div", tag("b", title), press(".act", ["use_hint"], "Use this plan"))
    return tag("div.advised", heading, decisions.plan(advised, title, is_own=False))


def _past(progress: Progress) -> Iterator[Content]:
    if len(frames := progress.playback.frames) > 1:
        yield tag("h3", "The crew's chance of winning, by sol")
        yield web.chances(progress.playback)
    for frame in reversed(frames[1:]):
        yield tag("details", tag("summary", frame.title), figures.story(frame.log))
