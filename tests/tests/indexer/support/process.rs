//! The `chimera` binary, run as an operator would.

use anyhow::{Context, Result};
use chimera_client::Deployment;
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use std::process::{Output, Stdio};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

/// Is killed when dropped.
pub struct Process {
    child: Child,
    _dir: TempDir,
}

impl Process {
    /// Runs a command, such as `index`, on a database.
    pub fn start(command: &[&str], deployment: &Deployment, database: &str) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        deployment.save(&dir.path().join("deployment.json"))?;
        let child = Command::new(std::env::var("CHIMERA_BIN").context("run `cargo xtask test`")?)
            .args(command)
            .args(["--json", "--database", database])
            .env("CHIMERA_DIR", dir.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        Ok(Self { child, _dir: dir })
    }

    /// Waits for a server to say where it listens.
    pub async fn url(&mut self) -> Result<String> {
        let mut lines = BufReader::new(self.child.stdout.as_mut().context("no output")?).lines();
        let line = lines.next_line().await?.context("it ended before it served")?;
        let url = line.split('"').find(|text| text.starts_with("http://"));
        Ok(url.with_context(|| format!("no URL in {line}"))?.into())
    }

    pub fn has_ended(&mut self) -> Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub async fn signal(self, signal: Signal) -> Result<Output> {
        kill(Pid::from_raw(self.child.id().context("it has ended")?.try_into()?), signal)?;
        self.output().await
    }

    pub async fn output(self) -> Result<Output> {
        Ok(self.child.wait_with_output().await?)
    }
}
