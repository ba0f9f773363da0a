"""How a result refers to a scenario's keys, which depends on where it is shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.games.protocol import Lever
from martians_sim.studies.ranges import Axis


class Wording:
    """The wording of the terminal, JSON and reports. The workbench has a subclass."""

    full_list_hint = "The PDF report lists all."

    def key(self, key: str) -> str:
        """The reader's name for a dotted key."""
        return key

    def setting(self, key: str, value: str) -> str:
        return f"{key}={value}"

    def point(self, axes: Sequence[Axis], values: Mapping[str, Any]) -> str:
        return ", ".join(self.setting(axis.key, axis.label(values[axis.key])) for axis in axes)

    def lever(self, lever: Lever) -> str:
        """A game's label for a change starts either with the change's key or with plain words."""
        if lever.label.startswith(f"{lever.key} "):
            return self.key(lever.key) + lever.label.removeprefix(lever.key)
        return lever.label
