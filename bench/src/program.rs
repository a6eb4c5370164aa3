//! The `chimera` binary, run as an operator runs it.

use anyhow::{Context, Result, bail, ensure};
use chimera_client::Deployment;
use chimera_tests::eventually;
use std::{
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::Stdio,
};
use tempfile::TempDir;
use tokio::process::{Child, Command};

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

/// A long-running `chimera` command, in a folder of its own. Dropping it kills it.
pub struct Service {
    process: Child,
    dir: TempDir,
}

impl Service {
    /// `chimera index`.
    pub fn index(deployment: &Deployment, database: &Path) -> Result<Self> {
        Self::start(deployment, &["index"], database, "warn")
    }

    /// `chimera serve`, and its URL once it answers. `log` is the filter of its log.
    pub async fn serve(
        deployment: &Deployment,
        database: &Path,
        log: &str,
    ) -> Result<(Self, String)> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let port = address.port().to_string();
        let mut service = Self::start(deployment, &["serve", "--port", &port], database, log)?;
        let url = format!("http://{address}");
        let client = http_client()?;
        eventually("the server answers", async || {
            service.check_running()?;
            Ok(client.get(format!("{url}/health")).send().await.ok())
        })
        .await?;
        Ok((service, url))
    }

    fn start(
        deployment: &Deployment,
        arguments: &[&str],
        database: &Path,
        log: &str,
    ) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        deployment.save(&dir.path().join("deployment.json"))?;
        let process = Command::new(chimera()?)
            .args(arguments)
            .args(["--json", "--database"])
            .arg(database)
            .env("CHIMERA_DIR", dir.path())
            .env("CHIMERA_LOG", log)
            .stdout(Stdio::null())
            .stderr(File::create(dir.path().join("log"))?)
            .kill_on_drop(true)
            .spawn()
            .context("can't start chimera: run the benchmarks with `cargo xtask bench`")?;
        Ok(Self { process, dir })
    }

    pub fn check_running(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) => bail!("chimera ended with {status}:\n{}", self.log()?),
            None => Ok(()),
        }
    }

    /// One JSON object a line.
    pub fn log(&self) -> Result<String> {
        Ok(fs::read_to_string(self.dir.path().join("log"))?)
    }

    /// The most memory that it has had resident, in megabytes.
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
