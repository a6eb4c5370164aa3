//! A one-process Substrate node that runs pallet-revive with Polkadot Hub's limits and prices.
//!
//! It listens on loopback only, and prints `rpc ws://127.0.0.1:PORT` once it serves.

mod clock;
mod executor;
mod genesis;
mod nagle;
mod rpc;
mod runtime;
mod sealing;
mod service;

use clap::Parser;
use sc_cli::{RunCmd, SubstrateCli};
use std::path::PathBuf;

/// Chimera's development node.
#[derive(Debug, Parser)]
#[command(version)]
struct Options {
    /// Where the chain is kept.
    #[arg(long)]
    dir: PathBuf,
    /// The RPC port, or 0 for any free one.
    #[arg(long, default_value_t = 9944)]
    rpc_port: u16,
    /// Milliseconds between idle blocks, or 0 for none. A transaction always seals a block.
    #[arg(long, default_value_t = 2000)]
    block_time: u64,
    /// Stop the clock at this Unix time, so that only `dev_advanceClock` moves it.
    #[arg(long)]
    frozen_at: Option<u64>,
    /// Keep only this many blocks of state, in place of all.
    #[arg(long)]
    keep_states: Option<u32>,
    /// Any number: chains that differ in it have different genesis hashes.
    #[arg(long, default_value_t = 0)]
    variant: u32,
    /// Stop when standard input closes, as it does when the parent process dies.
    #[arg(long)]
    stop_with_stdin: bool,
}

impl Options {
    fn run_command(&self) -> RunCmd {
        let pruning = self.keep_states.map_or("archive".into(), |blocks| blocks.to_string());
        // The Hub's pool is `fork-aware`. This one seals sooner, which an instant chain is for.
        let pool = std::env::var("CHIMERA_DEVNET_POOL").unwrap_or("single-state".into());
        // The bodies of dropped blocks are kept, so that the pool can take their transactions back.
        let flags = format!(
            "chimera-devnet --chain dev --alice --force-authoring --unsafe-force-node-key-generation \
             --no-telemetry --no-prometheus --database paritydb --state-pruning {pruning} \
             --blocks-pruning archive --pool-type {pool} --log warn --trie-cache-size 67108864 \
             --experimental-rpc-endpoint listen-addr=127.0.0.1:{},methods=unsafe,max-connections=1000 \
             --base-path",
            self.rpc_port
        );
        RunCmd::parse_from(
            flags.split(' ').map(Into::into).chain([self.dir.clone().into_os_string()]),
        )
    }
}

impl SubstrateCli for Options {
    fn impl_name() -> String {
        env!("CARGO_PKG_NAME").into()
    }

    fn impl_version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }

    fn description() -> String {
        env!("CARGO_PKG_DESCRIPTION").into()
    }

    fn author() -> String {
        "The Chimera maintainers".into()
    }

    fn support_url() -> String {
        "Chimera's issue tracker".into()
    }

    fn copyright_start_year() -> i32 {
        2026
    }

    fn load_spec(&self, _id: &str) -> Result<Box<dyn sc_service::ChainSpec>, String> {
        genesis::chain_spec(self.variant)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = <Options as Parser>::parse();
    if options.stop_with_stdin {
        std::thread::spawn(|| {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            // SIGTERM takes the runner's orderly way out, which flushes the database.
            let _ = nix::sys::signal::raise(nix::sys::signal::SIGTERM);
        });
    }
    let runner = options.create_runner(&options.run_command())?;
    Ok(runner.run_node_until_exit(|config| async move { service::start(config, &options) })?)
}
