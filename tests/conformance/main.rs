//! Tests against LLVM 22 and its public test files. They fail, never skip, without them.

mod corpus;
mod hazards;
mod needless;
mod oracle;
mod values;
