//! Build, run, test and benchmark tasks: `cargo xtask --help`.

mod contract;
mod dist;
mod node;
mod shell;
mod tasks;
mod test;
mod toolchain;
mod wasm;

use clap::Parser;

/// Chimera's build tasks.
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build everything and run the game on a local chain.
    #[command(disable_help_flag = true)]
    Dev {
        /// Passed to `chimera dev`.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Build the development node alone.
    Node,
    /// Run every test, on the real node.
    Test {
        /// Passed to the Rust tests, such as a name to filter by. Any skips the JavaScript tests.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run rustfmt and clippy on all Rust code, and the linter and type checker on all scripts.
    Lint,
    /// Rebuild the contract into contracts/dist.
    Contract {
        /// Write nothing, and fail if the committed files differ.
        #[arg(long)]
        check: bool,
    },
    /// Rebuild the site's wasm into site/generated.
    Wasm {
        /// Write nothing, and fail if the committed files differ.
        #[arg(long)]
        check: bool,
    },
    /// Rebuild the site's pages into site/dist.
    Site {
        /// Write nothing, and fail if the committed files differ.
        #[arg(long)]
        check: bool,
    },
    /// Regenerate the site's types, site/generated/api.d.ts, from the OpenAPI description.
    Types,
    /// Print every figure of docs/performance.md.
    Bench {
        /// Passed to the benchmarks, such as the names of the parts to run.
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Pack `chimera` and the development node into an archive.
    Dist,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Dev { arguments } => tasks::dev(&arguments),
        Task::Node => node::build().map(drop),
        Task::Test { arguments } => test::test(&arguments),
        Task::Lint => tasks::lint(),
        Task::Contract { check } => contract::build(check),
        Task::Wasm { check } => wasm::build(check),
        Task::Site { check } => tasks::site(check),
        Task::Types => tasks::types(),
        Task::Bench { arguments } => tasks::bench(&arguments),
        Task::Dist => dist::pack(),
    }
}
