//! Builds the development node.

use crate::shell::{cargo, cargo_in, on_path, run, target};
use anyhow::{Result, ensure};
use std::{path::PathBuf, process::Command};

pub fn binary() -> PathBuf {
    target().join("devnet/debug/chimera-devnet")
}

/// Fails at once for what would otherwise fail minutes into the build.
pub fn check_tools() -> Result<()> {
    let missing: Vec<&str> =
        ["cc", "make", "perl"].into_iter().filter(|tool| !on_path(tool)).collect();
    ensure!(
        missing.is_empty(),
        "building the node needs {}. On Debian or Ubuntu: sudo apt-get install build-essential perl",
        missing.join(", ")
    );
    Ok(())
}

pub fn build() -> Result<PathBuf> {
    run(&mut cargo_with_protoc("build --locked")?)?;
    Ok(binary())
}

/// The node for the tests. Most of Substrate's code is generic, and so is compiled with the node's
/// own crate. Optimising that crate alone takes a minute, which one run of the tests wins back.
///
/// Cargo keeps both builds, and links [`binary`] to the one that was last asked for.
pub fn build_optimised() -> Result<PathBuf> {
    // At level 1, generic code is taken unoptimised from any dependency that has a copy.
    let build = "rustc --locked -- -C opt-level=2 -C codegen-units=4 -C lto=off";
    run(cargo_with_protoc(build)?.env("CARGO_INCREMENTAL", "0"))?;
    Ok(binary())
}

/// Cargo in the node's workspace. Its network crates need `protoc`, which protox stands in for.
pub fn cargo_with_protoc(arguments: &str) -> Result<Command> {
    let tools = target().join("tools");
    let protox = tools.join("bin/protox");
    if !protox.exists() {
        run(cargo("install protox@0.10.0 --locked --features bin --debug --root")
            .arg(&tools)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_TARGET_DIR", tools.join("build")))?;
    }
    let mut cargo = cargo_in("devnet", arguments);
    cargo.env("PROTOC", protox);
    Ok(cargo)
}
