//! The library: the JDK's classes and the test frameworks, written in Java and compiled by the build script.

use crate::Program;
use std::sync::LazyLock;

#[cfg(library_is_compiled)]
const COMPILED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.bin"));
#[cfg(not(library_is_compiled))]
const COMPILED: &[u8] = &[];

pub fn program() -> &'static Program {
    static LIBRARY: LazyLock<Program> =
        LazyLock::new(|| postcard::from_bytes(COMPILED).expect("the build script wrote it"));
    &LIBRARY
}
