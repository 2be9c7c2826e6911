//! `partwise-bindgen PROGRAM.wasm FOLDER web|no-modules` does what the `wasm-bindgen` command does.
//!
//! That command takes twice as long to compile, and must be kept at the library's version by hand.

use std::env;
use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, program, folder, target] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("expected a program, a folder and a target".into());
    };
    Ok(Bindgen::new().input_path(program).web(target == "web")?.no_modules(target == "no-modules")?.generate(folder)?)
}
