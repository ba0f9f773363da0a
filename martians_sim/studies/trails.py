"""Which trails of the map a crew takes, and how often."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from martians_sim.estimates import Estimate
from martians_sim.games.learning import Trail
from martians_sim.games.protocol import Tallies
from martians_sim.words import Listing, listed

_MOST_FOR_A_JOB, _MOST_IN_WORDS = 5, 3
_FEWEST_GAMES = 0.01


@dataclass(frozen=True)
class TrailUse(Trail):
    share: Estimate
    """Of all games: those in which the crew takes it at least once."""
    standard: Estimate


def usual_trails(own: Tallies, usual: Tallies) -> list[TrailUse]:
    """Each job's most usual trails, for either crew. Those of the first crew come first."""
    trails = {key: t for each in (own, usual) for key in each.counts if (t := Trail.of(key))}

    def games(key: str) -> tuple[int, ...]:
        return tuple(int(each.counts.get(key, 0)) for each in (own, usual))

    def share(tallies: Tallies, key: str) -> Estimate:
        return tallies.share(lambda each: int(each.counts.get(key, 0)))

    kept, taken = [], Counter[str]()
    for key in sorted(trails, key=lambda key: (-max(games(key)), key)):
        trail = trails[key]
        taken[trail.job] += 1
        if taken[trail.job] <= _MOST_FOR_A_JOB and max(games(key)) >= _FEWEST_GAMES * own.games:
            shares = share(own, key), share(usual, key)
            kept.append(TrailUse(trail.job, trail.to, trail.through, *shares))
    jobs = [*taken]
    return sorted(kept, key=lambda each: (jobs.index(each.job), -each.share.value))


def trail_sentences(trails: Sequence[TrailUse]) -> list[str]:
    first = {each.job: each for each in reversed(trails) if each.share.value}
    return [
        f"The most used trail for {each.job} is to {each.to} through {listed(each.through)}, in "
        f"{each.share.as_percent()} of games."
        for each in [*reversed(first.values())][:_MOST_IN_WORDS]
    ]


def trail_listing(trails: Sequence[TrailUse]) -> Listing:
    return Listing(
        ("Job", "To", "Through", "This crew", "The standard crew"),
        [
            (e.job, e.to, ", ".join(e.through), e.share.as_percent(), e.standard.as_percent())
            for e in trails
        ],
        2,
        f"Shares of all games in which a trail is taken, for each job's {_MOST_FOR_A_JOB} most "
        "usual. A job next to the HUB needs no trail.",
    )
