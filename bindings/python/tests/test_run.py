"""Loading, setting, running and stepping."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from gcn_emu import InputError, Program, UndefinedError, UnsupportedError

NOTHING = Program.from_asm("s_nop 0", "gfx1010")


def test_each_form_of_code_loads() -> None:
    path = Path("programs/listings/sdiv_i32.gfx1010.s")
    for program in [Program.load(path), Program.from_source(path.read_bytes()), Program.from_asm(path.read_text())]:
        outcome = program.set_each("mem64[0x1000]", [0x2000, 0x3000]).set_each("mem32[0x1010]", [-85, 2]).run()
        assert outcome.get("mem32[0x2000]", signed=True) == -42
        assert outcome.written["mem32[0x3000]"] == -1
        assert outcome.timing is not None
        assert outcome.timing.cycles == outcome.to_json()["cycles"] > outcome.instructions
    assert Program.from_words([0x89020604], "gfx1010").set("s4", 3).set("s6", 5).run().get("s2") == 6
    assert Program.from_asm("s_nop 0", "gfx1010", mattr="+wavefrontsize64").lanes == 64


@pytest.mark.parametrize(
    ("place", "value", "unsigned", "signed"),
    [
        ("scc", True, 1, -1),
        ("s0", np.int8(-1), 0xFFFF_FFFF, -1),
        ("s0", 1.0, 0x3F80_0000, 0x3F80_0000),
        ("s0", np.float32(-np.inf), 0xFF80_0000, -0x80_0000),
        ("v0.h", "0x8000", 0x8000, -0x8000),
        ("s[0:1]", np.uint64(1 << 63), 1 << 63, -(1 << 63)),
        ("s[0:7]", -2, (1 << 256) - 2, -2),
    ],
)
def test_values_cross_whole(place: str, value: float | str, unsigned: int, signed: int) -> None:
    outcome = NOTHING.set(place, value).run()
    assert (outcome.get(place), outcome.get(place, signed=True)) == (unsigned, signed)
    assert outcome.value(place) == signed
    assert outcome.value(place) != unsigned + 1


@pytest.mark.parametrize(
    ("place", "third"), [("v0", "v0@2"), ("mem16[0x100]", "mem16[0x104]"), ("lds32[8]", "lds32[16]")]
)
def test_lanes_and_arrays_are_set_at_once(place: str, third: str) -> None:
    outcome = NOTHING.set_each(place, np.array([5, -6, 7])).run()
    assert outcome.get_each(place, 3, signed=True) == [5, -6, 7]
    assert outcome.get(third) == 7


def test_undefined_bits_are_no_int() -> None:
    outcome = Program.from_asm("s_or_b32 s0, s0, 0xff", "gfx900").run()
    with pytest.raises(UndefinedError, match=r"s0 is 0x\?{6}ff"):
        outcome.get("s0")
    value = outcome.value("s0")
    assert (value.number, value.defined, value.bits, value.is_defined) == (0xFF, 0xFF, 32, False)
    assert value != 0xFF


def test_a_failure_is_a_verdict_with_findings() -> None:
    outcome = NOTHING.set("s0", 1).expect("s0", 2).run()
    (finding,) = outcome.findings
    assert (outcome.verdict, finding.kind, finding.place) == ("fail", "mismatch", "s0")
    assert finding.expected == 2
    assert finding.actual == 1
    with pytest.raises(AssertionError, match=r"mismatch: s0: expected 0x00000002 \(2\), got 0x00000001"):
        outcome.assert_pass()


def test_a_hazard_names_its_instructions() -> None:
    program = Program.from_asm("s_load_dword s2, s[0:1], 0\ns_add_u32 s2, s2, 1", "gfx900").set("s[0:1]", 0x1000)
    (hazard,) = program.run().findings
    assert ([site.line for site in hazard.sites], hazard.fix) == ([1, 2], "s_waitcnt lgkmcnt(0)")
    assert program.timing(False).run().findings == []


def test_bad_input_has_its_place() -> None:
    with pytest.raises(InputError, match="did you mean `s_mov_b32`") as caught:
        Program.from_asm("s_nop 0\n  s_mvo_b32 s0, 1", "gfx900")
    # As between the workers of pytest-xdist.
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (2, 3)
    assert str(error).endswith("\n  s_mvo_b32 s0, 1\n  ^")
    with pytest.raises(UnsupportedError):
        Program.from_asm(".org 4\ns_nop 0", "gfx900")
    with pytest.raises(ValueError, match="does not fit"):
        NOTHING.set("s0", 1 << 32)
    with pytest.raises(TypeError, match="a number or a string"):
        NOTHING.set("s0", [1])  # type: ignore[arg-type]


def test_an_expectation_that_is_dropped_warns() -> None:
    with pytest.warns(RuntimeWarning, match="never used"):
        NOTHING.expect("s0", 1)


def test_a_session_steps_and_finishes_once() -> None:
    session = Program.from_asm("s_mov_b32 s0, 21\ns_lshl_b32 s0, s0, 1", "gfx900").start()
    step = next(session)
    assert (step.site.line, step.site.text, session.get("s0")) == (1, "s_mov_b32 s0, 21", 21)
    assert session.finish().get("s0") == 42
    with pytest.raises(InputError, match="has finished"):
        session.step()
