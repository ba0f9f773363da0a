"""What a crew does round by round, and where that differs from another crew."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from martians_sim.estimates import Estimate, Groups, average, likely_spread
from martians_sim.games.protocol import Tallies
from martians_sim.words import in_runs

USUAL = 0.35
"""An action that is used at least this often in a round is part of the routine."""
_DIFFERENT = 0.3
_MOST_JOBS = 4
_FEWEST_GAMES = 0.05  # a span that a smaller share of the games reaches is left out


@dataclass(frozen=True)
class Stretch:
    """One round, or several in a long scenario, with each action's mean uses in a round."""

    first: int
    last: int
    uses: dict[str, Estimate]
    usual_uses: dict[str, Estimate]
    """The same for the standard crew. Empty if that crew rarely got this far."""

    @property
    def label(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"

    @property
    def doing(self) -> str:
        often = sorted(self.uses.items(), key=lambda each: -each[1].value)
        return "; ".join(f"{name} ×{uses.value:.1f}" for name, uses in often if uses.value >= USUAL)

    def changes(self) -> dict[str, float]:
        """The clear and sizeable differences, the largest first."""
        found = {
            name: own.value - usual.value
            for name, usual in self.usual_uses.items()
            for own in [self.uses[name]]
            if abs(own.value - usual.value) >= _DIFFERENT
            and (own.low > usual.high or own.high < usual.low)
        }
        return dict(sorted(found.items(), key=lambda each: -abs(each[1])))

    @property
    def differing(self) -> str:
        return "; ".join(f"{name} {change:+.1f}" for name, change in self.changes().items())

    def to_json(self) -> dict[str, Any]:
        def used(uses: dict[str, Estimate]) -> dict[str, Any]:
            return {name: each.to_json() for name, each in uses.items() if each.value}

        return {
            "first": self.first,
            "last": self.last,
            "uses": used(self.uses),
            "standard_uses": used(self.usual_uses),
        }


def stretches(
    own: Tallies, usual: Tallies, names: Sequence[str], span: int, rounds: int
) -> list[Stretch]:
    def uses(tallies: Tallies, number: int) -> dict[str, Estimate]:
        played = int(tallies.counts["rounds"][number])
        if played < max(2, _FEWEST_GAMES * tallies.games):
            return {}
        # The rounds of one game are correlated, so a span counts as one sample for each game.
        samples, found = max(2, played // span), {}
        for detail, name in enumerate(names):
            mean, square = (tallies.counts[k][number, detail] / played for k in ("uses", "squares"))
            groups = [
                (each.counts["uses"][number, detail] / span, each.counts["rounds"][number] / span)
                for each in tallies.groups.values()
            ]
            found[name] = _mean(mean, square, samples, groups)
        return found

    return [
        Stretch(first + 1, min(first + span, rounds), found, uses(usual, number))
        for number, first in enumerate(range(0, rounds, span))
        if (found := uses(own, number))
    ]


def _mean(mean: float, mean_square: float, samples: int, groups: Groups) -> Estimate:
    spread = likely_spread(mean_square - mean**2)
    found = average(mean * samples, mean_square * samples, samples, spread, groups=groups)
    return Estimate(float(found.value), max(0.0, float(found.low)), float(found.high))


def chief_differences(
    routine: Sequence[Stretch], among: Container[str], round_name: str
) -> list[str]:
    """The three largest differences, in words such as "more Explore on sols 1 and 2"."""
    sizes: dict[tuple[str, bool], float] = {}
    when: dict[tuple[str, bool], list[Stretch]] = {}
    for stretch in routine:
        for name, change in stretch.changes().items():
            if name in among:
                sizes[name, change > 0] = sizes.get((name, change > 0), 0) + abs(change)
                when.setdefault((name, change > 0), []).append(stretch)
    return [
        f"{'more' if is_more else 'less'} {name} on {_rounds(when[name, is_more], round_name)}"
        for name, is_more in sorted(sizes, key=lambda key: -sizes[key])[:3]
    ]


def usual_jobs(routine: Sequence[Stretch], among: Container[str], round_name: str) -> list[str]:
    """The most used jobs, the earliest first, in words such as "Drill on sols 1 to 6"."""
    when: dict[str, list[Stretch]] = {}
    for stretch in routine:
        for name, uses in stretch.uses.items():
            if uses.value >= USUAL and name in among:
                when.setdefault(name, []).append(stretch)
    most = sorted(when, key=lambda name: -sum(each.uses[name].value for each in when[name]))
    return [
        f"{name} on {_rounds(found, round_name)}"
        for name, found in when.items()
        if name in most[:_MOST_JOBS]
    ]


def _rounds(found: Sequence[Stretch], round_name: str) -> str:
    return in_runs(round_name, (n for each in found for n in range(each.first, each.last + 1)))
