"""Searches, against each kind of reference."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from gcn_emu import Fuzz, InputError, Ir, Llc, Program
from numpy.typing import NDArray

Array = NDArray[Any]

DOUBLE = Fuzz(Program.from_asm("s_lshl_b32 s0, s0, 1", "gfx900")).cases(5000)


def test_a_division_agrees_with_numpy() -> None:
    def divide(a: Array, b: Array) -> Array:
        quotient = np.trunc(a.view(np.int32) / b.view(np.int32))
        return np.ma.array(quotient.astype(np.int64), mask=(b == 0) | (quotient == 1 << 31))

    fuzz = Fuzz(Program.load("programs/sdiv_i32.ron")).cases(20_000).jobs(2)
    report = fuzz.against_batches(["mem32[0x1010]", "mem32[0x1014]"], "mem32[0x2000]", divide).run()
    report.assert_pass()
    assert report.cases == 20_000
    assert report.skipped > 0


@pytest.mark.parametrize(
    ("place", "dtype"), [("scc", np.uint8), ("v0.l", np.uint16), ("s[0:1]", np.uint64), ("s[0:3]", object)]
)
def test_each_width_has_its_type(place: str, dtype: type) -> None:
    def same(values: Array) -> Array:
        assert values.dtype == dtype
        return values

    fuzz = Fuzz(Program.from_asm("s_nop 0", "gfx900")).cases(3000)
    fuzz.against_batches([place], place, same).assert_pass()
    assert fuzz.against_batches([place], place, np.invert).run().verdict == "fail"


def test_a_wrong_reference_fails_with_its_input() -> None:
    fuzz = DOUBLE.against_batches(["s0"], "s0", lambda a: np.where(a == 1 << 31, 1, 2 * a)).cases(100_000)
    with pytest.raises(AssertionError, match="s0 = 0x80000000"):
        fuzz.assert_pass()


def test_skipping_every_case_is_no_pass() -> None:
    fuzz = DOUBLE.against_batches(["s0"], "s0", lambda a: np.ma.array(a, mask=True)).effort(0.01)
    assert fuzz.run().verdict == "unsupported"


@pytest.mark.parametrize(
    ("reference", "kind", "message"),
    [
        (lambda a: 1 // 0, ZeroDivisionError, "by zero"),
        (lambda a: None, ValueError, "must give an array"),
        (lambda a: np.append(a, 0), ValueError, "must give an array"),
        (lambda a: a / 0.5, TypeError, "float64, and the result has 32 bits"),
    ],
)
def test_a_reference_that_goes_wrong_raises(reference: Any, kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        DOUBLE.against_batches(["s0"], "s0", reference).run()


def test_a_bad_place_is_refused_at_once() -> None:
    with pytest.raises(InputError, match="x0"):
        DOUBLE.against_batches(["x0"], "s0", np.invert)


def test_an_exhaustive_search_says_so() -> None:
    program = Program.from_asm("s_mul_i32 s0, s0, 3", "gfx900").expect("s0", "mul(s0, 3)")
    report = Fuzz(program).input("s0", "i12").exhaustive().run()
    assert (report.verdict, report.is_exhaustive, report.cases) == ("pass", True, 4096)


def test_a_miscompile_is_caught_saved_and_replayed(tmp_path: Path) -> None:
    program = Ir.load("programs/ir/udiv24.ll").bind(Program.load("programs/listings/udiv24.gfx900.s"), "udiv24")
    example = Fuzz(program).run().counterexample
    assert example is not None
    a, b = example.inputs["a"], example.inputs["b"]
    assert example.program.run().get("v0") != (a & 0xFF_FFFF) // (b & 0xFF_FFFF)
    assert Program.load(example.save(tmp_path)).run().verdict == "fail"


def test_llc_compiles_the_reference() -> None:
    ir = Ir.parse("define i32 @third(i32 %a) {\n %q = udiv i32 %a, 3\n ret i32 %q\n}")
    assert ir.functions == ["third"]
    Fuzz(Llc(flags=["-O1"]).bind(ir, "third", "gfx900")).cases(5000).assert_pass()


def test_old_code_is_the_reference_and_its_costs_are_given() -> None:
    old = Program.from_asm("s_add_u32 s2, s0, s0\n s_add_u32 s2, s2, s0", "gfx900")
    new = Program.from_asm("s_mul_i32 s2, s0, 3", "gfx900")
    report = Fuzz(new.against(old, "s2")).cases(5000).run()
    report.assert_pass()
    assert report.comparison
    assert (report.comparison.old.instructions, report.comparison.new.instructions) == (2, 1)
    with pytest.raises(InputError, match="nothing to compare"):
        new.against(old)


def test_an_explanation_marks_the_wrong_instruction() -> None:
    ir = Ir.parse("define i32 @f(i32 %a) {\n %b = shl i32 %a, 3\n %c = xor i32 %b, %a\n ret i32 %c\n}")
    text = "f: s_waitcnt 0\n v_lshlrev_b32 v1, 3, v0\n v_or_b32 v0, v1, v0\n s_setpc_b64 s[30:31]"
    example = Fuzz(ir.bind(Program.from_asm(text, "gfx900"), "f")).cases(5000).run().counterexample
    assert example
    for explanation in example.program.explain(), Llc().explain(example.program):
        assert explanation
        assert explanation.suspect
        assert (explanation.steps[0].equals, explanation.suspect.site.line) == (["%b"], 3)
