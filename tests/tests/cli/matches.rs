//! `match`, as players and scripts run it.

use crate::user::{Running, User, get, text};
use anyhow::Result;
use chimera_rules::Set;
use chimera_tests::{World, eventually};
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
    assert_eq!(user.refusal("match open auto --fame-cap 1 --as alice").await?, "no_deck");
    let opened = user
        .one("match open auto --stake 2 --opponent bob --fame-cap 30000 --window 10m --as alice")
        .await?;
    let id = &opened["id"];
    assert_eq!(
        [&opened["status"], &opened["window"], &opened["fame_cap"]],
        [&json!("open"), &json!(600), &json!(30_000)]
    );
    assert_eq!(&user.one("match list --status open --mine --as bob").await?["id"], id);
    assert_eq!(user.refusal(&format!("match accept {id} auto --as charlie")).await?, "not_invited");
    assert_eq!(user.refusal(&format!("match play {id} --as bob")).await?, "not_a_player");

    let seats = user
        .files("matches")?
        .into_iter()
        .map(|path| Ok(serde_json::from_slice::<Value>(&std::fs::read(path)?)?));
    let seats = seats.collect::<Result<Vec<_>>>()?;
    let sealed =
        text(&seats.iter().find(|seat| seat["account"] == opened["opener"]).unwrap()["deck"]);
    let card = sealed.split(|it: char| !it.is_ascii_digit()).next().unwrap();
    let warning = user.error(&format!("transfer {card} bob --as alice")).await?;
    assert!(text(&warning["message"]).contains(&format!("your deck for match {id}")), "{warning}");

    assert_eq!(user.one(&format!("match accept {id} auto --as bob")).await?["status"], "accepted");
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
    user.one(&format!("match accept {demo} auto --as alice")).await?;
    let mut quitter = user.start_reading(&format!("match play {demo} --as alice"), "resign\n")?;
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
    let standing = user.one("match open auto --expires 30d --yes --as alice").await?["id"].take();
    let free = user.one("match open auto --yes --as alice").await?["id"].take();
    let ended = last(&user, &format!("match play {free} --bot --as alice")).await?;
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
async fn a_player_who_walks_away_is_hurried_and_forfeits() -> Result<()> {
    let world = World::seeded().await?;
    let (alice, bob) = (User::joined(&world).await?, User::joined(&world).await?);
    for player in [&world.alice, &world.bob] {
        world.mint(player, Set::Natomon, 8).await?;
    }
    alice.one("match open auto --stake 1 --window 2m --as alice").await?;
    bob.one("match accept 1 auto --as bob").await?;
    assert_eq!(alice.refusal("match play 1 --as bob").await?, "no_seat");
    assert_eq!(alice.refusal("match show 2").await?, "no_such_match");

    let mut playing = alice.start("match play 1 --bot --no-relay --as alice")?;
    assert_eq!(playing.next_with("phase", "waiting").await?["clock"]["against"], 1);
    world.pass_window().await?;
    let ended = playing.next_with("status", "forfeited").await?;
    assert_eq!([&ended["winner"], &ended["payouts"][1]], [&json!(0), &json!("0")]);
    assert!(playing.exit().await?.success());
    assert_eq!(last(&bob, "match play 1 --as bob").await?["late_side"], 1);
    Ok(())
}
