//! Building the node, which `cargo xtask dev` leaves to `dev` so that the site is up meanwhile.

use crate::{app::App, failure::fail};
use anyhow::{Context, Result};
use console::style;
use nix::{
    sys::signal::{Signal, killpg},
    unistd::Pid,
};
use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};
use tokio::{
    process::{Child, Command},
    time::timeout,
};

/// A build that ends this soon had nothing to do, and is not announced.
const QUICK: Duration = Duration::from_secs(3);
const LINES_OF_FAILURE: usize = 20;

/// The program that builds the node when it is run with the argument `node`.
pub fn builder() -> Option<PathBuf> {
    env::var_os("CHIMERA_DEVNET_BUILDER").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// Dropping it ends the builder and the compilers under it.
struct Build(Child);

impl Drop for Build {
    fn drop(&mut self) {
        // A child that has been waited for has no id, so no other process can be hit.
        if let Some(id) = self.0.id() {
            let _ = killpg(Pid::from_raw(id as i32), Signal::SIGTERM);
        }
    }
}

pub async fn run(app: &App, builder: &Path, log: &Path, site: &str) -> Result<()> {
    let output = File::create(log).with_context(|| format!("Can't write {}", log.display()))?;
    let mut command = Command::new(builder);
    command.arg("node").stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
    let child = command.process_group(0).spawn();
    let mut build = Build(child.with_context(|| format!("Can't run {}", builder.display()))?);

    let status = match timeout(QUICK, build.0.wait()).await {
        Ok(status) => status?,
        Err(_) => {
            app.out.note(format!(
                "\nPlay the bot now at {}\nIt becomes the whole game once the chain is built.\n",
                style(site).for_stderr().bold()
            ));
            let _waiting = app.out.waiting(format!("Building the chain. See {}", log.display()));
            build.0.wait().await?
        }
    };
    if !status.success() {
        let text = fs::read_to_string(log).unwrap_or_default();
        let lines: Vec<_> = text.lines().collect();
        let end = lines[lines.len().saturating_sub(LINES_OF_FAILURE)..].join("\n");
        app.out.note(format!("The node could not be built. Its log ends with:\n{end}"));
        fail!("build_failed", "The node's build failed. All of its log is in {}.", log.display());
    }
    Ok(())
}
