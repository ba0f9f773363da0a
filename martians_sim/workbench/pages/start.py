"""The first page: a file of the folder, a bundled mission, or a new one."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlencode

from nicegui import ui

from martians_sim.errors import InputError, ScenarioError
from martians_sim.files.rewrite import with_value
from martians_sim.files.text import ignore_notice
from martians_sim.files.toml import read_toml
from martians_sim.games import DEFAULT_GAME, GAME_NAMES, game_named
from martians_sim.report.web.markup import joined, tag
from martians_sim.scenario.sources import bundled
from martians_sim.scenario.starters import campaign_starter
from martians_sim.words import counted
from martians_sim.workbench.widgets.basic import Html, box, button, dropdown, heading, labelled
from martians_sim.workbench.widgets.text_box import TextBox
from martians_sim.workbench.workspace import Workspace

_MOST_FILES = 60
_CAMPAIGN = "campaign"


@dataclass(frozen=True)
class _Cover:
    name: str
    title: str
    text: str
    is_mission: bool = True
    is_campaign: bool = False

    @classmethod
    def of(cls, name: str, path: Path) -> "_Cover":
        """Read the title and text from this file alone, unvalidated, which is quick."""
        try:
            document = read_toml(path, name, ignore_notice)
        except ScenarioError as error:
            return cls(name, path.stem, f"Needs mending: {error.problems[0].message}")
        title, text, game = (
            node and str(node.value) for node in map(document.find, ("name", "text", "game"))
        )
        kinds = game in (None, DEFAULT_GAME), bool(document.find(_CAMPAIGN))
        return cls(name, title or path.stem, text or "", *kinds)


async def start_page(workspace: Workspace, refusal: str = "") -> None:
    def covers() -> tuple[list[_Cover], int, list[_Cover]]:
        names = workspace.scenarios()
        own = [_Cover.of(name, workspace.path(name)) for name in names[:_MOST_FILES]]
        return own, len(names) - len(own), [_Cover.of(*each) for each in bundled().items()]

    own, older, examples = await asyncio.to_thread(covers)
    with box("start", "main"):
        with box("banner", "header"):
            box("", "h1", "martians-sim")
            ui.label(
                "Change a number in your First Martians scenario, and see at once how often the "
                "crew survives."
            )
        if refusal:
            Html().show(tag("p.error", refusal, role="alert"))
        with box("", "section"):
            saved = f"It is saved as you work, in {workspace.root}"
            heading("Start a new scenario or campaign", saved)
            _new_scenario(workspace)
        if own:
            more = f"And {counted(older, 'older file')}: name one to `martians-sim open`."
            _cover_list("In this folder", more if older else "", own, str, show_file=True)
        note = "You get a copy of your own."
        missions = [cover for cover in examples if cover.is_mission]
        _cover_list("Or start from a bundled mission", note, missions, workspace.copy_bundled)
        others = [cover for cover in examples if not cover.is_mission]
        note = "These are edited as text."
        _cover_list("Other games", note, others, workspace.copy_bundled)


def _open(find: Callable[[], str]) -> None:
    try:
        ui.navigate.to(f"/?{urlencode({'file': find()})}")
    except InputError as error:
        ui.notify(str(error), type="negative", multi_line=True)


def _cover_list(
    title: str,
    note: str,
    covers: list[_Cover],
    find: Callable[[str], str],
    *,
    show_file: bool = False,
) -> None:
    find = cache(find)  # so that a double click makes one copy
    with box("", "section"):
        heading(title, note)
        with box("covers"):
            for cover in covers:
                file = tag("code", cover.name) if show_file else None
                badge = tag("span.badge", "Campaign") if cover.is_campaign else None
                content = joined([tag("b", cover.title, badge), tag("span", cover.text), file])
                with box("cover", "button").on("click", partial(_open, partial(find, cover.name))):
                    Html("span").show(content)


def _new_scenario(workspace: Workspace) -> None:
    def create() -> str:
        return create_once(game.value, name.text.strip() or "My scenario")

    @cache
    def create_once(game: str, title: str) -> str:
        if game == _CAMPAIGN:
            text, missions = campaign_starter(game_named(DEFAULT_GAME))
            return workspace.create_campaign(title, with_value(text, ("name",), title), missions)
        rules = game_named(game)
        text = rules.starter("scenario") or rules.starter("record") or ""
        return workspace.create(title, with_value(text, ("name",), title))

    with box("actions"):
        name = TextBox('placeholder="Its name" maxlength=200')
        labelled(name, "Name of the new scenario").on("keydown.enter", lambda: _open(create))
        game = labelled(dropdown(_titles([DEFAULT_GAME]), value=DEFAULT_GAME), "Game")
        button("Create", lambda: _open(create), "main")

    async def offer_every_game() -> None:  # each takes a moment to load
        game.set_options(await asyncio.to_thread(_titles, GAME_NAMES))

    ui.timer(0.2, offer_every_game, once=True)


def _titles(games: Sequence[str]) -> dict[str, str]:
    titles = {name: game_named(name).title for name in games}
    first = titles[DEFAULT_GAME]
    return {DEFAULT_GAME: first, _CAMPAIGN: f"{first} campaign"} | titles
