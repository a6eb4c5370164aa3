//! What those who watch a match cost the site's node.

use crate::dealt;
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::protocol::TOKEN;
use chimera_tests::{Faults, Proxy, Server, World, eventually};
use futures::future::try_join_all;
use serde_json::Value;

/// How the site learns the tips and the development chain's pace. It asks by the clock, whoever watches.
fn is_by_the_clock(request: &Value) -> bool {
    let asks_for_best = request["method"] == "chain_getBlockHash" && request["params"][0].is_null();
    asks_for_best
        || ["chain_getFinalizedHead", "chain_getHeader", "dev_pace"]
            .iter()
            .any(|it| request["method"] == *it)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn two_hundred_viewers_of_a_match_cost_no_more_calls_than_one() -> Result<()> {
    let (world, decks) = &dealt(World::seeded().await?).await?;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(2);
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let game = world.through(&[&proxy.url]).await?;
    let site = Server::start(crate::router(game)).await?;
    let client = reqwest::Client::new();
    let get = async |path: &str| {
        anyhow::Ok(
            client
                .get(format!("{}/play/{path}", site.url))
                .send()
                .await?
                .error_for_status()?
                .json::<Value>()
                .await?,
        )
    };

    // A block with a move and one without, each of which every viewer looks at twice.
    let watch = async |viewers: usize, length: usize| {
        proxy.take_requests();
        let advance = messages::advance_match(script.id, &script.proofs[length], false);
        let moved = world.game.signed_by(&world.alice).send(advance).await?.block.number;
        for block in [moved, moved + 1] {
            eventually("the site has the block", async || {
                Ok((get("status").await?["finalized"] == block).then_some(()))
            })
            .await?;
            let view = async |_| {
                for _ in 0..2 {
                    assert_eq!(get(&format!("matches/{}", script.id)).await?["length"], length);
                    get("status").await?;
                }
                anyhow::Ok(())
            };
            try_join_all((0..viewers).map(view)).await?;
            if block == moved {
                world.node.create_block(true).await?;
            }
        }
        let (timed, read): (Vec<_>, Vec<_>) =
            proxy.take_requests().into_iter().partition(is_by_the_clock);
        assert!(timed.len() < 200, "{} calls for tips", timed.len());
        anyhow::Ok(read.len())
    };
    watch(1, 1).await?;
    let (one, many) = (watch(1, 2).await?, watch(200, 3).await?);
    assert!(many <= one && one <= 12, "{one} calls for one viewer, and {many} for 200");
    Ok(())
}
