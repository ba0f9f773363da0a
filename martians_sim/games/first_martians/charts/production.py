"""The pages on the Production phase: the crew and its reserves, then the HUB and its Farm."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.games.first_martians.charts import by_sol
from martians_sim.games.first_martians.charts.by_sol import ENOUGH, Counts
from martians_sim.games.first_martians.results import Results
from martians_sim.games.first_martians.rules import hub
from martians_sim.games.first_martians.rules.quantities import RESERVES
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import chart
from martians_sim.report.layout import Block, grid, side_by_side, stack
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, paragraph, subheading
from martians_sim.words import capitalised, counted, listed

_COLOURS = {
    "oxygen": palette.BLUE,
    "energy": palette.ORANGE,
    "food": palette.GREEN,
    "stress": palette.VERMILION,
    "morale": palette.INDIGO,
    "wounds": palette.WINE,
    "plants": palette.GREEN,
    "seedlings": palette.GREEN,
    "broken_parts": palette.VERMILION,
    "spare_parts": palette.BLUE,
    "counter": palette.INDIGO,
    "marker": palette.BLUE,
}
Chart = Block | str
"""A chart or, if it would say nothing, a sentence in its place."""

_MEDIAN_MOVES, _GAMES_DIFFER = 2, 3
"""A counter is drawn if its median moves this far, or if 8 games in 10 span this much."""
_HEIGHT = 66
_TILE_MARGINS = (62, 135)
"""Room for any facility's name and figures, so that the two heat maps line up."""


def crew(results: Results) -> Iterator[Block]:
    rules = results.mission.rules
    yield heading(
        "The crew and its reserves",
        "Levels at the end of each sol, in the games still being played. Won and lost games "
        "drop out, so late sols show only the games that lasted.",
    )
    yield _still_played(results)
    limit = f"It holds at most {rules.reserve_max}."
    top = max(4, *(int(results.level(name)["p90"].max()) for name in RESERVES))
    morale = (hub.MORALE_MIN, hub.MORALE_MAX)
    fight, death = rules.fight_at, max(results.mission.wounds_to_die)
    dies = f"who dies at {listed(sorted({*results.mission.wounds_to_die}), 'or')}"
    yield _drawn(
        *(_level(results, name, f"{name} reserve", limit, (0, top)) for name in RESERVES),
        _level(results, "stress", "stress", f"At {fight}, a fight resets it.", (0, fight)),
        _level(results, "morale", "morale", "Below 0, it costs tokens or wounds.", morale),
        _level(results, "wounds", "wound count", f"The worst hurt, {dies}.", (0, death)),
        _rate(results, "fights", "Fights", "a fight", palette.VERMILION),
        _rate(results, "hunger", "Missed meals", "a missed meal", palette.GREEN),
        keys=by_sol.keys(results.played),
    )


def hub_section(results: Results) -> Iterator[Block]:
    played = results.played
    yield heading(
        "The HUB and its Farm" + "s" * (len(results.mission.base.farms) > 1),
        f"Each sol covers only the games still being played: {played[0]:,} in sol 1"
        + (f", and {played[-1]:,} in sol {len(played)}." if len(played) > 1 else "."),
    )
    yield by_sol.keys(played, Key("Median demand", palette.INK, "--"))
    yield side_by_side(*(_supply(results, resource) for resource in hub.RESOURCES))
    for resource in (hub.OXYGEN, hub.ENERGY):
        shown = _shutdowns(results, resource)
        yield paragraph(shown, after=12) if isinstance(shown, str) else shown
    greenhouses = (0, hub.GREENHOUSES_MAX * len(results.mission.base.farms))
    has_parts = "broken_parts" in results.counts  # a run saved under rules version 1 has none
    yield _drawn(
        _level(results, "plants", "plant count", "Each gives 1 food a sol.", greenhouses),
        _level(results, "seedlings", "seedling count", "On the Growth track.", greenhouses),
        _rate(results, "wilts", "Wilts", "a wilt", palette.VERMILION),
        *([_broken_parts(results), _spare_parts(results)] if has_parts else []),
    )
    if markers := [*_added_markers(results)]:
        yield subheading("The added facilities' markers", "Each counts as 0 until it is raised.")
        yield _drawn(*markers)


def _added_markers(results: Results) -> Iterator[Chart]:
    mission = results.mission
    terms, bounds = Terms(mission), mission.bounds()
    for name in mission.base.quantities:
        if (key := f"marker: {name}") in results.counts:
            words, scale = terms.quantity(name), (0, bounds[name][1])
            words = words if name in mission.base.markers else f"{words.removesuffix('s')} count"
            yield _spread(results, results.level(key), words, "", scale, "marker")


def counters(results: Results) -> Block:
    """The mission's own counters. Those that hardly move get a few words in place of a chart."""
    mission, sols = results.mission, _typical_sols(results.played) or len(results.played)
    charts, slight = list[Chart](), defaultdict(list)
    for number, (name, most) in enumerate(mission.tops.items(), 1):
        # Older saved runs number them, in an order that saving kept only if none is personal.
        keys = [f"counter: {name}", *[f"counter {number}"] * (not mission.personal)]
        if not (key := next((each for each in keys if each in results.counts), None)):
            continue
        levels = results.store(key)
        medians = levels["median"].to_numpy()[:sols]
        if np.ptp(medians) < _MEDIAN_MOVES and _span(levels) < _GAMES_DIFFER:
            slight[_trend(medians.astype(np.int64))].append(name)
            continue
        caption = "The highest of anybody's. " * (name in mission.personal) + f"Its top is {most}."
        charts.append(_spread(results, levels, name, caption, (0, most), "counter"))
    charts += [f"Up to sol {sols}:"] * bool(slight and sols < len(results.played))
    charts += [f"The median {trend} for {listed(names)}." for trend, names in slight.items()]
    if not charts:
        return stack()
    return stack(
        subheading("The mission's counters", "At each sol's end, in the games still being played."),
        _drawn(*charts, keys=by_sol.keys(results.played, colour=_COLOURS["counter"])),
    )


def _drawn(*charts: Chart, keys: Block | None = None) -> Block:
    """The charts in a grid, and then the sentences that stand for those left out."""
    blocks = [each for each in charts if not isinstance(each, str)]
    words = paragraph(" ".join(each for each in charts if isinstance(each, str)), after=12)
    columns = 2 if len(blocks) in (1, 2, 4) else 3
    return stack(*[keys] if keys and blocks else [], grid(blocks, columns), words)


def _span(levels: pd.DataFrame) -> float:
    """How far apart the levels of 8 games in 10 lie, over all sols."""
    return float(levels["p90"].max() - levels["p10"].min())


def _broken_parts(results: Results) -> Chart:
    levels, threshold = results.level("broken_parts"), results.mission.threshold
    scale = (0, max(4, (threshold or 0) + 1, int(levels["p90"].max())))
    caption = "" if threshold is None else f"To win, at most {threshold}: the dashed line."
    return _spread(results, levels, "broken part count", caption, scale, "broken_parts", threshold)


def _spare_parts(results: Results) -> Chart:
    levels = results.store("spare_parts")
    scale = (0, max(4, int(levels["p90"].max())))
    return _spread(results, levels, "spare part count", "In the store.", scale, "spare_parts")


def _still_played(results: Results) -> Block:
    played = results.played

    def plot(axes: Axes) -> None:
        plots.stacked_bars(axes, [(Key("Games", palette.FAINT), played)])
        scales.set_ticks(axes.yaxis, [0, results.games])
        axes.set_ylim(0, 1.02 * results.games)
        by_sol.sol_axis(axes, played)

    sols = len(played)
    title = f"Games still being played: {played[-1]:,} of {results.games:,} in sol {sols}"
    caption = f"No game went past sol {sols}." if sols < results.mission.sols else ""
    left = max(29, 5 * len(f"{results.games:,}") + 4)
    return chart(title, caption, plot, height=30, left=left, name="played")


def _level(results: Results, name: str, words: str, caption: str, scale: tuple[int, int]) -> Chart:
    return _spread(results, results.level(name), words, caption, scale, name)


def _spread(
    results: Results,
    levels: pd.DataFrame,
    words: str,
    caption: str,
    scale: tuple[int, int],
    name: str,
    limit: int | None = None,
) -> Chart:
    games = results.played
    if not _span(levels):
        level = scales.as_number(levels["median"].iloc[0])
        return f"{capitalised(words)} is {level} on every sol, in at least 8 games in 10."
    if _span(levels) == 1 < scale[1] and levels["median"].nunique() == 1:
        low, high = map(scales.as_number, (levels["p10"].min(), levels["p90"].max()))
        return f"{capitalised(words)} is {low} or {high} on every sol, in at least 8 games in 10."

    def plot(axes: Axes) -> None:
        if limit is not None:
            axes.axhline(limit, color=palette.INK, linestyle="--", linewidth=0.9)
        by_sol.spread(axes, levels, games, _COLOURS[name])
        scales.whole_axis(axes, *scale)
        by_sol.sol_axis(axes, games)

    title = capitalised(f"{words} by sol")
    if len(medians := _typical_medians(levels, games)):
        title = f"Median {words} {_trend(medians)}"
        caption = _up_to(len(medians), games) + caption
    return chart(title, caption, plot, height=_HEIGHT, left=20, name=name)


def _typical_sols(games: Counts) -> int:
    """The number of sols that half the games reach. Later ones are too unusual for a title."""
    return int((games >= max(ENOUGH, games[0] / 2)).sum())


def _typical_medians(levels: pd.DataFrame, games: Counts) -> Counts:
    return levels["median"].to_numpy()[: _typical_sols(games)].astype(np.int64)


def _up_to(sol: int, games: Counts) -> str:
    return f"Up to sol {sol}. " if sol < len(games) else ""


def _trend(values: Counts) -> str:
    first, last, low, high = (
        scales.as_number(each) for each in (values[0], values[-1], values.min(), values.max())
    )
    steps = np.diff(values)
    if not steps.any():
        return f"{'stays at' if len(steps) else 'is'} {first}"
    if (steps >= 0).all() or (steps <= 0).all():
        return f"{'rises' if steps.sum() > 0 else 'falls'} from {first} to {last}"
    return f"moves between {low} and {high}"


def _rate(results: Results, what: str, plural: str, one: str, colour: str) -> Chart:
    counts, games = results.counts[what][: len(results.played)], results.played
    if not counts.any():
        return f"No game had {one}."

    def plot(axes: Axes) -> None:
        by_sol.rate(axes, results.happened(what), games, colour)
        by_sol.sol_axis(axes, games)

    title, caption = f"{plural} by sol", f"Share of games with {one}."
    if sol := _peak(counts, games):
        shares = results.happened(what)[: len(games)][games >= ENOUGH]
        peak = _in_sol(results, sol, lambda each: each.counts[what])
        is_typical = sol <= _typical_sols(games)
        if is_typical and len(shares) > 1 and peak.low > shares["high"].drop(sol).max():
            title = f"{plural} peak on sol {sol}"
        caption = f"Share of games, in its 95% band. Highest on sol {sol}: {peak.as_percent()}."
    return chart(title, caption, plot, height=_HEIGHT, name=what)


def _peak(counts: Counts, games: Counts) -> int | None:
    """The sol with the highest rate, of those with enough games to say."""
    rates = np.where(games >= ENOUGH, counts[: len(games)] / games, 0)
    return int(rates.argmax()) + 1 if rates.any() else None


def _supply(results: Results, resource: str) -> Block:
    title = f"{resource.title()} output against demand"
    # A game that ends in its Event or Morale phase has no output in that sol.
    games = results.counts[f"{resource}_output"].sum(axis=1)[: len(results.played)]
    if not games.any():
        return chart(title, "", "No game reached its Production phase.", height=_HEIGHT)
    output, demand = (results.level(f"{resource}_{side}") for side in ("output", "demand"))

    def plot(axes: Axes) -> None:
        by_sol.spread(axes, output, games, _COLOURS[resource])
        by_sol.line(axes, demand["median"], games, palette.INK, "--")
        both = pd.concat([output, demand])
        scales.whole_axis(axes, max(0, int(both["p10"].min()) - 2), int(both["p90"].max()) + 1)
        by_sol.sol_axis(axes, games)

    caption = ""
    if len(short := _typical_medians(output, games) < _typical_medians(demand, games)):
        gaps = f"falls short in {counted(int(short.sum()), 'sol')}, from sol {short.argmax() + 1}"
        finding = gaps if short.any() else "always meets demand"
        caption = f"{_up_to(len(short), games)}Median output {finding}."
    return chart(title, caption, plot, height=_HEIGHT, left=20, name=f"{resource} output")


def _shutdowns(results: Results, resource: int) -> Chart:
    name, games = hub.RESOURCES[resource], results.played

    def tiles(each: Results) -> pd.DataFrame:
        return each.tile_counts(resource).rename(columns=results.mission.base.title)

    counts = tiles(results)
    title, totals = f"{name.title()} shutdowns", counts.sum()
    if not totals.any():
        return f"No facility was ever shut down for {name}."
    counts = counts.loc[:, totals > 0]
    caption = f"Share of games with an {name} tile there. On the right: the worst sol."
    if len(counts.columns) < len(totals):
        caption += " No other facility had one."
    has_leader = games[0] >= ENOUGH and (totals == totals.max()).sum() == 1
    title += f" fall most on the {totals.idxmax()}" if has_leader else " by facility and sol"
    notes = [_worst_sol(results, lambda each, f=f: tiles(each)[f].to_numpy()) for f in counts]
    unit = "% of games still being played"
    return stack(
        subheading(title, caption),
        by_sol.heat_map(
            counts, games, notes, _COLOURS[name], unit, f"{name} shutdowns", _TILE_MARGINS
        ),
    )


def _worst_sol(results: Results, by_sol: Callable[..., Counts]) -> str:
    sol = _peak(by_sol(results), results.played)
    if sol is None:
        return "too few games"
    return f"sol {sol}: {_in_sol(results, sol, by_sol).as_percent()}"


def _in_sol(results: Results, sol: int, by_sol: Callable[[Results], Counts]) -> Estimate:
    """One sol's count, as a share of the games played in that sol."""
    return results.share(lambda r: by_sol(r)[sol - 1], lambda r: r.counts["played"][sol - 1])
