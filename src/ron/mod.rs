//! RON programs: code, with what to set and what to expect, in one file.
//!
//! `document` is the format: its fields, and their text. `read` makes a program or a grid of a document, and has the
//! constructors that take any kind of file. `write` makes a document of a program, which is how a counterexample is
//! saved. What it writes needs no other file.

mod document;
mod read;
mod write;
