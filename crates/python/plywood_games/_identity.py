"""What tells one Python player from another in a match's folder.

A function is known by its code and by all that the code can reach: its defaults, its closure and
the globals that it names. That is sound only for plain data and for libraries that keep no state,
so a player that reaches anything else, such as a model of PyTorch, is like no other.
"""

import dataclasses
import dis
import functools
import hashlib
import os
import secrets
import sys
import types
import zlib
from collections.abc import Iterator

import numpy as np

from ._players import AlphaBeta, PythonPlayer, Uct

#: A refusal quotes these, as in "mine has changed: ... had other contents".
SEARCH = "its search"
FUNCTION = "its function"

#: The packages whose functions depend on their arguments alone, but for those that read files.
STATELESS = {"builtins", "collections", "functools", "itertools", "math", "numpy", "operator"}
STATELESS |= {"_functools", "_operator", "plywood_games", "random"}
READERS = {"eval", "exec", "fromfile", "genfromtxt", "globals", "input", "load", "loadtxt"}
READERS |= {"memmap", "open", "__import__"}


class OpaqueError(Exception):
    """An object whose state cannot be seen."""


def contents(player: PythonPlayer, is_named: bool) -> dict[str, int]:
    """A checksum of each part of `player`. A name from the user stands for its function."""
    parts = {}
    function: object = player
    if isinstance(player, AlphaBeta | Uct):
        options = [float(getattr(player, it.name)) for it in dataclasses.fields(player)[1:-1]]
        options += [1.0] if player.planes else []
        parts[SEARCH] = zlib.crc32(repr(options).encode())
        function = player.evaluate
    if not is_named:
        parts[FUNCTION] = checksum(function)
    return parts


def checksum(function: object) -> int:
    digest = hashlib.sha256()
    try:
        for piece in pieces(function, set()):
            digest.update(b"%d:%b" % (len(piece), piece))
    except (OpaqueError, RecursionError, ValueError):
        return secrets.randbits(32)
    return zlib.crc32(digest.digest())


def pieces(value: object, functions_seen: set[object]) -> Iterator[bytes]:
    """All that `value` holds, as bytes that are the same in every process."""
    yield type(value).__name__.encode()
    if isinstance(value, str | os.PathLike):
        yield from text_and_file(os.fspath(value))
    elif value is None or value is ... or isinstance(value, int | float | complex | bytes | range):
        yield repr(value).encode()
    elif isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
        yield from (f"{value.dtype}{value.shape}".encode(), value.tobytes())
    elif isinstance(value, set | frozenset):
        yield from sorted(b"".join(pieces(member, functions_seen)) for member in value)
    elif name := library_name(value):
        yield name.encode()
    elif isinstance(value, types.FunctionType) and value in functions_seen:
        yield value.__qualname__.encode()
    else:
        if isinstance(value, types.FunctionType):
            functions_seen.add(value)
        members = members_of(value)
        yield b"%d" % len(members)
        for member in members:
            yield from pieces(member, functions_seen)


def members_of(value: object) -> list[object]:
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        return list(value)
    if type(value) is dict:
        return list(value.items())
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, " ".join(value.co_names).encode()]
    if not isinstance(value, types.FunctionType):
        raise OpaqueError
    names = sorted(names_in(value.__code__))
    if READERS.intersection(names) or imports(value.__code__):
        raise OpaqueError
    closure = [cell.cell_contents for cell in value.__closure__ or ()]
    used = [value.__globals__[name] for name in names if name in value.__globals__]
    defaults = [value.__defaults__, value.__kwdefaults__]
    return [value.__code__, defaults, closure, used, value.__dict__]


def code_within(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from code_within(constant)


def names_in(code: types.CodeType) -> set[str]:
    return {name for part in code_within(code) for name in part.co_names}


def imports(code: types.CodeType) -> bool:
    steps = (step for part in code_within(code) for step in dis.get_instructions(part))
    return any(step.opname == "IMPORT_NAME" for step in steps)


def library_name(value: object) -> str | None:
    """What a stateless library calls `value`, if it is one of its modules or functions."""
    if isinstance(value, types.ModuleType):
        return value.__name__ if value.__name__.partition(".")[0] in STATELESS else None
    if isinstance(value, np.ufunc):
        return value.__name__
    module, name = getattr(value, "__module__", None) or "", getattr(value, "__name__", "")
    is_exported = getattr(sys.modules.get(module), name, None) is value
    return f"{module}.{name}" if is_exported and module.partition(".")[0] in STATELESS else None


def text_and_file(text: str) -> Iterator[bytes]:
    """A text may name a file of weights, as the `eval` of `othello.evaluate` does."""
    yield text.encode(errors="backslashreplace")
    if os.path.isfile(text):
        with open(text, "rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")
