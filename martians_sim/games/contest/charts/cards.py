"""How often each card is played, and what being dealt it is worth."""

from collections.abc import Iterator

from martians_sim.estimates import Estimate
from martians_sim.games.contest.card_verdict import (
    best_and_worst_cards,
    own_cards,
    pair_tables,
    rank_words,
    worth_heading,
    worth_meaning,
    worth_words,
)
from martians_sim.games.contest.results import Results
from martians_sim.games.contest.worth import Card
from martians_sim.report import palette, scales, theme
from martians_sim.report.charts import AFTER_CHART
from martians_sim.report.layout import Block, space, together
from martians_sim.report.legends import Key, legend
from martians_sim.report.prose import heading, subheading
from martians_sim.report.rows import Bar, estimate_bars
from martians_sim.report.tables import Column, listed_table, table

_KEYS = (
    Key("Clearly above the average card", palette.BLUE),
    Key("Clearly below", palette.VERMILION),
)


def section(results: Results) -> Iterator[Block]:
    if not results.cards:
        return
    yield heading(
        "What each card is worth",
        "Being dealt a card is pure chance, so what follows from it is the card's doing. It comes "
        "in place of another, so an average card is worth 0. A card that these strategies use "
        "badly is worth more at your table.",
    )
    yield from best_and_worst(results)
    yield subheading(
        "Every card",
        "The ranked cards come first, and then the unresolved ones by name. In brackets: the 95% "
        "interval. A star marks a worth that is clear even among so many.",
    )
    columns = [
        Column("Card", 10.5, style=theme.LABEL),
        Column("", 8.5, style=theme.CAPTION),
        Column("Rank", 5, "right", theme.LABEL),
        Column("Played in", 6.2, "right", theme.LABEL),
        Column("Played if dealt", 6.6, "right", theme.LABEL),
        Column(worth_heading(results), 9.4, "right", theme.LABEL),
    ]
    rows = [
        (
            card.name,
            card.kind,
            rank_words(card),
            _whole_percent(card.played),
            _whole_percent(card.played_when_dealt),
            f"{'* ' * card.stands_out}{worth_words(results, card)}",
        )
        for card in sorted(results.cards, key=lambda c: (not c.rank, "" if c.rank else c.name))
    ]
    yield table(columns, rows, padding=0.6)


def best_and_worst(results: Results) -> Iterator[Block]:
    def bar(card: Card, worth: Estimate) -> Bar:
        return Bar(card.name, worth, _KEYS[worth.value < 0].colour, worth_words(results, card))

    def tick(value: float) -> str:
        return scales.as_number(round(value * (100 if results.is_solo else 1), 9))

    yield from map(listed_table, (*pair_tables(results), *own_cards(results)))
    if bars := [bar(card, card.worth) for card in best_and_worst_cards(results) if card.worth]:
        yield subheading("The best and the worst cards", worth_meaning(results))
        yield estimate_bars(
            bars, f"{worth_heading(results)}, with its 95% interval", tick, name="worth"
        )
        yield together(legend(_KEYS))
        yield space(AFTER_CHART)


def _whole_percent(rate: Estimate | None) -> str:
    return rate.in_whole_percent() if rate else ""
