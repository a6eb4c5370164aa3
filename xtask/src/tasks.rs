//! The tasks that only order other commands.

use crate::{
    node,
    shell::{cargo, cargo_in, command, on_path, root, run, target},
};
use anyhow::Result;
use std::{env, path::PathBuf, process::Command};

/// Builds `chimera`, then the node, and returns the path of the first.
fn build_both() -> Result<PathBuf> {
    node::check_tools()?;
    let first_time = !node::binary().exists();
    if first_time {
        eprintln!("The first build takes 15 to 25 minutes on two cores. Later ones, seconds.");
    }
    run(&mut cargo("build --locked"))?;
    let chimera = target().join("debug/chimera");
    if first_time {
        let chimera = as_typed(&chimera);
        eprintln!(
            "\nNow the node, which takes most of that time. Meanwhile, in another terminal:\n\n  \
             {chimera} card natomon 660511\n  {chimera} sim natomon 61988 491870 --runs 10000\n"
        );
    }
    node::build()?;
    Ok(chimera)
}

/// The shortest way to write a path from the current folder.
fn as_typed(path: &std::path::Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).display().to_string();
    if text.contains(' ') { format!("'{text}'") } else { text }
}

pub fn dev(arguments: &[String]) -> Result<()> {
    let chimera = build_both()?;
    let mut dev = Command::new(&chimera);
    dev.arg("dev").args(arguments);
    dev.env("CHIMERA_DEVNET", node::binary()).env("CHIMERA_COMMAND", as_typed(&chimera));
    // Taking this process's place lets signals reach the one that cleans up.
    Err(std::os::unix::process::CommandExt::exec(&mut dev).into())
}

pub fn test(protocol: Option<&str>, arguments: &[String]) -> Result<()> {
    let chimera = build_both()?;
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

    for (skipped, what) in [
        (
            unset("CHIMERA_TEST_POSTGRES"),
            "the PostgreSQL tests: set CHIMERA_TEST_POSTGRES to a server's URL",
        ),
        (
            unset("CHIMERA_HUB_METADATA"),
            "the Hub metadata check: set CHIMERA_HUB_METADATA to its folder",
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
