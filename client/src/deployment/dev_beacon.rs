//! A relay for a development game, inside this process.

use crate::{Error, Game, Result, beacon::DevBeacon, messages, now};
use std::{io, net::Ipv4Addr, time::Duration};
use tokio::{net::TcpListener, sync::watch};

/// Serves the development beacon on loopback for as long as this process runs, and gives its URL.
pub async fn serve_dev_beacon(game: &Game) -> Result<String> {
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
    let failed = |error: io::Error| Error::Io(error.to_string());
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(failed)?;
    let url = format!("http://{}", listener.local_addr().map_err(failed)?);
    tokio::spawn(axum::serve(listener, relay).into_future());
    Ok(url)
}
