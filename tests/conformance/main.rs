//! Tests against LLVM 22 and its public test files. They fail, never skip, without them.

mod calls;
mod check;
mod coherence;
mod conventions;
mod corpus;
mod elf;
mod examples;
mod floats;
mod forms;
mod fuzzing;
mod grid;
mod hazards;
mod hunt;
mod kernels;
mod lanes_and_buffers;
mod macros;
mod mc;
mod mc_listings;
mod mc_lists;
mod mc_sweep;
mod miscompiles;
mod needless;
mod oracle;
mod toolchain;
mod values;
mod verdicts;
