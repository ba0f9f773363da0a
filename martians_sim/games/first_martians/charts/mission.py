"""The pages on the mission: how close the games were, the objectives, and the pawns."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate, exact_percent, percent
from martians_sim.games.first_martians import endings
from martians_sim.games.first_martians.charts import by_sol
from martians_sim.games.first_martians.charts.outcome import all_losses
from martians_sim.games.first_martians.charts.production import counters
from martians_sim.games.first_martians.results import Results
from martians_sim.games.first_martians.rules.tallies import PROGRESS_STEPS
from martians_sim.games.first_martians.scenario.entries import ACTION_TYPES
from martians_sim.games.first_martians.scenario.model import Mission
from martians_sim.report import palette, plots, scales
from martians_sim.report.charts import chart, nothing_to_show
from martians_sim.report.layout import Block, grid, side_by_side, space, stack
from martians_sim.report.legends import Key
from martians_sim.report.prose import heading, subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.words import capitalised, counted, listed

_CLOSENESS_COLOURS = dict(
    zip(
        endings.CLOSENESS,
        (palette.BLUE, palette.SKY, palette.ORANGE, palette.VERMILION, palette.WINE),
        strict=True,
    )
)
_HEIGHT = 50
_SHORT_NAME = 50


def section(results: Results) -> Iterator[Block]:
    yield heading("How the mission went")
    yield all_losses(results)
    if results.routes:
        yield _routes(results)
    yield _closeness(results)
    yield side_by_side(_wounds_in_wins(results), _progress_in_losses(results))
    if results.mission.objectives:
        yield _objectives(results)
    yield counters(results)
    if results.upgrades:
        yield _upgrades(results)
    yield _pawns(results)


def _routes(results: Results) -> Block:
    bars = [Bar(name, won, palette.BLUE) for name, won in results.shares_of("routes").items()]
    return stack(
        subheading("How games were won", "By route. Whiskers are 95% intervals."),
        estimate_bars(bars, "Share of all games", name="routes"),
        space(8),
    )


def _upgrades(results: Results) -> Block:
    given = results.mission.start.upgrades_
    bars = [
        Bar(name + " (from the start)" * (name in given), installed, palette.GREEN)
        for name, installed in results.upgrades.items()
    ]
    return stack(
        subheading("Upgrades installed", "By the end of the game. Whiskers are 95% intervals."),
        estimate_bars(bars, "Share of all games", name="upgrades"),
        space(8),
    )


def _closeness(results: Results) -> Block:
    meanings = _meanings(results.mission)
    bars = [
        Bar(f"{capitalised(name)}: {meanings[name]}", each, _CLOSENESS_COLOURS[name])
        for name, each in results.shares_of("closeness").items()
    ]
    close = results.share(lambda each: each.closeness["narrow win"] + each.closeness["near miss"])
    return stack(
        subheading(
            "How close the games were",
            f"{close.as_percent()} were narrow wins or near misses. Whiskers are 95% intervals.",
        ),
        estimate_bars(bars, "Share of all games", name="closeness"),
        space(8),
    )


def _meanings(mission: Mission) -> dict[str, str]:
    near, rout = exact_percent(endings.NEAR_MISS), exact_percent(endings.ROUT)
    done = "of the mission done" if mission.mandatory else "of the sols played"
    narrow = f"somebody reached {counted(_narrow_wounds(mission), 'wound')}"
    if len({*mission.wounds_to_die}) > 1:
        narrow = f"somebody came within {endings.NARROW_WOUNDS} wounds of death"
    return {
        "clear win": "any win but a narrow one",
        "narrow win": narrow + ", or it took until the last sol" * endings.can_end_early(mission),
        "near miss": f"{near} or more {done}",
        "clear loss": f"from {rout} to under {near}",
        "rout": f"under {rout}",
    }


def _narrow_wounds(mission: Mission) -> int:
    return max(0, min(mission.wounds_to_die) - endings.NARROW_WOUNDS)


def _histogram(results: Results, name: str) -> list[Estimate]:
    shares = results.shares(lambda each: each.counts[name], lambda each: each.counts[name].sum())
    return [*filter(None, shares)]


def _wounds_in_wins(results: Results) -> Block:
    title, counts = "How near the winners came to death", results.counts["wounds_in_wins"]
    if not counts.any():
        return chart(title, "", "No game was won.", height=_HEIGHT)
    wounds, wins = np.arange(len(counts)), int(counts.sum())
    kinds = np.where(wounds >= _narrow_wounds(results.mission), "narrow win", "clear win")

    def plot(axes: Axes) -> None:
        shares = _histogram(results, "wounds_in_wins")
        plots.histogram(axes, wounds, 0.8, shares, [_CLOSENESS_COLOURS[kind] for kind in kinds])
        ticks = scales.round_ticks(0, len(counts), 10, whole=True)
        scales.set_ticks(axes.xaxis, [tick for tick in ticks if tick < len(counts)])
        axes.set(xlim=(-0.6, len(counts) - 0.4), xlabel="Most wounds that anybody bore")

    fatal = listed(sorted({*results.mission.wounds_to_die}), "or")
    caption = f"Share of the {counted(wins, 'win')}. An astronaut dies at {fatal}."
    return chart(title, caption, plot, height=_HEIGHT, name="wounds in wins")


def _progress_in_losses(results: Results) -> Block:
    title, counts = "How far the losers got", results.counts["progress_in_losses"]
    if not counts.any():
        return chart(title, "", "No game was lost.", height=_HEIGHT)
    done, losses = np.linspace(0, 1, PROGRESS_STEPS + 1).round(9), int(counts.sum())
    kinds = np.select(
        [done >= endings.NEAR_MISS, done >= endings.ROUT], ["near miss", "clear loss"], "rout"
    )
    has_objectives, has_routes = bool(results.mission.mandatory), bool(results.mission.routes)

    def plot(axes: Axes) -> None:
        shares = _histogram(results, "progress_in_losses")
        colours = [_CLOSENESS_COLOURS[kind] for kind in kinds]
        plots.histogram(axes, done, 0.8 / PROGRESS_STEPS, shares, colours)
        scales.set_ticks(axes.xaxis, scales.round_ticks(0, 1), exact_percent)
        measured = "along the best route" if has_routes else "of the mandatory objectives"
        label = f"Mean progress {measured}" if has_objectives else "Sols played"
        axes.set(xlim=(-0.04, 1.04), xlabel=label)

    caption = f"Share of the {counted(losses, 'loss', 'losses')}, as they stood at the end."
    return chart(title, caption, plot, height=_HEIGHT, name="progress in losses")


def _objectives(results: Results) -> Block:
    objectives = results.mission.objectives
    is_roomy = len(objectives) == 4 or any(len(each.name) > _SHORT_NAME for each in objectives)
    met = Key("Met, of all games, in its 95% band", palette.INK, "--")
    return stack(
        subheading(
            "Objective progress by sol",
            "Progress is the way come from set-up to the objective's conditions, in the games "
            "still being played.",
        ),
        by_sol.keys(results.played, met, colour=palette.GREEN, median="Median progress"),
        grid(
            [_objective(results, number) for number in range(len(objectives))],
            min(len(objectives), 2 if is_roomy else 3),
        ),
    )


def _objective(results: Results, number: int) -> Block:
    objective, games = results.mission.objectives[number], results.played
    met = results.objective_met(number).iloc[: len(games)]

    def plot(axes: Axes) -> None:
        by_sol.spread(axes, results.objective_progress(number), games, palette.GREEN)
        plots.step_band(axes, met["low"], met["high"], palette.INK, plots.BAND)
        plots.step_line(axes, met["value"], color=palette.INK, ls="--", linewidth=1.1, label="met")
        scales.set_ticks(axes.yaxis, [0, 0.5, 1], exact_percent)
        axes.set_ylim(-0.04, 1.04)
        by_sol.sol_axis(axes, games)

    in_all = Estimate(**met.iloc[-1]).as_percent()
    caption = [
        f"Met {'at least once ' * objective.keep}in {in_all}.",
        f"Due by sol {objective.by_sol}." if objective.by_sol else "",
        "Optional." if objective.optional else "",
    ]
    name = f"objective {number + 1}"
    return chart(objective.name, " ".join(caption), plot, height=_HEIGHT, name=name)


def _pawns(results: Results) -> Block:
    title, pawns = "Where the pawns went", results.pawns
    totals = pawns.sum().sort_values(ascending=False, kind="stable")
    totals = totals[totals > 0]
    if totals.empty:
        return nothing_to_show(
            title, f"The crew placed no pawn in {counted(results.games, 'game')}."
        )
    notes = [percent(count / totals.sum()) for count in totals]
    counts = pawns[totals.index].rename(columns=lambda n: n.title() if n in ACTION_TYPES else n)
    caption = (
        "Pawns on each action, by sol. On the right is its share of the "
        f"{counted(int(totals.sum()), 'pawn')} that these games placed."
    )
    unit = "pawns in each game still being played"
    return stack(
        subheading(title, caption),
        by_sol.heat_map(counts, results.played, notes, palette.INDIGO, unit, "pawns"),
    )
