"""Kernels on NumPy arrays."""

import numpy as np
import pytest
from gcn_emu import Arg, Grid, InputError, Ir, Llc


def kernel(name: str, mcpu: str = "gfx1100") -> Grid:
    return Grid.load(f"programs/listings/grid.{mcpu}.s").function(name).block(256)


@pytest.mark.parametrize("mcpu", ["gfx803", "gfx942", "gfx1100", "gfx1200"])
def test_a_kernel_divides(mcpu: str) -> None:
    a, b = np.random.default_rng(0).integers(1, 1 << 20, (2, 16, 256), np.int32)
    out = np.zeros_like(a)
    outcome = kernel("divide", mcpu).workgroups(16).args(a, b, out).run()
    outcome.assert_pass()
    np.testing.assert_array_equal(outcome.buffer(2), a // b, strict=True)
    assert not out.any()


def test_a_kernel_is_compiled_and_launched() -> None:
    code = Llc().compile(Ir.load("programs/ir/grid.ll"), "gfx900", mtriple="amdgcn-amd-amdhsa")
    values = np.arange(512, dtype=np.int32)
    outcome = Grid(code).function("reduce").workgroups(2).block(256).args(values, Arg.zeros(8)).run()
    assert outcome.buffer(1, np.int32).tolist() == [values[:256].sum(), values[256:].sum()]
    assert outcome.buffer(1).shape == (8,)


def test_arrays_of_any_layout_pass_their_elements_in_order() -> None:
    x = np.arange(256, dtype=np.float32).reshape(16, 16)
    for given in [x.T, x.repeat(2, axis=1)[:, ::2], x.astype(">f4")]:
        outcome = kernel("saxpy").args(np.float32(2), given, bytes(1024), np.int64(256)).run()
        np.testing.assert_array_equal(outcome.buffer(2, np.float32), 2 * given.ravel())
        np.testing.assert_array_equal(outcome.buffer(1), given)


def test_a_store_past_a_buffer_is_a_fault_and_leaves_no_results() -> None:
    ones = np.ones(256, np.int32)
    outcome = kernel("divide").args(ones, ones, ones[:255]).run()
    assert (outcome.verdict, outcome.findings[0].kind, outcome.is_complete) == ("fail", "fault", False)
    with pytest.raises(InputError, match="no results"):
        outcome.buffer(2)


def test_arguments_that_do_not_fit_are_refused() -> None:
    with pytest.raises(InputError, match="takes 3 arguments, not 1"):
        kernel("divide").args(1).run()
    for argument in [[1, 2], None, "zeros:4"]:
        with pytest.raises(TypeError, match="an argument is a number"):
            kernel("divide").args(argument)  # type: ignore[arg-type]
