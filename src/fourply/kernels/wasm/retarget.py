"""A program that compiles the kernels' LLVM code for wasm32, into the object file that it is given.

Numba writes that code for a 64-bit machine. It holds for wasm32 as well, since kernels keep no
pointer in memory: a record's addresses are int64s.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir

from fourply.kernels.entry_points import browser_kernels, exported_name, load_kernel

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+mutable-globals,+sign-ext,+nontrapping-fptoint"
_WORD = ir.IntType(64)


def object_file() -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    module = _parse("", machine)
    for name, variant in browser_kernels():
        kernel: Any = load_kernel(name, variant)
        [(signature, compiled)] = kernel.overloads.items()
        part, public = _parse(kernel.inspect_llvm(signature), machine), exported_name(name, variant)
        part.link_in(_parse(_export(public, compiled.fndesc.mangled_name, len(signature)), machine))
        _hide_all_but(public, part)
        module.link_in(part)
    module.verify()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _parse(code: str, machine: Any) -> Any:
    # Numba calls its own wrapper of this C function. Pyodide has the function itself.
    module = llvm.parse_assembly(re.sub(r"@numba_nextafter\b", "@nextafter", code))
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    return module


def _export(name: str, numba_name: str, arguments: int) -> str:
    """A C function that calls Numba's, which takes places for its result and its exception."""
    module, words = ir.Module(), [_WORD] * arguments
    place = _WORD.as_pointer()
    inner = ir.Function(module, ir.FunctionType(ir.IntType(32), [place, place, *words]), numba_name)
    outer = ir.Function(module, ir.FunctionType(_WORD, words), name)
    builder = ir.IRBuilder(outer.append_basic_block())
    result, exception = builder.alloca(_WORD), builder.alloca(_WORD)
    builder.store(_WORD(0), result)
    builder.call(inner, [result, exception, *outer.args])
    builder.ret(builder.load(result))
    return str(module)


def _hide_all_but(name: str, module: Any) -> None:
    """The optimiser can then drop the wrappers for Python, and change how the rest is called."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(object_file())
