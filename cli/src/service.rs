//! What a long-running process needs: logs and a clean stop.

use crate::{failure::failure, output::Output, printable};
use anyhow::Result;
use std::{
    io::IsTerminal,
    sync::atomic::{AtomicBool, Ordering},
};
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;
use tracing_subscriber::{EnvFilter, field::MakeExt, fmt::format::debug_fn};

/// The status that shells give a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

/// Sends logs to standard error. `CHIMERA_LOG` replaces `level`, which is for Chimera's own crates.
pub fn start_logs(json: bool, level: &str) {
    let chosen = std::env::var("CHIMERA_LOG").ok().filter(|filter| !filter.is_empty());
    let filter = chosen
        .and_then(|filter| EnvFilter::try_new(filter).ok())
        .unwrap_or_else(|| EnvFilter::new(format!("off,chimera={level}")));
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    if json {
        logs.json().flatten_event(true).init();
    } else {
        let colors = std::io::stderr().is_terminal() && console::colors_enabled_stderr();
        let field = debug_fn(|line, field, value| {
            let value = printable::line(format_args!("{value:?}"));
            match field.name() {
                "message" => write!(line, "{value}"),
                name => write!(line, "{name}={value}"),
            }
        });
        logs.with_target(false).with_ansi(colors).fmt_fields(field.delimited(" ")).init();
    }
}

/// Whether Ctrl-C already has a meaning in this process.
static INTERRUPT_IS_HANDLED: AtomicBool = AtomicBool::new(false);

/// Whether that meaning is a clean stop, which takes over from any other.
static STOPS_CLEANLY: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C end the process with `advice`, unless it means a clean stop by then.
pub fn exit_on_interrupt(out: Output, advice: &'static str) {
    if !INTERRUPT_IS_HANDLED.swap(true, Ordering::Relaxed)
        && let Ok(mut interrupt) = signal(SignalKind::interrupt())
    {
        tokio::spawn(async move {
            interrupt.recv().await;
            if !STOPS_CLEANLY.load(Ordering::Relaxed) {
                out.error(&failure!("interrupted", "Interrupted. {advice}."));
                std::process::exit(INTERRUPTED.into());
            }
        });
    }
}

/// A token that Ctrl-C or SIGTERM cancels. A second signal exits at once.
pub fn stop_on_signal() -> Result<CancellationToken> {
    INTERRUPT_IS_HANDLED.store(true, Ordering::Relaxed);
    STOPS_CLEANLY.store(true, Ordering::Relaxed);
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let stop = CancellationToken::new();
    let token = stop.clone();
    tokio::spawn(async move {
        loop {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            if stop.is_cancelled() {
                std::process::exit(INTERRUPTED.into());
            }
            tracing::info!("stopping");
            stop.cancel();
        }
    });
    Ok(token)
}
