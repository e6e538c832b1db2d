"""Compiles the expert's own source with numba, so that training and the product cannot drift apart.

Importing this replaces the functions of those modules in place, for the rest of the process.
"""

import inspect
from hashlib import sha256
from pathlib import Path
from tempfile import gettempdir

import numpy as np
from numba import config, njit, types
from numba.extending import intrinsic, overload_method

from parlour.bots.rummy import features, inference, network, position, prospects, search, shapes, stakes

_LEFT_IN_PYTHON = {"position_of", "_left_open", "_partners_of", "read_network", "stakes_for", "_size_counts"}
_MODULES = (shapes, position, inference, prospects, features, network, search, stakes)
_SOURCES = b"".join(Path(module.__file__).read_bytes() for module in _MODULES)

# Numba notices a change to a function's own file but not to those that it calls, so the folder is named for them all.
config.CACHE_DIR = str(Path(gettempdir(), f"parlour-numba-{sha256(_SOURCES).hexdigest()[:16]}"))


@intrinsic
def _population(_context, _number):
    return types.int64(types.int64), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@overload_method(types.Integer, "bit_count")
def _bit_count(number):
    return lambda number: _population(number)


def _compile(modules):
    jitted = {
        function: njit(function, cache=True)
        for module in modules
        for name, function in vars(module).items()
        if inspect.isfunction(function) and function.__module__ == module.__name__ and name not in _LEFT_IN_PYTHON
    }
    # The bots that are not compiled keep the plain functions, which they imported by name.
    for module in modules:
        for name, function in list(vars(module).items()):
            if inspect.isfunction(function) and function in jitted:
                setattr(module, name, jitted[function])


prospects._PARTNERS = np.array(prospects._PARTNERS)
prospects.POINTS = features.POINTS = np.array(features.POINTS)
_compile(_MODULES)
