//! The tasks that only order other commands.

use crate::{
    node,
    shell::{cargo, cargo_in, command, on_path, root, run, target},
};
use anyhow::Result;
use std::{env, path::PathBuf, process::Command};

fn build_chimera() -> Result<PathBuf> {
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

pub fn test(protocol: Option<&str>, arguments: &[String]) -> Result<()> {
    if !node::binary().exists() {
        eprintln!("The first build takes 15 to 25 minutes on two cores. Later ones, seconds.");
    }
    let chimera = build_chimera()?;
    node::build()?;
    let frozen = |version| root().join(format!("tests/fixtures/v{version}/chimera.polkavm"));
    let with_binaries = |command: &mut Command| {
        command.envs(protocol.map(|version| ("CHIMERA_CONTRACT", frozen(version))));
        run(command.env("CHIMERA_DEVNET", node::binary()).env("CHIMERA_BIN", &chimera))
    };
    let unset = |name| env::var_os(name).is_none();
    let suites = if protocol.is_some() { "--test client --test indexer --test cli" } else { "" };
    let mut tests = cargo(&format!("test --locked --no-fail-fast {suites} -- --include-ignored"));
    if unset("CHIMERA_HUB_METADATA") {
        tests.args(["--skip", "hub_tests"]);
    }
    with_binaries(tests.args(arguments))?;

    let browser = ["chromium", "chromium-browser", "google-chrome"].into_iter().any(on_path);
    let scripts = arguments.is_empty() && browser && on_path("npm");
    if scripts {
        install_scripts()?;
        with_binaries(&mut command("npm", "test"))?;
    }
    let hub = arguments.is_empty() && protocol.is_none() && on_path("npm");
    if hub {
        install_scripts()?;
        with_binaries(command("npm", "run test:hub").env("CARGO_TARGET_DIR", target()))?;
    }

    for (skipped, what) in [
        (
            unset("CHIMERA_TEST_POSTGRES"),
            "the PostgreSQL tests: set CHIMERA_TEST_POSTGRES to a server's URL",
        ),
        (!on_path("pgbouncer"), "the pooler's test: it needs pgbouncer"),
        (
            unset("CHIMERA_HUB_METADATA"),
            "the Hub metadata check: set CHIMERA_HUB_METADATA to its folder",
        ),
        (
            !hub || unset("CHIMERA_HUB_RUNTIME"),
            "the tests on a Hub's runtime: they need its folder in CHIMERA_HUB_RUNTIME, npm, zstd, \
             and no filter or --protocol",
        ),
        (
            scripts && !["nginx", "openssl", "systemd-analyze"].into_iter().all(on_path),
            "some checks of deploy/: they need nginx, openssl and systemd-analyze",
        ),
        (!scripts, "the browser and polkadot.js tests: they need npm, Chromium and no filter"),
    ] {
        if skipped {
            eprintln!("Skipped {what}.");
        }
    }
    Ok(())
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

fn install_scripts() -> Result<()> {
    if root().join("node_modules").exists() {
        return Ok(());
    }
    run(&mut command("npm", "ci --no-audit --no-fund"))
}
