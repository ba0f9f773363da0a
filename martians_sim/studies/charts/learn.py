"""A lesson's charts: what each action is worth, the routine, and the tension."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.report import heat, palette
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.layout import Block, kept, side_by_side, space, stack, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.studies.charts.marks import share_curve
from martians_sim.studies.routine import USUAL, Stretch
from martians_sim.studies.tension import COPIES, Tension
from martians_sim.studies.trails import TrailUse
from martians_sim.words import capitalised, listed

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


def actions(with_all: Estimate, without: Sequence[tuple[str, str, Estimate]]) -> Block:
    """`without` holds each action's name, its verdict and the win rate without it."""
    shown = [(name, verdict, rate) for name, verdict, rate in without if verdict != "idle"]
    shown = shown[:_MOST_ROWS]
    bars = [Bar("With every action", with_all, _KEYS["crew"].colour)]
    bars += [Bar(f"Without {name}", rate, _KEYS[verdict].colour) for name, verdict, rate in shown]
    others = len(without) - len(shown)
    caption = "The win rate of a crew that has practised without it, with its 95% interval."
    caption += f" The other {others} make less difference, or none." * bool(others)
    keys = [_KEYS[verdict] for verdict in dict.fromkeys(verdict for _, verdict, _ in shown)]
    return stack(
        subheading("What each action is worth", caption),
        estimate_bars(bars, "Games won", name="without", has_key=True),
        together(legend(keys), space(AFTER_CHART)),
    )


def trails(taken: Sequence[TrailUse]) -> Block:
    shown = sorted(taken, key=lambda each: -each.share.value)[:_MOST_ROWS]
    bars = [
        Bar(f"{each.job} at {each.to}, through {listed(each.through)}", each.share)
        for each in taken
        if each in shown
    ]
    caption = "The share of games in which the crew takes it, with its 95% interval."
    return stack(
        subheading("Which trail is taken", caption),
        estimate_bars(bars, "Games", name="trails"),
    )


def tension_curves(tension: Tension) -> Block:
    return side_by_side(_chance(tension), _decided(tension))


def _curve(axes: Axes, tension: Tension, shares: Sequence[Estimate], key: Key) -> None:
    share_curve(axes, tension.rounds, shares, key, f"End of {tension.round_name} (0 is set-up)")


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


def routine_map(routine: Sequence[Stretch], round_name: str) -> Block:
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
        together(
            legend(
                [Key("Outlined: clearly unlike the standard crew", heat.OUTLINE, is_outline=True)]
            )
        ),
        space(AFTER_CHART),
    )
