//! Lists the built-in examples and exercises, so that adding one is adding a file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `examples-builtin` is a link to the repository's examples, which a package holds as a copy. Git on Windows
    // writes a link as a plain file.
    let folder = Path::new(if Path::new("examples-builtin").is_dir() { "examples-builtin" } else { "../../examples" });
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rustc-env=EXAMPLES_FOLDER={}", folder.canonicalize()?.display());
    list(folder, "examples.rs")?;
    list(&folder.join("exercises"), "exercises.rs")
}

fn list(folder: &Path, output: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".toml")) {
            entries.push(format!("({name:?}, include_str!({:?})),\n", path.canonicalize()?));
        }
    }
    entries.sort();
    let list = Path::new(&env::var("OUT_DIR").expect("cargo sets OUT_DIR")).join(output);
    fs::write(list, format!("&[{}]", entries.concat()))
}
