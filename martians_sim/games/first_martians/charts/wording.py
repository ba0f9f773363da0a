"""A scenario's entries in plain sentences, for the sheet."""

from collections.abc import Iterator, Sequence

from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.cast import Skill
from martians_sim.games.first_martians.scenario.entries import (
    Card,
    Choice,
    Conditional,
    Event,
    Happening,
    Objective,
    PawnAction,
    Repeatable,
)
from martians_sim.games.first_martians.scenario.options import Option
from martians_sim.games.first_martians.scenario.terms import Terms
from martians_sim.report.scales import as_percent
from martians_sim.words import capitalised, counted

_WORK = {
    Work.PLANT: "put a seedling on slot 1 (it and a greenhouse must be free, the Farm running)",
    Work.RESTART: "turn over a Shutdown tile, and discard it if its cost is paid and output allows",
    Work.REPAIR: "repair a part",
    Work.STRIP: "repair a part with the same kind from another facility, which breaks it there",
    Work.UNBLOCK: "unblock a rover",
}


def sentences(*clauses: str) -> str:
    return " ".join(f"{capitalised(clause)}." for clause in clauses if clause)


def objective(terms: Terms, goal: Objective) -> str:
    return sentences(
        f"needs {terms.conditions(goal)}" if goal.has_conditions else "needs nothing",
        "counts only while that holds" * goal.keep,
        _labelled("when first met: ", terms.effects(goal.effects, goal.lasts)),
    )


def timing(event: Event) -> str:
    if event.chance is None:
        when = f"sol {event.sol}" if event.sol else "every sol"
    else:
        when = f"{as_percent(event.chance)} chance " + (
            f"on sol {event.sol}" if event.sol else "each sol"
        )
    return capitalised(when + (f", at most {_times(event.times)}" if event.times else ""))


def happening(terms: Terms, entry: Happening) -> Iterator[str]:
    """An event, a card or a tile's front, a paragraph at a time."""
    seat = dict(entry)["seat"]
    cost = terms.cost(entry.cost) if isinstance(entry, Card) else ""
    has_sequel = entry.choices or entry.later or entry.response
    effects = terms.effects(entry.effects, entry.lasts) or ("" if has_sequel else "no effect")
    yield sentences(
        _only_if(terms, entry) + effects if effects else _only_if(terms, entry).removesuffix(": "),
        f"strikes {terms.whom(seat)}" if seat else "",
        _labelled("to discard it, pay ", cost),
    )
    if entry.choices:
        yield "Choose one:"
        yield from (f"• {_choice(terms, choice, entry.lasts)}" for choice in entry.choices)
    delay = counted(entry.delay, "sol")
    if later := terms.effects(entry.later, entry.lasts):
        unless = ", unless the response has succeeded" if entry.response else ""
        unless += f", with a {as_percent(entry.later_chance)} chance" * (entry.later_chance < 1)
        yield sentences(f"{delay} later{unless}: {later}")
    if task := entry.response:
        name = f' "{task.name}"' if task.name else ""
        yield sentences(
            f"response{name}, open for {delay}: {counted(task.pawns, 'pawn')}",
            f"taken as {task.type.title()}" if task.type else "",
            f"in the {terms.facility(task.facility)}" if task.facility else "",
            *_terms_of(terms, task, task.type),
            _labelled("pay ", terms.cost(task.cost)),
            _labelled("on success: ", terms.effects(task.effects, task.lasts)),
        )


def action(terms: Terms, options: Sequence[Option]) -> Iterator[str]:
    """An action with all its options, a paragraph at a time."""
    first = options[0]
    if len(options) == 1:
        yield sentences(_outcome(terms, first))
    else:
        yield "Choose one:"
        yield from (f"• {sentences(_outcome(terms, option))}" for option in options)
    where = " in each farm" * (first.work == Work.PLANT and len(options) > 1)
    yield sentences(*_terms_of(terms, first.task, first.type), *_limits(first.task, where))


def skill(terms: Terms, entry: Skill) -> str:
    return sentences(_only_if(terms, entry) + terms.skill(entry))


def _outcome(terms: Terms, option: Option) -> str:
    task = option.task
    cargo = f"take {counted(option.cargo, 'sample')} from the map" if option.cargo else ""
    results = [_WORK.get(option.work, ""), cargo, terms.effects(task.effects, task.lasts)]
    if option.work == Work.PLANT and option.option:
        results[0] = f"the same, in the {terms.facility(option.option)}"
    return _paying(terms, task, ", ".join(filter(None, results)))


def _choice(terms: Terms, choice: Choice, lasts: int | None) -> str:
    words = _only_if(terms, choice) + _paying(
        terms, choice, terms.effects(choice.effects, choice.lasts or lasts)
    )
    return f"{choice.name} – {words}." if choice.name else sentences(words)


def _paying(terms: Terms, entry: PawnAction | Choice, result: str) -> str:
    cost = _labelled("pay ", terms.cost(entry.cost))
    return ": ".join(filter(None, (cost, result))) or "no effect"


def _terms_of(terms: Terms, task: PawnAction, kind: str | None) -> Iterator[str]:
    yield _labelled("needs ", terms.conditions(task))
    if task.seat:
        yield f"{terms.whom(task.seat)} must lead it"
    if kind in hub.DICE:
        yield f"rolls the {kind.title()} dice, unless one more pawn is placed"
    if task.is_outdoors(kind):
        yield "outdoors: Scorpio may help"


def _limits(task: PawnAction, where: str) -> Iterator[str]:
    if isinstance(task, Repeatable):
        if task.per_sol < limits.JOBS:
            yield f"at most {_times(task.per_sol)} a sol{where}"
        if task.times:
            yield f"at most {counted(task.times, 'success', 'successes')} in a game"


def _only_if(terms: Terms, entry: Conditional) -> str:
    return f"only with {terms.conditions(entry)}: " if entry.has_conditions else ""


def _labelled(label: str, words: str) -> str:
    return label + words if words else ""


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
