"""A scenario's entries in whole sentences: plain with `Terms`, emphasised with `PrintedTerms`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from martians_sim.estimates import exact_percent
from martians_sim.games.first_martians.printouts.dice import roll_for
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.set_up import FACILITY_HEADINGS, added_facility
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.conditions import flag
from martians_sim.games.first_martians.scenario.declarations import Role
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import (
    ACTION_TYPES,
    Card,
    Choice,
    Event,
    Loss,
    Objective,
    PawnAction,
    Repeatable,
    Response,
)
from martians_sim.games.first_martians.scenario.map import PLAIN_SAMPLES, Place, Tile
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.first_martians.scenario.options import Option, permanent_options
from martians_sim.games.first_martians.scenario.terms import Terms, join_effects
from martians_sim.report.emphasis import MARK, italic, strong
from martians_sim.words import Passage, counted, listed

_TICK_BOXES = 6
_WORK = {
    Work.RESTART: "turn a Shutdown tile face up, and resolve it if it was face down. If output "
    "covers one more facility and you pay the tile's cost, shuffle it back into its stack",
    Work.REPAIR: "repair a part of a running facility",
    Work.STRIP: "repair a part by breaking the same kind in another facility (both must run)",
}


def sentences(*clauses: str) -> str:
    first_letter = re.compile(f"^{MARK}?.")
    return " ".join(first_letter.sub(lambda m: m[0].upper(), f"{c}.") for c in clauses if c)


def _strong(terms: Terms, words: str, icon: str = "") -> str:
    return strong(words, icon) if isinstance(terms, PrintedTerms) else words


def _aside(terms: Terms, flavour: str) -> str:
    words = f"({flavour})"
    return flavour and f" {italic(words) if isinstance(terms, PrintedTerms) else words}"


def paragraphs(terms: Terms, entry: Event | Card, is_tile: bool = False) -> list[str]:
    return labelled(terms, passages(terms, entry, is_tile))


def labelled(terms: Terms, parts: Iterable[Passage]) -> list[str]:
    """Each passage as a paragraph that begins with its label."""
    return [f"{_strong(terms, label and f'{label}:')} {words}".strip() for label, words, _ in parts]


def how_to_win(mission: Mission) -> str:
    return f"{winning(mission)} {losing(mission)}"


def winning(mission: Mission) -> str:
    sound = ""
    if (most := mission.threshold) is not None:
        sound = (
            f", with at most {counted(most, 'broken part')}" if most else ", with no part broken"
        )
    if routes := mission.routes:
        shared = ", and those that have no route," * any(
            not goal.route for goal in mission.mandatory
        )
        win = f"meet every objective of one route ({listed(routes, 'or')}){shared}"
        win += f" by the end of sol {mission.sols}"
    elif mission.mandatory:
        which = "that is not optional" if len(mission.mandatory) < len(mission.objectives) else ""
        win = f"meet every objective {which}".strip() + f" by the end of sol {mission.sols}"
    else:
        win = f"be alive at the end of sol {mission.sols}"
    return sentences(f"to win, {win}{sound}")


def losing(mission: Mission) -> str:
    has_deadline = any(goal.by_sol and not goal.route for goal in mission.mandatory)
    can_close = any(goal.by_sol and goal.route for goal in mission.mandatory)
    needed = "has no route" if mission.routes else "is needed"
    fatal = counted(mission.rules.wounds_to_die, "wound")
    if any(role.wounds_to_die for role in mission.roles):
        fatal += ", or the number that their role gives"
    return sentences(
        f"the game is lost at once if anybody reaches {fatal}",
        f"it is also lost if an objective that {needed} misses its deadline" * has_deadline,
        "a missed deadline closes its route, and the game is lost when none is left" * can_close,
    )


def due(goal: Objective) -> str:
    when = f"By sol {goal.by_sol}" if goal.by_sol else "Any sol"
    route = f", on the route {goal.route}" if goal.route else ""
    return f"{when}, optional" if goal.optional else when + route


def objective(terms: Terms, goal: Objective) -> str:
    reward = terms.effects(goal.effects, goal.lasts)
    return sentences(
        f"met when {terms.conditions(goal)}",
        "it counts only while that holds" * goal.keep,
        reward and f"when it is first met, {reward}",
    )


def loss(terms: Terms, entry: Loss) -> str:
    return sentences(f"the game is lost if {terms.conditions(entry)}")


def wound_track(mission: Mission, role: Role) -> str:
    marks = mission.rules.wound_marks if role.wound_marks is None else role.wound_marks
    return sentences(
        f"dies at {counted(role.wounds_to_die or mission.rules.wounds_to_die, 'wound')}",
        f"{'marks' if marks[1:] else 'mark'} at {listed(marks)}" if marks else "no marks",
    )


def skills(terms: Terms, role: Role) -> Iterator[tuple[str, str]]:
    """Each skill's rule, and its flavour."""
    for skill in terms.mission.skills:
        if skill.role == role.name:
            rule = f"{_strong(terms, skill.name)} – {sentences(terms.skill(skill))}"
            yield rule + boxes(skill.times), skill.text


def boxes(times: int | None) -> str:
    """A box to tick for each use."""
    return " " + "☐" * times if times and times <= _TICK_BOXES else ""


def timing(event: Event, *, with_dice: bool = True) -> str:
    if event.chance == 0:
        return "Never."
    when = f"on sol{'s' * (len(event.sols) > 1)} {listed(event.sols)}" if event.sol else "every sol"
    if event.times:
        when += f", at most {_times(event.times)} in a game"
        when += " (each astronaut struck counts as once)" * (event.seat == "each")
    if event.chance in (None, 1):
        return sentences(when)
    assert event.chance is not None
    each = " for each astronaut" * (event.seat == "each")
    if not with_dice:
        return sentences(f"{when}, with a chance of {exact_percent(event.chance)}{each}")
    return sentences(when, roll_for(event.chance).words(event.chance, each))


def passages(terms: Terms, entry: Event | Card, is_tile: bool = False) -> Iterator[Passage]:
    """The rules text of an event, a card, a tile of the map or, with `is_tile`, a Shutdown tile."""
    if terms.mission.map and isinstance(entry, Tile):
        yield from [*_tile(terms, entry)] or [Passage("", "No effect.")]
        return
    yield from _resolving(terms, entry)
    if is_tile and isinstance(entry, Card):
        cost = terms.cost(entry.cost)
        yield Passage("To discard this tile", sentences(f"pay {cost or 'nothing'}"), "hammer")


def _tile(terms: Terms, tile: Tile) -> Iterator[Passage]:
    samples = listed(
        _strong(terms, counted(count, "sample") + of_kind, "flask")
        for kind, count in tile.samples.items()
        if count
        for of_kind in [f" of {terms.quantity(kind)}" * (kind != PLAIN_SAMPLES)]
    )
    if samples:
        yield Passage("", f"Lay it with {samples}.")
    is_never_explored = isinstance(tile, Place) and tile.explored  # so its effects never come
    if (tile.effects or tile.choices or tile.later or tile.response) and not is_never_explored:
        first, *rest = _resolving(terms, tile)
        if first.label:
            first, rest = Passage("", ""), [first, *rest]
        yield from (Passage("When it is explored", first.words, "compass"), *rest)
    if terrain := sentences(
        f"it costs {_strong(terms, counted(tile.pawns, 'pawn'), 'pawn')} more" * bool(tile.pawns),
        terms.effects(tile.passing, tile.lasts),
        "rough ground: its rover risks a Blocked token" * tile.rough,
    ):
        yield Passage("On each action to or through it", terrain, "warning")
    if tile.cliff:
        yield Passage("Cliff", "No trail crosses its outer edge.", "mountains")


def whereabouts(spot: Place) -> str:
    if spot.hidden:
        return f"Hidden in ring {spot.ring}."
    where = f"on {spot.space}" if spot.space else f"in ring {spot.ring}, in a random direction"
    return sentences(where, "it starts explored" if spot.explored else "it starts unexplored")


def _resolving(terms: Terms, entry: Event | Card) -> Iterator[Passage]:
    whom = terms.whom(entry.seat) + " in turn" * (entry.seat == "each") if entry.seat else ""
    has_more = entry.choices or entry.later or entry.response
    if effects := terms.effects(entry.effects, entry.lasts):
        # A condition that fails stops all of the card, and not only its first sentence.
        now = sentences(effects if has_more else terms.provided(entry, effects))
    else:
        now = "" if has_more else "No effect."
    if has_more and (only_if := terms.only_if(entry)):
        now = f"{sentences(f'resolve this {only_if}')} {now}".strip()
    if now:
        yield Passage(whom and f"For {whom}", now)
    elif whom:
        yield Passage("", f"This strikes {whom}.")
    if entry.choices:
        yield Passage("Choose one", "", "fork")
        yield from (Passage("", f"• {_choice(terms, each, entry.lasts)}") for each in entry.choices)
    yield from _follow_up(terms, entry)


def _follow_up(terms: Terms, entry: Event | Card) -> Iterator[Passage]:
    if task := entry.response:
        spans = {1: "this sol only", 2: "this sol or the next"}
        span = spans.get(entry.delay, f"within {entry.delay} sols (counting this one)")
        name = f' "{task.name}"' if task.name else ""
        yield Passage(f"Response{name}, {span}", _response(terms, entry.name, task), "pawn")
    if later := terms.effects(entry.later, entry.lasts):
        label = f"{counted(entry.delay, 'sol')} later"
        label += ", unless the response succeeded" * bool(entry.response)
        if not entry.seat and _is_personal(terms.mission, entry.later):
            later = f"for that sol's first player, {later}"  # and not for whoever drew it (E2)
        if entry.later_chance == 0:
            yield Passage(label, "Nothing happens.", "clock")
        elif entry.later_chance < 1:
            roll = roll_for(entry.later_chance).words(entry.later_chance)
            yield Passage(label, sentences(roll, f"if it does, {later}"), "clock")
        else:
            yield Passage(label, sentences(later), "clock")


def _is_personal(mission: Mission, effects: Effects) -> bool:
    personal = ("wound", "draw", *BY_SEAT, *mission.personal)
    return any(name in personal for name, _ in effects.in_order())


def _response(terms: Terms, name: str, task: Response) -> str:
    option = Option(name, "", task.type, Work.RESPOND, task)
    where, cost = place(terms, option), terms.cost(task.cost)
    gain = terms.effects(task.effects, task.lasts)
    rules = sentences(
        f"place {_strong(terms, price(option))}"
        + (where and f" on the {where}")
        + (cost and f", and pay {cost}"),
        counts_as(option),
        *_terms_of(terms, option),
        gain and f"on a success, {gain}",
    )
    lines = [rules + _aside(terms, task.text), *_choices(terms, task), failure(terms, option)]
    return "\n".join(filter(None, lines))


def _choices(terms: Terms, task: PawnAction) -> Iterator[str]:
    yield from ["After a success, choose one:"] * bool(task.choices)
    yield from (f"• {_choice(terms, each, task.lasts)}" for each in task.choices)


def failure(terms: Terms, option: Option) -> str:
    effects = on_failure(terms, option)
    return effects and f"{_strong(terms, 'If its roll fails:')} {effects}"


def on_failure(terms: Terms, option: Option) -> str:
    """Empty for an action that no die can make fail."""
    has_dice = option.type and ACTION_TYPES[option.type][1]
    return sentences(terms.effects(option.task.on_failure, option.task.lasts)) if has_dice else ""


def _choice(terms: Terms, choice: Choice, lasts: int | None) -> str:
    result = terms.paying(choice.cost, terms.effects(choice.effects, choice.lasts or lasts))
    words = sentences(result or "do nothing", terms.only_if(choice))
    words += _aside(terms, choice.text)
    return f"{_strong(terms, choice.name)} – {words}" if choice.name else words


def actions(mission: Mission) -> list[list[Option]]:
    """The options of each action that takes pawns, as it is with no upgrade."""
    return [
        options
        for (_, upgrades), options in versions(mission).items()
        if not (upgrades or options[0].installs)
    ]


def versions(mission: Mission) -> dict[tuple[str, tuple[str, ...]], list[Option]]:
    """The options of each action or installation, by its name and the upgrades that edit it."""
    jobs = (option for option in permanent_options(mission) if not option.is_skill)
    return {key: [*group] for key, group in groupby(jobs, lambda each: (each.name, each.upgrades))}


def price(option: Option) -> str:
    is_far = option.work in (Work.EXPLORE, Work.GATHER) or bool(option.task.at)
    return counted(option.task.pawns, "pawn") + " + distance" * is_far


def place(terms: Terms, option: Option) -> str:
    hosts = terms.mission.base.hosts(option.facility) if option.facility else []
    return listed(map(terms.facility, hosts), "or")


def counts_as(option: Option) -> str:
    is_built_in = option.work != Work.RESPOND and option.type == option.name
    return f"counts as {option.type.title()}" if option.type and not is_built_in else ""


def rovers(option: Option) -> str:
    """Which rovers can go on an action that needs none (A4)."""
    if option.task.rover:
        return ""
    if option.type == "explore":
        return "Froggy or Scorpio may help"
    return "Scorpio may help" * option.task.is_outdoors(option.type)


def action(terms: Terms, options: Sequence[Option]) -> Iterator[str]:
    """An action with all its options, a paragraph at a time."""
    first = options[0]
    yield from outcomes(terms, options, with_costs=True)
    yield from filter(None, [failure(terms, first)])
    yield sentences(counts_as(first), *_terms_of(terms, first), *attempts(options))


def outcomes(terms: Terms, options: Sequence[Option], *, with_costs: bool) -> Iterator[str]:
    """What a success does. Options that read the same, as do kinds of sample, are given once."""
    task = options[0].task
    results = dict.fromkeys(
        terms.paying(each.task.cost if with_costs else {}, _outcome(terms, each))
        for each in options
    )
    yield from ["Choose one:"] * (len(results) > 1)
    for result in results:
        if result or not (task.choices or options[0].installs):
            yield "• " * (len(results) > 1) + sentences(result or "no effect")
    yield from _choices(terms, task)


def _outcome(terms: Terms, option: Option) -> str:
    task, mission = option.task, terms.mission
    is_noted = flag("done", option.name) in mission.flags and not option.installs
    is_noted = is_noted and mission.deeds(option.name)[0][0] == "actions"
    effects = terms.effects(task.effects, task.lasts)
    return join_effects([_work(terms, option), effects]) or "note that it is done" * is_noted


def _work(terms: Terms, option: Option) -> str:
    """What a built-in action does besides its effects."""
    if option.work == Work.PLANT:
        farm = terms.facility(option.option or "farm")
        return (
            f"put a seedling on slot 1 of the {farm} (it must be running, with that slot and a "
            "greenhouse free)"
        )
    if option.work == Work.GATHER:
        work, gain = "take the nearest sample off the map", counted(option.cargo, "sample")
        if terms.mission.map:
            work = "take a sample off an explored tile"
            gain = f"{option.cargo} of its kind" if terms.mission.sample_kinds[1:] else gain
        return work + f", to gain {gain} at Clean-up" * bool(option.cargo)
    if option.work == Work.EXPLORE and terms.mission.map:
        return "lay the tile of the space explored"
    if option.work == Work.UNBLOCK:
        return f"take a Blocked token off {hub.ROVERS[option.unblocks]}"
    return _WORK.get(option.work, "")


def _terms_of(terms: Terms, option: Option) -> Iterator[str]:
    yield terms.only_if(option.task)
    yield from _means(terms, option.task)
    if option.type in hub.DICE:
        yield f"roll the {option.type.title()} dice, unless you place one more pawn"
    yield rovers(option)


def has_one_cost(terms: Terms, options: Sequence[Option]) -> bool:
    return len({terms.cost(each.task.cost) for each in options}) == 1


def requirements(terms: Terms, options: Sequence[Option]) -> list[str]:
    """A sentence for each. A cost is among them if every option has it."""
    task = options[0].task
    cost = terms.cost(task.cost) * has_one_cost(terms, options)
    needs = [cost and f"pay {cost}", *terms.clauses(task), *_means(terms, task)]
    return [sentences(need) for need in needs if need]


def _means(terms: Terms, task: PawnAction) -> Iterator[str]:
    """Where it is done, with which rover, and by whom."""
    if task.at:
        yield f"go to {_strong(terms, task.at)}, which must be explored"
    if task.rover:
        rover = listed(hub.ROVERS[1:], "or") if task.rover == "any" else task.rover
        yield f"take {_strong(terms, rover)}"
    if task.seat:
        yield f"{terms.whom(task.seat)} must lead it"


def attempts(options: Sequence[Option]) -> Iterator[str]:
    """How often an action can be tried, and can succeed."""
    if isinstance(task := options[0].task, Repeatable):
        if task.per_sol < min(limits.JOBS, task.times or limits.JOBS):  # else `times` says it (A1)
            where = " in each farm" * (options[0].work == Work.PLANT and len(options) > 1)
            yield f"at most {_times(task.per_sol)} a sol{where}"
        if task.times:
            yield f"at most {counted(task.times, 'success', 'successes')} in a game"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def facility(row: hub.Row) -> str:
    return sentences(*map(": ".join, zip(FACILITY_HEADINGS, added_facility(row), strict=True)))
