"""How a result refers to a scenario's keys, which depends on where it is shown."""

from collections.abc import Mapping, Sequence
from typing import Any

from martians_sim.studies.ranges import Axis


class Wording:
    """The wording of the terminal, JSON and reports. The workbench has a subclass."""

    def key(self, key: str) -> str:
        """The reader's name for a dotted key."""
        return key

    def setting(self, key: str, value: str) -> str:
        return f"{key}={value}"

    def point(self, axes: Sequence[Axis], values: Mapping[str, Any]) -> str:
        return ", ".join(self.setting(axis.key, axis.label(values[axis.key])) for axis in axes)

    def say(self, text: str) -> str:
        """The reader's words for what may be a `Phrase`."""
        return str(text)
