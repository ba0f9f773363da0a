"""The sentences and tables that sum up a batch for the designer."""

from collections.abc import Iterator, Mapping, Sequence

from martians_sim.estimates import Estimate, bonferroni_z, percent, share
from martians_sim.games.contest.results import Contender, Results
from martians_sim.games.contest.tally import EVERYONE, OTHERS, TOTAL, WINNERS
from martians_sim.games.contest.worth import Card
from martians_sim.games.protocol import Verdict
from martians_sim.target import EASE, STRENGTH, against_target
from martians_sim.words import Listing, capitalised, counted, listed, listed_briefly, match

BEST_CARDS, WORST_CARDS = 8, 4
_MOST_NAMED = 8


def verdict(results: Results) -> Verdict:
    kinds = contenders(results)
    sentences = [
        *_unfinished_games(results),
        *_test_player(results),
        *_length(results),
        *(line for kind, each in kinds.items() for line in _best_contender(results, kind, each)),
        *_best_card(results),
        *results.extras.findings,
    ]
    listings = [
        *(_win_shares(kind, each) for kind, each in kinds.items()),
        points_table(results, "Average points", winners_and_others(results)),
        *_cards(results),
        *results.extras.listings,
    ]
    return Verdict(sentences[0], sentences[1:], _example(results), listings, [*_remarks(results)])


def contenders(results: Results) -> dict[str, list[Contender]]:
    """The strategies, seats and origins, leaving out any kind that has nothing to compare."""
    kinds = {
        "strategy": results.strategies,
        "seat": results.seats,
        results.game.origin_name: results.origins,
    }
    return {kind: each for kind, each in kinds.items() if len(each) > 1}


def _test_player(results: Results) -> Iterator[str]:
    if not results.has_test_player:
        return
    rate, tested = results.batch.tallies.win_rate, results.lineup.tested
    who = f"The {tested} strategy" if tested else "The player"
    if cards := results.spec.tested_cards:
        who += f", dealt {listed(cards)},"
    even = "" if results.is_solo else f" An even share is {percent(results.even_share)}."
    yield (
        f"{who} wins {rate.value_as_percent()} of games "
        f"(95% interval {rate.interval_as_percent()}).{even}"
    )
    extremes = EASE if results.is_solo else STRENGTH
    yield from filter(None, [against_target(rate, results.spec.target, extremes)])


def _length(results: Results) -> Iterator[str]:
    mean, (short, long), name = results.mean_length, results.usual_lengths, results.game.round_name
    if len(results.lengths) > 1:
        usual = f"{short} to {long}" if short < long else short
        yield (
            f"Games last {mean.value:.2f} {name}s on average (95% interval {mean.low:.2f} to "
            f"{mean.high:.2f}), and nine in ten last {usual}."
        )
    elif not (results.is_solo or results.game.has_fixed_length):
        yield f"Every game lasted {counted(short, name)}."
    elif not results.has_test_player and len(results.strategies) == 1:
        points = points_words(results.points(EVERYONE))
        yield f"A player scores {points} points on average."


def _unfinished_games(results: Results) -> Iterator[str]:
    """A warning about unfinished games. It comes first, as they distort every other result."""
    game, games = results.game, results.endings.get(results.game.unfinished_ending, 0)
    if games:
        rate = share(games, results.games).as_percent()
        yield f"{rate} of games did not reach their end: {game.endings[game.unfinished_ending]}."


def _best_contender(results: Results, kind: str, rivals: Sequence[Contender]) -> Iterator[str]:
    """Name the best only if it beats an even share after a Bonferroni correction."""
    if kind == "strategy" and results.lineup.tested and len(rivals) == 2:
        return
    best, even = max(rivals, key=lambda each: each.win_share.value), results.even_share
    if share(best.wins, best.seats, bonferroni_z(len(rivals))).low <= even:
        yield f"No {kind} clearly wins more than its share."
        return
    name = best.name if kind == "seat" else f"The {kind} {best.name}"
    against = "on average" if results.is_solo else "for an even share"
    yield f"{name} wins most: {best.win_share.as_percent()}, against {percent(even)} {against}."


def _best_card(results: Results) -> Iterator[str]:
    if not results.cards:
        return
    best = next((card for card in results.cards if card.stands_out), None)
    if not (best and best.corrected_worth and best.corrected_worth.value > 0):
        other = "other " * any(not c.worth and c.dealt == results.games for c in results.cards)
        yield f"No {other}card is clearly above the rest in {counted(results.games, 'game')}."
        return
    unit = "points of win rate" if results.is_solo else "points"
    value, low, high = worth_figures(results, best.corrected_worth)
    yield (
        f"The strongest card is {best.name}: being dealt it is worth {value} {unit} "
        f"({low} to {high}, allowing for its being the best of {len(results.cards)})."
    )


def worth_figures(results: Results, worth: Estimate) -> list[str]:
    scale = 100 if results.is_solo else 1
    return [f"{scale * x:+z.1f}" for x in (worth.value, worth.low, worth.high)]


def worth_words(results: Results, card: Card) -> str:
    """A card's worth with its interval, such as `+1.2 (+0.4 to +2.0)`."""
    if card.worth:
        return "{} ({} to {})".format(*worth_figures(results, card.worth))
    return "see the win rate" if match(card.name, results.spec.tested_cards) else "unknown"


def worth_heading(results: Results) -> str:
    return "Worth to the win rate" if results.is_solo else "Worth in points"


def worth_meaning(results: Results) -> str:
    if results.is_solo:
        return "Worth: the points by which the win rate is higher in games that deal the card."
    return "Worth: the points gained on the rivals by being dealt it, and not an average card."


def points_words(points: Estimate | None) -> str:
    return f"{points.value:z.1f} ({points.low:z.1f} to {points.high:z.1f})" if points else ""


def best_and_worst_cards(results: Results) -> list[Card]:
    cards = [card for card in results.cards if card.worth]
    return cards[:BEST_CARDS] + cards[BEST_CARDS:][-WORST_CARDS:]


def winners_and_others(results: Results) -> dict[str, str]:
    """The groups of winners and of other players, keyed by their headings."""
    names = ("Won games", "Lost games") if results.is_solo else ("The winner", "The others")
    groups = zip(names, (WINNERS, OTHERS), strict=True)
    return {name: group for name, group in groups if results.points(group)}


def _win_shares(kind: str, rivals: Sequence[Contender]) -> Listing:
    rows = [
        (c.name, f"{c.seats:,}", c.win_share.value_as_percent(), c.win_share.interval_as_percent())
        for c in rivals
    ]
    return Listing((capitalised(kind), "Played", "Wins", "95% interval"), rows, 3)


def points_table(results: Results, title: str, groups: Mapping[str, str]) -> Listing:
    rows = [
        (source or "Total", *(points_words(results.points(g, source)) for g in groups.values()))
        for source in (*results.sources, TOTAL)
    ]
    return Listing((title, *groups), rows, len(groups))


def own_cards(results: Results) -> Iterator[Listing]:
    """A table of the designer's first few cards, with the rank of each among all cards."""
    ranked = [card for card in results.cards if card.worth]
    rows = [
        (
            card.name,
            f"{ranked.index(card) + 1} of {len(ranked)}" if card.worth else "",
            card.played.as_percent(),
            worth_words(results, card),
        )
        for card in results.own_cards[:_MOST_NAMED]
    ]
    more = len(results.own_cards) - len(rows)
    if rows:
        headings = ("Your cards", "Rank", "Played in", worth_heading(results))
        yield Listing(headings, rows, 3, f"And {more} more." if more else "")


def _cards(results: Results) -> Iterator[Listing]:
    yield from own_cards(results)
    if cards := best_and_worst_cards(results):
        rows = [(c.name, c.played.as_percent(), worth_words(results, c)) for c in cards]
        note = f"{worth_meaning(results)} The PDF report and --json list every card."
        yield Listing(("Best and worst cards", "Played in", worth_heading(results)), rows, 2, note)


def _example(results: Results) -> tuple[str, int]:
    examples, lengths = results.batch.tallies.examples, results.lengths
    if results.is_solo and "lost" in examples:
        return "a loss", examples["lost"]
    what = "a game of the usual length" if len(lengths) > 1 else "a game"
    return what, examples[f"length/{max(lengths, key=lengths.__getitem__)}"]


def _remarks(results: Results) -> Iterator[str]:
    game = results.game
    endings = {game.endings[name]: games for name, games in results.endings.items() if games}
    if len(endings) > 1:
        ways = (f"{words}, {share(n, results.games).as_percent()}" for words, n in endings.items())
        yield f"How games ended: {'; '.join(ways)}."
    if unplayed := results.unplayed_origins:
        yield f"No player had the {game.origin_name} {listed(unplayed, 'or')}."
    if idle := [card.name for card in results.cards if not card.played.value]:
        yield f"Cards never played: {listed_briefly(idle, _MOST_NAMED)}."
    if results.spec.target and not results.has_test_player:
        yield "The target is for a test player's win rate, and this run singles out nobody."
    yield game.scope
