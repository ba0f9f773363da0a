"""Steps as plain Python, for a debugger or a coverage run under NUMBA_DISABLE_JIT=1."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from martians_sim.compiled.records import R, Records


class _Widened:
    """A record or an array whose numbers read as Python's own.

    Compiled code computes in 64 bits. NumPy keeps a field's narrow type, so that `1 << game.seat`
    would overflow.
    """

    def __init__(self, data: Any) -> None:
        self.__dict__["_data"] = data

    def __len__(self) -> int:
        return len(self._data)

    def __getitem__(self, key: int | str) -> Any:
        value = self._data[key]
        return _Widened(value) if isinstance(value, np.ndarray | np.void) else value.item()

    def __setitem__(self, key: int | str, value: Any) -> None:
        if isinstance(value, _Widened):
            value = value._data
        elif isinstance(value, int):
            value = (value + 2**63) % 2**64 - 2**63  # a mask's top bit is its sign
        self._data[key] = value

    def __getattr__(self, field: str) -> Any:
        return self[field]

    def __setattr__(self, field: str, value: Any) -> None:
        self[field] = value


def widened(records: Records[R]) -> R:
    """The first record, in the form in which Python can pass it to a rule."""
    return cast(R, _Widened(records.array)[0])


def interpret(
    rule: Callable[..., bool],
    games: Records[Any],
    among: NDArray[np.int64],
    shared: Sequence[Records[Any]],
    *,
    ended_too: bool,
) -> NDArray[np.int64]:
    each, others = _Widened(games.array), [widened(records) for records in shared]
    with np.errstate(over="ignore"):  # hashes wrap on purpose
        picked = [n for n in among if (ended_too or not each[n].outcome) and rule(each[n], *others)]
    return np.array(picked, np.int64)
