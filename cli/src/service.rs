//! What a long-running process needs: logs, a clean stop, and on the development chain a beacon.

use crate::{failure::failure, output::Output, printable};
use anyhow::Result;
use chimera_client::{Game, beacon::DevBeacon, messages, now};
use std::{
    io::IsTerminal,
    net::Ipv4Addr,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
    sync::watch,
};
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

/// Serves the development beacon on loopback for as long as this process runs, and gives its URL.
pub async fn dev_relay(game: &Game) -> Result<String> {
    let beacon = DevBeacon::new().with_period(game.read(messages::beacon()).await?.period);
    // `dev_advanceClock` can put the chain ahead of this machine, and the beacon must follow.
    let (report, chain_time) = watch::channel(0);
    let relay = beacon.router_with_clock(move || now().max(*chain_time.borrow()));
    let chain = game.chain().clone();
    tokio::spawn(async move {
        loop {
            if let Ok(time) = chain.time().await {
                report.send_replace(time);
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    });
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = format!("http://{}", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, relay).into_future());
    Ok(url)
}
