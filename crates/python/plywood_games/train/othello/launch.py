"""Compiles the kernels, and calls them on tensors."""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor

from . import inputs

#: Each uses only those before it.
SOURCES = ["platform", "rules", "evaluation", "frame", "search", "solve", "games", "sparse"]
BLOCK_THREADS = 128
#: Three blocks of the search then fit in a multiprocessor.
MAX_REGISTERS = 168

_Call = Callable[[str, int, list[Any]], object]


def source() -> str:
    folder = Path(__file__).with_name("kernels")
    return inputs.definitions() + "".join((folder / f"{it}.cuh").read_text() for it in SOURCES)


def launch(kernel: str, threads: int, *arguments: Tensor | float | np.uint64) -> None:
    """Runs `kernel` where its first argument is. A processor runs it as C++, for the tests."""
    assert isinstance(arguments[0], Tensor)
    call = _on_gpu() if arguments[0].is_cuda else _on_processor()
    call(kernel, threads, [_scalar(it) for it in arguments])


def _scalar(argument: Tensor | float | np.uint64) -> np.generic:
    if isinstance(argument, Tensor):
        assert argument.is_contiguous()
        return np.uint64(argument.data_ptr())
    if isinstance(argument, np.uint64):
        return argument
    return np.int32(argument) if isinstance(argument, int) else np.float32(argument)


@functools.cache
def _on_gpu() -> _Call:
    import cupy

    options = ("--std=c++17", f"--maxrregcount={MAX_REGISTERS}")
    function = functools.cache(cupy.RawModule(code=source(), options=options).get_function)

    def call(kernel: str, threads: int, scalars: list[Any]) -> None:
        function(kernel)((-(-threads // BLOCK_THREADS),), (BLOCK_THREADS,), tuple(scalars))

    return call


@functools.cache
def _on_processor() -> _Call:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/kernels.so"
        warnings = ["-Wall", "-Wextra", "-Werror", "-Wno-unknown-pragmas"]
        command = ["c++", "-O2", "-DHOST", *warnings, "-shared", "-fPIC", "-xc++", "-", "-o", path]
        subprocess.run(command, input=source(), text=True, check=True)
        library = ctypes.CDLL(path)

    def call(kernel: str, _: int, scalars: list[Any]) -> None:
        library[kernel](*(np.ctypeslib.as_ctypes_type(it.dtype)(it.item()) for it in scalars))

    return call
