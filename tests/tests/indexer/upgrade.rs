//! Indexes of older schemas, in both kinds of database.

use crate::support::{Database, Follower, assert_fresh, fresh_index, story};
use anyhow::Result;
use chimera_indexer::{Store, api, verify};
use chimera_tests::{Server, World};
use serde_json::{Value, json};

/// Each schema's migration, from the second on.
const MIGRATIONS: [&str; 3] = [
    include_str!("../../../indexer/migrations/0002_names.sql"),
    include_str!("../../../indexer/migrations/0003_matches.sql"),
    include_str!("../../../indexer/migrations/0004_collecting.sql"),
];

/// Leaves an index of [`story::whole`] as a writer of that `version` would have.
async fn downgrade(database: &Database, version: usize) -> Result<()> {
    for line in MIGRATIONS[version - 1..].iter().flat_map(|sql| sql.lines()).rev() {
        if let ["CREATE", kind, name, ..] = line.split(' ').collect::<Vec<_>>()[..] {
            database.execute(&format!("DROP {kind} {name}")).await?;
        }
    }
    // Scores were made another way. No Gabimon of the story has fought but in its tournament.
    database.execute("UPDATE cards SET rarity_score = 1").await?;
    database.execute("UPDATE cards SET wins = 0, losses = 0 WHERE card_set = 'gabimon'").await?;
    database.execute(&format!("UPDATE chimera_schema SET version = {version}")).await?;
    Ok(())
}

async fn is_served_as_it_is_and_upgraded_by_its_writer(
    world: &World,
    version: usize,
) -> Result<()> {
    story::whole(world).await?;
    for database in Database::each().await? {
        fresh_index(world, &database).await?;
        downgrade(&database, version).await?;
        let older = database.everything().await?;

        let reader = Store::open_read_only(&database.location, &world.deployment()).await?;
        let is_served = async |sales: Value| {
            let server = Server::start(api::router(reader.clone(), world.deployment())).await?;
            let get = async |path: &str| {
                reqwest::get(format!("{}/v1/{path}", server.url)).await?.json::<Value>().await
            };
            assert_eq!(get("deployment").await?["version"], world.protocol);
            assert!(get("duels?since=1").await?["items"][0].get("opener_name").is_some());
            assert_eq!(get("cards?class=dragon,ring&min_wins=0").await?["error"], Value::Null);
            assert_eq!(get("accounts").await?["items"][0]["rank"], 1);
            for list in ["matches", "leaderboard?by=match_elo"] {
                assert_eq!(get(list).await?["items"] == json!([]), world.protocol == 1);
            }
            let answer = get("sales?total=true").await?;
            assert_eq!(answer.get("total").unwrap_or(&answer["error"]["code"]), &sales);
            let report = verify(&reader, &world.game).await?;
            assert!(report.is_clean(), "{report}");
            anyhow::Ok(())
        };
        is_served(json!("outdated_index")).await?;
        assert_eq!(database.everything().await?, older);

        let mut writer = Follower::start(&database.location, world.deployment()).await?;
        writer.catch_up(world).await?;
        assert_fresh(world, &database).await?;
        is_served(json!(1)).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_released_index_is_served_as_it_is_and_upgraded_by_its_writer() -> Result<()> {
    is_served_as_it_is_and_upgraded_by_its_writer(&World::on_protocol(1).await?, 1).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn so_is_one_that_has_matches() -> Result<()> {
    is_served_as_it_is_and_upgraded_by_its_writer(&World::start().await?, 3).await
}
