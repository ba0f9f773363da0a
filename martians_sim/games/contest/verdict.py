"""The sentences and tables that sum up a batch for the designer."""

from collections.abc import Iterator, Mapping, Sequence

from martians_sim.estimates import Estimate, bonferroni_z, percent, share
from martians_sim.games.contest import card_verdict
from martians_sim.games.contest.results import Contender, Results
from martians_sim.games.contest.tally import EVERYONE, OTHERS, TOTAL, WINNERS
from martians_sim.games.protocol import Verdict
from martians_sim.target import EASE, STRENGTH, against_target
from martians_sim.words import Listing, capitalised, counted, listed


def verdict(results: Results) -> Verdict:
    kinds = contenders(results)
    sentences = [
        *_unfinished_games(results),
        *_test_player(results),
        *_length(results),
        *card_verdict.pair_findings(results),
        *(line for kind, each in kinds.items() for line in _best_contender(results, kind, each)),
        *card_verdict.findings(results),
        *results.extras.findings,
    ]
    listings = [
        *(_win_shares(kind, each) for kind, each in kinds.items()),
        points_table(results, "Average points", winners_and_others(results)),
        *card_verdict.listings(results),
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


def points_words(points: Estimate | None) -> str:
    return f"{points.value:z.1f} ({points.low:z.1f} to {points.high:z.1f})" if points else ""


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
    yield from card_verdict.remarks(results)
    if results.spec.target and not results.has_test_player:
        yield "The target is for a test player's win rate, and this run singles out nobody."
    yield game.scope
