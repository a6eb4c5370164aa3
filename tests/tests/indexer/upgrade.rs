//! The indexes that releases made, opened by today's code. No node ever answers.

use crate::support::{Database, DeadNode, Follower, Process, assert_same, get_json};
use anyhow::{Context, Result};
use chimera_client::{BlockLog, Deployment};
use chimera_indexer::{Position, Store, api, sync};
use chimera_play::Event;
use chimera_tests::{Server, eventually};
use codec::{Decode, Encode};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use std::{os::unix::process::ExitStatusExt, path::PathBuf};
use tokio_util::sync::CancellationToken;

/// Between them, these read every table that a released index has rows in.
const PATHS: &[&str] = &[
    "accounts",
    "accounts/{account}",
    "accounts/{account}/forge",
    "accounts/{account}/worth",
    "activity?limit=200",
    "activity?account={account}",
    "cards.csv",
    "cards/1",
    "cards/1/history",
    "cards/1/rarity",
    "cards?q=a&sort=-rarity",
    "cards?for_sale=true",
    "challenges",
    "deployment",
    "duels.csv",
    "duels/1",
    "duels?account={account}&since=1",
    "leaderboard?by=elo&set=gabimon",
    "leaderboard?by=match_elo",
    "market?set=natomon&by=class",
    "matches?account={account}",
    "names?accounts={account}",
    "requests",
    "sales?total=true",
    "stats",
    "tournaments",
    "win-rates?set=gabimon&by=type",
];

/// Facts that a released index's own tables hold, each with the statement that reads them today.
const KEPT: &[[&str; 2]] = &[
    ["SELECT * FROM accounts"; 2],
    ["SELECT id, card, condition, owner, approved, price, prize, request, burned_by FROM cards"; 2],
    ["SELECT * FROM challenges"; 2],
    ["SELECT * FROM tournaments"; 2],
    ["SELECT tournament, card, amount FROM prizes"; 2],
    [
        "SELECT id, work, seed, settled_block FROM requests",
        "SELECT id, work, seed, ended_block FROM requests",
    ],
    [
        "SELECT * FROM ratings",
        "SELECT account, card_set, elo, wins, losses, draws FROM ratings WHERE kind = 'duel'",
    ],
    [
        "SELECT id, status, opener, accepter, request, winner, opened_at FROM duels",
        "SELECT id, status, opener, accepter, request, winner, opened_at FROM contests WHERE kind = 'duel'",
    ],
    [
        "SELECT card, duel FROM duel_cards",
        "SELECT card, contest FROM contest_cards WHERE kind = 'duel'",
    ],
];

/// What schema 4 holds besides [`KEPT`].
const KEPT_FROM_SCHEMA_4: &[[&str; 2]] = &[
    ["SELECT id, wins, losses, draws FROM cards"; 2],
    ["SELECT * FROM event_accounts"; 2],
    ["SELECT * FROM event_cards"; 2],
    ["SELECT * FROM names"; 2],
    ["SELECT * FROM sales"; 2],
    [
        "SELECT * FROM match_ratings",
        "SELECT account, elo, wins, losses, draws FROM ratings WHERE kind = 'match'",
    ],
    [
        "SELECT id, status, rating_gain FROM matches",
        "SELECT id, status, rating_gain FROM contests WHERE kind = 'match'",
    ],
    ["SELECT id, proof FROM matches WHERE status = 'settled'", "SELECT * FROM match_proofs"],
];

/// What one release left in a player's folder.
struct Release {
    index: PathBuf,
    deployment: Deployment,
    _node: DeadNode,
}

impl Release {
    fn named(name: &str) -> Result<Self> {
        let folder =
            PathBuf::from(format!("{}/fixtures/{name}/folder", env!("CARGO_MANIFEST_DIR")));
        let (released, node) =
            (Deployment::load(&folder.join("deployment.json"))?, DeadNode::new()?);
        let deployment = Deployment { nodes: vec![node.url.clone()], api: None, ..released };
        Ok(Self { index: folder.join("index.sqlite"), deployment, _node: node })
    }

    /// The release's index, in each kind of database.
    async fn databases(&self) -> Result<Vec<Database>> {
        let databases = Database::each().await?;
        for database in &databases {
            database.load(&self.index).await?;
        }
        Ok(databases)
    }

    /// Gives the blocks in the release's log to an empty database, as sync would.
    async fn index_afresh(&self, database: Database) -> Result<Database> {
        let released = Database::sqlite()?;
        released.load(&self.index).await?;
        let log =
            "SELECT number, hash, time, tx_index, data FROM events JOIN blocks ON number = block
                   ORDER BY id";
        let log: Vec<(i64, String, i64, i64, Vec<u8>)> =
            sqlx::query_as(log).fetch_all(&mut released.connect().await?).await?;
        let (store, mut previous) = (Store::open(&database.location, &self.deployment).await?, 0);
        for rows in log.chunk_by(|a, b| a.0 == b.0) {
            let (number, hash, time, first, _) = &rows[0];
            let mut events = vec![(*first as u32, Event::Linked { previous, time: *time as u64 })];
            for (.., transaction, data) in rows {
                events.push((*transaction as u32, Decode::decode(&mut &data[..])?));
            }
            previous = *number as u32;
            let hash = hash.parse().ok().context("not a hash")?;
            store.apply(&[BlockLog { number: previous, hash, events }]).await?;
        }
        store.close().await;
        Ok(database)
    }

    async fn assert_equals_a_fresh_index(&self, database: &Database) -> Result<()> {
        let empty = match database.is_postgres() {
            true => Database::postgres().await?,
            false => Database::sqlite()?,
        };
        let fresh = self.index_afresh(empty).await?;
        // Today's code encodes an older game's event in its own way, so the logs differ in bytes.
        let mut tables = database.tables().await?;
        for row in tables.get_mut("events").context("no log")? {
            let (rest, data) = row.rsplit_once(' ').context("no data")?;
            let event = Event::decode(&mut &hex::decode(data)?[..])?;
            *row = format!("{rest} {}", hex::encode(event.encode()));
        }
        assert_same(&tables, &fresh.tables().await?);
        assert_eq!(database.indexes().await?, fresh.indexes().await?);

        let account = fresh
            .rows("SELECT opener FROM contests WHERE kind = 'duel' AND id = 1")
            .await?
            .remove(0);
        let servers = [self.serve(&database.location).await?, self.serve(&fresh.location).await?];
        let client = reqwest::Client::new();
        for path in PATHS.iter().map(|path| path.replace("{account}", &account)) {
            let mut answers = Vec::new();
            for server in &servers {
                let answer = client.get(format!("{}/v1/{path}", server.url)).send().await?;
                answers.push(answer.error_for_status()?.text().await?);
            }
            assert_eq!(answers[0], answers[1], "{path}");
        }
        Ok(())
    }

    async fn assert_kept(&self, rebuilt: &Database, facts: &[[&str; 2]]) -> Result<()> {
        let released = Database::sqlite()?;
        released.load(&self.index).await?;
        for [then, now] in facts {
            let mut rows = [released.rows(then).await?, rebuilt.rows(now).await?];
            rows.iter_mut().for_each(|rows| rows.sort());
            assert_eq!(rows[0], rows[1], "{then}");
        }
        Ok(())
    }

    async fn serve(&self, location: &str) -> Result<Server> {
        let store = Store::open_read_only(location, &self.deployment).await?;
        Server::start(api::router(store, self.deployment.clone())).await
    }

    async fn rebuild(&self, database: &Database) -> Result<()> {
        let mut writer = Follower::start(&database.location, self.deployment.clone()).await?;
        writer.until_rebuilt().await?;
        writer.stop().await
    }

    /// Why a rebuild is refused. The database must be left as it was.
    async fn refusal(&self, database: &Database) -> Result<String> {
        let before = database.everything().await?;
        let store = Store::open(&database.location, &self.deployment).await?;
        let error = sync::once(store.clone(), self.deployment.clone(), |_| ()).await.unwrap_err();
        store.close().await;
        assert_eq!(database.everything().await?, before);
        Ok(error.to_string())
    }

    fn start(&self, command: &[&str], database: &Database) -> Result<Process> {
        Process::start(command, &self.deployment, &database.location)
    }
}

/// The message of a server that is out of service, or `None` if the server answers.
async fn outage(server: &str) -> Result<Option<String>> {
    let answer = reqwest::get(format!("{server}/v1/stats")).await?;
    if answer.status() == 200 {
        return Ok(None);
    }
    assert!(answer.status() == 503 && answer.headers().contains_key("retry-after"), "{answer:?}");
    let body: Value = answer.json().await?;
    assert_eq!(body["error"]["code"], "unavailable");
    Ok(Some(body["error"]["message"].to_string()))
}

async fn until_in_service(server: &str) -> Result<()> {
    eventually("the API answers", async || Ok(outage(server).await?.is_none().then_some(()))).await
}

#[tokio::test]
async fn schema_1_is_unavailable_until_its_writer_has_rebuilt_it() -> Result<()> {
    let release = Release::named("v1")?;
    for database in release.databases().await? {
        let before = database.everything().await?;
        let server = release.serve(&database.location).await?;
        let store = Store::open(&database.location, &release.deployment).await?;
        assert!(outage(&server.url).await?.context("no outage")?.contains("`chimera index`"));
        let client = reqwest::Client::new();
        for (path, status) in
            [("v1/events", 503), ("v1/cards.csv", 503), ("ready", 503), ("health", 200)]
        {
            assert_eq!(client.get(format!("{}/{path}", server.url)).send().await?.status(), status);
        }
        assert_eq!(database.everything().await?, before, "opening changes nothing");

        let (stop, mut percents) = (CancellationToken::new(), Vec::new());
        let note = |position: Position| percents.extend(position.rebuilt_percent);
        let (synced, answered) = tokio::join!(
            sync::run(store.clone(), release.deployment.clone(), note, stop.clone()),
            async {
                let _stop = stop.clone().drop_guard();
                until_in_service(&server.url).await?;
                anyhow::Ok(store.subscribe().wait_for(|at| !at.needs_rebuild()).await.map(drop)?)
            },
        );
        synced?;
        answered?;
        store.close().await;
        assert!(percents.len() > 2 && percents.is_sorted_by(|a, b| a < b), "{percents:?}");
        assert_eq!((percents.first(), percents.last()), (Some(&0), Some(&100)));

        let after = database.everything().await?;
        for kept in ["sync_state", "blocks", "events"] {
            assert_eq!(after[kept], before[kept], "{kept}");
        }
        release.assert_kept(&database, KEPT).await?;
        release.assert_equals_a_fresh_index(&database).await?;
    }
    Ok(())
}

#[tokio::test]
async fn schema_4_is_rebuilt_whole_and_its_sealed_contests_replay() -> Result<()> {
    let release = Release::named("v2")?;
    for database in release.databases().await? {
        let log = database.everything().await?.remove("events");
        release.rebuild(&database).await?;
        assert_eq!(database.everything().await?.remove("events"), log);
        release.assert_kept(&database, &[KEPT, KEPT_FROM_SCHEMA_4].concat()).await?;
        release.assert_equals_a_fresh_index(&database).await?;

        let server = release.serve(&database.location).await?;
        let get = async |path: &str| get_json(format!("{}/v1/{path}", server.url)).await;
        for path in ["duels/1", "matches/1"] {
            let contest = get(path).await?;
            assert!(contest["commitment"].is_string() && contest["offer"].is_null(), "{contest}");
            assert!(contest["winner"].is_u64() && contest["replay"]["winner"] == contest["winner"]);
        }
        let unrevealed = get("duels/2").await?;
        let opener =
            get(&format!("accounts/{}", unrevealed["opener"].as_str().context("nobody")?)).await?;
        assert_eq!(
            [&unrevealed["decks"][0], &opener["waiting"][0]["action"]],
            [&json!(null), &json!("reveal")]
        );

        let game = get("deployment").await?;
        let amount = |at: &str| game.pointer(at)?.as_str()?.parse::<u128>().ok();
        let fee_and_bond = amount("/settings/fees/base").zip(amount("/settings/bond"));
        assert_eq!(amount("/costs/open_duel"), fee_and_bond.map(|(fee, bond)| fee + bond));
        assert!(game["settings"]["reveal_window"].is_u64() && game["predecessor"].is_null());
    }
    Ok(())
}

#[tokio::test]
async fn an_operators_own_tables_are_never_dropped() -> Result<()> {
    let release = Release::named("v1")?;
    for database in release.databases().await? {
        database
            .execute("CREATE TABLE sales (note TEXT); INSERT INTO sales VALUES ('mine')")
            .await?;
        let refusal = release.refusal(&database).await?;
        assert!(refusal.contains("`sales`") && refusal.contains("Rename"), "{refusal}");

        // Only schema 4 had a table of this name.
        database.execute("ALTER TABLE sales RENAME TO matches").await?;
        release.rebuild(&database).await?;
        assert_eq!(database.rows("SELECT note FROM matches").await?, ["mine"]);
    }
    Ok(())
}

#[tokio::test]
async fn a_damaged_log_is_refused_and_the_old_tables_stay() -> Result<()> {
    let release = Release::named("v1")?;
    for damage in [
        "DELETE FROM events WHERE kind = 'offered'",
        "DELETE FROM blocks WHERE number = (SELECT MAX(block) FROM events)",
        "UPDATE events SET data = substr(data, 1, 2) WHERE kind = 'duel_fought'",
    ] {
        for database in release.databases().await? {
            assert_eq!(database.execute(damage).await?, 1);
            let refusal = release.refusal(&database).await?;
            assert!(refusal.contains("damaged"), "{damage}: {refusal}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_running_server_is_unavailable_once_a_later_release_has_upgraded() -> Result<()> {
    let release = Release::named("v2")?;
    for database in release.databases().await? {
        release.rebuild(&database).await?;
        let server = release.serve(&database.location).await?;
        get_json(format!("{}/v1/duels", server.url)).await?;
        database.execute("UPDATE chimera_schema SET version = version + 1").await?;
        assert!(outage(&server.url).await?.context("no outage")?.contains("Update"));
    }
    Ok(())
}

/// Statements that make a rebuild's last write wait for ever, and statements that undo them.
fn stall(database: &Database) -> [&'static str; 2] {
    match database.is_postgres() {
        true => [
            "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS
                 'BEGIN PERFORM pg_sleep(3600); END';
             CREATE TRIGGER stall BEFORE UPDATE ON chimera_schema EXECUTE FUNCTION stall()",
            "DROP FUNCTION stall CASCADE",
        ],
        false => [
            "CREATE VIEW endless AS
                 WITH RECURSIVE ones (one) AS (SELECT 1 UNION ALL SELECT 1 FROM ones) SELECT * FROM ones;
             CREATE TRIGGER stall BEFORE UPDATE ON chimera_schema BEGIN SELECT COUNT(*) FROM endless; END",
            "DROP TRIGGER stall; DROP VIEW endless",
        ],
    }
}

#[tokio::test]
#[ignore = "needs the `chimera` program: run `cargo xtask test`"]
async fn a_rebuild_that_is_killed_or_stopped_loses_nothing() -> Result<()> {
    let release = Release::named("v1")?;
    for database in release.databases().await? {
        let [stall, undo_stall] = stall(&database);
        database.execute(stall).await?;
        let before = (database.everything().await?, database.indexes().await?);
        let mut server = release.start(&["serve", "--api-only", "--port", "0"], &database)?;
        let server_url = server.url().await?;

        for signal in [Signal::SIGKILL, Signal::SIGTERM] {
            let mut index = release.start(&["index", "--once", "--port", "0"], &database)?;
            let url = index.url().await?;
            // By then the old tables are dropped, and the new ones are full.
            eventually("the rebuild is almost done", async || {
                Ok(outage(&url).await?.filter(|message| message.contains("99% done")))
            })
            .await?;
            assert!(outage(&server_url).await?.is_some());
            let status = index.signal(signal).await?.status;
            let expected = if signal == Signal::SIGKILL { 9 } else { 130 };
            assert_eq!(status.signal().or(status.code()), Some(expected));
            assert_eq!((database.everything().await?, database.indexes().await?), before);
        }

        database.execute(undo_stall).await?;
        let _index = release.start(&["index"], &database)?;
        until_in_service(&server_url).await?;
        release.assert_equals_a_fresh_index(&database).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the `chimera` program: run `cargo xtask test`"]
async fn of_two_writers_that_start_at_once_one_rebuilds_and_one_is_refused() -> Result<()> {
    let release = Release::named("v1")?;
    for database in release.databases().await? {
        let start = || release.start(&["index", "--port", "0"], &database);
        let mut writers = vec![start()?, start()?];
        let loser = eventually("one writer gives way", async || {
            Ok([writers[0].has_ended()?, writers[1].has_ended()?].iter().position(|&ended| ended))
        })
        .await?;
        let refused = writers.remove(loser).output().await?;
        assert!(format!("{refused:?}").contains("second_writer"), "{refused:?}");
        until_in_service(&writers[0].url().await?).await?;
        release.assert_equals_a_fresh_index(&database).await?;
    }
    Ok(())
}

mod postgres {
    use super::*;

    #[tokio::test]
    #[ignore = "needs PostgreSQL: run `cargo xtask test`"]
    async fn whoever_could_read_the_log_can_read_the_rebuilt_tables() -> Result<()> {
        let (release, database) = (Release::named("v1")?, Database::postgres().await?);
        database.load(&release.index).await?;
        // Roles belong to the whole server, so the test borrows a built-in one that reads no tables.
        database
            .execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO pg_read_all_settings")
            .await?;
        release.rebuild(&database).await?;
        let unreadable = "SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = 'public'
            AND NOT has_table_privilege('pg_read_all_settings', schemaname || '.' || tablename, 'SELECT')";
        assert_eq!(database.rows(unreadable).await?, [""; 0]);
        Ok(())
    }

    #[tokio::test]
    #[ignore = "needs PostgreSQL: run `cargo xtask test`"]
    async fn a_view_that_is_in_the_way_is_reported_and_kept() -> Result<()> {
        let (release, database) = (Release::named("v1")?, Database::postgres().await?);
        database.load(&release.index).await?;
        database.execute("CREATE VIEW owners AS SELECT owner FROM cards").await?;
        let refusal = release.refusal(&database).await?;
        assert!(refusal.contains("Drop your own views"), "{refusal}");
        assert_eq!(database.rows("SELECT owner FROM owners").await?.len(), 6);
        Ok(())
    }
}
