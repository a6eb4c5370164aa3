//! Builds the site's wasm, with its JavaScript glue and its types.

use crate::{
    shell::{cargo, run, target},
    toolchain::{build_standard_library, commit_build},
};
use anyhow::Result;
use std::fs;

pub fn build(check: bool) -> Result<()> {
    let folder = target().join("wasm");
    let mut compile = cargo(
        "build --locked --package chimera-play-wasm --package chimera-keys-wasm \
         --profile wasm --target wasm32-unknown-unknown -Zbuild-std=std,panic_abort",
    );
    // A panic's message holds its source's path, which differs from one machine to the next.
    compile.env("RUSTFLAGS", "-Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none");
    run(build_standard_library(compile.env("CARGO_TARGET_DIR", &folder))?)?;

    let (built, bound) = (folder.join("wasm32-unknown-unknown/wasm"), folder.join("bound"));
    for name in ["play", "keys"] {
        let mut bind = cargo("run --locked --quiet --package xtask-bindgen");
        bind.arg(built.join(format!("chimera_{name}_wasm.wasm"))).arg(&bound).arg(name);
        run(bind.env("CARGO_TARGET_DIR", &folder))?;
        for file in [format!("{name}_bg.wasm"), format!("{name}.js"), format!("{name}.d.ts")] {
            let bytes = fs::read(bound.join(&file))?;
            commit_build(&format!("site/generated/{file}"), &bytes, "wasm", check)?;
            eprintln!("{file} is {} bytes.", bytes.len());
        }
    }
    Ok(())
}
