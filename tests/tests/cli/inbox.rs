//! What has happened and what waits, as `history` and `account show` tell them.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::{
    Deck, Dice, Seed, Set,
    protocol::{TOKEN, Terms},
};
use chimera_tests::{Hand, Indexer, World, ids};
use serde_json::{Value, json};

fn each<'a>(items: &'a [Value], field: &str) -> Vec<&'a str> {
    items.iter().map(|item| text(&item[field])).collect()
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn history_and_the_inbox_tell_an_accounts_story() -> Result<()> {
    let world @ World { alice, bob, game, node, .. } = &World::seeded().await?;
    let mut indexer = Indexer::start(world).await?;
    let (user, alone) = (User::with(&indexer.deployment).await?, User::joined(world).await?);
    let mut decks = Vec::new();
    for player in [alice, bob] {
        let hand = Hand::mint(world, player, Set::Natomon, 1).await?;
        decks.push(ids(&hand.deck(1, 0, &mut Dice::new(Seed::from_hash([1; 32])))?));
    }
    let [hers, his]: [Deck<u32>; 2] = decks.try_into().unwrap();
    world.play_duel(Set::Natomon, (alice, &hers), (bob, &his), TOKEN).await?;
    world.request(alice, messages::enter_ladder(Set::Natomon, &hers)).await?;
    world.request(bob, messages::enter_ladder(Set::Natomon, &his)).await?;
    user.one("match open auto --might-cap none --as alice").await?;
    user.one("match accept 1 auto --as bob").await?;
    let (sold, _) = world.mint(alice, Set::Gabimon, 1).await?[0];
    game.signed_by(alice).send(messages::offer(sold, Some(2 * TOKEN))).await?;
    user.one(&format!("buy {sold} --max-price 2 --as bob")).await?;
    let to_bob = Terms { opponent: Some(bob.address()), ..world.terms(Set::Natomon, 0) };
    world.open(alice, &to_bob, &hers).await?;
    indexer.reach(world.chain().finalized_head().await?.number).await?;

    let story = user.json("history --account alice --limit 14").await?;
    #[rustfmt::skip]
    assert_eq!(each(&story, "type"), [
        "duel_opened", "sold", "offered", "minted", "match_accepted", "match_opened", "ladder_fought",
        "ladder_seated", "duel_fought", "duel_accepted", "duel_opened", "minted", "minted", "minted",
    ]);
    for limit in 1..=5 {
        let table = user.text(&format!("history --account alice --limit {limit}")).await?;
        assert!(table.lines().count() == 1 + limit && !table.contains("transfer"), "{table}");
    }
    let accepted = user.text("history --account alice,charlie --type match_accepted").await?;
    assert!(accepted.ends_with("bob accepted match 1 against alice.\n"), "{accepted}");

    let shown = user.one("account show --as alice").await?;
    let recent = shown["recent"].as_array().unwrap();
    assert_eq!(each(recent, "about"), ["card", "defence", "duel"]);
    assert!(text(&recent[0]["text"]).starts_with(&format!("alice sold #{sold} ")), "{shown}");
    let in_words = user.text("account show --as alice").await?;
    assert!(recent.iter().all(|item| in_words.contains(text(&item["text"]))), "{in_words}");
    assert!(in_words.contains("DEV credited") && in_words.contains("rating "), "{in_words}");

    // The index has duel 2 and the match. Only the best block has duel 3.
    indexer.fall_behind();
    node.pause_sealing(true).await?;
    let include = async { node.pending(1).await.and(node.create_block(false).await) };
    let opening =
        game.signed_by(alice).send_until_included(messages::open_contest(&to_bob, &hers, 3600));
    let (included, opened) = tokio::join!(include, opening);
    included.and(opened.map_err(Into::into))?;
    let waiting = |kind, id, command| json!({ "kind": kind, "id": id, "command": command });
    let play = waiting("match", 1, "match play 1");
    indexer.requests.lock().unwrap().clear();
    for user in [&user, &alone] {
        let expected = [3, 2].map(
            |id| json!({ "kind": "duel", "id": id, "command": format!("duel accept {id} auto") }),
        );
        assert_eq!(
            user.one("account show --as bob").await?["waiting"],
            json!([expected[0], expected[1], play])
        );
    }
    let requests = indexer.requests.lock().unwrap().join(" ");
    assert!(requests.contains("/inbox") && !requests.contains("/v1/duels"), "{requests}");
    assert_eq!(alone.one("account show --as alice").await?["recent"], Value::Null);

    // By the index's clock the offers are still open.
    node.pause_sealing(false).await?;
    node.advance_clock(3601).await?;
    let overdue = [waiting("duel", 3, "duel close 3"), waiting("duel", 2, "duel close 2"), play];
    assert_eq!(user.one("account show --as alice").await?["waiting"], json!(overdue));
    Ok(())
}
