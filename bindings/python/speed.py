"""The figures of docs/speed.md for Python. `cargo bench -- 'load|grid'` has the same work in Rust."""

import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
from gcn_emu import Arg, Grid, Program

LISTINGS = Path(__file__).parents[2] / "programs/listings"


def show(name: str, work: Callable[[], object], number: int) -> None:
    print(f"{name}: {min(timeit.repeat(work, number=number, repeat=30)) / number * 1e6:,.1f} µs")


def main() -> None:
    text = "s_ashr_i32 s6, s4, 31\ns_add_i32 s4, s4, s6\ns_xor_b32 s2, s4, s6"
    show("three instructions", lambda: Program.from_asm(text, "gfx1010").set("s4", -42).run().get("s2"), 100)

    count = 1 << 20
    dice = np.random.default_rng(0)
    a, b = dice.integers(-1 << 31, 1 << 31, (2, count), np.int32) >> dice.integers(0, 31, (2, count), np.int32) | 1
    kernel = Grid.load(LISTINGS / "grid.gfx1100.s").function("divide").workgroups(count // 256).block(256).jobs(1)
    grid = kernel.args(a, b, Arg.zeros(4 * count))
    show(f"a grid of {count} divisions", lambda: grid.run().buffer(2, np.int32), 1)


if __name__ == "__main__":
    main()
