import tomllib

import pytest

import martians_sim as lab

QUIET = {"sols": 1, "rules": {"wound_marks": []}}
"""A mission that the idle crew wins, and in which nothing is gained or lost."""


def happens(*effects, **keys):
    """The key for events with these effects, on sol 1."""
    events = ({"name": f"Event {n}", "sol": 1, "effects": e} for n, e in enumerate(effects, 1))
    return {"events": [each | keys for each in events]}


SHED = {"name": "Shed", "like": "farm", "standing": False}
MAST = {"name": "Mast", "like": "solar_panel"}


def start(path, mission=2, crew="idle"):
    """The [start] and [position] with which a mission begins."""
    stopped = lab.replay(path, 1, 1, crew=crew, stop_at=mission)
    stopped.write(file := path.with_name(f"start-{mission}.toml"))
    lab.load_scenario(file)
    keys = tomllib.loads(file.read_text("utf-8"))
    return keys["start"] | keys["position"]


@pytest.fixture
def campaign(write):
    """Write `campaign.toml`, and its missions as m1.toml and so on, each over `QUIET`.

    A mission's `entry` holds further keys for its entry, and `top` those outside [campaign].
    """

    def write_files(*missions, top=(), **rules):
        entries = []
        for number, mission in enumerate(map(dict, missions), 1):
            entries.append({"file": f"m{number}.toml", **mission.pop("entry", {})})
            write({"name": f"Part {number}"} | QUIET | mission, f"m{number}.toml")
        return write({**dict(top), "campaign": rules | {"missions": entries}}, "campaign.toml")

    return write_files
