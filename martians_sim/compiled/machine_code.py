"""From the bitcode of a step's rules to machine code for this processor, and loading that."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm

# Applies a rule, as Numba calls one, to the games at some indexes. It leaves those for which the
# rule was true at the start of the same list, and gives their number, or -1 for a stray index.
_LOOP = """
declare i32 @"{symbol}"(ptr, ptr, ptr{shared})

define i64 @"{symbol}.loop"(ptr noalias %games, i64 %size, ptr noalias %among, i64 %count{own}) {{
start:
  %result = alloca i64
  %error = alloca ptr
  br label %next
next:
  %done = phi i64 [0, %start], [%later, %ended], [%later, %applied]
  %picked = phi i64 [0, %start], [%picked, %ended], [%more, %applied]
  %later = add i64 %done, 1
  %is_left = icmp slt i64 %done, %count
  br i1 %is_left, label %read, label %finish
read:
  %from = getelementptr i64, ptr %among, i64 %done
  %index = load i64, ptr %from
  %is_inside = icmp ult i64 %index, %size
  br i1 %is_inside, label %ended, label %fail
ended:
  %game = getelementptr [{stride} x i8], ptr %games, i64 %index
  %where = getelementptr i8, ptr %game, i64 {outcome}
  %outcome = load i8, ptr %where
  %ending = and i8 %outcome, {mask}
  %is_over = icmp ne i8 %ending, 0
  br i1 %is_over, label %next, label %apply
apply:
  %status = call i32 @"{symbol}"(ptr %result, ptr %error, ptr %game{shared})
  %is_sound = icmp eq i32 %status, 0
  br i1 %is_sound, label %applied, label %fail
applied:
  %to = getelementptr i64, ptr %among, i64 %picked
  store i64 %index, ptr %to
  %is_picked = load i8, ptr %result
  %one = zext i8 %is_picked to i64
  %more = add i64 %picked, %one
  br label %next
finish:
  ret i64 %picked
fail:
  ret i64 -1
}}
"""


class Loop(NamedTuple):
    symbol: str
    stride: int
    outcome: int | None
    """Where a game has its `outcome`, if those that have ended are to be passed over."""
    shared: int
    """The records that the rule takes after the game."""

    def __str__(self) -> str:
        shared = "".join(f", ptr %shared{number}" for number in range(self.shared))
        return _LOOP.format(
            **self._asdict() | {"outcome": self.outcome or 0, "shared": shared},
            own=shared.replace("ptr", "ptr noalias"),
            mask=0 if self.outcome is None else -1,
        )


@cache
def host() -> tuple[str, ...]:
    """All that machine code depends on, besides its source."""
    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features, llvmlite.__version__


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, cpu, features, _ = host()
    target = llvm.Target.from_triple(triple)
    placing = "static" if target.name.startswith("x86") else "default"  # as Numba has it
    return target.create_target_machine(cpu, features, 2, placing, "jitdefault", jit=True)


def assemble(loop: Loop, bitcode: Iterable[bytes]) -> bytes:
    machine, module = _machine(), llvm.parse_assembly(str(loop))
    module.triple, module.data_layout = host()[0], str(machine.target_data)
    for code in bitcode:
        module.link_in(llvm.parse_bitcode(code))
    # With every caller in sight, the optimiser can drop results and checks that nobody needs.
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != f"{loop.symbol}.loop":
            each.linkage = "internal"
    effort = llvm.create_pipeline_tuning_options(speed_level=2)
    # Unrolling loops compiles slower and plays no faster. Inlining less plays a twelfth slower.
    effort.inlining_threshold, effort.loop_unrolling = 225, False
    builder = llvm.create_pass_builder(machine, effort)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


class Program:
    """Object files, loaded for as long as this lives."""

    def __init__(self, objects: Iterable[bytes]) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        for data in objects:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(data))
        self._engine.finalize_object()

    def address_of(self, step: str) -> int:
        if not (address := self._engine.get_function_address(f"{step}.loop")):
            raise LookupError(f"{step} is no step of its game's folder.")
        return int(address)
