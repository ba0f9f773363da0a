"""A scenario's entries in whole sentences: plain with `Terms`, emphasised with `PrintedTerms`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from martians_sim.estimates import exact_percent
from martians_sim.files.tree import KeyPath
from martians_sim.games.first_martians.printouts.dice import roll_for
from martians_sim.games.first_martians.printouts.printed_terms import PrintedTerms
from martians_sim.games.first_martians.printouts.set_up import FACILITY_HEADINGS, added_facility
from martians_sim.games.first_martians.rules import hub, limits
from martians_sim.games.first_martians.rules.codes import Work
from martians_sim.games.first_martians.scenario.declarations import Role
from martians_sim.games.first_martians.scenario.effects import Effects
from martians_sim.games.first_martians.scenario.entries import (
    Card,
    Choice,
    Event,
    Loss,
    Objective,
    PawnAction,
    Repeatable,
    Response,
)
from martians_sim.games.first_martians.scenario.house_rules import BUILT_IN_ACTIONS
from martians_sim.games.first_martians.scenario.model import BY_SEAT, Mission
from martians_sim.games.first_martians.scenario.names import holds_tiles
from martians_sim.games.first_martians.scenario.options import Option, permanent_options
from martians_sim.games.first_martians.scenario.terms import Terms, join_effects
from martians_sim.report.emphasis import MARK, italic, strong
from martians_sim.words import Passage, counted, listed

_WORK = {
    Work.RESTART: "turn a Shutdown tile face up, and resolve it if it was face down. If output "
    "covers one more facility and you pay the tile's cost, shuffle it back into its stack",
    Work.REPAIR: "repair a part of a running facility",
    Work.STRIP: "repair a part by breaking the same kind in another facility (both must run)",
    Work.UNBLOCK: "take a Blocked token off Froggy",
}
_ON_DEMAND = "Draw one when an effect says so."
# Each deck's title, and when it is drawn.
_DECKS = {
    "event": ("Event deck", "Draw the top card at the end of every Event phase."),
    **{
        block: (
            f"{block.title()} malfunctions",
            f"The first player draws one when that track reaches {hub.CARD_AT}.",
        )
        for block in hub.BLOCKS
    },
    "adventure": ("Adventure deck", "Draw one when a die shows an adventure."),
    "region": ("Region deck", _ON_DEMAND),
    **{
        f"{name}_tiles": (
            f"{name.title()} Shutdown tiles",
            "Lay each face down. If the stack is empty, use a tile with no effect and no cost.",
        )
        for name in hub.RESOURCES
    },
}


def sentences(*clauses: str) -> str:
    first_letter = re.compile(f"^{MARK}?.")
    return " ".join(first_letter.sub(lambda m: m[0].upper(), f"{c}.") for c in clauses if c)


def _strong(terms: Terms, words: str) -> str:
    return strong(words) if isinstance(terms, PrintedTerms) else words


def _aside(terms: Terms, flavour: str) -> str:
    words = f"({flavour})"
    return flavour and f" {italic(words) if isinstance(terms, PrintedTerms) else words}"


def paragraphs(terms: Terms, entry: Event | Card, is_tile: bool = False) -> list[str]:
    """An entry's `passages`, each as a paragraph that begins with its label."""
    return [
        f"{_strong(terms, label and f'{label}:')} {words}".strip()
        for label, words, _ in passages(terms, entry, is_tile)
    ]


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
            yield f"{_strong(terms, skill.name)} – {sentences(terms.skill(skill))}", skill.text


def timing(event: Event, *, with_dice: bool = True) -> str:
    if event.chance == 0:
        return "Never."
    when = f"on sol {event.sol}" if event.sol else "every sol"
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
    """The rules text of an event, a card or a tile's front."""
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
    if is_tile and isinstance(entry, Card):
        cost = terms.cost(entry.cost)
        yield Passage("To discard this tile", sentences(f"pay {cost or 'nothing'}"), "hammer")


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
    return rules + _aside(terms, task.text)


def _choice(terms: Terms, choice: Choice, lasts: int | None) -> str:
    result = terms.paying(choice.cost, terms.effects(choice.effects, choice.lasts or lasts))
    words = sentences(result or "do nothing", terms.only_if(choice))
    words += _aside(terms, choice.text)
    return f"{_strong(terms, choice.name)} – {words}" if choice.name else words


def decks_in_play(mission: Mission) -> dict[str, list[Card]]:
    """The decks that have cards, by name: the game's, and then the mission's own."""
    return {
        name: cards
        for name in dict.fromkeys([*_DECKS, *mission.decks])
        if (cards := [card for card in mission.decks.get(name, ()) if card.copies])
    }


def deck_title(name: str) -> str:
    return _DECKS[name][0] if name in _DECKS else f"The {name} deck"


def deck_size(name: str, cards: Sequence[Card]) -> str:
    return counted(sum(card.copies for card in cards), "tile" if holds_tiles(name) else "card")


def decks(mission: Mission) -> Iterator[tuple[str, str, list[Card], bool]]:
    """Each deck that has cards: its title, when it is drawn, the cards, and if they are tiles."""
    for name, cards in decks_in_play(mission).items():
        use = _DECKS[name][1] if name in _DECKS else _ON_DEMAND
        yield deck_title(name), use, cards, holds_tiles(name)


def actions(mission: Mission) -> list[list[Option]]:
    """The options of each action that takes pawns."""
    jobs = (option for option in permanent_options(mission) if not option.is_skill)
    return [list(group) for _, group in groupby(jobs, lambda option: option.name)]


def price(option: Option) -> str:
    distance = " + distance" * (option.work in (Work.EXPLORE, Work.GATHER))
    return counted(option.task.pawns, "pawn") + distance


def place(terms: Terms, option: Option) -> str:
    hosts = terms.mission.base.hosts(option.facility) if option.facility else []
    return listed(map(terms.facility, hosts), "or")


def counts_as(option: Option) -> str:
    is_built_in = option.work != Work.RESPOND and option.type == option.name
    return f"counts as {option.type.title()}" if option.type and not is_built_in else ""


def rovers(option: Option) -> str:
    """Which rovers can go on an action (A4)."""
    if option.type == "explore":
        return "Froggy or Scorpio may help"
    return "Scorpio may help" * option.task.is_outdoors(option.type)


def action(terms: Terms, options: Sequence[Option]) -> Iterator[str]:
    """An action with all its options, a paragraph at a time."""
    first = options[0]
    yield from outcomes(terms, options, with_costs=True)
    yield sentences(counts_as(first), *_terms_of(terms, first), *attempts(options))


def outcomes(terms: Terms, options: Sequence[Option], *, with_costs: bool) -> Iterator[str]:
    yield from ["Choose one:"] * (len(options) > 1)
    for option in options:
        result = terms.paying(option.task.cost if with_costs else {}, _outcome(terms, option))
        yield "• " * (len(options) > 1) + sentences(result or "no effect")


def _outcome(terms: Terms, option: Option) -> str:
    task, work = option.task, _WORK.get(option.work, "")
    if option.work == Work.PLANT:
        farm = terms.facility(option.option or "farm")
        work = f"put a seedling on slot 1 of the {farm} (it must be running, with that slot and a "
        work += "greenhouse free)"
    if option.work == Work.GATHER:
        work = "take the nearest sample off the map"
        work += f", to gain {counted(option.cargo, 'sample')} at Clean-up" * bool(option.cargo)
    return join_effects([work, terms.effects(task.effects, task.lasts)])


def _terms_of(terms: Terms, option: Option) -> Iterator[str]:
    yield terms.only_if(option.task)
    yield leader(terms, option.task)
    if option.type in hub.DICE:
        yield f"roll the {option.type.title()} dice, unless you place one more pawn"
    yield rovers(option)


def leader(terms: Terms, task: PawnAction) -> str:
    return f"{terms.whom(task.seat)} must lead it" if task.seat else ""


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


def entries_in_words(mission: Mission) -> Iterator[tuple[KeyPath, list[str]]]:
    """Each entry's paragraphs, by its list and its name."""
    terms = Terms(mission)
    yield (), [how_to_win(mission)]
    for goal in mission.objectives:
        yield ("objectives", goal.name), [f"{due(goal)}. {objective(terms, goal)}"]
    for entry in mission.losses:
        yield ("losses", entry.name), [loss(terms, entry)]
    for options in actions(mission):
        name, where = options[0].name, place(terms, options[0])
        path = ("rules", "actions", name) if name in BUILT_IN_ACTIONS else ("actions", name)
        cost = sentences(price(options[0]) + (where and f", in the {where}"))
        yield path, [cost, *filter(None, action(terms, options))]
    for event in mission.events:
        when = timing(event, with_dice=False)
        yield ("events", event.name), [when, *paragraphs(terms, event)]
    for added, row in zip(mission.facilities, mission.base.added, strict=True):
        yield ("facilities", added.name), [facility(row)]
    for role in mission.roles:
        yield ("roles", role.name), [wound_track(mission, role)]
    for skill in mission.skills:
        yield ("skills", skill.name), [sentences(f"the {skill.role}", terms.skill(skill))]
    for deck, cards in mission.decks.items():
        for card in cards:
            yield ("decks", deck, card.name), paragraphs(terms, card, holds_tiles(deck))
