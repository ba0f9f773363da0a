"""The arguments of `compare`: `other.toml`, `start.food=3,sols=9`, or `other.toml,sols=9`."""

import os
from collections.abc import Sequence

from martians_sim.cli import options
from martians_sim.errors import InputError
from martians_sim.files.overrides import split_commas, split_setting
from martians_sim.scenario.loading import Scenario


def read_variants(
    arguments: Sequence[str], difficulty: str | None, settings: tuple[str, ...], crew: str | None
) -> tuple[list[Scenario], list[str | None]]:
    """Each variant's scenario and crew. The options apply to all, under a variant's own changes."""
    variants = [_split(argument) for argument in arguments]
    first = variants[0][0]
    if not first:
        raise InputError(f'"{arguments[0]}" is no scenario. Name one first, then its variants.')
    if len(variants) == 1 and (settings or difficulty):
        # With one scenario, the options can only mean the change to try on it.
        changes = [*settings, *([f"difficulty={difficulty}"] if difficulty else [])]
        variants.append((first, [*variants[0][1], *changes]))
        difficulty, settings = None, ()

    scenarios, crews = [], []
    for source, changes in variants:
        chosen = {"difficulty": difficulty, "crew": crew}
        own = []
        for change in changes:
            key, value = split_setting(change)
            if key in chosen:
                chosen[key] = value
            else:
                own.append(change)
        scenarios.append(options.load(source or first, chosen["difficulty"], (*settings, *own)))
        crews.append(chosen["crew"])
    options.print_warnings(*scenarios)
    return scenarios, crews


def _split(argument: str) -> tuple[str, list[str]]:
    """The scenario that an argument names, if any, and its changes."""
    if os.path.isfile(argument):  # noqa: PTH113 - Path's raises if the text is too long for a name
        return argument, []
    source: list[str] = []
    changes: list[str] = []
    for part in split_commas(argument):
        if "=" in part:
            changes.append(part)
        elif changes:  # the comma was part of a value
            changes[-1] += f",{part}"
        else:
            source.append(part)
    return ",".join(source), changes
