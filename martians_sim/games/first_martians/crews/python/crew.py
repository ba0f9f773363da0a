"""The class that a designer's own crew extends."""

from typing import cast

from martians_sim.games.first_martians.crews.python.hub_view import Hub
from martians_sim.games.first_martians.crews.python.jobs import Job


class Crew:
    """Override any decision. The others are taken by the built-in crew named in `based_on`.

    Each game gets a crew object of its own, so attributes can carry plans from sol to sol.
    """

    based_on = "standard"

    def plan(self, hub: Hub) -> list[Job]:
        """This sol's jobs (A1)."""
        return list(hub.advice(self.based_on))

    def shut_down(self, hub: Hub, resource: str, count: int) -> list[str]:
        """The `count` facilities that get an "oxygen" or "energy" tile (P4)."""
        return list(hub.advice(self.based_on))

    def pay_for_wilting(self, hub: Hub) -> bool:
        """Whether to halt `hub.wilting_farm`'s wilting (P12). Asked only if the reserve can pay."""
        return bool(hub.advice(self.based_on))

    def go_hungry(self, hub: Hub, portions: int) -> list[int]:
        """A seat, from 1, for each portion that is missed (P16)."""
        return list(hub.advice(self.based_on))

    def give_up_sample(self, hub: Hub) -> int | str | tuple[str, str]:
        """Where the Probe Bay's penalty takes a sample from (P19).

        A ring, from 1. With a map, a space, or a space and a kind of sample.
        """
        return cast(int | tuple[str, str], hub.advice(self.based_on))

    def choose(self, hub: Hub, card: str, choices: dict[int, str]) -> int:
        """A card's or an action's choice. `choices` has those that are open, by number from 1."""
        return int(hub.advice(self.based_on))

    def choose_skill(self, hub: Hub, skills: dict[str, str]) -> str | None:
        """A skill with effects to use before the pawns are placed, or None (X7).

        `skills` describes those that are ready, by name. It is asked until the answer is None.
        """
        return cast(str | None, hub.advice(self.based_on))

    def choose_reroll(self, hub: Hub, skill: str, job: Job, dice: dict[str, bool]) -> str | None:
        """Which die to roll again with a skill, or None (X7).

        `dice` says whether the "success" die shows one and, if they were thrown, "wound" and
        "adventure".
        """
        return cast(str | None, hub.advice(self.based_on))
