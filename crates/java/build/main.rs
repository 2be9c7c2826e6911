//! Compiles the library with this crate's own compiler, so that a program only has to load it.
//!
//! In the library's text, members are public unless marked otherwise. What is `private`, or named with a `$`, is open
//! to the whole library and invisible to everyone else.

#[path = "../src/lib.rs"]
#[allow(dead_code, unused_imports, reason = "only the compiler is used here")]
mod java;
mod templates;

use java::*;
use partwise_message::Span;
use std::{env, fs, path::Path, sync::Arc};

fn main() {
    let mut program = Program::default();
    // The test frameworks see the JDK, and it does not see them.
    for folder in ["library", "library/junit"] {
        let text = text_in(folder);
        check::Compiler::new(&mut program, Origin::Library).compile(&text);
        for problem in program.diagnostics() {
            let (line, _) = problem.place.span.unwrap_or_default().line_column(&text);
            println!("cargo::error={problem} in: {}", text.lines().nth(line - 1).unwrap_or_default().trim());
        }
    }
    // The text is not kept, so its places would only be ballast.
    for method in program.methods.iter_mut().map(Arc::make_mut) {
        (method.span, method.name_span) = (Span::default(), Span::default());
    }
    let compiled = postcard::to_allocvec(&program).expect("a program is plain data");
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("library.bin"), compiled).expect("the folder is for that");
    println!("cargo::rustc-cfg=library_is_compiled\ncargo::rerun-if-changed=library");
}

fn text_in(folder: &str) -> String {
    let entries = fs::read_dir(folder).expect("the library is in the crate");
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("it can be read").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "java"));
    paths.sort();
    paths.iter().map(|path| templates::expand(&fs::read_to_string(path).expect("it is text"))).collect()
}
