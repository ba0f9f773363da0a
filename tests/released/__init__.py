"""What programs can rely on, a fact to a line. Each release's facts must hold in every later one.

`python -m tests.released > tests/released/COMMIT.txt` pins a release. Never edit such a file.
"""

import contextlib
import dataclasses
import inspect
import json
import re
import shlex
import tempfile

import click
from click.testing import CliRunner

import martians_sim
from martians_sim.cli import main

_FEW = "--seed 1 --jobs 1 --json --games"
_CONTESTS = ("terraforming-mars", "race-for-the-galaxy", "gaia-frontiers")
_FOR_JSON = (
    "list --json",
    "check famine --json",
    "replay famine --seed 1 --game 1 --json",
    f"run famine {_FEW} 300",
    f"learn famine {_FEW} 200",
    f"rate famine --crew novice --set astronauts=4 --played 1/2 {_FEW} 20",
    f"compare famine start.food=0 {_FEW} 200",
    f"sweep famine --vary start.food=0..1 {_FEW} 20",
    f"explain production-drill --crew idle {_FEW} 100",
    f"tune production-drill --crew idle --vary start.food=0..3 --target 1%..99% {_FEW} 100",
    *(f"run {name} {_FEW} 4" for name in _CONTESTS),
    *(f"replay {name} --seed 1 --game 1 --json" for name in _CONTESTS),
    *(f"score {name}.toml --json" for name in (*_CONTESTS, "on-mars")),
)


def facts():
    return sorted({*_commands(), *_names(), *_json_keys()})


def shown_in(manual, facts):
    """Without the members of classes that the manual never shows, which are free to change."""
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", manual, re.DOTALL))))
    members = {fact: re.match(r"name [A-Z]\w+[.(](\w+)", fact) for fact in facts}
    return [fact for fact, member in members.items() if not member or member[1] in words]


def _commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                yield from (f"command {name} {flag}" for flag in parameter.opts)


def _names():
    for name in martians_sim.__all__:
        public = getattr(martians_sim, name)
        yield from _signature(name, public)
        if inspect.isclass(public):
            fields = dataclasses.fields(public) if dataclasses.is_dataclass(public) else ()
            for member in {*dir(public), *(field.name for field in fields)} - {*dir(ValueError)}:
                if not member.startswith("_"):
                    method = getattr(public, member, None)
                    yield from _signature(f"{name}.{member}", callable(method) and method)


def _signature(name, function):
    yield f"name {name}"
    parameters = inspect.signature(function).parameters.values() if function else ()
    for place, each in enumerate(parameters):
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"name {name}({each.name})"
        if each.kind == each.POSITIONAL_OR_KEYWORD:
            yield f"name {name}({each.name}) at {place}"
        if each.default is not each.empty:
            yield f"name {name}({each.name}) optional"


def _json_keys():
    runner = CliRunner()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for game in (*_CONTESTS, "on-mars"):
            runner.invoke(main, ["new", f"{game}.toml", "--game", game, "--record"])
        for line in _FOR_JSON:
            words = shlex.split(line)
            printed = runner.invoke(main, words, catch_exceptions=False).stdout
            yield from _paths(json.loads(printed), f"json {words[0]} {words[1]} ", depth=3)


def _paths(value, path, depth):
    yield path.strip()
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, f"{path}[]", depth)
    elif isinstance(value, dict) and depth:
        # A key with a capital or a space is a designer's name, and so is data.
        for key in filter(str.isidentifier, filter(str.islower, value)):
            yield from _paths(value[key], f"{path}.{key}", depth - 1)
