"""The report of a batch of campaigns: its pages, and the poster that sums them up."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from martians_sim.estimates import Estimate
from martians_sim.games.first_martians.campaign.assumptions import assumptions
from martians_sim.games.first_martians.campaign.carry_words import condition
from martians_sim.games.first_martians.campaign.follow_up import COPIES
from martians_sim.games.first_martians.campaign.results import Effect, MissionResult, Results
from martians_sim.games.first_martians.charts import about, outcome
from martians_sim.games.first_martians.charts.colours import colour_of
from martians_sim.games.first_martians.charts.pages import as_pages, as_poster
from martians_sim.games.first_martians.endings import endings_of
from martians_sim.games.protocol import Verdict
from martians_sim.report import palette, plots, scales, theme
from martians_sim.report.charts import AFTER_CHART, chart
from martians_sim.report.document import Document
from martians_sim.report.layout import Block, grid, kept, side_by_side, space, stack
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, paragraph, shortened, subheading
from martians_sim.report.rows import Bar, estimate_bars, signed_bars
from martians_sim.report.tables import Column, table
from martians_sim.words import capitalised, counted

_HEIGHT, _SMALL_HEIGHT = 88, 52
_MOST_EFFECTS = 4  # on the poster
_NAME = 40  # characters of a mission's name, where its number says which it is
_ARRIVAL, _ALONE = Key("On arrival", palette.BLUE, "-"), Key("By itself", palette.ORANGE, "--")

Points = Sequence[tuple[int, Estimate | None]]
"""By mission's number."""


def poster(results: Results, said: Verdict) -> Document:
    blocks = [*_summary(results, said)]
    if clear := [each for each in results.effects if each.change.excludes_zero]:
        blocks.append(_effects(results, "What most decides a later mission", clear[:_MOST_EFFECTS]))
    return as_poster(blocks, results.batch, "campaign")


def pages(results: Results, said: Verdict) -> Document:
    sections = _early_and_late, _branches, _endings, _arrivals, _about
    rest = (block for section in sections for block in section(results))
    return as_pages(_summary(results, said), rest, results.batch, "campaign")


def _summary(results: Results, said: Verdict) -> Iterator[Block]:
    campaign = results.campaign
    facts = [counted(len(campaign.stages), "mission"), counted(campaign.astronauts, "astronaut")]
    if (tries := campaign.campaign.tries) > 1:
        facts.append(f"{tries} tries at each mission")
    if campaign.position:
        facts.append(f"played on from mission {campaign.first + 1}")
    yield from outcome.opening(results.batch, said, facts, "Campaigns won")
    if len(results.missions) > 1:
        yield side_by_side(_difficulty(results), _not_lost(results))
    yield _missions(results)


def _title(results: Results, index: int) -> str:
    return f"{index + 1}. {shortened(results.outline.names[index], _NAME)}"


def _figure(share: Estimate | None) -> str:
    return share.in_whole_percent() if share else "–"


def _plot_points(axes: Axes, points: Points, key: Key, shift: float = 0) -> None:
    """A dot and a whisker at each mission that has an estimate, joined by a line."""
    if rows := [(n + shift, each.value, each.low, each.high) for n, each in points if each]:
        x, value, low, high = np.array(rows).T
        look = {"color": key.colour, "linestyle": key.line, "label": key.label}
        marker = "D" if key is _ALONE else "o"
        axes.plot(x, value, marker=marker, markersize=3.2, linewidth=1.2, clip_on=False, **look)
        axes.vlines(x, low, high, key.colour, linewidth=0.8)


def _missions_axis(axes: Axes, results: Results, label: str = "Mission", before: int = 0) -> None:
    """With `before`, it starts so many missions before the first that is played."""
    numbers = range(results.numbers.start + 1 - before, results.numbers.stop + 1)
    room = int(axes.bbox.width / 13)
    scales.set_ticks(axes.xaxis, [*numbers[:: -(-len(numbers) // room)]])
    edge = 0 if before else 0.4
    axes.set(xlim=(numbers[0] - edge, numbers[-1] + edge), xlabel=label)


def _difficulty(results: Results) -> Block:
    series = {_ARRIVAL: [(each.number, each.first_try) for each in results.missions]}
    if any(each.alone for each in results.missions):
        series[_ALONE] = [(each.number, each.alone) for each in results.missions]

    def plot(axes: Axes) -> None:
        for place, (key, points) in enumerate(series.items()):
            _plot_points(axes, points, key, 0.12 * (place - (len(series) - 1) / 2))
        scales.percent_axis(axes)
        _missions_axis(axes, results)

    caption = "Share of first tries won, with its 95% interval."
    title = "The curve of difficulty"
    return chart(title, caption, plot, height=_HEIGHT, keys=[*series], name="difficulty")


def _not_lost(results: Results) -> Block:
    shares = [*map(results.not_lost, results.numbers)]

    def plot(axes: Axes) -> None:
        value, low, high = np.array([(1, 1, 1), *((e.value, e.low, e.high) for e in shares)]).T
        numbers = results.numbers.start + np.arange(len(value))
        plots.curve(axes, numbers, value, low, high, Key("", palette.INK))
        scales.percent_axis(axes)
        _missions_axis(axes, results, "End of mission", before=1)

    title = f"Not yet lost: {shares[-1].value_as_percent()} at the end"
    caption = "Share of all campaigns, in its 95% band."
    return chart(title, caption, plot, height=_HEIGHT, name="not lost")


def _missions(results: Results) -> Block:
    tries, missions = results.campaign.campaign.tries, results.missions
    shares: dict[str, Sequence[Estimate | None]] = {
        "Reached": [each.reached for each in missions],
        _ARRIVAL.label: [each.first_try for each in missions],
        "In any try": [each.win_rate for each in missions if tries > 1],
        _ALONE.label: [each.alone for each in missions],
        "Lost here": [each.lost_here for each in missions],
    }
    shares = {title: column for title, column in shares.items() if any(column)}
    columns = [Column("Mission", 6.4 - len(shares) * 0.9, style=theme.LABEL)]
    columns += [Column(title, 1.2, "right", theme.SMALL) for title in shares]
    rows = [
        (f"{each.number}. {each.name}", *map(_figure, row))
        for each, *row in zip(missions, *shares.values(), strict=True)
    ]
    notes = ["Reached and lost here: of all campaigns."]
    notes += ["On arrival: first tries won, with what the crew carries."]
    if _ALONE.label in shares:
        notes += ["By itself: from its own set-up, by a crew that plays it alone."]
    return stack(
        table(columns, rows, padding=1.6, after=3),
        paragraph(" ".join([*notes, "95% intervals are in brackets."]), theme.CAPTION, after=10),
    )


def _effects(results: Results, title: str, effects: Sequence[Effect]) -> Block:
    bars = [
        Bar(f"{capitalised(each.thing)}\nin {mission}", each.change, note=each.points)
        for each in effects
        for mission in [_title(results, results.outline.names.index(each.mission))]
    ]
    caption = (
        "The first try, against the same game without that thing or, for an amount, with the "
        "mission's own set-up."
    )
    chart = signed_bars(bars, ("harder", "easier"), "Change in points of win rate", 100, name=title)
    return stack(subheading(title, caption), chart, space(AFTER_CHART))


def _early_and_late(results: Results) -> Iterator[Block]:
    blocks = [*_carried_things(results), *_already_lost(results)]
    if blocks:
        yield from (heading("What an early mission does to a later one"), *blocks)


def _carried_things(results: Results) -> Iterator[Block]:
    if not results.effects:
        if results.played_on and results.outline.carried and len(results.missions) > 1:
            yield paragraph("Nothing that is carried was seen to decide a later mission.", after=10)
        return
    names = results.outline.names
    effects = sorted(results.effects, key=lambda each: names.index(each.mission))
    yield _effects(results, "Which carried things decide each mission", effects)
    columns = [Column("Mission", 3), Column("Carried thing", 3)]
    columns += [Column("Arrives with", 2.2, "right"), Column("Own set-up", 1.4, "right")]
    rows = [
        (_title(results, index), capitalised(each.thing), _mean(each), own)
        for each in effects
        for index in [names.index(each.mission)]
        for level in [_own_level(results, index, _figure_named(results, each.thing))]
        for own in [("no", "yes")[bool(level)] if each.is_yes_or_no else str(level)]
    ]
    yield table(columns, rows, padding=1.6, after=3)
    note = (
        "A first screening picks the things to try for each mission, and other games measure them. "
        "The bars' intervals hold all together. Each thing is changed by itself, so the changes "
        "do not add up. What each astronaut has is summed over the crew."
    )
    yield paragraph(note, theme.CAPTION, after=12)


def _figure_named(results: Results, label: str) -> str:
    return next(each for each in results.outline.figures if results.outline.label(each) == label)


def _mean(effect: Effect) -> str:
    mean = effect.arrives_with
    if effect.is_yes_or_no:
        return mean.in_whole_percent()
    return f"{mean.value:.1f} ({mean.low:.1f} to {mean.high:.1f})"


def _own_level(results: Results, index: int, figure: str) -> int | None:
    """A figure in a mission's own set-up, counted as `levels_of` does, if it takes it in."""
    outline = results.outline
    if not outline.figures[figure] & outline.things[index]:
        return None
    mission = outline.missions[index]
    seats = mission.astronauts if figure in ("wounds", *mission.personal) else 1
    level = sum(mission.opening(seat)[figure] for seat in range(seats))
    if figure.endswith("plants") and (farm := figure[:-7] or "farm") in mission.base.farms:
        level += len(mission.start.seedlings_in(farm))
    return level


def _already_lost(results: Results) -> Iterator[Block]:
    if not (share := results.played_on) or len(results.missions) == 1:
        return
    caption = (
        "A campaign is already lost if it begins a mission from which none of "
        f"{COPIES} tries at the rest, with fresh luck, is won."
    )
    yield subheading(f"Playing on when already lost: {share.as_percent()} of campaigns", caption)
    bars = [
        Bar(f"For {counted(count, 'mission')} or more", each, palette.VERMILION)
        for count in range(1, len(results.missions))
        if (each := results.played_on_for(count)) and each.value
    ]
    if len(bars) > 1:
        yield estimate_bars(bars, "Share of all campaigns", name="already lost")
    yield space(AFTER_CHART)


def _branches(results: Results) -> Iterator[Block]:
    branches = [(each, each.taken) for each in results.missions if each.taken]
    if branches:
        yield heading(
            "The branches taken",
            "Crews that take a branch may be better off already, so the difference in campaigns "
            "won is not the branch's doing alone.",
        )
    every = [[*_branch_bars(*each)] for each in branches]
    for (mission, _), bars in zip(branches, every, strict=True):
        caption = f"Played if {condition(results.outline, mission.number - 1)}."
        yield subheading(f"{mission.number}. {mission.name}", caption)
        beside = [bar for each in every for bar in each]
        yield estimate_bars(bars, "", name="branch", beside=beside)


def _branch_bars(mission: MissionResult, taken: Estimate) -> Iterator[Bar]:
    yield Bar("Taken, of campaigns that come so far", taken, palette.MUTED)
    for way, won in (("played", mission.won_if_played), ("skipped", mission.won_if_skipped)):
        yield from [Bar(f"Campaigns won, if it is {way}", won)] if won else []


def _endings(results: Results) -> Iterator[Block]:
    if not results.losses:
        return
    yield heading("Where and how campaigns end", "Each bar is a share of all campaigns.")
    bars: dict[int, list[Bar]] = {}
    for loss in results.losses:
        colour = colour_of(loss.ending, endings_of(results.campaign.missions[loss.mission]))
        bars.setdefault(loss.mission, []).append(Bar(loss.ending.label, loss.share, colour))
    every = [bar for each in bars.values() for bar in each]
    for mission in results.missions:
        if own := bars.get(mission.number - 1):
            title = _title(results, mission.number - 1)
            yield subheading(f"{title}: {mission.lost_here.as_percent()}")
            yield stack(estimate_bars(own, "", name="losses", beside=every), space(-8))


def _arrivals(results: Results) -> Iterator[Block]:
    decisive = [*dict.fromkeys(e.thing for e in results.effects if e.change.excludes_zero)]
    labels = {
        figure: label
        for figure, means in results.arrivals.items()
        if (label := results.outline.label(figure)) in decisive or _differ([*filter(None, means)])
    }
    if not labels:
        return
    yield heading(
        "What the crew arrives with",
        "Among the crews that play each mission, before its own limits apply. What does not "
        "clearly change is left out. Plants include seedlings.",
    )
    keys = [Key("Mean, with its 95% interval", _ARRIVAL.colour, "-")]
    yield kept(legend([*keys, Key("The mission's own set-up", _ALONE.colour, "--")]), space(8))
    figures = sorted(labels, key=lambda each: [*decisive, labels[each]].index(labels[each]))
    personal = ("wounds", *results.outline.union.personal)
    charts = [
        chart(
            capitalised(labels[figure]) + ", whole crew" * (figure in personal),
            "",
            partial(_plot_arrivals, results, figure),
            height=_SMALL_HEIGHT,
            name=f"arrives with: {figure}",
        )
        for figure in figures
    ]
    yield grid(charts, 3)


def _differ(means: Sequence[Estimate]) -> bool:
    return max(each.low for each in means) > min(each.high for each in means)


def _plot_arrivals(results: Results, figure: str, axes: Axes) -> None:
    numbers = [each.number for each in results.missions]
    own = [_own_level(results, index, figure) for index in results.numbers]
    exact = [None if level is None else Estimate(level, level, level) for level in own]
    means = results.arrivals[figure]
    _plot_points(axes, [*zip(numbers, exact, strict=True)], _ALONE)
    _plot_points(axes, [*zip(numbers, means, strict=True)], _ARRIVAL)
    if results.outline.is_yes_or_no(figure):
        scales.percent_axis(axes)
    else:
        ends = [end for each in (*means, *exact) if each for end in (each.low, each.high)]
        scales.whole_axis(axes, int(np.floor(min(0, *ends))), int(np.ceil(max(ends))))
    _missions_axis(axes, results)


def _about(results: Results) -> Iterator[Block]:
    example = results.losses[0].example if results.losses else None
    yield from about.the_run(results.batch, example, "Campaigns")
    in_force = assumptions(results.campaign, results.batch.crew)
    yield from about.rules_in_force(in_force, "Key")
