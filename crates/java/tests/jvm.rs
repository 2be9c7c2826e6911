//! Runs the same calls here and on the real JVM, and expects the same values, exceptions and messages.

mod support;

use std::{fs, path::Path};
use support::{Subject, compare};

/// Each file in `programs` is a source, whose `//> call` lines are its calls.
#[test]
fn programs_behave_as_on_the_jvm() {
    let mut subjects = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs")).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("mathematics.java") && !cfg!(target_arch = "x86_64") {
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let calls = source.lines().filter_map(|line| line.trim().strip_prefix("//> ")).map(str::to_owned).collect();
        subjects.push(Subject { name: path.file_stem().unwrap().to_string_lossy().into_owned(), source, calls });
    }
    compare("programs", &subjects);
}
