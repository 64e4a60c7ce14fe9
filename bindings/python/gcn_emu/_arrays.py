"""NumPy's arrays as the bytes that the native module takes and gives, which are little-endian."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Layout = tuple[np.dtype[Any], tuple[int, ...]]


def take_apart(given: object) -> tuple[NDArray[np.uint8], Layout]:
    """The bytes of an array in row-major order, with its type and shape."""
    # A list would silently become 64-bit numbers.
    if isinstance(given, list | tuple | str):
        raise TypeError(f"an argument is a number, an array or an Arg, not a {type(given).__name__}")
    array = np.asarray(memoryview(given) if isinstance(given, bytes) else given)
    if array.dtype.hasobject:
        raise TypeError(f"an argument is a number, an array of numbers or an Arg, not {given!r}")
    dtype = array.dtype.newbyteorder("<") if array.dtype.byteorder != "=" else array.dtype
    return np.ascontiguousarray(array, dtype).reshape(-1).view(np.uint8), (dtype, array.shape)


def put_together(data: bytearray, layout: Layout | None, dtype: DTypeLike | None) -> NDArray[Any]:
    """A flat array of `dtype`, or else one with `layout`, or else one of bytes."""
    if dtype is None and layout is not None:
        return np.frombuffer(data, layout[0]).reshape(layout[1])
    return np.frombuffer(data, np.uint8 if dtype is None else dtype)


def _column(data: bytearray, bits: int) -> NDArray[Any]:
    """Values of 8 bytes each as the narrowest unsigned type that holds `bits`, or those of 16 as Python's ints."""
    words = np.frombuffer(data, "<u8")
    if bits > 64:
        return np.asarray(words[::2].astype(object) | words[1::2].astype(object) << 64)
    return words.astype(np.min_scalar_type((1 << bits) - 1))


def _result_bytes(values: NDArray[Any], bits: int) -> bytes:
    """The inverse of `_column`. Negative integers wrap, and floats give their bits."""
    if values.dtype.kind == "f":
        if 8 * values.itemsize != bits:
            raise TypeError(f"the reference gave {values.dtype}, and the result has {bits} bits")
        values = values.view(f"u{values.itemsize}")
    if values.dtype.kind not in "biuO":
        raise TypeError(f"the reference gave {values.dtype}, which is no integer or float")
    if bits <= 64 and values.dtype.kind != "O":
        return values.astype("<u8").tobytes()
    size = 8 if bits <= 64 else 16
    return b"".join((operator.index(value) & (1 << 8 * size) - 1).to_bytes(size, "little") for value in values.tolist())


def answer(
    reference: Callable[..., object], columns: list[tuple[bytearray, int]], count: int, bits: int
) -> tuple[bytes, bytes]:
    """The results that `reference` gives for a batch of cases, and a byte for each that says if it is skipped."""
    # Overflow, NaN and division by zero are what the cases are for.
    with np.errstate(all="ignore"):
        given = reference(*(_column(data, width) for data, width in columns))
    if not isinstance(given, np.ndarray) or given.shape != (count,):
        raise ValueError(f"the reference must give an array of {count} results, not {given!r:.100}")
    skipped = np.ma.getmaskarray(given)
    return _result_bytes(np.asarray(np.ma.filled(given, 0)), bits), skipped.tobytes()
