//! Running `verify`, on an honest index or on one whose log is forged.

use super::Database;
use anyhow::{Context, Result};
use chimera_client::{Deployment, Game};
use chimera_indexer::{Report, Store, verify};
use chimera_play::Event;
use codec::{Decode, Encode};

pub async fn report_on(
    game: &Game,
    deployment: &Deployment,
    database: &Database,
) -> Result<Report> {
    let store = Store::open_read_only(&database.location, deployment).await?;
    let report = verify(&store, game).await?;
    store.close().await;
    for debug_output in ["{", "Some(", "None", "Ok(", "Err("] {
        assert!(!report.to_string().contains(debug_output), "{report}");
    }
    Ok(report)
}

/// A copy of an SQLite index, in which `forge` has changed the first event of a kind.
pub async fn forged(honest: &Database, kind: &str, forge: impl Fn(&mut Event)) -> Result<Database> {
    let database = honest.copy().await?;
    let first = format!("SELECT id, data FROM events WHERE kind = '{kind}' ORDER BY id LIMIT 1");
    let row = database.rows(&first).await?.pop().with_context(|| format!("no {kind}"))?;
    let (id, data) = row.split_once(' ').context("two columns")?;
    let mut event = Event::decode(&mut &hex::decode(data)?[..])?;
    forge(&mut event);
    let data = hex::encode(event.encode());
    database.execute(&format!("UPDATE events SET data = x'{data}' WHERE id = {id}")).await?;
    Ok(database)
}
