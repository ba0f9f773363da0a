"""Short ways to write the entries of a scenario. `break_` stands for the key `break`."""

from itertools import count

NO_FIGHTS = {"fight_at": 200}
_numbers = count(1)


def card(name=None, **effects):
    """An entry with these effects, and a name of its own if none is given."""
    return {
        "name": name or f"Entry {next(_numbers)}",
        "effects": {key.rstrip("_"): value for key, value in effects.items()},
    }


def on_sol(sol, **effects):
    return card(**effects) | {"sol": sol}


def goal(name="Goal", **at_least):
    """An objective or a loss."""
    return {"name": name, "at_least": at_least}
