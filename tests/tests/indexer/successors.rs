//! The index of a game that copies its cards from a predecessor.

use crate::support::{Database, Follower, assert_same, forged, get_json, report_on, story};
use anyhow::Result;
use chimera_client::{CODE, Deployment, Game, messages};
use chimera_indexer::api;
use chimera_play::Event;
use chimera_rules::{Set, protocol::TOKEN};
use chimera_tests::{Server, World, back_to_first_schema};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_successor_has_its_predecessors_cards_and_plays_on_with_them() -> Result<()> {
    let world @ World { alice, bob, beacon, .. } = &World::on_protocol(2).await?;
    let gabimon = story::mint(world, bob, Set::Gabimon, 3).await?;
    let armed = story::armed_deck(world, alice).await?;
    world.request(alice, messages::challenge(&armed)).await?;
    let burned = story::fusable_pair(world).await?;
    let newest = world.request(alice, messages::fuse(burned)).await?.minted()[0].0;
    let originals = world.cards().await?;

    let new = messages::new_successor(&world.settings, &beacon.beacon(), "", world.game.address());
    let deployed = world.chain().instantiate(&world.owner, CODE, new, [2; 32]).await?;
    let game = &Game::new(world.chain().clone(), deployed.value);
    let deployment = Deployment::new(game, deployed.block.number, Vec::new());
    let databases = Database::each().await?;
    let mut followers = Vec::new();
    for database in &databases {
        followers.push(Follower::start(&database.location, deployment.clone()).await?);
    }
    let api = Server::start(api::router(followers[0].store.clone(), deployment.clone())).await?;
    let get = async |path: &str| get_json(format!("{}/v1/{path}", api.url)).await;

    for (limit, copied) in [(2, 2), (newest, newest)] {
        while game.read(messages::status()).await?.cards < copied {
            game.signed_by(bob).send(messages::copy_cards(limit)).await?;
        }
        followers[0].catch_up(world).await?;
        let (contract, complete) = (world.game.address(), copied == newest);
        assert_eq!(
            get("deployment").await?["predecessor"],
            json!({"contract": contract, "cards": newest, "copied": copied, "complete": complete})
        );
        let report = report_on(game, &deployment, &databases[0]).await?;
        assert!(report.is_clean(), "{report}");
    }
    for (id, original) in &originals {
        let card = get(&format!("cards/{id}")).await?;
        assert_eq!(
            [&card["owner"], &card["wear"], &card["minted"]["request"], &card["made_from"]],
            [&json!(original.owner), &json!(original.condition.wear), &json!(null), &json!([])]
        );
    }
    assert!(originals.iter().any(|(_, original)| original.condition.wear > 0));
    let gap = reqwest::get(format!("{}/v1/cards/{}", api.url, burned[0])).await?;
    assert!(gap.status() == 404 && gap.text().await?.contains("burned in an earlier game"));

    // A mint must pass over the copies, and the draw must count them among its entrants.
    game.signed_by(alice).send(messages::mint(Set::Gabimon, 2)).await?;
    game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
    world.node.advance_clock(world.settings.tournament_period).await?;
    game.signed_by(alice).send(messages::request_draw()).await?;
    while game.signed_by(&world.settler).settle_next(beacon).await?.is_some() {}
    followers[0].catch_up(world).await?;
    assert_eq!(get("cards?request=1").await?["items"][0]["id"], newest + 1);
    assert_eq!(get("stats").await?["cards"]["gabimon"]["minted"], 5);
    let (drawn, run) = (get("tournaments/1").await?, format!("tournaments/1/cards/{}", gabimon[0]));
    assert_eq!(
        get(&format!("tournaments/1/cards/{}", drawn["champion"]["id"])).await?["champion"],
        true
    );
    let prizes = drawn["prizes"].as_array().into_iter().flatten();
    let won: Vec<_> = prizes.filter(|prize| prize["card"]["id"] == gabimon[0]).collect();
    assert_eq!(
        [&won[0]["paid_to"], &won[0]["amount"]],
        [&json!(bob.address()), &get(&run).await?["prize"]]
    );
    drop(api);

    for (database, mut follower) in databases.iter().zip(followers) {
        follower.catch_up(world).await?;
        follower.stop().await?;
        let report = report_on(game, &deployment, database).await?;
        assert!(report.is_clean() && report.copies == originals.len() as u64, "{report}");

        let live = database.tables().await?;
        database.execute(&back_to_first_schema()).await?;
        let mut writer = Follower::start(&database.location, deployment.clone()).await?;
        writer.until_rebuilt().await?;
        writer.stop().await?;
        assert_same(&database.tables().await?, &live);
    }

    let steal = |event: &mut Event| {
        if let Event::Copied { owner, .. } = event {
            *owner = alice.address();
        }
    };
    let report =
        report_on(game, &deployment, &forged(&databases[0], "copied", steal).await?).await?;
    assert!(report.to_string().contains("For the copy of card 1, the index has owner"), "{report}");
    Ok(())
}
