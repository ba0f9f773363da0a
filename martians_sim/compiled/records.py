"""NumPy records declared as annotated classes, so that mypy can check the rules' fields."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Flag = Annotated[bool, np.bool_]
Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Int = Annotated[int, np.int32]
Long = Annotated[int, np.int64]
Single = Annotated[float, np.float32]
Real = Annotated[float, np.float64]


class Record:
    """A record's layout. It is never instantiated: `Records` holds the data.

    A fixed-size array is declared as `Annotated[list[Short], 4]`.
    """


@dataclass(frozen=True)
class Overlay:
    """Marks an array that shares its memory with the fields from `first` on."""

    first: str


R = TypeVar("R", bound=Record)


@cache
def dtype_of(layout: type) -> np.dtype[np.void]:
    formats: dict[str, np.dtype[Any]] = {}
    offsets: dict[str, int] = {}
    end = 0
    for name, hint in get_type_hints(layout, include_extras=True).items():
        formats[name] = field = _field_dtype(hint)
        if overlay := next((mark for mark in get_args(hint) if isinstance(mark, Overlay)), None):
            offsets[name] = offsets[overlay.first]
        else:
            offsets[name] = _round_up(end, field.alignment)
            end = offsets[name] + field.itemsize
    return np.dtype(
        {
            "names": list(formats),
            "formats": list(formats.values()),
            "offsets": list(offsets.values()),
            "itemsize": _round_up(end, max(field.alignment for field in formats.values())),
        },
        align=True,
    )


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return dtype_of(hint)
    python_type, detail, *_ = get_args(hint)
    if get_origin(python_type) is list:
        return np.dtype((_field_dtype(get_args(python_type)[0]), (detail,)))
    scalar: np.dtype[Any] = np.dtype(detail)
    return scalar


def _round_up(size: int, multiple: int) -> int:
    return -(-size // multiple) * multiple


class Records(Generic[R]):
    """An array of records. Copies go through raw bytes, which is far quicker than by field."""

    def __init__(self, layout: type, raw: NDArray[np.uint8]) -> None:
        self.layout = layout
        self._raw = raw
        self.array: NDArray[np.void] = raw.reshape(-1).view(dtype_of(layout))
        self.address: int = self.array.ctypes.data

    @classmethod
    def zeros(cls, layout: type[R], count: int = 1) -> "Records[R]":
        return cls(layout, np.zeros((count, dtype_of(cast(type, layout)).itemsize), np.uint8))

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: int) -> R:
        """One record, whose fields read and write as attributes."""
        return cast(R, self.array.view(np.recarray)[index])

    def __reduce__(self) -> tuple[Any, ...]:
        """`array` is a view, which a pickle would turn into a copy."""
        return Records, (self.layout, self._raw)

    def as_bytes(self) -> bytes:
        return self._raw.tobytes()

    def column(self, field: str) -> NDArray[Any]:
        return self.array[field]

    def part(self, start: int, stop: int) -> "Records[R]":
        """A view of some records, not a copy."""
        return Records(self.layout, self._raw[start:stop])

    def copies(self, indexes: NDArray[np.integer[Any]]) -> "Records[R]":
        return Records(self.layout, self._raw.take(indexes, axis=0))

    def copy(self) -> "Records[R]":
        return Records(self.layout, self._raw.copy())
