//! What the two committed builds share: the contract and the site's wasm.

use crate::shell::{command, on_path, output, root, run, target};
use anyhow::{Context, Result, bail, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Lets `cargo` use `-Zbuild-std`, so that no target need be installed. The caller sets `RUSTFLAGS`.
pub fn build_standard_library(cargo: &mut Command) -> Result<&mut Command> {
    if let Some(library) = borrowed_standard_library()? {
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    }
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env_remove("CARGO_ENCODED_RUSTFLAGS"))
}

/// The standard library's source, where the toolchain has none of its own.
fn borrowed_standard_library() -> Result<Option<PathBuf>> {
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    if Path::new(&output(&mut command("rustc", "--print sysroot"))?).join(LIBRARY).exists() {
        return Ok(None);
    }
    let prefix = target().join("rust-src");
    if !prefix.join(LIBRARY).exists() {
        if !on_path("micromamba") {
            bail!("this build needs Rust's source: run `rustup component add rust-src`");
        }
        let package = format!("rust-src={}", rustc_version()?);
        run(command("micromamba", "create -y -c conda-forge --no-deps -p")
            .arg(&prefix)
            .arg(package))?;
    }
    Ok(Some(prefix.join(LIBRARY)))
}

pub fn rustc_version() -> Result<String> {
    let version = output(&mut command("rustc", "--version"))?;
    Ok(version.split(' ').nth(1).context("rustc gave no version")?.into())
}

/// Updates the committed file `name`, which `task` built. With `check`, it fails instead.
pub fn commit_build(name: &str, bytes: &[u8], task: &str, check: bool) -> Result<()> {
    let path = root().join(name);
    if !fs::read(&path).is_ok_and(|committed| committed == bytes) {
        ensure!(!check, "{name} does not match its source: run `cargo xtask {task}`");
        fs::write(path, bytes)?;
    }
    Ok(())
}
