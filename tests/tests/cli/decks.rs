use crate::{
    duels,
    user::{User, text},
};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_rules::{
    Deck, Set, Sha2,
    natomon::{Element, Natomon},
};
use chimera_tests::{Hand, Indexer, World, WorldOptions};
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
    assert_eq!(bobs["against"], "account");
    let rival = text(&bobs["deck"]);
    let counter = suggest(&format!("--against {rival} --as alice")).await?;
    let deck = text(&counter["deck"]);
    assert_eq!(counter["estimate"]["rivals"][0]["deck"], rival);
    assert_eq!(counter["wins"], counter["estimate"]["wins"]);
    let checked = user.one(&format!("deck check {deck} --against {rival} --as alice")).await?;
    assert_eq!(checked["estimate"], counter["estimate"]);

    // `auto` answers the opener's deck, with the odds that a suggestion gives.
    let answer = suggest(&format!("--against {deck} --as bob")).await?;
    user.one(&format!("duel open natomon {deck} --might-cap none --as alice")).await?;
    let accepted = user.one("duel accept 1 auto --no-wait --as bob").await?;
    assert_eq!((&accepted["decks"][1], &accepted["against"]), (&answer["deck"], &json!("deck")));
    assert_eq!(accepted["estimate"], answer["estimate"]);
    world.settle_all().await?;

    let check = format!("deck check {deck} --as alice");
    let (recent, played) = (user.one(&check).await?, text(&answer["deck"]));
    let odds = user.one(&format!("{check} --against {played}")).await?["estimate"].take();
    let met = json!([{"duel": 1, "side": 1, "seat": null, "deck": played, "win_percent": odds["win_percent"]}]);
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

/// Deals alice at least five Fire monsters, and gives their ids.
async fn fire_monsters(world: &World) -> Result<Vec<u32>> {
    let ids = |[hand]: &[Hand; 1]| {
        let is_fire =
            |card| matches!(card, Some(Natomon::Monster(it)) if it.element == Element::Fire);
        Vec::from_iter(
            hand.0.iter().filter(|it| is_fire(it.card.natomon::<Sha2>())).map(|it| it.id),
        )
    };
    Ok(ids(&Hand::chosen(world, [&world.alice], 1, |hand| ids(hand).len() >= 5).await?))
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn every_command_that_plays_a_deck_names_the_cards_at_fault() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::seeded().await?;
    let fire = fire_monsters(world).await?;
    game.signed_by(alice).send(messages::transfer(bob.address(), fire[2])).await?;
    world.open(bob, &world.terms(Set::Natomon, 0), &Deck::single(fire[2])).await?;
    let user = User::joined(world).await?;
    let [first, second] = [fire[0], fire[1]];
    for verb in ["deck check", "duel open natomon", "duel accept 1", "match open", "challenge"] {
        let error = user.error(&format!("{verb} {first},{second} --as alice")).await?;
        let message = text(&error["message"]);
        assert_eq!(error["code"], "illegal_deck", "{verb}");
        assert!(message.starts_with(&format!("#{first} ")), "{verb}: {message}");
        assert!(message.contains(&format!(" and #{second} ")), "{verb}: {message}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_older_games_illegal_sealed_deck_is_explained() -> Result<()> {
    let world @ World { game, alice, bob, .. } =
        &World::with(WorldOptions { protocol: 2, ..WorldOptions::seeded() }).await?;
    let (fire, user) = (fire_monsters(world).await?, User::joined(world).await?);
    let five: Vec<_> = fire[..5].iter().map(ToString::to_string).collect();
    let (id, secret) = duels::sealed(world, Set::Natomon, &five.join(",").parse()?).await?;
    let answer = *fire.last().context("there are five")?;
    game.signed_by(alice).send(messages::transfer(bob.address(), answer)).await?;
    world.accept_sealed_duel(bob, id, &Deck::single(answer)).await?;
    assert_eq!(user.refusal("duel reveal 1 --as alice").await?, "no_secret");
    duels::import(&user, &secret).await?;
    let error = user.error("duel reveal 1 --as alice").await?;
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
    user.one("duel accept 1 2 --no-wait --as bob").await?;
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
