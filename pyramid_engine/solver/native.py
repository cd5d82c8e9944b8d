"""How kernels are compiled, and the bit instructions that Numba does not expose."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE_DIGEST = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:8]
# Kernels allocate nothing, so they can do without Numba's reference counting of arrays.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk if any folder will take it."""
    # Numba notices a change to the kernel's own file, but not to a helper in another.
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    try:
        return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return cast(Function, njit(nogil=True, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Let kernels call a function. Python may still call it, if it uses no bit instruction."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def define(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(define))


count_bits = _instruction(lambda builder, bits, _: builder.ctpop(bits))
trailing_zeros = _instruction(lambda builder, bits, poison: builder.cttz(bits, poison))
leading_zeros = _instruction(lambda builder, bits, poison: builder.ctlz(bits, poison))


@helper
def highest_bit(bits: int) -> int:
    """The highest bit that is set, alone, or 0."""
    return 1 << 63 - leading_zeros(bits) if bits else 0


@helper
def from_bit(bits: int, first: int) -> int:
    """The bits from this one upwards."""
    return bits >> first << first
