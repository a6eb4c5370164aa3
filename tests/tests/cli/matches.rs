//! `match`, as players and scripts run it.

use crate::user::{Running, User, get, text};
use anyhow::Result;
use chimera_client::{Deployment, messages};
use chimera_play::matches::Seat;
use chimera_rules::{
    Dice, Seed, Set,
    protocol::{Lineup, TOKEN},
    transcript::next_sender,
};
use chimera_tests::{Hand, Server, World, eventually, ids};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

/// `chimera dev`, in which alice and bob have cards.
async fn dev(user: &User, flags: &str) -> Result<(Running, Value)> {
    let mut dev = user.start(&format!("dev --port 0 --rpc-port 0 {flags}"))?;
    let ready = dev.next().await?;
    tokio::try_join!(
        user.json("mint natomon --count 20 --as alice"),
        user.json("mint natomon --count 20 --as bob")
    )?;
    Ok((dev, ready))
}

/// Alice's and bob's. Each has two monsters, so that its player must choose which to send first.
pub async fn two_decks(world: &World) -> Result<[Lineup; 2]> {
    let deal = async |player| {
        let hand = Hand::mint(world, player, Set::Natomon, 1).await?;
        hand.deck(2, 0, &mut Dice::new(Seed::from_hash([1; 32])))
    };
    Ok([deal(&world.alice).await?, deal(&world.bob).await?])
}

async fn last(user: &User, line: &str) -> Result<Value> {
    Ok(user.json(line).await?.pop().unwrap_or_default())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn two_terminals_play_for_a_stake_and_the_demo_always_has_a_bot_to_play() -> Result<()> {
    let user = User::new()?;
    let (_dev, ready) = dev(&user, "").await?;
    let site = text(&ready["site"]);
    assert_eq!(user.refusal("match open auto --window 1m --as alice").await?, "bad_window");
    assert_eq!(user.refusal("match open auto --might-cap 1 --as alice").await?, "no_deck");
    let opened = user
        .one("match open auto --stake 2 --opponent bob --might-cap 30000 --window 10m --as alice")
        .await?;
    let id = &opened["id"];
    assert_eq!(
        [&opened["status"], &opened["window"], &opened["might_cap"]],
        [&json!("open"), &json!(600), &json!(30_000)]
    );
    assert_eq!(&user.one("match list --status open --mine --as bob").await?["id"], id);
    assert_eq!(user.refusal(&format!("match accept {id} auto --as charlie")).await?, "not_invited");
    assert_eq!(user.refusal(&format!("match play {id} --as bob")).await?, "not_a_player");

    assert_eq!(&user.one("account show --as bob").await?["waiting"][0]["id"], id);

    let said = user.remarks(&format!("match accept {id} auto --as bob")).await?;
    let (offer, _) = said.split_once(" costs ").unwrap_or_default();
    for term in ["a window of 10m", "a bond of", "up to 30000 might", "alice, might "] {
        assert!(offer.contains(term), "{term} is not told before the price: {said}");
    }
    // Bob's script runs out after one choice, and the bot takes over.
    let mut script =
        user.start_reading(&format!("match play {id} --as bob"), "nonsense\r\nSend:1\r\n")?;
    let (alices, bobs) =
        (format!("match play {id} --bot --as alice"), format!("match play {id} --bot --as bob"));
    let bob = async {
        let asked = script.next_with("type", "choose").await?;
        assert_eq!(asked["side"], 1);
        assert_eq!(user.refusal(&alices).await?, "seat_in_use");
        assert!(
            !script.exit().await?.success() && script.log().contains("`nonsense` is not a choice")
        );
        last(&user, &bobs).await
    };
    let watch = format!("match watch {id}");
    let (first, second, watched) =
        tokio::try_join!(last(&user, &alices), bob, last(&user, &watch))?;
    assert_eq!((&first["status"], &first["id"]), (&json!("settled"), id));
    assert_eq!([&second, &watched], [&first; 2]);

    let shown = user.one(&format!("match show {id}")).await?;
    let indexed = eventually("it is indexed", async || {
        Ok(Some(get(format!("{site}/v1/matches/{id}")).await?)
            .filter(|it| it["status"] == "settled"))
    })
    .await?;
    for (field, value) in shown.as_object().unwrap() {
        assert_eq!(&indexed[field], value, "{field}");
    }
    assert_eq!(shown["moves"][1]["choices"][1], "send:1");
    assert_eq!(user.files("matches/finished")?.len(), 2);

    let demo = &ready["match"];
    let accept = format!("match accept {demo} auto --play --as alice");
    let mut quitter = user.start_reading(&accept, "resign\n")?;
    assert_eq!(quitter.next_with("status", "settled").await?["winner"], 0);
    assert_eq!(
        user.json("match list --status open").await?.len(),
        1,
        "the demo has opened another"
    );
    assert_eq!(user.one("verify").await?["matches"], 2);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_house_takes_no_match_with_a_stake_and_none_of_another_house() -> Result<()> {
    let user = User::new()?;
    let _dev = dev(&user, "--empty").await?;
    assert_eq!(user.refusal("match house --as dave").await?, "no_deck");
    let mut house = user.start("match house --as bob")?;
    let staked = user.one("match open auto --stake 1 --as alice").await?["id"].take();
    let standing = user.one("match open auto --expires 30d --as alice").await?["id"].take();
    let ended = last(&user, "match open auto --bot --as alice").await?;
    assert_eq!((&ended["status"], &house.next().await?), (&json!("settled"), &ended));
    assert!(house.end(Signal::SIGTERM).await?.success(), "{}", house.log());

    assert_eq!(
        user.refusal(&format!("match close {staked} --as alice")).await?,
        "match_not_overdue"
    );
    for id in [staked, standing] {
        assert_eq!(user.one(&format!("match cancel {id} --as alice")).await?["status"], "open");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_match_that_never_began_is_hurried_closed_and_refunded_unasked() -> Result<()> {
    let world = World::seeded().await?;
    let (alice, bob) = (User::joined(&world).await?, User::joined(&world).await?);
    for player in [&world.alice, &world.bob] {
        world.mint(player, Set::Natomon, 8).await?;
    }
    alice.one("match open auto --stake 1 --window 2m --might-cap none --as alice").await?;
    assert_eq!(bob.one("match accept 1 auto --as bob").await?["status"], "playing");
    assert_eq!(alice.refusal("match play 1 --as bob").await?, "no_seat");
    assert_eq!(alice.refusal("match show 2").await?, "no_such_match");

    let mut playing = alice.start("match play 1 --bot --no-relay --as alice")?;
    assert_eq!(playing.next_with("phase", "waiting").await?["clock"]["against"], 1);
    world.pass_window().await?;
    while !text(&playing.next_with("phase", "overdue").await?["message"]).contains("Last call") {}
    world.pass_last_call().await?;
    let ended = playing.next_with("status", "expired").await?;
    let (paid, fee) = (TOKEN + world.settings.bond.min(TOKEN), world.settings.fees.base);
    assert_eq!(ended["payouts"], json!([paid + fee, paid].map(|amount| amount.to_string())));
    assert!(ended["winner"].is_null() && playing.exit().await?.success());
    let told = bob.text("match play 1 --as bob").await?;
    assert!(told.contains("bob made no first move, so both sides were refunded"), "{told}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn leaving_a_match_with_no_stake_costs_nothing_more_and_ending_it_takes_no_seat() -> Result<()>
{
    let world @ World { alice, bob, .. } = &World::seeded().await?;
    let (user, decks) = (User::joined(world).await?, two_decks(world).await?);
    let before = world.chain().balance(bob.account()).await?;
    let mut script = world.start_match(&decks, 0).await?;
    script.play_at_random(1);
    let begun = messages::advance_match(1, &script.proofs[3], false);
    world.game.signed_by(alice).send(begun).await?;
    let late = next_sender(3);
    let (stayer, leaver) = [("bob", "alice"), ("alice", "bob")][late.index()];

    assert_eq!(user.refusal("match hurry 1 --as charlie").await?, "not_playing");
    assert_eq!(user.one(&format!("match hurry 1 --as {stayer}")).await?["late_side"], json!(late));
    let close = format!("match close 1 --as {stayer}");
    assert_eq!(user.refusal(&close).await?, "match_not_overdue");
    world.pass_window().await?;
    assert!(user.hints(&close).await?.contains("A last call of 30 blocks"));
    assert_eq!(user.refusal(&close).await?, "last_call_running");
    world.pass_last_call().await?;
    let told = user.text(&close).await?;
    assert!(told.contains(&format!("is forfeited: {leaver} ran out of time")), "{told}");

    // The opener's fee, which a fight would have cost too, is all that was ever paid in.
    let mut payouts = ["0".to_owned(), "0".to_owned()];
    payouts[late.other().index()] = world.settings.fees.base.to_string();
    assert_eq!(user.one("match show 1").await?["payouts"], json!(payouts));
    let spent = before - world.chain().balance(bob.account()).await?;
    assert!(spent < world.settings.bond, "bob spent {spent}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_close_first_sends_the_seats_longer_proof_and_the_bot_moves_when_time_runs_short()
-> Result<()> {
    let world = &World::seeded().await?;
    // With a relay that is down, a move stays in its seat.
    let down = Server::start(axum::Router::new()).await?;
    let deployment = Deployment { api: Some(down.url.clone()), ..world.deployment() };
    let (alice, bob) = (User::with(&deployment).await?, User::with(&deployment).await?);
    let [first, second] = two_decks(world).await?.each_ref().map(ids);
    alice.one(&format!("match open {first} --window 2m --might-cap none --as alice")).await?;
    bob.one(&format!("match accept 1 {second} --as bob")).await?;
    let seat = alice.files("matches")?.remove(0);
    let mut playing = alice.start("match play 1 --bot --as alice")?;
    eventually("she has moved", async || {
        Ok((Seat::parse(&std::fs::read_to_string(&seat)?)?.proof().length() > 0).then_some(()))
    })
    .await?;
    playing.end(Signal::SIGKILL).await?;

    assert_eq!(bob.one("match hurry 1 --as bob").await?["late_side"], 0);
    world.pass_window().await?;
    let answered = alice.one("match close 1 --as alice").await?;
    assert_eq!([&answered["length"], &answered["late_side"]], [1, 1]);

    let _playing = alice.start("match play 1 --bot --no-relay --as alice")?;
    let mut thinking = bob.start_listening("match play 1 --no-relay --as bob")?;
    while thinking.next_with("phase", "choosing").await?["clock"]["against"] != 1 {}
    let length = world.match_record(1).await?.recorded().length;
    world.node.advance_clock(61).await?;
    let notice = thinking.next_with("type", "notice").await?;
    assert!(text(&notice["message"]).contains("the bot chose"));
    eventually("the clock is answered", async || {
        Ok((world.match_record(1).await?.recorded().length > length).then_some(()))
    })
    .await
}
