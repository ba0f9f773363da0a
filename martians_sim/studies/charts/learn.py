"""A lesson's charts: what each action is worth, the routine, and the tension."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.report import heat, palette, plots, scales
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, kept, side_by_side, space, stack, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.studies.results.learn import PlainLesson
from martians_sim.studies.routine import USUAL, Stretch
from martians_sim.studies.tension import COPIES, Tension
from martians_sim.words import capitalised

_KEYS = {
    "crew": Key("With every action", palette.INK),
    "needed": Key("Needed", palette.BLUE),
    "helps": Key("Helps", palette.SKY),
    "trap": Key("A trap", palette.VERMILION),
}
_ENDS = {
    "won": Key("Games won", palette.BLUE, "-"),
    "lost": Key("Games lost", palette.VERMILION, "--"),
}
_MOST_ROWS = 16


def charts(result: PlainLesson, full: bool) -> Iterator[Block]:
    yield _actions(result)
    yield side_by_side(_chance(result.tension), _decided(result.tension))
    if full and result.routine:
        yield _routine(result)


def _actions(result: PlainLesson) -> Block:
    telling = [each for each in result.actions if each.verdict != "idle"][:_MOST_ROWS]
    bars = [Bar("With every action", result.with_all, _KEYS["crew"].colour)]
    bars += [Bar(f"Without {e.deed}", e.without, _KEYS[e.verdict].colour) for e in telling]
    others = len(result.actions) - len(telling)
    caption = "The win rate of a crew that has practised without it, with its 95% interval."
    caption += f" The other {others} make less difference, or none." * bool(others)
    keys = [_KEYS[verdict] for verdict in dict.fromkeys(each.verdict for each in telling)]
    return stack(
        subheading("What each action is worth", caption),
        estimate_bars(bars, "Games won", name="without"),
        together(legend(keys), space(AFTER_CHART)),
    )


def _curve(axes: Axes, tension: Tension, shares: Sequence[Estimate], key: Key) -> None:
    value, low, high = np.array([(each.value, each.low, each.high) for each in shares]).T
    plots.curve(axes, tension.rounds, value, low, high, key)
    scales.percent_axis(axes)
    label = f"End of {tension.round_name} (0 is set-up)"
    scales.rounds_axis(axes, tension.rounds[-1], label, first=0)


def _chance(tension: Tension) -> Block:
    def plot(axes: Axes) -> None:
        for end, chances in tension.chance.items():
            _curve(axes, tension, chances, _ENDS[end])

    caption = (
        f"The mean of {tension.games:,} games, each played on {COPIES} times from there, "
        "in its 95% band."
    )
    keys = [_ENDS[end] for end in tension.chance]
    return chart("The chance of winning", caption, plot, height=90, keys=keys, name="chance")


def _decided(tension: Tension) -> Block:
    return chart(
        "When games are decided",
        "Share of games that from then on end the same way 9 times in 10, in its 95% band.",
        lambda axes: _curve(axes, tension, tension.decided, Key("", palette.INK)),
        height=90,
        name="decided",
    )


def _routine(result: PlainLesson) -> Block:
    routine, round_name = result.routine, result.scenario.simulator.round_name
    most = {
        name: max(uses[name].value for s in routine for uses in (s.uses, s.usual_uses) if uses)
        for name in routine[0].uses
    }
    names = [name for name in sorted(most, key=lambda name: -most[name]) if most[name] >= USUAL / 2]
    if not names:
        return stack()

    def cell(name: str, stretch: Stretch) -> heat.Cell:
        uses, usual = stretch.uses[name].value, stretch.usual_uses.get(name)
        detail = f"{usual.value:.1f}" if usual else ""
        return heat.Cell(uses / most[names[0]], f"{uses:.1f}", detail, name in stretch.changes())

    columns = [f"{capitalised(round_name)} {each.label}" for each in routine]
    caption = (
        f"Jobs in a {round_name} of the games still in play. Under each is the standard crew's."
    )
    return stack(
        kept(subheading(f"What it does, {round_name} by {round_name}", caption)),
        heat.heat_map(names, columns, [[cell(n, s) for s in routine] for n in names], brief=False),
        together(legend([Key("Outlined: clearly unlike the standard crew", heat.OUTLINE)])),
        space(AFTER_CHART),
    )
