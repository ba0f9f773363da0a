"""A playbook: how a crew's play on one mission differs from the general weights."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES
from martians_sim.games.first_martians.scenario.options import Option


class Title(NamedTuple):
    """What a playbook calls an action or one of its options, an upgrade, or a card's response."""

    name: str
    option: str = ""
    is_response: bool = False

    @classmethod
    def of(cls, option: Option) -> "Title":
        plain = PLAIN_SAMPLES * (option.work == Work.GATHER)  # so that it can be named by itself
        return cls(option.name, option.option or plain, option.work == Work.RESPOND)

    @property
    def key(self) -> str:
        return f"{self.name}: {self.option}" if self.option else self.name

    @property
    def whole(self) -> "Title":
        """The action, with all its options."""
        return self._replace(option="")


class Advice(NamedTuple):
    """The fields of `context.ActionAdvice`, in its order."""

    never: bool = False
    early: float = 0.0
    late: float = 0.0
    weight: float = 1.0
    nerve: float = 1.0

    def over(self, learned: "Advice") -> "Advice":
        """Worths add up, and factors multiply. Only this one can bar the action."""
        worths = self.early + learned.early, self.late + learned.late
        return Advice(self.never, *worths, self.weight * learned.weight, self.nerve * learned.nerve)


USUAL, NEVER = Advice(), Advice(never=True)


@dataclass(frozen=True)
class Playbook:
    habits: Mapping[str, float] = field(default_factory=dict)
    """Factors on the general weights, by name."""
    advice: Mapping[Title, Advice] = field(default_factory=dict)
    foresight: bool = True
    route: str = ""
    """The route that it keeps to while that is open. With none, whichever looks easiest."""

    carried: Mapping[str, float] = field(default_factory=dict)
    """In a campaign: what a unit of each quantity is worth at the mission's end, in pawns."""
    aims: Sequence[str] = ()
    """Those of them, each there or not, that it works for as if they were objectives."""
    earliest_win: int = 0
    """The sol until which it puts the win off, for its aims or to prepare in general."""

    def on(self, title: Title) -> Advice:
        """An option follows its own advice, or else its action's. `never` bars every option."""
        whole = self.advice.get(title.whole, USUAL)
        return whole if whole.never else self.advice.get(title, whole)

    def over(self, learned: "Playbook") -> "Playbook":
        """A designer's playbook, laid over one that was learned."""
        habits = {name: f * learned.habits.get(name, 1.0) for name, f in self.habits.items()}
        named = [t for t in (*learned.advice, *self.advice) if {t, t.whole} & self.advice.keys()]
        advice = {title: self.on(title).over(learned.on(title)) for title in named}
        return Playbook(
            {**learned.habits, **habits},
            {**learned.advice, **advice},
            route=self.route or learned.route,
        )

    def advising(self, title: Title, advice: Advice) -> "Playbook":
        return replace(self, advice={**self.advice, title: advice})

    def without(self, titles: Iterable[Title]) -> "Playbook":
        return replace(self, advice={**self.advice, **dict.fromkeys(titles, NEVER)})


BY_THE_BOOK = Playbook()
NOVICE = Playbook({"nerve": 1.5, "drive": 2.0, "calm": 2.0, "rest": 1.5}, foresight=False)
"""Chosen, not fitted: it rolls readily, and makes up for short sight by pressing on."""
