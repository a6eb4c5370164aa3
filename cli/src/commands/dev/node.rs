//! The development node, as a child process that can't outlive this one.

use crate::failure::{fail, failure};
use anyhow::{Context, Result};
use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, ChildStdin, Command},
    time::timeout,
};

const PROGRAM: &str = "chimera-devnet";
const HOW_TO_GET: &str = "In a checkout of Chimera, `cargo xtask dev` builds and runs this \
    development node. The archive that `cargo xtask dist` makes holds it too.";
const START_TIME: Duration = Duration::from_secs(120);
const STOP_TIME: Duration = Duration::from_secs(20);

pub struct Node {
    child: Child,
    /// The node stops when this closes, which the system sees to however this process ends.
    lifeline: Option<ChildStdin>,
    program: PathBuf,
    chain: PathBuf,
    log: PathBuf,
    rpc_port: u16,
}

/// The node's program: named by `CHIMERA_DEVNET`, else beside this one, else on the PATH.
pub fn find() -> Result<PathBuf> {
    if let Some(path) = env::var_os("CHIMERA_DEVNET").filter(|path| !path.is_empty()) {
        let path = PathBuf::from(path);
        if !path.is_file() {
            fail!(
                "no_devnet",
                "CHIMERA_DEVNET names {}, which is not a file. {HOW_TO_GET}",
                path.display()
            );
        }
        return Ok(path);
    }
    let beside = env::current_exe().ok().map(|program| program.with_file_name(PROGRAM));
    let search_path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&search_path).map(|dir| dir.join(PROGRAM));
    beside.into_iter().chain(on_path).find(|path| path.is_file()).ok_or_else(|| {
        failure!("no_devnet", "{PROGRAM} is not beside this program, on the PATH or named by CHIMERA_DEVNET. {HOW_TO_GET}")
    })
}

impl Node {
    pub fn spawn(program: &Path, chain: &Path, log: PathBuf, rpc_port: u16) -> Result<Self> {
        let log_file =
            File::create(&log).with_context(|| format!("Can't write {}", log.display()))?;
        let mut child = Command::new(program)
            .arg("--dir")
            .arg(chain)
            .args(["--rpc-port", &rpc_port.to_string(), "--stop-with-stdin"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log_file)
            // Ctrl-C must not reach the node before the parts that use it have stopped.
            .process_group(0)
            .spawn()
            .with_context(|| format!("Can't run {}", program.display()))?;
        let (program, chain) = (program.into(), chain.into());
        Ok(Self { lifeline: child.stdin.take(), child, program, chain, log, rpc_port })
    }

    /// Waits until the node serves, and returns its address.
    pub async fn url(&mut self) -> Result<String> {
        let stdout = self.child.stdout.as_mut().context("The node's output is not connected")?;
        let mut lines = BufReader::new(stdout).lines();
        let announced = async {
            while let Some(line) = lines.next_line().await.ok()? {
                if let Some(url) = line.strip_prefix("rpc ") {
                    return Some(url.to_owned());
                }
            }
            None
        };
        let url = timeout(START_TIME, announced).await.ok().flatten();
        url.ok_or_else(|| self.trouble("did not start"))
    }

    /// Starts again with a new database, and returns the address. The old one is kept beside it,
    /// and is put back if it was not to blame.
    pub async fn start_afresh(&mut self) -> Result<String> {
        self.stop().await?;
        let database = self.chain.join("chains");
        let aside = self.chain.join(format!("unfinished-{}", chimera_client::now()));
        if fs::rename(&database, &aside).is_err() {
            return Err(self.trouble("did not start"));
        }
        *self = Self::spawn(&self.program, &self.chain, self.log.clone(), self.rpc_port)?;
        let url = self.url().await;
        if url.is_err() {
            self.stop().await?;
            let _ = fs::remove_dir_all(&database);
            fs::rename(&aside, &database)?;
        }
        url
    }

    /// Resolves only if the node ends by itself.
    pub async fn crashed(&mut self) -> anyhow::Error {
        let _ = self.child.wait().await;
        self.trouble("stopped")
    }

    /// Lets the node flush its database, and waits until it has gone.
    pub async fn stop(&mut self) -> Result<()> {
        self.lifeline = None;
        if timeout(STOP_TIME, self.child.wait()).await.is_err() {
            self.child.kill().await?;
        }
        Ok(())
    }

    fn trouble(&self, what: &str) -> anyhow::Error {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let last = log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("nothing");
        let path = self.log.display();
        failure!("node_failed", "The development node {what}. Its log, {path}, ends with: {last}")
    }
}
