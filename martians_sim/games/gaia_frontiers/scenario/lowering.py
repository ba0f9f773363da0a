"""Converts a validated scenario to the `Rulebook` that the rules read."""

from itertools import accumulate

from martians_sim.games.gaia_frontiers.rules import names, rulebook
from martians_sim.games.gaia_frontiers.rules.goods import NOTHING, Goods
from martians_sim.games.gaia_frontiers.rules.rulebook import Building, Level, Rulebook, Terms
from martians_sim.games.gaia_frontiers.scenario.inputs import Booster, Counted, Faction
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers


def rulebook_of(spec: Frontiers) -> Rulebook:
    actions = spec.power_actions
    return Rulebook(
        rounds=spec.rounds,
        caps=Goods(**dict(spec.caps)),
        rates={_pair(key): rate for key, rate in spec.convert},
        buildings={building: _building(spec, building) for building in names.BUILDINGS},
        near_cost=spec.station.near_cost.goods,
        near=spec.station.near,
        reach_per_q=spec.mine.reach_per_q,
        charging_distance=spec.charging.distance,
        step_actions={
            names.ONE_STEP: (actions.one_step, 1),
            names.TWO_STEPS: (actions.two_steps, 2),
        },
        step_action_uses=actions.uses,
        research_cost=spec.research.cost.goods,
        tracks={
            track: [Level(row.gain.goods, row.income.goods) for row in getattr(spec, track).levels]
            for track in names.TRACKS
        },
        level_vp=spec.scoring.level_vp,
        unscored_levels=spec.scoring.unscored_levels,
        resources_per_vp=spec.scoring.resources_per_vp,
        step_cost=[row.step_cost for row in spec.terraforming.levels],
        reach=[row.reach for row in spec.navigation.levels],
        ship_range=[row.range for row in spec.navigation.levels],
        trade_ships=[row.ships for row in spec.economy.levels],
        trade_cost=[row.cost for row in spec.diplomacy.levels],
        bonus=[row.bonus for row in spec.diplomacy.levels],
        ships_per_hex=spec.ships.per_hex,
        ship_costs={
            names.COLONY_SHIP: spec.colony_ship.cost.goods,
            names.TRADE_SHIP: spec.trade_ship.cost.goods,
        },
        terms={target: Terms(row.reward.goods, row.unit.goods) for target, row in spec.trade},
        academy_minimum=spec.trade.academy.minimum,
        post_cost=spec.post.cost.goods,
        post_income=spec.post.income.goods,
        post_supply=spec.post.supply,
        post_power=spec.post.power,
        trade_tile=spec.tiles.trade.goods,
        big_power=spec.tiles.big_power,
        boosters={booster.name: _booster(booster) for booster in spec.boosters},
        round_tiles=[_scoring(tile) for tile in spec.round_tiles],
    )


def faction_of(spec: Frontiers, faction: Faction) -> rulebook.Faction:
    own = dict(spec.start) | {key: value for key, value in faction if value is not None}
    return rulebook.Faction(
        name=faction.name,
        home=faction.home,
        stock=Goods(own["c"], own["o"], own["k"], own["q"], own["vp"]),
        bowls=own["bowls"],
        income=own["income"].goods,
        gaia_cost=own["gaia_cost"].goods,
        levels=dict(own["research"]),
        tiles=own["tiles"],
        federations=own["federations"],
    )


def _pair(key: str) -> tuple[str, str]:
    paid, _, gained = key.partition("_to_")
    return paid, gained


def _building(spec: Frontiers, building: str) -> Building:
    table = getattr(spec, building)
    if building == names.COLONY:
        cost, supply = NOTHING, spec.colony_ship.supply
        listed = [table.income.goods.plus(Goods(vp=points)) for points in table.round_vp]
    else:
        cost, supply = table.cost.goods, table.supply
        listed = [each.goods for each in table.income]
    incomes = [listed[min(number, len(listed) - 1)] for number in range(supply)]  # last repeats
    totals = list(accumulate(incomes, Goods.plus, initial=NOTHING))
    return Building(cost, supply, table.power, table.gain.goods, incomes, totals)


def _scoring(table: Counted) -> dict[str, int]:
    return {thing: points for thing, points in table if points}


def _booster(booster: Booster) -> rulebook.Booster:
    passing = _scoring(booster.passing)
    return rulebook.Booster(
        booster.name, booster.income.goods, booster.steps, booster.reach, passing
    )
