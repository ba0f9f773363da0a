"""A playbook as a TOML file that a designer can read and edit."""

import hashlib
import json
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import tomlkit
from pydantic import Field

from martians_sim.errors import CrewError, Problem, ScenarioError
from martians_sim.files.schema import TomlTable, Whole
from martians_sim.files.shapes import file_shape
from martians_sim.files.spelling import normalise_keys
from martians_sim.files.toml import read_toml
from martians_sim.files.tree import Node
from martians_sim.files.validation import Finding, validate
from martians_sim.games.first_martians.crews.playbook import USUAL, Advice, Playbook, Title
from martians_sim.games.first_martians.crews.weights import HABITS
from martians_sim.games.first_martians.scenario.lowering import Lowered
from martians_sim.words import counted, listed, match, suggestion

FORMAT = 1
_BASES = ("standard", "veteran", "none")
_Factor = Annotated[float, Field(ge=0.01, le=100)]
_Worth = Annotated[float, Field(ge=-10_000, le=10_000)]
_LEGEND = """
# What is not listed is played by the general weights. Worth is counted in pawns.
#   never = true   it is never done, and the crew looks for another way
#   early, late    added to its worth on the first sol and on the last, and in step between
#   weight         its own worth is multiplied by this
#   nerve          above 1, the crew rolls the dice for it sooner than spend a pawn to be sure"""


class _Advice(TomlTable):
    never: bool = USUAL.never
    early: _Worth = USUAL.early
    late: _Worth = USUAL.late
    weight: _Factor = USUAL.weight
    nerve: _Factor = USUAL.nerve


class _File(TomlTable):
    format: Annotated[int, Whole(1, FORMAT)] = FORMAT
    learned_on: str = ""
    based_on: str = ""
    route: str = ""
    habits: dict[str, _Factor] = {}
    actions: dict[str, _Advice] = {}
    responses: dict[str, _Advice] = {}


def _checksum(lowered: Lowered) -> str:
    """Of what the designer wrote, less its words, so that it holds from one version to the next."""
    text = json.dumps(lowered.mission.without_words(), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def written(playbook: Playbook, lowered: Lowered) -> str:
    name = "".join(filter(str.isprintable, lowered.mission.name))
    lines = [
        f"# A playbook for {name}. Play it with --crew and this file's name.",
        f"format = {FORMAT}",
        f'learned_on = "{_checksum(lowered)}"  # so that you are told when the scenario changes',
        *[f"route = {tomlkit.item(playbook.route).as_string()}  # kept to while it is open"]
        * bool(playbook.route),
        "\n# Above 1, the crew cares more for it than the general weights do.\n[habits]",
        *(f"{f'{h} = {playbook.habits.get(h, 1.0)}':<18}# {cares}" for h, cares in HABITS.items()),
        _LEGEND,
    ]
    for table, is_response in (("[actions]", False), ("\n[responses]", True)):
        lines.append(table)
        for title, advice in playbook.advice.items():
            if title.is_response == is_response and advice != USUAL:
                said = {k: v for k, v in advice._asdict().items() if v != getattr(USUAL, k)}
                keys = ", ".join(f"{key} = {str(value).lower()}" for key, value in said.items())
                lines.append(f"{tomlkit.key(title.key).as_string()} = {{ {keys} }}")
    return "\n".join(lines) + "\n"


def read(file: str, lowered: Lowered) -> tuple[Playbook, str]:
    """The playbook, and the crew that it is based on.

    A name that the scenario lacks is an error, unless it has changed under the file.
    """
    if not Path(file).is_file():
        raise CrewError(f'There is no playbook "{file}". Write one with learn --write.')
    try:
        document = read_toml(Path(file), file)
    except ScenarioError as error:
        raise _refusal(error.problems) from None
    if document.find("sols") or document.find("extends"):
        raise CrewError(f"{file} is a scenario, not a playbook. Write one with learn --write.")
    document, repeated = normalise_keys(document, file_shape(_File))
    given, problems = validate(document, _File, None, _unknown_names, {})
    if given is None or repeated:
        raise _refusal([*repeated, *problems])

    habits = {str(match(name, HABITS)): factor for name, factor in given.habits.items()}
    found = list(_titled(given, document, lowered))
    lacking = [each for each, _ in found if isinstance(each, Problem)]
    routes = lowered.mission.routes
    if given.route and not match(given.route, routes):
        words = f"the scenario has no such route. {suggestion(given.route, routes)}"
        lacking.append(document.problem(("route",), words))
    if given.learned_on not in ("", _checksum(lowered)):
        notice = "%s no longer fits: it was learned on other rules, set-up or crew size than %s "
        notice += (
            "has here. It is played all the same, but a crew that learns afresh may do better.%s"
        )
        passed_over = "".join(f"\n{problem} It is passed over." for problem in lacking)
        facts = (file, lowered.mission.name, passed_over)
        logging.getLogger(__name__).warning(notice, *facts, extra={"each_time": True})
    elif lacking:
        raise _refusal(lacking)
    advice = {each: said for each, said in found if isinstance(each, Title)}
    base = match(given.based_on, _BASES) or ("none" if given.learned_on else "standard")
    return Playbook(habits, advice, route=match(given.route, routes) or ""), base


def _unknown_names(given: _File) -> Iterator[Finding]:
    if given.based_on and match(given.based_on, _BASES) is None:
        yield Finding(("based_on",), f'must be {listed(_BASES, "or")}, not "{given.based_on}".')
    for name in given.habits:
        if match(name, HABITS) is None:
            yield Finding(("habits", name), f"there is no such habit. {suggestion(name, HABITS)}")


def _titled(
    given: _File, document: Node, lowered: Lowered
) -> Iterator[tuple[Title | Problem, Advice]]:
    titles = [
        each for option in lowered.options for t in [Title.of(option)] for each in (t.whole, t)
    ]
    own = "action or upgrade" if lowered.mission.upgrades else "action"
    for table, noun in (("actions", own), ("responses", "response")):
        known = {t.key: t for t in titles if t.is_response == (table == "responses")}
        for name, keys in getattr(given, table).items():
            if key := match(name, known):
                yield known[key], Advice(**dict(keys))
            else:
                words = f"the scenario has no such {noun}. {suggestion(name, known)}"
                yield document.problem((table, name), words), USUAL


def _refusal(problems: Sequence[Problem]) -> CrewError:
    heading = f"{counted(len(problems), 'problem')} in the playbook."
    return CrewError("\n".join([heading, *map(str, problems)]))
