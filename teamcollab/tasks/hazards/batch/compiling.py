"""How the rules are compiled, and where the machine code is kept."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

# The rules allocate nothing, so Numba need not count references to their arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_DIGEST = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


def compiled(function: F) -> F:
    """For a function that only other compiled ones call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(F, njit(**options)(function))


def kernel(function: F) -> F:
    """For one that Python calls. It is cached on disk, with all that it calls."""
    # Numba names its cache after the function, and would miss a change to any other file.
    function.__qualname__ += f"_{_DIGEST}"
    try:
        return cast(F, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        # Neither the package's folder nor the user's cache can be written to.
        return cast(F, njit(**_OPTIONS)(function))
