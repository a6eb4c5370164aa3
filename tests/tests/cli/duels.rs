use crate::user::{User, text};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_rules::{Deck, Set, Sha2, natomon::Natomon, protocol::CARDS_PER_PAGE};
use chimera_tests::{Faults, Hand, Proxy, World, eventually};
use serde_json::{Value, json};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_watcher_reveals_an_imported_duel_only_once_its_acceptance_is_final() -> Result<()> {
    let world = World::start().await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let (laptop, server) = (User::joined(&world).await?, User::joined(&world).await?);
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    for user in [&laptop, &server] {
        user.one(&format!("join game.json --node {}", proxy.url)).await?;
    }
    laptop.one("deck check 1 --as alice").await?;
    laptop.one("sim gabimon 1 2 --ids").await?;
    let opened = laptop.one("duel open gabimon 1 --opponent bob --as alice").await?;
    assert_eq!(laptop.refusal("sell 1 1 --as alice").await?, "committed_deck");
    let node_saw =
        |hex: &str| json!(proxy.faults.lock().unwrap().requests).to_string().contains(hex);
    let node_was_asked_for = |count| node_saw(&hex::encode(messages::cards(1, count).data));
    assert!(node_was_asked_for(CARDS_PER_PAGE) && !node_was_asked_for(1));
    let secret = std::fs::read_to_string(text(&opened["secret_file"]))?;
    std::fs::write(server.path("edited.json"), secret.replace(r#""deck": "1""#, r#""deck": "2""#))?;
    assert_eq!(server.refusal("duel import edited.json").await?, "wrong_secret");
    std::fs::write(
        server.path("windows.json"),
        format!("\u{feff}{}", secret.replace('\n', "\r\n")),
    )?;
    assert_eq!(server.one("duel import windows.json").await?["id"], 1);
    let salt = text(&serde_json::from_str::<Value>(&secret)?["salt"])[2..].to_owned();
    let node_saw_the_salt = || node_saw(&salt);
    let mut watcher = server.start("duel watch --all --until-done --as dave")?;

    world.node.pause_sealing(true).await?;
    let accept = async {
        Ok(world
            .game
            .signed_by(&world.bob)
            .send(messages::accept_duel(1, &Deck::single(2), 0))
            .await?)
    };
    let finalize_late = async {
        world.node.pending(1).await?;
        let block = world.node.create_block(false).await?;
        // A dry run would pass here, since it sees the best block.
        assert_eq!(laptop.refusal("duel reveal 1 --as alice").await?, "not_accepted");
        assert!(!node_saw_the_salt());
        world.node.pause_sealing(false).await?;
        world.node.finalize_block(block).await
    };
    tokio::try_join!(accept, finalize_late)?;

    eventually("it is revealed", async || Ok(world.settle_all().await?.pop())).await?;
    assert_eq!(watcher.next().await?["status"], "fought");
    assert!(watcher.exit().await?.success() && node_saw_the_salt());

    laptop.one("duel open gabimon 1 --expires 1m --as alice").await?;
    assert_eq!(laptop.refusal("duel close 2 --as alice").await?, "close_too_early");
    world.node.advance_clock(90).await?;
    assert_eq!(laptop.one("duel close 2 --as alice").await?["status"], "expired");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn nothing_breaks_a_committed_deck_without_a_yes() -> Result<()> {
    let world = World::seeded().await?;
    let user = User::joined(&world).await?;
    let pair = |[hand]: &[Hand; 1]| {
        let (mut monster, mut item) = (None, None);
        for entrant in &hand.0 {
            match entrant.card.natomon::<Sha2>() {
                Some(Natomon::Monster(card)) if card.slots > 0 => monster = Some(entrant.id),
                Some(Natomon::Item(card)) if card.durability == Some(50) => item = Some(entrant.id),
                _ => {}
            }
        }
        monster.zip(item)
    };
    let hand = Hand::chosen(&world, [&world.alice], 1, |hand| pair(hand).is_some()).await?;
    let (monster, item) = pair(&hand).context("both were minted")?;
    let deck = format!("{monster}+{item}");
    for _ in 0..48 {
        world.game.signed_by(&world.alice).send(messages::challenge(&deck.parse()?)).await?;
    }
    user.one(&format!("duel open natomon {deck} --as alice")).await?;
    // The item has two fights left: one to spare, and one for the duel.
    let challenge = format!("challenge {deck} --no-wait");
    let request = user.one(&format!("{challenge} --as alice")).await?["request"].take();
    let elemental = world.mint(&world.alice, Set::Elemental, 1).await?[0].0;
    assert_eq!(user.one(&format!("request {request}")).await?["levels"][0]["id"], monster);
    user.one(&format!("duel open elemental {elemental} --as alice")).await?;

    let risky = [
        challenge,
        format!("duel open natomon {deck}"),
        format!("sell {item} 1"),
        format!("transfer {monster} bob"),
        format!("fuse {elemental} 1"),
    ];
    for line in &risky {
        assert_eq!(user.refusal(&format!("{line} --as alice")).await?, "committed_deck", "{line}");
    }
    user.one(&format!("sell {item} 1 --yes --as alice")).await?;
    let buy = format!("buy {item} --max-price 1 --as bob --min-durability");
    assert_eq!(user.refusal(&format!("{buy} 2")).await?, "too_worn");
    user.one(&format!("{buy} 1")).await?;
    world.node.advance_clock(3700).await?;
    user.one(&format!("transfer {monster} bob --as alice")).await?;
    Ok(())
}
