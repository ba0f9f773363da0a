"""`@rule` and `@step`, and the remedies for Numba's traps.

A rule is a function of one game, called only by other compiled code. A step is a rule that the
clock applies to many games. Only steps are cached, with the rules that they call linked in, so a
warm start compiles and loads no rule by itself.

Rules never recurse: a recursive function runs once, then crashes when loaded from the cache.
"""

import contextlib
import logging
import pickle
import threading
import types
import zlib
from collections.abc import Callable
from functools import cache as once
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numpy.typing import NDArray

from martians_sim.compiled import cache
from martians_sim.compiled.interpreted import interpreted
from martians_sim.compiled.records import Record, Records, dtype_of

P = ParamSpec("P")
T = TypeVar("T")
Indexes = NDArray[np.int64]

_OPTIONS = {
    "nopython": True,
    "boundscheck": True,  # or a stray index would overwrite the next game
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_rewrites": True,
    "_nrt": False,  # rules allocate nothing, so there are no references to count
}
_compiling = threading.Lock()


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return numba.types.Tuple(tuple(map(_numba_type, get_args(hint))))
    if issubclass(hint, Record):
        return numba.from_dtype(dtype_of(hint))
    scalars = {type(None): numba.void, bool: numba.boolean, float: numba.float64}
    return scalars.get(hint, numba.int64)


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A rule is optimised only within its step. At every level of calls, it took 20 s longer."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _RuleCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.flags.no_compile = True
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Rule(CPUDispatcher):  # type: ignore[misc]
    """Compiles when first needed, and once: for the annotated types, not for each caller's."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        *parameters, result = map(_numba_type, get_type_hints(self.py_func).values())
        if not self.overloads:
            self.compile(result(*parameters))
            self.disable_compile()
        with_defaults = (*args, *parameters[len(args) :])
        return super().get_call_template(with_defaults, kws)

    def add_overload(self, compiled: Any) -> None:
        """With no machine code to enter, the Python function serves as the key to the rule."""
        self.overloads[compiled.signature.args] = compiled._replace(entry_point=self.py_func)
        self.targetctx.insert_user_function(self.py_func, compiled.fndesc, [compiled.library])


def rule(function: Callable[P, T]) -> Callable[P, T]:
    """Compile a function of records and numbers. Python reaches it only through a step."""
    if numba.config.DISABLE_JIT:
        return function
    options = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(
        Callable[P, T], _Rule(function, targetoptions=options, pipeline_class=_RuleCompiler)
    )


class _CheckedFile(IndexDataCacheFile):  # type: ignore[misc]
    """Compressed for the checksum: damaged machine code can unpickle, and then crash or mislead."""

    def _load_data(self, name: str) -> Any:
        return pickle.loads(zlib.decompress(Path(self._data_path(name)).read_bytes()))

    def _save_data(self, name: str, data: Any) -> None:
        with self._open_for_write(self._data_path(name)) as file:
            file.write(zlib.compress(self._dump(data), level=1))


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache that is damaged or cannot be written costs a compilation, never a run."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Numba would stamp it with this file's date. The hash in the function's name does better.
        self._cache_file = _CheckedFile(self._cache_path, self._impl.filename_base, source_stamp=0)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            compiled = super().load_overload(signature, context)
        except Exception:  # a truncated pickle can raise nearly anything
            compiled = None
            with contextlib.suppress(OSError):
                self.flush()
        if compiled is None:
            _announce_compiling()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


@once
def _announce_compiling() -> None:
    kept = "They are kept for next time" if cache.folder() else "There is nowhere to keep them"
    notice = "Compiling rules that have not been used before, which takes up to a minute. %s."
    logging.getLogger(__name__).warning(notice, kept)


# Each step gets a copy of one of these loops, in which these two names are its own.
_apply: Any = None
_ended_too = False


def _loop(games: Any, among: Any, picked: Any, rules: Any) -> int:
    count = 0
    for index in among:
        game = games[index]
        if (_ended_too or not game.outcome) and _apply(game, rules[0]):
            picked[count] = index
            count += 1
    return count


def _loop_with_extra(games: Any, among: Any, picked: Any, rules: Any, extra: Any) -> int:
    count = 0
    for index in among:
        game = games[index]
        if (_ended_too or not game.outcome) and _apply(game, rules[0], extra[0]):
            picked[count] = index
            count += 1
    return count


class Step:
    """A rule of `(game, rules)` or `(game, rules, extra)`, to apply to a block of games.

    A call returns the indexes of the games for which the rule returned True, which is how a rule
    says that a game needs the clock's attention.
    """

    def __init__(self, function: Callable[..., bool], *, ended_too: bool) -> None:
        self._function = function
        self._ended_too = ended_too
        self._loop: Callable[..., int] | None = None

    def __call__(self, games: Records[Any], among: Indexes, *shared: Records[Any]) -> Indexes:
        if not len(among):
            return among
        picked = np.empty_like(among)
        loop = self._loop or self._compile()
        return picked[: loop(games.array, among, picked, *[each.array for each in shared])]

    def _compile(self) -> Callable[..., int]:
        with _compiling:
            if self._loop is None:
                self._loop = _compile_loop(self._function, self._ended_too)
            return self._loop


def step(function: Callable[..., bool]) -> Step:
    """A step that passes over games with an `outcome`."""
    return Step(function, ended_too=False)


def survey(function: Callable[..., bool]) -> Step:
    """A step that also visits games that have ended."""
    return Step(function, ended_too=True)


def _compile_loop(function: Callable[..., bool], ended_too: bool) -> Callable[..., int]:
    *layouts, _ = get_type_hints(function).values()
    template = _loop if len(layouts) == 2 else _loop_with_extra
    names = {"__name__": __name__, "_apply": rule(function), "_ended_too": ended_too}
    loop = types.FunctionType(template.__code__, names)
    module = function.__module__.removeprefix("martians_sim.games.")
    sources = cache.fingerprint(Path(function.__code__.co_filename).parent)
    loop.__qualname__ = f"{module}.{function.__name__}.{sources}"
    if numba.config.DISABLE_JIT:
        return interpreted(loop)

    dispatcher = CPUDispatcher(loop, targetoptions={**_OPTIONS, "nogil": True})
    if folder := cache.folder():
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher._cache = _ForgivingCache(loop)
        finally:
            numba.config.CACHE_DIR = usual
    else:
        _announce_compiling()
    games, *shared = (_numba_type(layout)[::1] for layout in layouts)
    indexes = numba.int64[::1]
    return cast(Callable[..., int], dispatcher.compile((games, indexes, indexes, *shared)))
