use crate::user::{User, text};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_play::Secret;
use chimera_rules::{
    Deck, Set, Sha2,
    natomon::{Element, Natomon},
    protocol::Terms,
};
use chimera_tests::{Hand, Indexer, World};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn decks_are_tried_against_a_deck_an_account_or_recent_fights() -> Result<()> {
    let world = &World::seeded().await?;
    for player in [&world.alice, &world.bob] {
        world.mint(player, Set::Natomon, 20).await?;
    }
    let user = User::joined(world).await?;
    let suggest = async |flags: &str| user.one(&format!("deck suggest natomon {flags}")).await;

    let blind = suggest("--as alice").await?;
    assert_eq!((&blind["against"], &blind["runs"]), (&json!("random"), &json!(200)));
    for nobody in ["recent", "charlie"] {
        assert_eq!(suggest(&format!("--against {nobody} --as alice")).await?, blind);
    }
    let bobs = suggest("--against alice --as bob").await?;
    let rival = text(&bobs["deck"]);
    let counter = suggest(&format!("--against {rival} --as alice")).await?;
    let deck = text(&counter["deck"]);
    assert_eq!(counter["estimate"]["rivals"][0]["deck"], rival);
    assert_eq!(counter["wins"], counter["estimate"]["wins"]);
    let checked = user.one(&format!("deck check {deck} --against {rival} --as alice")).await?;
    assert_eq!(checked["estimate"], counter["estimate"]);

    // `auto` answers the opener's collection, with the odds that a suggestion gave.
    user.one(&format!("duel open natomon {deck} --as alice")).await?;
    let accepted = user.one("duel accept 1 auto --as bob").await?;
    assert_eq!((&accepted["decks"][1], &accepted["against"]), (&bobs["deck"], &json!("account")));
    assert_eq!(accepted["estimate"], bobs["estimate"]);
    user.one("duel reveal 1 --no-wait --as alice").await?;
    world.settle_all().await?;

    let check = format!("deck check {deck} --as alice");
    let recent = user.one(&check).await?;
    let met = json!([{"duel": 1, "side": 1, "deck": rival, "win_percent": counter["estimate"]["win_percent"]}]);
    assert_eq!((&recent["against"], &recent["estimate"]["rivals"]), (&json!("recent"), &met));
    let index = Indexer::start(world).await?;
    index.deployment.save(&user.path("indexed.json"))?;
    user.one("join indexed.json").await?;
    assert_eq!(user.one(&check).await?, recent);

    for (against, code) in
        [("nobody", "bad_rival"), ("999", "no_such_card"), ("1,1", "illegal_deck")]
    {
        assert_eq!(user.refusal(&format!("{check} --against {against}")).await?, code);
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn every_command_that_plays_a_deck_names_the_cards_at_fault() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    let fire_monsters = |[hand]: &[Hand; 1]| {
        let is_fire =
            |card| matches!(card, Some(Natomon::Monster(it)) if it.element == Element::Fire);
        Vec::from_iter(
            hand.0.iter().filter(|it| is_fire(it.card.natomon::<Sha2>())).map(|it| it.id),
        )
    };
    let fire =
        fire_monsters(&Hand::chosen(world, [alice], 1, |it| fire_monsters(it).len() >= 5).await?);
    world.open_duel(bob, Set::Natomon, &Deck::single(0), 0).await?;
    let user = User::joined(world).await?;
    let [first, second] = [fire[0], fire[1]];
    for verb in ["deck check", "duel open natomon", "duel accept 1", "challenge"] {
        let error = user.error(&format!("{verb} {first},{second} --as alice")).await?;
        let message = text(&error["message"]);
        assert_eq!(error["code"], "illegal_deck", "{verb}");
        assert!(message.starts_with(&format!("#{first} ")), "{verb}: {message}");
        assert!(message.contains(&format!(" and #{second} ")), "{verb}: {message}");
    }

    // Another program sealed five monsters.
    let five: Vec<_> = fire[..5].iter().map(ToString::to_string).collect();
    let secret = Secret::new(
        game.address(),
        alice.address(),
        Set::Natomon,
        five.join(",").parse()?,
        [1; 32],
    );
    let terms = Terms {
        set: Set::Natomon,
        commitment: secret.commitment(),
        stake: 0,
        opponent: None,
        tier_cap: None,
    };
    let id = game.signed_by(alice).send(messages::open_duel(&terms, 3600)).await?.value;
    let answer = *fire.last().context("there are five")?;
    game.signed_by(alice).send(messages::transfer(bob.address(), answer)).await?;
    game.signed_by(bob).send(messages::accept_duel(id, &Deck::single(answer), 0)).await?;
    std::fs::write(user.path("secret.json"), json!(secret).to_string())?;
    user.one("duel import secret.json").await?;
    let error = user.error(&format!("duel reveal {id} --as alice")).await?;
    let message = text(&error["message"]);
    assert_eq!(error["code"], "illegal_deck");
    assert!(message.contains(&format!("#{} and #{}", fire[3], fire[4])), "{message}");
    assert!(message.contains("never be revealed") && !message.contains("Leave"), "{message}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_duel_that_cannot_be_accepted_says_so_whatever_the_deck() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let user = User::joined(world).await?;
    user.one("duel open gabimon 1 --opponent bob --as alice").await?;
    for (line, code) in [
        ("2 --as alice", "own_duel"),
        ("auto --as charlie", "not_invited"),
        ("1 --as bob", "not_owner"),
    ] {
        assert_eq!(user.refusal(&format!("duel accept 1 {line}")).await?, code);
    }
    user.one("duel accept 1 2 --as bob").await?;
    assert_eq!(user.refusal("duel accept 1 999 --as bob").await?, "already_accepted");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn practice_takes_minted_decks_and_sends_nothing() -> Result<()> {
    let world = World::seeded().await?;
    let user = User::joined(&world).await?;
    let mut monsters = Vec::new();
    for (name, signer) in [("alice", &world.alice), ("bob", &world.bob)] {
        world.mint(signer, Set::Natomon, 20).await?;
        monsters.push(user.one(&format!("cards kind=monster --limit 1 --as {name}")).await?);
    }
    let (before, [own, rival]) =
        (world.chain().finalized_head().await?, [&monsters[0], &monsters[1]]);

    let line = format!("practice --deck {} --against {} --as alice", own["id"], rival["id"]);
    let mut practice = user.start_reading(&line, &"1\n".repeat(110))?;
    let mut last = practice.next().await?;
    while last["decks"].is_null() {
        last = practice.next().await?;
    }
    assert_eq!(last["decks"], json!([own["height"].to_string(), rival["height"].to_string()]));
    assert_eq!(world.chain().finalized_head().await?, before);
    let borrowed = format!("practice --deck {} --as alice", rival["id"]);
    assert_eq!(user.refusal(&borrowed).await?, "not_owner");
    Ok(())
}
