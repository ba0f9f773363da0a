"""Commands for a user to copy, quoted to work in sh, PowerShell and cmd."""

from __future__ import annotations

import os
import re
import shlex
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from martians_sim.scenario.loading import Scenario

_BARE = re.compile(r"--[a-z-]+|[\w./][\w./=:+-]*")
# Characters that some shell interprets inside double quotes, the only quotes that all three share.
_UNSAFE = re.compile(r"""["“”„$`\n]|!(?![ =]|$)|\\(\\|$)""")


def command_line(command: str, file: object, *options: object) -> str:
    words = (command, _path(str(file)), *map(str, options))
    return " ".join(["martians-sim", *map(_quoted, words)])


def scenario_command(command: str, scenario: Scenario, crew: str, *options: object) -> str:
    """A command that plays the scenario with this crew, its difficulty and its overrides."""
    from martians_sim.files.overrides import shell_setting

    words = list(options)
    if crew != scenario.simulator.default_crew:
        words += ["--crew", _path(crew)]
    if scenario.difficulty:
        words += ["--difficulty", scenario.difficulty]
    for key, value in scenario.overrides.items():
        words += ["--set", shell_setting(key, value)]
    return command_line(command, scenario.source, *words)


def replay_command(
    scenario: Scenario, crew: str, seed: int, game: int | None, groups: int | None = None
) -> str:
    options = ("--seed", seed, "--game", game, *("--groups", groups) * bool(groups))
    return scenario_command("replay", scenario, crew, *options)


def _path(text: str) -> str:
    """The path with forward slashes, and with ./ before a dash that would look like an option."""
    return "./" * text.startswith("-") + text.replace(os.sep, "/")


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _UNSAFE.search(word):
        return f'"{word}"'
    # No spelling suits all three, so cmd is left out.
    if os.name == "nt":
        return "'" + re.sub("['‘’]", r"\g<0>\g<0>", word) + "'"
    return shlex.quote(word)
