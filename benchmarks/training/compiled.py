"""Compiles the specialist's own source with numba, so that training cannot drift from it."""

from collections.abc import Callable, Iterator
from dis import get_instructions
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

from parlour.games.rummy.bots import network  # isort: skip

import numpy as np
from numba import config, njit, types
from numba.extending import intrinsic, overload_method

_SOURCES = sorted(
    [*Path(network.__file__).parent.rglob("*.py"), *Path(__file__).parent.glob("*.py")]
)

# Numba notices a change to a function's own file but not to the files of those that it calls, so
# the folder of its cache is named for them all.
_VERSION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:16]
vars(config)["CACHE_DIR"] = str(Path(gettempdir(), f"parlour-numba-{_VERSION}"))


F = TypeVar("F", bound=Callable[..., Any])


def _count_bits(_context: object, _number: object) -> Any:
    """Teaches numba `int.bit_count`, as the processor's own instruction."""

    def generate(_context: object, builder: Any, _signature: object, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


_population: Any = intrinsic(_count_bits)
overload_method(types.Integer, "bit_count")(lambda number: lambda number: _population(number))


def _as_float(number: float) -> float:
    """Stands in for `float`, which numba does not allow on a bool."""
    return number * 1.0


def _names_in(code: CodeType) -> Iterator[str]:
    """The global names that some code reads."""
    yield from (step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if type(inner) is CodeType:
            yield from _names_in(inner)


def compiled(function: F) -> F:
    """A compiled twin of the function, which calls twins of its helpers. The originals stay."""
    return cast(F, _twin(function))


@cache
def _twin(function: FunctionType) -> object:
    names = dict(function.__globals__)
    for name in _names_in(function.__code__):
        found = _as_float if name == "float" else function.__globals__.get(name)
        if type(found) is FunctionType:
            names[name] = _twin(found)
        elif type(found) is tuple:
            # Numba copies a tuple whenever it is indexed by a variable.
            names[name] = np.array(found)
    return njit(FunctionType(function.__code__, names), cache=True)
