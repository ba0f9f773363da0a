"""For each mission in `missions/new`, a short Python crew that plays its obvious line."""

from collections.abc import Iterable

from martians_sim import Crew, Hub, Job


class Rival(Crew):
    """Places its own jobs first, and leaves the other pawns to `standard`."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        raise NotImplementedError

    def plan(self, hub: Hub) -> list[Job]:
        own = {action["name"] for action in hub.scenario.get("actions", [])}
        others = [job for job in hub.advice(self.based_on) if job.action not in own]
        plan: list[Job] = []
        for job in (*self.jobs(hub), *others):
            if hub.allows([*plan, job]):
                plan.append(job)
        return plan


class Convoy(Rival):
    def jobs(self, hub: Hub) -> Iterable[Job]:
        load = min(3, 5 - hub["home"])
        if hub["away"] == 2 and hub["aboard"] < load:
            yield from [Job("Load a crate", pawns=2)] * (load - hub["aboard"])
            yield Job("Drive back", pawns=1, rover="Froggy")
        elif hub["aboard"] and not hub["away"]:
            yield from [Job("Unload a crate")] * hub["aboard"]
        else:
            drive = "Drive back" if hub["aboard"] else "Drive out"
            drives = [Job(drive, pawns=1, rover="Froggy"), Job(drive, pawns=2, rover="Scorpio")]
            yield from drives[: hub["away"] if hub["aboard"] else 2 - hub["away"]]


class Debt(Rival):
    """Borrows only in the last three sols, when the debt has little time to hurt."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        if hub.sol >= 7:
            yield Job("Borrow power")
        behind = 19 - hub["charge"] - 2 * min(3, 10 - hub.sol) - (9 - hub.sol)
        yield from [Job("Trickle charge", pawns=3)] * (2 if behind > 1 and hub.sol % 3 else 1)


class Windows(Rival):
    def jobs(self, hub: Hub) -> Iterable[Job]:
        if hub["pass"]:
            yield from [Job("Transmit")] * 4
        elif not hub["aim"]:
            yield Job("Aim the dish", pawns=2, rover="Scorpio")
        wanted = min(4 - hub["packets"] * (not hub["pass"]), 10 - hub["sent"] - hub["packets"])
        yield from [Job("Pack data", pawns=3)] * min(wanted, 2 if hub.sol % 3 == 2 else 1)


class Balance(Rival):
    def jobs(self, hub: Hub) -> Iterable[Job]:
        yield from [Job("Stoke the heater", pawns=2)] * (6 - hub["heat"])
        yield from [Job("Open the louvres")] * (hub["heat"] - 6)


class Gamble(Rival):
    def jobs(self, hub: Hub) -> Iterable[Job]:
        yield Job("Haul out")
        if not hub["props"] and hub.sol < 6:
            yield Job("Set a prop", pawns=3)
        if hub["banked"] + hub["loose"] < 9:
            yield from [Job("Dig", pawns=1, rover="Scorpio"), *[Job("Dig", pawns=2)] * 2]


class Triage(Rival):
    """Answers the calls that save most damage for each pawn."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        calls = [card for card, _ in hub.responses]
        yield from [Job("respond", "Smouldering cable", pawns=3)] * calls.count("Smouldering cable")
        yield from [Job("respond", "Cracked strut", pawns=4, rover="Scorpio")] * calls.count(
            "Cracked strut"
        )


class Ferry(Rival):
    """The ice goes first, comes back, and goes last."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        over = hub["heater"] + hub["salts"]
        if hub["sled"]:
            trip = "Come back with the ice" if hub["ice"] and over == 1 else "Come back empty"
        elif not hub["ice"] and over != 1:
            trip = "Cross with the ice"
        else:
            trip = "Cross with the salts" if hub["heater"] else "Cross with the heater"
        price = 3 if "empty" in trip else 5
        yield Job(trip, pawns=price - 1, rover="Froggy")
        if "Cross" in trip or "ice" in trip:
            yield Job(trip, pawns=price, rover="Scorpio")


class Shifts(Rival):
    """The two with the lowest dose work, and the one with the highest scrubs down."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        seats = sorted(range(1, 5), key=lambda seat: hub["dose"][seat - 1])
        shifts = min(13 - hub["patched"], 1 + (13 - hub["patched"] > 8 - hub.sol))
        yield from (Job("Work a shift", pawns=3, leader=seat) for seat in seats[:shifts])
        yield Job("Scrub down", leader=seats[-1])


class Breeder(Rival):
    """Splits until the stock covers the order, and ships what the later sols could not."""

    def jobs(self, hub: Hub) -> Iterable[Job]:
        left = 11 - hub["shipped"]
        lacking = max(0, left + (hub.sol < 6) - hub["cultures"])
        yield from [Job("Ship a culture")] * (left - 4 * (7 - hub.sol))
        yield from [Job("Split a culture", pawns=2)] * min(3, lacking)
        yield from [Job("Ship a culture")] * min(4, hub["cultures"] - 3 * bool(lacking))


class Flares(Rival):
    def jobs(self, hub: Hub) -> Iterable[Job]:
        if not hub["shelter"] and hub.sol < 9:
            yield Job("Stock the shelter")
        yield Job("Survey", pawns=2, rover="Scorpio")
        if 12 - hub["surveys"] > 9 - hub.sol:
            yield Job("Survey", pawns=3)


RIVALS = {rival.__name__.lower(): rival for rival in Rival.__subclasses__()}
