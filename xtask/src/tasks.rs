//! The tasks that only order other commands.

use crate::{
    node,
    shell::{cargo, cargo_in, command, root, run, target},
};
use anyhow::Result;
use std::{env, path::PathBuf, process::Command};

pub fn build_chimera() -> Result<PathBuf> {
    node::check_tools()?;
    run(&mut cargo("build --locked"))?;
    Ok(target().join("debug/chimera"))
}

/// The shortest way to write a path from the current folder.
fn as_typed(path: &std::path::Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).display().to_string();
    if text.contains(' ') { format!("'{text}'") } else { text }
}

pub fn dev(arguments: &[String]) -> Result<()> {
    if !node::binary().exists() {
        eprintln!(
            "On two cores, you can play the bot in about 4 minutes. The chain takes about 12 more."
        );
    }
    let chimera = build_chimera()?;
    let mut dev = Command::new(&chimera);
    dev.arg("dev").args(arguments);
    dev.env("CHIMERA_DEVNET", node::binary()).env("CHIMERA_COMMAND", as_typed(&chimera));
    // `chimera dev` runs `xtask node` itself, and serves the site meanwhile. The build has just
    // replaced this program's file, so `current_exe` would name one that is gone.
    dev.env("CHIMERA_DEVNET_BUILDER", chimera.with_file_name("xtask"));
    // Taking this process's place lets signals reach the one that cleans up.
    Err(std::os::unix::process::CommandExt::exec(&mut dev).into())
}

pub fn lint() -> Result<()> {
    const CLIPPY: &str = "clippy --locked --workspace --all-targets -- --deny warnings";
    run(&mut cargo("fmt --all --check"))?;
    for workspace in ["contracts", "devnet"] {
        run(&mut cargo_in(workspace, "fmt --all --check"))?;
    }
    install_scripts()?;
    run(&mut command("npm", "run lint"))?;
    run(&mut command("npm", "run typecheck"))?;
    run(&mut cargo(CLIPPY))?;
    run(&mut cargo_in("contracts", CLIPPY))?;
    run(&mut node::cargo_with_protoc(CLIPPY)?)
}

pub fn site(check: bool) -> Result<()> {
    install_scripts()?;
    run(command("node", "site/build.js").args(check.then_some("--check")))
}

pub fn types() -> Result<()> {
    run(&mut cargo("build --locked"))?;
    install_scripts()?;
    run(command("npm", "run types").env("CHIMERA_BIN", target().join("debug/chimera")))
}

pub fn bench(arguments: &[String]) -> Result<()> {
    node::check_tools()?;
    run(&mut cargo("build --locked --release"))?;
    let release = target().join("release");
    let mut bench = Command::new(release.join("chimera-bench"));
    run(bench
        .args(arguments)
        .env("CHIMERA_DEVNET", node::build()?)
        .env("CHIMERA_BIN", release.join("chimera")))
}

/// Installs the npm packages, unless that was done after the lock file last changed.
pub fn install_scripts() -> Result<()> {
    let changed = |file| root().join(file).metadata().and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    run(&mut command("npm", "ci --no-audit --no-fund"))
}
