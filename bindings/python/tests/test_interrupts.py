"""Ctrl-C stops endless work. Another thread sends it, which that can do only if the work has released the GIL."""

import faulthandler
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pytest
from gcn_emu import Fuzz, Grid, Ir, Llc, Program

FOR_EVER = 1 << 63
LOOP = Program.from_asm("again: s_branch again", "gfx900").max_steps(FOR_EVER)
NOTHING = Program.from_asm("s_nop 0", "gfx900")

# The first workgroup ends, so that the others get to the batch engine.
KERNEL = """
declare i32 @llvm.amdgcn.workgroup.id.x()
define amdgpu_kernel void @spin(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = icmp eq i32 %id, 0
  br label %again
again:
  store volatile i32 0, ptr addrspace(1) %out
  br i1 %first, label %end, label %again
end:
  ret void
}
"""


def assert_interrupted(work: Callable[[], object]) -> None:
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    # A process that starts in the background ignores the signal.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.dump_traceback_later(60, exit=True, file=2)
    start = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()
        signal.signal(signal.SIGINT, handler)
    assert time.monotonic() - start < 5


def test_a_run() -> None:
    assert_interrupted(LOOP.run)
    assert_interrupted(LOOP.start().finish)


@pytest.mark.parametrize("program", [LOOP, NOTHING], ids=["one long case", "many cases"])
def test_a_search(program: Program) -> None:
    assert_interrupted(Fuzz(program.expect("s0", "s0")).cases(FOR_EVER).run)


def test_a_search_against_a_function() -> None:
    assert_interrupted(Fuzz(NOTHING).against_batches(["s0"], "s0", lambda a: a).cases(FOR_EVER).run)


def test_a_grid() -> None:
    code = Llc().compile(Ir.parse(KERNEL), "gfx900", mtriple="amdgcn-amd-amdhsa").max_steps(FOR_EVER)
    assert_interrupted(Grid(code).workgroups(1000).args(bytes(4)).run)


def test_a_compiler_that_hangs(tmp_path: Path) -> None:
    llc = tmp_path / "llc"
    llc.write_text("#!/bin/sh\nsleep 30\n")
    llc.chmod(0o755)
    assert_interrupted(lambda: Llc(llc).compile(Ir.parse(KERNEL), "gfx900"))
