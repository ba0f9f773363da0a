"""From one rule to LLVM bitcode, by Numba. This uses parts of Numba that are not public.

A rule's annotations say all that its callers need. So each is translated by itself, in any
process, and nothing is optimised until a step's rules are linked. This module changes how Numba
treats records, so only a process that is started for the purpose imports it.
"""

import gc
import inspect
import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any, get_args, get_origin, get_type_hints

import numba
from llvmlite import ir
from numba.core import cgutils, compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numba.np.arrayobj import load_item, store_item

from martians_sim.compiled.records import Record, dtype_of
from martians_sim.compiled.sources import RULES, STEPS, import_steps

_SCALARS = {type(None): numba.void, bool: numba.boolean, int: numba.int64, float: numba.float64}
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.InlineOverloads,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
)


def bitcode_of(package: str, symbol: str) -> bytes:
    _declare_rules(package)
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = flags.no_rewrites = True
    flags.nrt = False  # rules allocate nothing, so there are no references to count
    flags.boundscheck, flags.error_model, flags.enable_ssa = True, "numpy", True
    contexts, signature = (cpu_target.typing_context, cpu_target.target_context), _signature(symbol)
    library = _Unoptimised(contexts[1].codegen(), symbol)
    with global_compiler_lock:
        state = _Translator(*contexts, library, signature.args, signature.return_type, flags, {})
        state.compile_extra(RULES[symbol])
        library.finalize()
    module = library._final_module
    module.get_function(state.state.cr.fndesc.mangled_name).name = symbol
    return bytes(module.as_bitcode())


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Translator(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        manager = PassManager("rule")
        for each in _PASSES:
            manager.add_pass(each, each.name())
        manager.finalize()
        return [manager]


@cache
def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is tuple:
        return numba.types.Tuple(tuple(map(_numba_type, get_args(hint))))
    if hint in _SCALARS:
        return _SCALARS[hint]
    if not issubclass(hint, Record):
        raise TypeError(f"A rule takes and gives records, numbers and tuples, not {hint}.")
    return numba.from_dtype(dtype_of(hint))


@cache
def _signature(symbol: str) -> Any:
    *parameters, result = map(_numba_type, get_type_hints(RULES[symbol]).values())
    return result(*parameters).replace(pysig=inspect.signature(RULES[symbol]))


@cache
def _declare_rules(package: str) -> None:
    import_steps(package)
    # Numba spells out every field whenever it tries an operator that does not fit.
    numba.types.Record.__repr__ = object.__repr__
    for symbol in RULES.keys() - STEPS.keys():
        _declare(symbol, RULES[symbol])
    context = cpu_target.target_context
    context.get_getattr = partial(_field_reader, context.get_getattr)
    gc.freeze()  # or each collection would walk through all of Numba
    gc.set_threshold(100_000)


def _declare(symbol: str, function: Callable[..., Any]) -> None:
    """Let other rules call this one by its symbol, whether or not it has been translated."""

    @infer_global(function)
    class Call(AbstractTemplate):  # type: ignore[misc]
        def generic(self, *_: Any) -> Any:
            return _signature(symbol)

    @lower_builtin(function, numba.types.VarArg(numba.types.Any))  # type: ignore[untyped-decorator]
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention, types = context.call_conv, (signature.return_type, signature.args)
        kind = convention.get_function_type(*types)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, result = convention.call_function(builder, callee, *types, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result


def _field_reader(usual: Callable[..., Any], record: Any, name: str) -> Any:
    """All about a record's array is known beforehand, but for where it starts."""
    array = record.typeof(name) if isinstance(record, numba.types.Record) else None
    if not isinstance(array, numba.types.NestedArray):
        return usual(record, name)

    def read(context: Any, builder: Any, _: Any, value: Any, __: str) -> Any:
        model, item = context.data_model_manager[array], context.get_data_type(array.dtype)
        size = context.get_abi_sizeof(item)
        figures = [None, None, array.nitems, size, None, [array.nitems], [size]]
        known = ir.Constant(model.get_value_type(), figures)
        start = cgutils.get_record_member(builder, value, record.offset(name), item)
        return model.set(builder, known, start, "data")

    return read


def _item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """An item's address in a record's array. Numba's own way serves any array, and is slower.

    A stray index would overwrite the next game, so it is always checked: against a constant, and
    in one comparison unless it counts from the end.
    """
    array, index_type = signature.args[:2]
    index = context.cast(builder, arguments[1], index_type, numba.int64)
    length, before = ir.Constant(index.type, array.shape[0]), builder.block
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        from_end = builder.add(index, length)
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", from_end, length)):
            context.call_conv.return_exc(builder)
        after = builder.block
    checked = builder.phi(index.type)
    checked.add_incoming(index, before)
    checked.add_incoming(from_end, after)
    data = context.data_model_manager[array].get(builder, arguments[0], "data")
    return builder.gep(data, [checked], inbounds=True)


_ITEM = (numba.types.NestedArray, numba.types.Integer)


@lower_builtin(operator.getitem, *_ITEM)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    address = _item(context, builder, signature, arguments)
    return load_item(context, builder, signature.args[0], address)


@lower_builtin(operator.setitem, *_ITEM, numba.types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array, _, kind = signature.args
    value = context.cast(builder, arguments[2], kind, array.dtype)
    store_item(context, builder, array, value, _item(context, builder, signature, arguments))
