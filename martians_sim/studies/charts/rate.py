"""A rating's charts: the heat map, and the crews beside the designer's own playtests."""

from collections.abc import Iterator

from martians_sim.report import palette
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, new_page, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.studies.charts import playtests
from martians_sim.studies.charts.marks import heat_chart
from martians_sim.studies.results.rate import PlainRating
from martians_sim.words import capitalised, counted

_YOURS, _FITS = Key("Your games", palette.ORANGE), Key("Fits them", palette.BLUE)
_RULED_OUT = Key("Ruled out", palette.FAINT)
_ROOM_FOR_A_ROW = 28


def charts(result: PlainRating, full: bool) -> Iterator[Block]:
    if result.log_words:
        yield from playtests.charts(result.log_words, full)
        yield new_page(unless_room=_ROOM_FOR_A_ROW * (len(result.seatings) + 3))
    yield subheading(
        f"{capitalised(result.metric.noun)} by table and crew",
        f"{'Under each figure is its' if full else 'The full report gives each figure its'} "
        f"95% interval. {result.games_note}",
    )
    grid = [[seating.by_crew.get(crew) for crew in result.crews] for seating in result.seatings]
    rows = [seating.label for seating in result.seatings]
    yield heat_chart(result, rows, result.crews, grid, full=full)
    if not (result.played and result.playtests):
        return
    wins, games = result.played
    bars = [Bar(f"You: {wins} of {counted(games, 'game')}", result.playtests, _YOURS.colour)]
    for crew, measured in result.home.by_crew.items():
        key = _FITS if crew in result.fitting_crews else _RULED_OUT
        bars.append(Bar(crew, measured.win_rate, key.colour))
    yield subheading(
        f"Your playtests beside the crews ({result.home.label})",
        "A crew fits if its 95% interval overlaps yours.",
    )
    yield estimate_bars(bars, "Games won", name="playtests")
    yield together(legend([_YOURS, _FITS, _RULED_OUT]), space(AFTER_CHART))
