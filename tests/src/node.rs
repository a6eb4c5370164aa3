//! A development node of a test's own.

use anyhow::{Context, Result, bail};
use chimera_client::{Chain, Hash, Head};
use serde_json::{Value, json};
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};
use tempfile::TempDir;

/// How to run a node. By default it makes a block only for a transaction, or when asked.
#[derive(Clone, Debug, Default)]
pub struct NodeOptions {
    /// Milliseconds between idle blocks, or 0 for none.
    pub block_time: u64,
    /// Stops the clock at this Unix time, so that only [`Node::advance_clock`] moves it.
    pub frozen_at: Option<u64>,
    /// Keeps only this many blocks of state, in place of all.
    pub keep_states: Option<u32>,
    /// Chains that differ in this have different genesis hashes.
    pub variant: u32,
    /// Has the Hub's pool, which keeps a view of each fork, in place of the simpler one.
    pub fork_aware: bool,
}

/// A node in a temporary folder, on a free port. Dropping it kills it.
#[derive(Debug)]
pub struct Node {
    // Dropped before the folder that it writes to.
    process: Option<Process>,
    dir: TempDir,
    options: NodeOptions,
    port: u16,
    chain: Chain,
    advanced: Arc<AtomicU32>,
}

#[derive(Debug)]
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Node {
    /// Starts a new chain.
    pub async fn start(options: NodeOptions) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let (process, port) = spawn(dir.path(), &options, 0).await?;
        let chain = Chain::connect(&url(port)).await?;
        Ok(Self { process: Some(process), dir, options, port, chain, advanced: Arc::default() })
    }

    /// Its WebSocket URL, which a restart keeps.
    pub fn url(&self) -> String {
        url(self.port)
    }

    /// A connection to it, which survives a restart.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Tells the Unix time that the next block would carry.
    pub fn clock(&self) -> impl Fn() -> u64 + Clone + Send + Sync + 'static {
        let (frozen_at, advanced) = (self.options.frozen_at, self.advanced.clone());
        move || {
            frozen_at.unwrap_or_else(chimera_client::now)
                + u64::from(advanced.load(Ordering::Relaxed))
        }
    }

    /// Stops it in good order, and keeps its chain.
    pub async fn stop(&mut self) -> Result<()> {
        if let Some(mut process) = self.process.take() {
            // `wait` closes its standard input, which is its signal to stop.
            tokio::task::spawn_blocking(move || process.0.wait()).await??;
        }
        Ok(())
    }

    /// Stops it if it runs, and starts it with the same chain, port and clock.
    pub async fn restart(&mut self) -> Result<()> {
        self.stop().await?;
        self.process = Some(spawn(self.dir.path(), &self.options, self.port).await?.0);
        // A read notices that the old socket is dead, and replaces it.
        self.chain.finalized_head().await?;
        Ok(self
            .chain
            .rpc("dev_advanceClock", json!([self.advanced.load(Ordering::Relaxed)]))
            .await?)
    }

    /// Moves the clock on, and finalizes a block with the new time so that dry runs see it.
    pub async fn advance_clock(&self, seconds: u32) -> Result<()> {
        self.chain.rpc::<()>("dev_advanceClock", json!([seconds])).await?;
        self.advanced.fetch_add(seconds, Ordering::Relaxed);
        self.create_block(true).await.map(drop)
    }

    /// While paused, transactions wait for [`Node::create_block`]. Unpausing makes no block.
    pub async fn pause_sealing(&self, paused: bool) -> Result<()> {
        Ok(self.chain.rpc("dev_pauseSealing", json!([paused])).await?)
    }

    /// From now on it makes a block every so many milliseconds, and finalizes each so many later.
    pub async fn set_pace(&self, block_time: u64, finality: u64) -> Result<()> {
        Ok(self.chain.rpc("dev_setPace", json!([block_time, finality])).await?)
    }

    /// Has others' work leave only this many kilobytes of each block's proof, or with `None` all.
    pub async fn crowd_blocks(&self, room: Option<u32>) -> Result<()> {
        Ok(self.chain.rpc("dev_setBlockRoom", json!([room.map(|room| room * 1024)])).await?)
    }

    /// Drops every block after `kept`, by making a longer fork that has none of their transactions.
    pub async fn drop_blocks_after(&self, kept: Head) -> Result<()> {
        let mut fork = kept.hash;
        for _ in kept.number..=self.chain.tips().await?.best.number {
            fork = self.create_block_on(fork).await?;
        }
        Ok(())
    }

    /// Makes a block on the best one, with whatever transactions are waiting.
    pub async fn create_block(&self, finalize: bool) -> Result<Hash> {
        self.seal(finalize, None).await
    }

    /// Makes an unfinalized block on `parent`, which may start a fork. It has no room for
    /// transactions, or a fork-aware pool would give it those of its rival.
    pub async fn create_block_on(&self, parent: Hash) -> Result<Hash> {
        self.crowd_blocks(Some(0)).await?;
        let made = self.seal(false, Some(parent)).await;
        self.crowd_blocks(None).await.and(made)
    }

    /// Finalizes a block and its ancestors.
    pub async fn finalize_block(&self, block: Hash) -> Result<()> {
        self.chain.rpc::<Value>("engine_finalizeBlock", json!([block, null])).await?;
        Ok(())
    }

    /// Waits until `count` transactions wait for a block, and gives their hex.
    pub async fn pending(&self, count: usize) -> Result<Vec<String>> {
        crate::eventually("the transactions reach the node", async || {
            let pending: Vec<String> =
                self.chain.rpc("author_pendingExtrinsics", json!([])).await?;
            Ok((pending.len() >= count).then_some(pending))
        })
        .await
    }

    async fn seal(&self, finalize: bool, parent: Option<Hash>) -> Result<Hash> {
        let made: Value =
            self.chain.rpc("engine_createBlock", json!([true, finalize, parent])).await?;
        Ok(serde_json::from_value(made["hash"].clone())?)
    }
}

fn url(port: u16) -> String {
    format!("ws://127.0.0.1:{port}")
}

/// `CHIMERA_DEVNET`, else beside this executable, else on the PATH.
fn executable() -> PathBuf {
    const NAME: &str = "chimera-devnet";
    let beside =
        || Some(std::env::current_exe().ok()?.with_file_name(NAME)).filter(|path| path.exists());
    std::env::var_os("CHIMERA_DEVNET").map(PathBuf::from).or_else(beside).unwrap_or(NAME.into())
}

async fn spawn(dir: &Path, options: &NodeOptions, port: u16) -> Result<(Process, u16)> {
    let NodeOptions { block_time, frozen_at, keep_states, variant, fork_aware } = options;
    let log = dir.join("node.log");
    let mut process = Command::new(executable())
        .args(["--stop-with-stdin", "--dir"])
        .arg(dir.join("chain"))
        .args([format!("--rpc-port={port}"), format!("--block-time={block_time}")])
        .arg(format!("--variant={variant}"))
        .args(frozen_at.map(|time| format!("--frozen-at={time}")))
        .args(keep_states.map(|blocks| format!("--keep-states={blocks}")))
        .env("CHIMERA_DEVNET_POOL", if *fork_aware { "fork-aware" } else { "single-state" })
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(&log)?)
        .spawn()
        .map(Process)
        .context("can't start chimera-devnet: run the tests with `cargo xtask test`")?;
    let mut output = BufReader::new(process.0.stdout.take().context("the node has no output")?);
    let (line, output) = tokio::task::spawn_blocking(move || {
        let line =
            (&mut output).lines().map_while(Result::ok).find(|line| line.starts_with("rpc "));
        (line, output)
    })
    .await?;
    // Kept open, so that the node can go on printing.
    process.0.stdout = Some(output.into_inner());
    match line.and_then(|line| line.rsplit(':').next()?.parse().ok()) {
        Some(port) => Ok((process, port)),
        None => bail!("the node did not start:\n{}", std::fs::read_to_string(log)?),
    }
}
