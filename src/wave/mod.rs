//! One wave's state and the interpreter.

mod observer;

pub(crate) use observer::Observer;
