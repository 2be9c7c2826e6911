//! Joins the English catalogues, one file per area, into the single text that the crate embeds.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=catalogues/en");
    let mut files = fs::read_dir("catalogues/en")?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort();
    let mut joined = String::new();
    for file in files {
        for line in fs::read_to_string(file)?.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            joined.push_str(line);
            joined.push('\n');
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").expect("cargo sets OUT_DIR")).join("en.txt"), joined)
}
