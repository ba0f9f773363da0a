"""Sentences and tables about income and payback, for both the terminal and the report."""

from collections.abc import Iterator, Sequence

from martians_sim.estimates import Estimate
from martians_sim.games.gaia_frontiers.results.counting import FLEET_STATS
from martians_sim.games.gaia_frontiers.results.economy import Cohort, Economy
from martians_sim.games.gaia_frontiers.rules.names import SHIPS
from martians_sim.games.gaia_frontiers.scenario.model import Frontiers
from martians_sim.words import Listing, listed

PAYBACK = (
    "A ship has paid for itself once it has brought in all that it ever costs: its price, "
    "habitability, power and posts. The income of its colony or posts counts, less what the caps "
    "take. Research for it does not, nor what its price would have earned elsewhere: so a "
    "strategy can lose with ships that pay back."
)


def exchange_words(spec: Frontiers) -> str:
    rates = spec.exchange
    plain = [
        f"1{unit} = {rate:g}" for unit, rate in rates if unit != "pw" and (unit, rate) != ("c", 1)
    ]
    power = f"1pw = {rates.pw:g} if spent or {rates.pw / 2:g} if charged"
    return f"Assumed values in credits, from the keys under [exchange]: {listed([*plain, power])}."


def findings(economy: Economy) -> Iterator[str]:
    for kind in SHIPS:
        fleet = economy.cohort(kind)
        yield _payback_words(fleet) if fleet else f"Nobody built a {kind}."
    spec = economy.spec
    if not (spec.round_tiles or spec.boosters):
        yield (
            "With no round tiles or boosters, building scores little, which favours colonies. "
            'For samples of both, add extends = "gaia-frontiers".'
        )


def _payback_words(fleet: Cohort) -> str:
    median, never = fleet.median, fleet.never.as_percent()
    if median["value"] is None:
        words = f"Most {fleet.kind}s never pay for themselves: {never}."
    else:
        words = f"Half of all {fleet.kind}s have paid for themselves by round {median['value']}"
        if median["low"] != median["high"]:
            words += f" (95% interval {median['low']} to {median['high'] or 'never'})"
        words += f", and {never} never do."
    return f"{words} On average one nets {_signed(fleet.net)} credits."


def _signed(net: Estimate) -> str:
    return f"{net.value:+z.1f} ({net.low:+z.1f} to {net.high:+z.1f})"


def _with_margin(mean: Estimate, decimals: int = 1) -> str:
    return f"{mean.value:.{decimals}f} ±{max(mean.high - mean.value, 0.1**decimals):.{decimals}f}"


def income_listing(economy: Economy, more: str) -> Listing:
    columns = [economy.income(strategy, "with_trade") for strategy in economy.strategies]
    rows = [
        (f"Round {number}", *map(_with_margin, incomes))
        for number, incomes in enumerate(zip(*columns, strict=True), 1)
    ]
    note = "In credits, with the round's trade rewards and before caps. ± gives the 95% interval."
    return Listing(("Income", *economy.strategies), rows, len(columns), f"{note} {more}".strip())


def fleet_listing(economy: Economy) -> Listing:
    columns = [economy.fleet_means(strategy) for strategy in economy.strategies]
    rows = [
        (name.replace("_", " ").capitalize(), *(_with_margin(each[name], 2) for each in columns))
        for name in FLEET_STATS
    ]
    return Listing(("For one player", *economy.strategies), rows, len(columns))


def payback_listing(cohorts: Sequence[Cohort], note: str) -> Listing:
    rows = [
        (
            f"Built in round {each.built}" if each.built else f"All {each.kind}s",
            f"{each.ships:,}",
            _median_words(each),
            each.never.in_whole_percent(),
            _signed(each.net),
        )
        for each in cohorts
    ]
    return Listing(("Payback", "Ships", "Half paid by", "Never", "Net credits"), rows, 4, note)


def _median_words(cohort: Cohort) -> str:
    value, low, high = (cohort.median[key] or "never" for key in ("value", "low", "high"))
    words = value if isinstance(value, str) else f"round {value}"
    return words if low == high else f"{words} ({low}-{high})"
