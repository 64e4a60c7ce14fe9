//! What each operation computes.

/// An operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Func {}
