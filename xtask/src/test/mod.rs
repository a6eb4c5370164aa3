//! Chooses the tests that this machine can run.

mod jobs;

use crate::{
    node,
    shell::{cargo, command, on_path, output, root, run, target},
    tasks::{build_chimera, install_scripts},
};
use anyhow::{Context, Result};
use jobs::Job;
use serde_json::Value;
use std::{env, path::Path, process::Command, thread::available_parallelism};

/// A test that needs the node spends most of its time waiting for a block or a timer.
const JOBS_PER_CORE: usize = 3;

pub fn test(arguments: &[String]) -> Result<()> {
    if !node::binary().exists() {
        eprintln!("The first build takes 15 to 25 minutes on two cores. Later ones, seconds.");
    }
    let programs =
        [("CHIMERA_BIN", build_chimera()?), ("CHIMERA_DEVNET", node::build_optimised()?)];
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let postgres = is_set("CHIMERA_TEST_POSTGRES");
    let (mut skips, mut skipped) = (Vec::new(), Vec::new());
    for (can_run, module, what) in [
        (
            postgres,
            "postgres::",
            "the PostgreSQL tests: set CHIMERA_TEST_POSTGRES to a server's URL",
        ),
        (
            postgres && on_path("pgbouncer"),
            "pooler::",
            "the pooler's test: it needs PostgreSQL and pgbouncer",
        ),
        (
            is_set("CHIMERA_HUB_METADATA"),
            "hub_tests",
            "the Hub metadata check: set CHIMERA_HUB_METADATA to its folder",
        ),
    ] {
        if !can_run {
            skips.extend(["--skip", module]);
            skipped.push(what);
        }
    }
    // `npm test` says for itself which of its tests this machine can't run.
    let scripts = arguments.is_empty() && on_path("npm");
    if !scripts {
        skipped.push("the JavaScript tests: they need npm and no filter");
    }

    let at_once = JOBS_PER_CORE * available_parallelism()?.get();
    let result = if arguments.is_empty() {
        let mut jobs = Vec::from_iter(scripts.then(script_job).transpose()?);
        jobs.extend(rust_jobs(&skips)?);
        jobs.iter_mut().for_each(|job| _ = job.command.envs(programs.clone()));
        jobs::run_all(jobs, at_once)
    } else {
        let mut tests = cargo("test --locked --no-fail-fast -- --include-ignored");
        tests.env("RUST_TEST_THREADS", at_once.to_string()).envs(programs);
        run(tests.args(skips).args(arguments))
    };
    skipped.iter().for_each(|what| eprintln!("Skipped {what}."));
    result
}

fn script_job() -> Result<Job> {
    install_scripts()?;
    let mut npm = command("npm", "test");
    npm.env("CARGO_TARGET_DIR", target());
    Ok(Job { shows_output: true, ..Job::new("npm test".into(), npm) })
}

/// Each ignored test is a job, since those are the slow ones. A program's other tests make one job.
fn rust_jobs(skips: &[&str]) -> Result<Vec<Job>> {
    let mut jobs = vec![Job::new("doc tests".into(), cargo("test --locked --no-fail-fast --doc"))];
    let build = "test --locked --no-run --message-format json-render-diagnostics";
    for line in output(&mut cargo(build))?.lines() {
        let built: Value = serde_json::from_str(line)?;
        let Some(program) =
            built["executable"].as_str().filter(|_| built["profile"]["test"] == true)
        else {
            continue;
        };
        let package = built["manifest_path"].as_str().and_then(|path| Path::new(path).parent());
        let package = package.context("cargo named no manifest")?;
        let source = Path::new(built["target"]["src_path"].as_str().context("no source")?);
        let suite = source.strip_prefix(root()).unwrap_or(source).display();
        let with = |arguments: &str| -> Command {
            let mut tests = command(program, arguments);
            tests.args(skips).current_dir(package);
            tests
        };
        jobs.push(Job::new(suite.to_string(), with("")));
        let ignored = output(&mut with("--list --ignored"))?;
        for test in ignored.lines().filter_map(|line| line.strip_suffix(": test")) {
            jobs.push(Job::new(
                format!("{suite} {test}"),
                with(&format!("--ignored --exact {test}")),
            ));
        }
    }
    Ok(jobs)
}
