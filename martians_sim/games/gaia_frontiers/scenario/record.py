"""A recorded game: its map, its start and its moves."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from martians_sim.files.schema import Name, TomlTable, Whole, shown, usually
from martians_sim.games.gaia_frontiers.rules import hexes
from martians_sim.games.gaia_frontiers.rules.hexes import Hex
from martians_sim.games.gaia_frontiers.scenario.figures import Few
from martians_sim.games.gaia_frontiers.scenario.inputs import Faction

MOST_ROUNDS = 12
HEX = r"-?[0-9]{1,4},-?[0-9]{1,4}"


def tidy(text: str) -> str:
    """Normalise each hex in the text to the form `2,-1`, removing spaces and brackets."""
    text = re.sub(r"[()]", " ", text.replace("−", "-"))
    return re.sub(r" ?, ?", ",", " ".join(text.split()))


def read_hex(text: str) -> Hex:
    q, r = map(int, text.split(","))
    if max(abs(q), abs(r)) > hexes.LIMIT:
        raise ValueError(f"{text} is too far out: coordinates go up to {hexes.LIMIT} either way.")
    return hexes.at(q, r)


def read_hexes(text: str) -> list[Hex]:
    return [read_hex(word) for word in text.split()]


def _hexes(value: Any) -> str:
    is_list = isinstance(value, list) and all(isinstance(item, str) for item in value)
    text = " ".join(value) if is_list else value
    if not isinstance(text, str):
        raise ValueError(f'must be hexes in quotes, as in "0,0 2,-1", not {shown(value)}.')
    for word in tidy(text).split():
        if not re.fullmatch(HEX, word):
            raise ValueError(f'{shown(word)} is not a hex. Put spaces between them: "0,0 2,-1".')
        read_hex(word)
    return tidy(text)


Hexes = Annotated[
    str, Field(max_length=2000), BeforeValidator(_hexes, json_schema_input_type=str | list[str])
]


class Chart(TomlTable):
    """The planets of each type, as hexes such as "0,0 2,-1". Those that play no part can be left
    out, unless they are in a ship's way."""

    sectors: Hexes = ""
    """The sectors' centres. By default, the 7 or 10 that `run` uses."""
    terra: Hexes = ""
    oxide: Hexes = ""
    volcanic: Hexes = ""
    desert: Hexes = ""
    swamp: Hexes = ""
    titanium: Hexes = ""
    ice: Hexes = ""
    gaia: Hexes = ""
    transdim: Hexes = ""


class Seat(Faction):
    """A player as the record starts. Pieces are given by their hexes."""

    booster: Name | None = None
    mines: Hexes = ""
    stations: Hexes = ""
    labs: Hexes = ""
    institutes: Hexes = ""
    academies: Hexes = ""
    colonies: Hexes = ""
    colony_ships: Hexes = ""
    trade_ships: Hexes = ""
    posts: Hexes = ""
    traded: Hexes = ""
    """Planets already traded with, besides those of `posts`."""
    formers: Hexes = ""
    """Gaia formers in place."""
    spare_formers: Few = 0
    space_stations: Hexes = ""


class Record(TomlTable):
    """What `score` referees."""

    round: Annotated[int, Whole(1, MOST_ROUNDS)] = 1
    """The round in which the record starts."""
    income: bool = True
    """Whether that round's income is still to be paid."""
    moves: list[Annotated[str, Field(max_length=300)]] = Field(default=[], max_length=3000)
    """In order, such as "Ada: mine 2,-1"."""
    map: Chart = usually({})
    players: list[Seat] = Field(min_length=2, max_length=4)
    """The players, in turn order."""
