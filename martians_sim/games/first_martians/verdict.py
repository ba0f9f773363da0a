"""A batch's verdict in sentences, and its summary as JSON."""

from dataclasses import asdict
from typing import Any

import numpy as np

from martians_sim.estimates import Estimate
from martians_sim.games.first_martians import endings
from martians_sim.games.first_martians.assumptions import assumptions
from martians_sim.games.first_martians.results import Results
from martians_sim.games.protocol import Verdict
from martians_sim.target import against_target, veteran_words
from martians_sim.words import Listing, capitalised, counted, listed

_UNUSED = {
    "actions": "Actions never taken",
    "skills": "Skills never used",
    "response": "Responses never tried",
    "events": "Events that never happened",
    "card": "Cards never seen",
}
_UNSOLVED = (
    "This figure may be too low. The mission has more sequences of actions than the crew could "
    "try, and none that it tried wins."
)


def verdict(results: Results) -> Verdict:
    rate = results.batch.tallies.win_rate
    headline = (
        f"The {results.batch.crew} crew wins {rate.value_as_percent()} of games "
        f"(95% interval {rate.interval_as_percent()})."
    )
    spread = _spread(results)
    veteran, standard = results.batch.veteran, rate if results.batch.crew == "standard" else None
    ways = {loss.ending.label: results.lost_to(loss) for loss in results.losses}
    close = {capitalised(name): e for name, e in results.shares_of("closeness").items() if e.value}
    shares = {
        "How games were won": results.shares_of("routes"),
        "How games were lost": ways,
        "How close they were": close,
        "Places explored": results.places,
        "Upgrades installed": results.upgrades,
    }
    return Verdict(
        headline=headline,
        findings=[
            *filter(None, [against_target(rate, results.mission.target)]),
            *[_UNSOLVED] * ("unsolved" in results.counts),
            *spread,
            *_findings(results),
        ],
        example=("a typical loss", results.typical_loss) if results.typical_loss else None,
        listings=[_listing(title, each) for title, each in shares.items() if each],
        remarks=_remarks(results),
        veteran=veteran_words(veteran, standard) if veteran else [],
        spread=spread,
    )


def _listing(title: str, shares: dict[str, Estimate]) -> Listing:
    rows = [(name, e.value_as_percent(), e.interval_as_percent()) for name, e in shares.items()]
    return Listing((title, "Of all games", "95% interval"), rows, 2)


def _spread(results: Results) -> list[str]:
    tallies = results.batch.tallies
    if not ((groups := tallies.group_range) and tallies.groups_differ_widely):
        return []
    return [
        f"Its {groups.count} groups differ widely, from {groups.lowest:.0%} to "
        f"{groups.highest:.0%}. This mission hangs on spotting something, which some tables will "
        "and others will not."
    ]


def _findings(results: Results) -> list[str]:
    if not results.losses:
        return [f"No game was lost in {counted(results.games, 'game')}."]
    main = results.losses[0]
    label = main.ending.label[0].lower() + main.ending.label[1:]
    sol, ending, what = most_dangerous_sol(results)
    return [
        f"Main cause of loss: {label}, in {results.lost_to(main).as_percent()} of games.",
        f"Most dangerous sol: sol {sol}, when {what} {ending.as_percent()} of games.",
    ]


def most_dangerous_sol(results: Results) -> tuple[int, Estimate, str]:
    """The sol with most deaths and failures, or the last if they are at most 10% of losses.

    Timeouts all fall on the last sol, and would hide where the danger is.
    """
    cut_short = [loss for loss in results.losses if loss.ending.outcome in ("dead", "failed")]
    if 10 * sum(loss.games for loss in cut_short) <= results.lost_by_sol.sum():
        ran_out = results.share(lambda each: each.count("timeout") + each.count("threshold"))
        return len(results.sols), ran_out, "the sols run out in"
    by_sol = np.sum([loss.by_sol for loss in cut_short], axis=0)
    sol = int(by_sol.argmax())
    deaths = results.deaths_by_sol[sol]
    what = {0: "a failure ends", by_sol[sol]: "a death ends"}.get(deaths, "a death or failure ends")
    rows = [loss.number for loss in cut_short]
    return sol + 1, results.share(lambda each: each.counts["endings"][rows, sol].sum()), what


def _remarks(results: Results) -> list[str]:
    if position := results.mission.position:  # in part of a game, unused entries mean nothing
        phase = position.phase.title()
        charts = "In the charts, the earlier sols show that position."
        return [f"Played on from the {phase} phase of sol {position.sol}. {charts}"]
    return [
        f"{title}: {listed(names)}."
        for kind, title in _UNUSED.items()
        if (names := results.unused(kind))
        and not (results.batch.crew == "idle" and kind in ("actions", "skills", "response"))
    ]


def summary(results: Results) -> dict[str, Any]:
    def by_detail(outcome: str) -> dict[str, int]:
        details = [ending.detail for ending in results.endings if ending.outcome == outcome]
        return {detail: results.count(outcome, detail) for detail in details}

    losses = results.losses
    return {
        "survival": results.survival.reset_index().to_dict("records"),
        "not_lost": results.not_lost.reset_index().to_dict("records"),
        "outcomes": {outcome: results.count(outcome) for outcome in endings.OUTCOMES},
        "failures": by_detail("failed"),
        "deaths": by_detail("dead"),
        "unmet_objectives": by_detail("timeout"),
        "routes": results.routes,
        "closeness": results.closeness,
        **results.reached(),
        "search_gave_up": "unsolved" in results.counts,
        "main_loss": losses[0].ending.label if losses else None,
        "most_dangerous_sol": most_dangerous_sol(results)[0] if losses else None,
        "typical_loss": results.typical_loss,
        "actions_never_taken": results.unused("actions"),
        "responses_never_tried": results.unused("response"),
        "skills_never_used": results.unused("skills"),
        "events_never_seen": results.unused("events"),
        "cards_never_seen": results.unused("card"),
        "assumed_rules": [asdict(a) for a in assumptions(results.mission, results.batch.crew)],
    }
