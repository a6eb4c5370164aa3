//! `xtask-bindgen MODULE FOLDER NAME` writes the module's glue and types for a browser.
//!
//! It is apart from `xtask`, so that running the game never waits for its dependencies.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: xtask-bindgen MODULE FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
