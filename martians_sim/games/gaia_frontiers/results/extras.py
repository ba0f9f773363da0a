"""What this game adds to a batch's verdict, JSON and report."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

from martians_sim.estimates import flattened
from martians_sim.games.contest.definition import Extras
from martians_sim.games.gaia_frontiers.results import wording
from martians_sim.games.gaia_frontiers.results.counting import INCOME_MEASURES
from martians_sim.games.gaia_frontiers.results.economy import Cohort, Economy
from martians_sim.games.gaia_frontiers.results.final_map import FinalMap
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.games.protocol import Batch

if TYPE_CHECKING:
    from martians_sim.report.layout import Block


def extras(batch: Batch[Frontiers]) -> Extras:
    economy, final_map = Economy(batch), FinalMap.of(batch.tallies.counts)
    cohorts, exchange = economy.cohorts(), wording.exchange_words(batch.spec)
    income = wording.income_listing(economy, "" if cohorts else exchange)
    listings = [income, wording.fleet_listing(economy)]
    if cohorts:
        listings.append(wording.payback_listing(cohorts, f"{wording.PAYBACK} {exchange}"))
    records = {
        "income": _income(economy),
        "fleets": [
            {"strategy": name}
            | {key: mean.to_json() for key, mean in economy.fleet_means(name).items()}
            for name in economy.strategies
        ],
        "payback": [_payback(cohort) for cohort in cohorts],
    }
    tables = {name: pd.DataFrame(map(_row, rows)) for name, rows in records.items()}
    summary = {"exchange": dict(batch.spec.exchange), "map": final_map and final_map.to_json()}

    def charts() -> Iterable["Block"]:
        from martians_sim.games.gaia_frontiers.results.charts import sections

        return sections(economy, final_map)

    return Extras(list(wording.findings(economy)), listings, records | summary, tables, charts)


def _income(economy: Economy) -> list[dict[str, Any]]:
    records = []
    for strategy in economy.strategies:
        columns = {measure: economy.income(strategy, measure) for measure in INCOME_MEASURES}
        records += [
            {"strategy": strategy, "round": number}
            | {measure: column[number - 1].to_json() for measure, column in columns.items()}
            for number in economy.rounds
        ]
    return records


def _payback(cohort: Cohort) -> dict[str, Any]:
    return {
        "ship": cohort.kind,
        "built_in": cohort.built,
        "ships": cohort.ships,
        "median_round": cohort.median,
        "never": cohort.never.to_json(),
        "net": cohort.net.to_json(),
        "paid_by": [{"round": n, **paid.to_json()} for n, paid in enumerate(cohort.paid_by, 1)],
    }


def _row(record: dict[str, Any]) -> dict[str, Any]:
    curve = {f"paid_by_{each['round']}": each for each in record.get("paid_by", ())}
    return flattened({key: value for key, value in record.items() if key != "paid_by"} | curve)
