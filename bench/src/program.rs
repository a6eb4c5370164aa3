//! The `chimera` binary, run as operators and players run it.

use anyhow::{Context, Result, ensure};
use chimera_client::Deployment;
use chimera_tests::eventually;
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use serde_json::Value;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

/// `CHIMERA_BIN`, else the one beside this executable.
pub fn chimera() -> Result<PathBuf> {
    match std::env::var_os("CHIMERA_BIN") {
        Some(path) => Ok(path.into()),
        None => Ok(std::env::current_exe()?.with_file_name("chimera")),
    }
}

/// Runs a command to its end, and gives what it printed.
pub async fn output(command: &mut Command) -> Result<String> {
    let program = command.as_std().get_program().display().to_string();
    let output = command.kill_on_drop(true).output().await;
    let output = output.with_context(|| format!("can't run {program}: is it installed?"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// A player's folder.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn join(&self, deployment: &Deployment) -> Result<()> {
        Ok(deployment.save(&self.0.path().join("deployment.json"))?)
    }

    /// Starts a command under `--json`. Dropping it kills it.
    pub fn start(&self, line: &str) -> Result<Child> {
        let mut command = Command::new(chimera()?);
        command.args(line.split(' ')).arg("--json").env("CHIMERA_DIR", self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        command.spawn().context("can't start chimera: run the benchmarks with `cargo xtask bench`")
    }

    /// So that the next command signs afresh.
    pub fn forget_pending(&self) -> Result<()> {
        let pending = self.0.path().join("pending");
        Ok(if pending.exists() { fs::remove_dir_all(pending) } else { Ok(()) }?)
    }
}

/// The first result of a command that [`Folder::start`] started.
pub async fn first_line(command: &mut Child) -> Result<Value> {
    let mut line = String::new();
    BufReader::new(command.stdout.as_mut().context("no output")?).read_line(&mut line).await?;
    let result: Value = serde_json::from_str(&line).context("the command printed nothing")?;
    ensure!(result["error"].is_null(), "{line}");
    Ok(result)
}

/// Asks a service to stop in good order, and waits until it has.
pub async fn stop(mut service: Child) -> Result<()> {
    kill(Pid::from_raw(service.id().context("it has ended")?.try_into()?), Signal::SIGTERM)?;
    ensure!(service.wait().await?.success(), "it did not stop cleanly");
    Ok(())
}

/// A `chimera` command that serves the API, in a folder of its own. Dropping it kills it.
pub struct Service {
    /// Such as `http://127.0.0.1:40000`.
    pub url: String,
    process: Child,
    dir: TempDir,
}

impl Service {
    /// `chimera index`, once it has caught up.
    pub async fn index(deployment: &Deployment, database: &Path) -> Result<Self> {
        let mut service = Self::start("index", deployment, database, "warn").await?;
        let (client, ready) = (http_client()?, format!("{}/ready", service.url));
        eventually("the indexer has caught up", async || {
            service.check_running()?;
            Ok(client.get(&ready).send().await?.error_for_status().ok())
        })
        .await?;
        Ok(service)
    }

    /// `chimera serve`. `log` is the filter of its log.
    pub async fn serve(deployment: &Deployment, database: &Path, log: &str) -> Result<Self> {
        Self::start("serve", deployment, database, log).await
    }

    /// Any command that serves the API, once the command listens.
    pub async fn start(
        command: &str,
        deployment: &Deployment,
        database: &Path,
        log: &str,
    ) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let results = dir.path().join("results");
        deployment.save(&dir.path().join("deployment.json"))?;
        let process = Command::new(chimera()?)
            .args([command, "--json", "--port=0", "--database"])
            .arg(database)
            .env("CHIMERA_DIR", dir.path())
            .env("CHIMERA_LOG", log)
            .stdout(File::create(&results)?)
            .stderr(File::create(dir.path().join("log"))?)
            .kill_on_drop(true)
            .spawn()
            .context("can't start chimera: run the benchmarks with `cargo xtask bench`")?;
        let mut service = Self { url: String::new(), process, dir };
        service.url = eventually("chimera listens", async || {
            service.check_running()?;
            let result: Value = serde_json::from_slice(&fs::read(&results)?).unwrap_or_default();
            Ok(result["url"].as_str().map(str::to_owned))
        })
        .await?;
        Ok(service)
    }

    pub async fn stop(self) -> Result<()> {
        stop(self.process).await
    }

    pub fn check_running(&mut self) -> Result<()> {
        let Some(status) = self.process.try_wait()? else { return Ok(()) };
        let results = fs::read_to_string(self.dir.path().join("results"))?;
        anyhow::bail!("chimera ended with {status}:\n{results}{}", self.log()?)
    }

    /// One JSON object a line.
    pub fn log(&self) -> Result<String> {
        Ok(fs::read_to_string(self.dir.path().join("log"))?)
    }

    /// The most memory that the command has had resident, in megabytes.
    pub fn peak_memory(&self) -> Result<f64> {
        let id = self.process.id().context("chimera has ended")?;
        let status = fs::read_to_string(format!("/proc/{id}/status"))?;
        let kibibytes: f64 = word_after(&status, "VmHWM:").context("no peak memory")?.parse()?;
        Ok(kibibytes * 1024.0 / 1e6)
    }
}

/// A proxy that the environment names would be timed along with the server.
pub fn http_client() -> Result<reqwest::Client> {
    Ok(reqwest::Client::builder().no_proxy().build()?)
}

/// Reads a value from a tool's report.
pub fn word_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.split_once(label)?.1.split_whitespace().next()
}
