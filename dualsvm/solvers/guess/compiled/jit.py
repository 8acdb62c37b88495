"""How the loops are compiled: at import, once for good, and to run without Python's lock."""

from collections.abc import Callable
from typing import Any

import numba

BLOCK = "f8[:, ::1], i8[::1], f8[::1], f8[::1], f8[::1], f8[::1], f8[::1]"  # a `Block`'s fields


def compiled(signature: str, in_any_order: bool = False) -> Callable[[Any], Any]:
    """A sum is vectorised only if its terms may be added `in_any_order`."""
    liberties = {"contract", "reassoc"} if in_any_order else {"contract"}
    options = {"nogil": True, "error_model": "numpy", "fastmath": liberties}

    def decorate(function: Any) -> Any:
        try:
            return numba.njit(signature, cache=True, **options)(function)
        except RuntimeError:  # there is no folder that the machine code may be written in
            return numba.njit(signature, **options)(function)

    return decorate
