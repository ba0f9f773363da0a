"""Steps as plain Python, for a debugger or a coverage run under NUMBA_DISABLE_JIT=1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray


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


def interpreted(loop: Callable[..., int]) -> Callable[..., int]:
    def run(*arrays: NDArray[Any]) -> int:
        with np.errstate(over="ignore"):  # hashes wrap on purpose
            return loop(*(_Widened(each) if each.dtype.names else each for each in arrays))

    return run
