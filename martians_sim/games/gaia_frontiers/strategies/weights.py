"""The weights of the planner's evaluation, which `python -m fitting.gaia` fits by self-play."""

from dataclasses import dataclass
from pathlib import Path

import tomli

FILE = Path(__file__).with_name("weights.toml")


@dataclass(frozen=True, slots=True)
class Weights:
    # Resources
    credit_premium: float
    """A credit's extra value while it can still be invested."""
    ore_premium: float
    """The same for ore."""
    qic_premium: float
    """The same for a QIC, over the ore that it buys."""
    credit_growth: float
    """A credit's further value for each remaining round."""
    ore_growth: float
    """The same for ore."""
    knowledge_growth: float
    """The same for knowledge."""
    credits_used: float
    """What a player can use in a round. Anything beyond this and the cap is a surplus."""
    ore_used: float
    """The same for ore."""
    surplus_exponent: float
    """How steeply a surplus lowers a resource's value."""
    income_used: float
    """The weight of future income, relative to goods in hand."""
    knowledge_used: float
    """The share of knowledge that ends up buying a research level that scores."""
    token: float
    """The value of a power token, in credits for each remaining round."""
    power: float
    """The share of charged power that is put to use."""

    # Building
    site_steps: float
    """How steeply terraforming steps lower what a planet adds to a starting site."""
    site_gaia: float
    """The steps that a Gaia planet counts as there."""
    site_colony: float
    """What a home-type planet adds besides, if a colony ship could reach it."""
    rival_bonus: float
    """A starting site's bonus for a nearby rival. An adjacent home-type planet counts 1."""
    action_used: float
    """The chance that a booster's action is used."""
    new_planet: float
    """Points per remaining round for the reach and upgrades that a new planet makes possible."""
    follow_up: float
    """The share of the next building's gain that is credited to the one that enables it."""
    last_follow_up: float
    """The same for an upgrade in the last round."""
    next_tile: float
    """The share that counts of what a building would score more in the next round."""

    # Research
    compounding: float
    """The extra weight of knowledge income, because it pays for further levels sooner."""
    realised: float
    """The share of an improvement in prospects that is expected to be realised."""

    # Trade
    map_growth: float
    """Scales up trade prospects, because there will be more targets than the map has now."""
    later_trade: float
    """The weight of a later trade, relative to one that can be made now."""
    route_share: float
    """The share of its planned route's value that a new ship is expected to earn."""
    usual_trade: float
    """The points from a trade beyond which it is rich. The next four apply to that excess."""
    rich_route: float
    """The further share that a new ship is expected to earn of that."""
    rich_power: float
    """The share that is credited to the power that pays for the trade."""
    rich_mine: float
    """The share that is credited to the player's own mine, if the trade is with that."""
    rich_site: float
    """A starting site's bonus for each point, if the trade is with a rival close by."""
    diplomacy_share: float
    """The share of its knowledge that a trader expects to put into Diplomacy."""


FITTED = {name: Weights(**each) for name, each in tomli.loads(FILE.read_text("utf-8")).items()}
"""Two sets, `with_colonies` and `without`, since colony ships change what resources are worth."""
