"""The menus of a mission and of a campaign."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from martians_sim.files.tree import KeyPath, is_within
from martians_sim.games.campaigns import MISSIONS, CampaignFormat
from martians_sim.games.first_martians.game import GAME
from martians_sim.workbench.mission.ask import AskScreen
from martians_sim.workbench.mission.campaign_files import opened_at
from martians_sim.workbench.mission.campaign_forms import CampaignScreen, GroupScreen
from martians_sim.workbench.mission.campaign_hints import hints_for
from martians_sim.workbench.mission.campaign_line import LineScreen
from martians_sim.workbench.mission.campaign_watch import CampaignWatchScreen
from martians_sim.workbench.mission.decks import DecksScreen
from martians_sim.workbench.mission.form_screens import ListsScreen, TableScreen
from martians_sim.workbench.mission.map_form import MapScreen
from martians_sim.workbench.mission.overview import MissionScreen
from martians_sim.workbench.mission.set_up import SetUpScreen
from martians_sim.workbench.mission.watch import WatchScreen
from martians_sim.workbench.tab import MenuItem

__all__ = ["hints_for", "item_for", "opened_at", "screens_of"]


def _lists(name: str, icon: str, *lists: tuple[KeyPath, str, str]) -> MenuItem:
    return MenuItem(
        name, name.title(), icon, partial(ListsScreen, lists), tuple(each[0] for each in lists)
    )


_RULES = (
    "The usual figures are our stand-ins for what we could not find in print. Correct them from "
    "your box, or change them for this mission. The code in a hint opens that rule."
)
_PARTS = (
    MenuItem("set-up", "Set-up", "hub", SetUpScreen, (("start",),)),
    _lists(
        "objectives",
        "flag",
        (
            ("objectives",),
            "Objectives",
            "The crew wins once all are met. With none, it must stay alive.",
        ),
        (("losses",), "Losses", "Further ways to lose, which are judged at Clean-up."),
    ),
    _lists(
        "events",
        "bolt",
        (("events",), "Events", "Each comes on a sol, by chance, or whenever its conditions hold."),
    ),
    _lists(
        "actions",
        "pan_tool",
        (("actions",), "The mission's actions", "Something new for pawns to do."),
        (("rules", "actions"), "Built-in actions", "Change one, or take it out of the game."),
    ),
    MenuItem("map", "Map", "explore", MapScreen, (("map",),)),
    MenuItem("decks", "Decks", "style", DecksScreen, (("decks",),)),
    _lists(
        "facilities",
        "domain",
        (("facilities",), "Added facilities", "They join the HUB's own, under all the same rules."),
    ),
    _lists(
        "upgrades",
        "upgrade",
        (
            ("upgrades",),
            "Upgrades",
            "Each is installed once, by a Build, and works from the next sol (X9).",
        ),
    ),
    _lists(
        "roles",
        "groups",
        (
            ("roles",),
            "Roles",
            "They take the seats in this order, unless the set-up says otherwise.",
        ),
        (("skills",), "Skills", "What a role can do once in a sol, with no pawn."),
    ),
    MenuItem(
        "rules", "Rules", "tune", partial(TableScreen, "rules", "Rules", _RULES), (("rules",),)
    ),
)
_IN_TEXT_ONLY = ("extends", "add", "edit", "difficulty", "crew_size", "game", "format")
_ELSEWHERE = {*_IN_TEXT_ONLY, *(path[0] for item in _PARTS for path in item.keys)}
_DESIGN = (
    MenuItem("mission", "Mission", "rocket_launch", partial(MissionScreen, _ELSEWHERE), ((),)),
    *_PARTS,
)
_WATCH = MenuItem("watch", "Watch", "movie", WatchScreen)
_WATCH_A_CAMPAIGN = replace(_WATCH, screen=CampaignWatchScreen)
_ASK = MenuItem("ask", "Ask", "help_outline", AskScreen)
_CAMPAIGN_KEYS = tuple((key,) for key in ("name", "text", "astronauts", "target", "campaign"))
_CAMPAIGN = (
    MenuItem("missions", "Missions", "timeline", LineScreen, (MISSIONS,)),
    MenuItem("campaign", "Campaign", "rocket_launch", CampaignScreen, _CAMPAIGN_KEYS),
    MenuItem("group", "Group", "groups", GroupScreen, (("position",),)),
)


def screens_of(game: object) -> tuple[tuple[MenuItem, ...], tuple[MenuItem, ...]]:
    """A format's own screens under Design, and under Lab."""
    if isinstance(game, CampaignFormat):
        return _CAMPAIGN, (_WATCH_A_CAMPAIGN, _ASK)
    return (_DESIGN, (_WATCH, _ASK)) if game is GAME else ((), ())


def item_for(path: KeyPath, items: Iterable[MenuItem]) -> MenuItem | None:
    """The menu item whose form holds that key."""
    if not path or path[0] in _IN_TEXT_ONLY:
        return None
    holders = [(len(key), item) for item in items for key in item.keys if is_within(path, key)]
    return max(holders, key=lambda each: each[0])[1] if holders else None
