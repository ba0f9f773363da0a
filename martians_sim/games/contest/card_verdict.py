"""The verdict's sentences and tables about cards, alone and in pairs."""

from collections.abc import Iterator

from martians_sim.estimates import Estimate
from martians_sim.games.contest.pairs import FEWEST_GAMES, Pair
from martians_sim.games.contest.results import Results
from martians_sim.games.contest.worth import Card
from martians_sim.words import Listing, counted, listed, listed_briefly, match

_BEST_CARDS, _WORST_CARDS = 8, 4
_MOST_NAMED, _MOST_PAIR_SENTENCES = 8, 3


def findings(results: Results) -> Iterator[str]:
    if results.cards:
        yield _best_card(results)


def listings(results: Results) -> Iterator[Listing]:
    yield from pair_tables(results)
    yield from own_cards(results)
    if cards := best_and_worst_cards(results):
        rows = [(c.name, c.played.as_percent(), worth_words(results, c)) for c in cards]
        note = f"{worth_meaning(results)} The PDF report and --json list every card."
        yield Listing(("Best and worst cards", "Played in", worth_heading(results)), rows, 2, note)


def remarks(results: Results) -> Iterator[str]:
    if not results.cards:
        return
    if idle := [card.name for card in results.cards if not card.played.value]:
        yield f"Cards never played: {listed_briefly(idle, _MOST_NAMED)}."
    if unresolved := sum(card.rank is None for card in results.cards):
        yield (
            f"Unresolved: {unresolved} of {counted(len(results.cards), 'card')}, which these games "
            "cannot rank. Play more games, or put one card in test_cards."
        )
    if results.spec.tests_a_pair and not results.test_pair:
        yield (
            "The two test cards have not been dealt one at a time. That comes last, and only if "
            "the game can be set up without each of them."
        )
    yield _search_words(results)


def _best_card(results: Results) -> str:
    best = next((card for card in results.cards if card.stands_out), None)
    if not (best and best.corrected_worth and best.corrected_worth.value > 0):
        other = "other " * bool(results.spec.tested_cards)
        return f"No {other}card is clearly above the rest in {counted(results.games, 'game')}."
    value, low, high = _figures(results, best.corrected_worth)
    return (
        f"The strongest card is {best.name}: being dealt it is worth {value} {_unit(results)} "
        f"({low} to {high}, allowing for its being the best of {len(results.cards)})."
    )


def pair_findings(results: Results) -> Iterator[str]:
    named, tested, facts = results.pairs, results.test_pair, results.pair_search
    for pair in named[:_MOST_PAIR_SENTENCES]:
        yield f"{listed(pair.names)} are worth clearly more together: {_gain(results, pair)}"
    if more := len(named[_MOST_PAIR_SENTENCES:]):
        yield f"The table of pairs has {more} more."
    if tested and not tested.stands_out:
        yield f"{listed(tested.names)} make no clear combination: {_gain(results, tested)}"
    if facts and facts.tried and not named:
        other = "other " * bool(tested)
        yield f"No {other}pair of cards was found to be worth clearly more together than apart."


def _gain(results: Results, pair: Pair) -> str:
    value, low, high = _figures(results, pair.gain)
    return f"being dealt both adds {value} {_unit(results)} ({low} to {high}) to their worth apart."


def _search_words(results: Results) -> str:
    facts = results.pair_search
    if not (facts and facts.screened):
        return (
            "Pairs of cards have not been searched. That comes last, in a run of "
            f"{FEWEST_GAMES} games or more."
        )
    if not facts.tried:
        return "Pairs of cards were not searched, as this set-up cannot deal them to a player."
    return (
        f"Pairs of cards: {facts.screened:,} were screened, and {facts.tried} tried in "
        f"{counted(facts.games, 'further game')}. One is named if it clearly adds over "
        f"{_scale(results) * facts.threshold:.1f} {_unit(results)}."
    )


def pair_tables(results: Results) -> Iterator[Listing]:
    """A table of the pairs that stand out, and of two test cards, alone and together."""
    tested = results.test_pair
    rows = []
    for pair in dict.fromkeys([*filter(None, [tested]), *results.pairs]):
        hands = (*(f"{name} alone" for name in pair.names), "Together")
        rows += [
            (hand, wins.in_whole_percent(), _interval(results, worth))
            for hand, wins, worth in zip(hands, pair.win_rates, pair.worths, strict=True)
        ]
        rows += [("Gain", "", _interval(results, pair.gain)), ("", "", "")]
    if rows:
        headings = ("Pairs", "Wins", worth_heading(results))
        note = "Dealt at set-up. Alone: with the other out of the game. Gain: together, less each."
        yield Listing(headings, rows[:-1], 2, note)


def own_cards(results: Results) -> Iterator[Listing]:
    """A table of the designer's first few cards, with the ranks that each may have."""
    rows = [
        (card.name, rank_words(card), card.played.as_percent(), worth_words(results, card))
        for card in results.own_cards[:_MOST_NAMED]
    ]
    more = len(results.own_cards) - len(rows)
    if rows:
        rank = f"Rank of {len(results.cards)}"
        # The bundled deck of a run that was saved under other rules may have changed since.
        is_current = results.batch.versions.get("rules") == results.game.rules_version
        title = "Your cards" if is_current else "Cards unlike today's deck"
        headings = (title, rank, "Played in", worth_heading(results))
        yield Listing(headings, rows, 3, f"And {more} more." if more else "")


def best_and_worst_cards(results: Results) -> list[Card]:
    """Of the cards that are clearly above or below the average, the furthest from it."""
    clear = [(card, card.worth.value) for card in results.cards if card.worth and card.stands_out]
    above, below = [c for c, worth in clear if worth > 0], [c for c, worth in clear if worth < 0]
    return above[:_BEST_CARDS] + below[-_WORST_CARDS:]


def rank_words(card: Card) -> str:
    """`1`, `3 to 12` or `unresolved`."""
    if (rank := card.rank) is None:
        return "unresolved"
    return f"{rank.low}" if rank.low == rank.high else f"{rank.low} to {rank.high}"


def worth_words(results: Results, card: Card) -> str:
    """A card's worth with its interval, such as `+1.2 (+0.4 to +2.0)`."""
    if card.worth:
        return _interval(results, card.worth)
    return "see the win rate" if match(card.name, results.spec.tested_cards) else "unknown"


def worth_heading(results: Results) -> str:
    return "Worth to the win rate" if results.is_solo else "Worth in points"


def worth_meaning(results: Results) -> str:
    if results.is_solo:
        return "Worth: the points by which the win rate is higher in games that deal the card."
    return "Worth: the points gained on the rivals by being dealt it, and not an average card."


def _interval(results: Results, worth: Estimate) -> str:
    return "{} ({} to {})".format(*_figures(results, worth))


def _figures(results: Results, worth: Estimate) -> list[str]:
    return [f"{_scale(results) * x:+z.1f}" for x in (worth.value, worth.low, worth.high)]


def _scale(results: Results) -> int:
    return 100 if results.is_solo else 1


def _unit(results: Results) -> str:
    return "points of win rate" if results.is_solo else "points"
