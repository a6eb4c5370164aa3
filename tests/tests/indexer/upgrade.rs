//! An index of the first schema, in both kinds of database.

use crate::support::{Database, Follower, assert_fresh, fresh_index, story};
use anyhow::Result;
use chimera_indexer::{Store, api, verify};
use chimera_rules::{Deck, Set};
use chimera_tests::{Server, World};
use serde_json::Value;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_released_index_is_served_as_it_is_and_upgraded_by_its_writer() -> Result<()> {
    let world @ World { alice, .. } = &World::on_protocol(1).await?;
    story::short(world).await?;
    world.open_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    for database in Database::each().await? {
        fresh_index(world, &database).await?;
        for later in ["names", "matches", "match_players", "match_cards", "match_ratings"] {
            database.execute(&format!("DROP TABLE {later}")).await?;
        }
        database.execute("UPDATE chimera_schema SET version = 1").await?;
        let released = database.everything().await?;

        let reader = Store::open_read_only(&database.location, &world.deployment()).await?;
        let server = Server::start(api::router(reader.clone(), world.deployment())).await?;
        let is_served = async || {
            let get = async |path: &str| {
                let answer = reqwest::get(format!("{}/v1/{path}", server.url)).await?;
                answer.error_for_status()?.json::<Value>().await
            };
            assert_eq!(get("deployment").await?["version"], 1);
            assert_eq!(get("duels").await?["items"][0].get("opener_name"), Some(&Value::Null));
            assert_eq!(get(&format!("accounts/{}", alice.address())).await?["cards"], 3);
            for list in ["matches", "leaderboard?by=match_elo"] {
                assert_eq!(get(list).await?["items"], Value::Array(Vec::new()));
            }
            let report = verify(&reader, &world.game).await?;
            assert!(report.is_clean(), "{report}");
            anyhow::Ok(())
        };
        is_served().await?;
        assert_eq!(database.everything().await?, released);

        let mut writer = Follower::start(&database.location, world.deployment()).await?;
        writer.catch_up(world).await?;
        assert_fresh(world, &database).await?;
        is_served().await?;
    }
    Ok(())
}
