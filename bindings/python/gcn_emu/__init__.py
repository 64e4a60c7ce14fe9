"""A cycle-level emulator and fuzzer for compiled AMD GCN and RDNA code.

A `Program` is code with its starting values and expectations. Running it gives an `Outcome`; a `Fuzz` searches for
an input on which it is wrong; `Ir` makes LLVM IR its specification. A `Grid` runs a kernel on arrays.

>>> Program.from_asm("s_lshr_b32 s0, s0, 1", "gfx1010").set("s0", 84).run().get("s0")
42
"""

from gcn_emu._errors import Error, InputError, UndefinedError, UnsupportedError
from gcn_emu._native import (
    VERSION,
    Arg,
    Comparison,
    Cost,
    Counterexample,
    Explanation,
    Finding,
    Fuzz,
    Grid,
    GridOutcome,
    Ir,
    Llc,
    Outcome,
    Program,
    Report,
    Session,
    Site,
    SliceStep,
    Step,
    Timing,
    Value,
)

__version__ = VERSION

__all__ = [
    "Arg",
    "Comparison",
    "Cost",
    "Counterexample",
    "Error",
    "Explanation",
    "Finding",
    "Fuzz",
    "Grid",
    "GridOutcome",
    "InputError",
    "Ir",
    "Llc",
    "Outcome",
    "Program",
    "Report",
    "Session",
    "Site",
    "SliceStep",
    "Step",
    "Timing",
    "UndefinedError",
    "UnsupportedError",
    "Value",
]
