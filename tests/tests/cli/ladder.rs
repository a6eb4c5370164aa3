use crate::{
    interruptions::kill_after_sending,
    user::{User, get, text},
};
use anyhow::Result;
use chimera_client::{Deployment, messages};
use chimera_rules::{Deck, Set, protocol::Address};
use chimera_tests::{Faults, Proxy, World, eventually};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

async fn requests(world: &World) -> Result<u32> {
    Ok(world.game.read_best(messages::status()).await?.requests)
}

async fn seated(world: &World, set: Set) -> Result<Vec<Address>> {
    Ok(world.game.read_best(messages::ladder(set)).await?.iter().map(|seat| seat.account).collect())
}

/// Each row's value of one field.
fn column(rows: &[Value], field: &str) -> Vec<Value> {
    rows.iter().map(|row| row[field].clone()).collect()
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn with_no_api_an_entry_names_its_rivals_and_prints_its_fight() -> Result<()> {
    let world @ World { alice, bob, charlie, .. } = &World::seeded().await?;
    let user = User::joined(world).await?;
    for player in [alice, bob, charlie] {
        world.mint(player, Set::Natomon, 8).await?;
    }
    assert_eq!(user.text("ladder").await?.trim(), "No seat is taken.");
    let blind = user.one("deck suggest natomon --against ladder --as alice").await?;
    assert_eq!(blind["against"], "random");
    let told = user.remarks("ladder natomon auto --no-wait --as alice").await?;
    assert!(told.contains("so the deck only takes a seat"), "{told}");
    world.settle_all().await?;
    let seat = user.one("request 4").await?;
    assert_eq!((&seat["id"], &seat["status"]), (&json!(4), &json!("seated")));

    let fought = user.one_kept(world, "ladder natomon auto --as bob").await?;
    assert_eq!(
        ["id", "status", "entrant", "rival", "seat"].map(|field| fought[field].clone()),
        [json!(5), json!("fought"), json!(bob.address()), json!(alice.address()), json!(4)]
    );
    let winner = fought["winner"].as_u64().map(|side| ["entrant", "rival"][side as usize]);
    assert_eq!(fought["winner_address"], winner.map_or(Value::Null, |side| fought[side].clone()));
    assert_eq!(
        (&fought["decks"][1], &fought["steps"]),
        (&blind["deck"], &fought["replay"]["steps"])
    );
    assert_eq!(user.one("request 5").await?, fought);
    let story = user.text("request 5").await?;
    let ending = "bob's deck took seat 5 on the natomon ladder.\n";
    assert!(story.starts_with("Ladder fight 5") && story.ends_with(ending), "{story}");
    assert!(story.contains(&format!("alice, might {}", fought["might"][1])), "{story}");

    let best = user.one("deck suggest natomon --against ladder --as charlie").await?;
    let (deck, estimate) = (text(&best["deck"]), &best["estimate"]);
    let mut met = column(estimate["rivals"].as_array().expect("a list"), "seat");
    met.sort_by_key(Value::as_u64);
    assert_eq!((&best["against"], met), (&json!("ladder"), vec![json!(4), json!(5)]));
    let checked = user.one(&format!("deck check {deck} --against ladder --as charlie")).await?;
    assert_eq!(&checked["estimate"], estimate);
    let told = user.remarks("ladder natomon auto --no-wait --as charlie").await?;
    let outlook =
        format!("{deck}, of might {}. It won {}%", best["might"], estimate["win_percent"]);
    for words in [&outlook, "% against alice's", "% against bob's"] {
        assert!(told.contains(words), "{told}");
    }
    world.settle_all().await?;
    let seats = user.json("ladder natomon").await?;
    assert_eq!(column(&seats, "account"), [charlie, bob, alice].map(|it| json!(it.address())));
    assert_eq!((&seats[0]["deck"], &seats[0]["might"]), (&best["deck"], &best["might"]));
    assert!(user.json("ladder elemental").await?.is_empty());

    let practice = user.complaint("practice --against ladder --as alice").await?;
    let is_met = |seat: &Value| practice.contains(&format!("The bot, might {}\n", seat["might"]));
    assert!(seats[..2].iter().any(is_met), "{practice}");

    let none = user.error("ladder elemental auto --as alice").await?;
    assert!(text(&none["message"]).contains("mint elemental --count 3"), "{none}");
    let lone = world.mint(alice, Set::Elemental, 1).await?[0].0;
    for (line, code) in [
        ("ladder gabimon auto".into(), "no_ladder"),
        ("ladder gabimon".into(), "no_ladder"),
        ("deck suggest gabimon --against ladder".into(), "no_ladder"),
        ("leaderboard --by ladder --set gabimon".into(), "no_ladder"),
        ("leaderboard --by ladder".into(), "no_api"),
        ("ladder elemental auto".into(), "no_deck"),
        (format!("ladder elemental {lone}"), "wrong_squad_size"),
        (format!("deck check {lone} --against ladder"), "wrong_squad_size"),
        (format!("ladder natomon {lone}"), "illegal_deck"),
        (format!("ladder natomon {deck}"), "not_owner"),
        ("ladder natomon --no-wait".into(), "usage"),
    ] {
        assert_eq!(user.refusal(&format!("{line} --as alice")).await?, code, "{line}");
    }
    assert_eq!(requests(world).await?, 7);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_older_game_has_no_ladder_and_suggests_none() -> Result<()> {
    let world = World::on_protocol(2).await?;
    let user = User::joined(&world).await?;
    for line in [
        "ladder",
        "ladder natomon auto",
        "deck suggest natomon --against ladder",
        "leaderboard --by ladder",
    ] {
        assert_eq!(
            user.refusal(&format!("{line} --as alice")).await?,
            "contract_too_old",
            "{line}"
        );
    }
    world.mint(&world.alice, Set::Elemental, 3).await?;
    assert!(!user.hints("deck suggest elemental --as alice").await?.contains("chimera ladder"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_entry_is_paid_for_once_after_a_kill_a_lost_reply_or_late_finality() -> Result<()> {
    const ENTER: &str = "ladder elemental auto --as alice";
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Elemental, 3).await?;
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    let user =
        User::with(&Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() }).await?;

    kill_after_sending(&world.node, &user, ENTER).await?;
    world.node.create_block(true).await?;
    assert_eq!(user.one_kept(world, "ladder Elementals AUTO --as alice").await?["id"], 2);

    proxy.faults.lock().unwrap().cut = 1;
    assert_eq!(user.one_kept(world, ENTER).await?["id"], 3);

    world.node.set_pace(300, 600_000).await?;
    let mut entering = user.start(ENTER)?;
    entering.says("is included").await?;
    entering.end(Signal::SIGKILL).await?;
    let mut again = user.start(ENTER)?;
    again.says("is included").await?;
    world.node.set_pace(300, 300).await?;
    world.node.finalize_block(world.chain().best_hash().await?).await?;
    world.settle_all().await?;
    assert_eq!(again.next().await?["id"], 4);
    assert!(again.exit().await?.success() && user.files("pending")?.is_empty());
    assert_eq!(requests(world).await?, 4);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_house_pays_once_for_each_seat_and_takes_a_lost_one_again() -> Result<()> {
    // `serve` has no keeper, so an entry waits until the test settles it.
    const SERVE: &str = "serve --port 0 --house alice";
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let (user, house) = (User::joined(world).await?, alice.address());
    world.mint(alice, Set::Natomon, 20).await?;
    user.one("index --once").await?;
    world.node.set_pace(300, 1_500).await?;
    let reaches = async |count| {
        let has_reached = async || Ok((requests(world).await? >= count).then_some(()));
        eventually("the house enters", has_reached).await
    };
    let mut serving = user.start(SERVE)?;
    serving.says("no seat on the elemental ladder").await?;
    reaches(2).await?;
    let has_offer = async || Ok((game.read(messages::match_count()).await? == 1).then_some(()));
    eventually("the house has its match", has_offer).await?;
    serving.end(Signal::SIGKILL).await?;

    let mut serving = user.start(SERVE)?;
    let health = format!("{}/house/health", text(&serving.next().await?["url"]));
    let is_working = async || Ok((get(&health).await?["status"] == "ok").then_some(()));
    eventually("the house works again", is_working).await?;
    world.settle_all().await?;
    serving.says("no seat on the elemental ladder").await?;
    assert_eq!((requests(world).await?, seated(world, Set::Natomon).await?), (2, vec![house]));
    let lineup = game.read_best(messages::ladder(Set::Natomon)).await?.remove(0).lineup;
    assert!(lineup.0.iter().all(|slot| slot.items.is_empty()));

    // A deck that shares a card with the house's seat takes that seat away.
    let card = lineup.0[0].card.id;
    user.one(&format!("transfer {card} bob --as alice")).await?;
    world.request(bob, messages::enter_ladder(Set::Natomon, &Deck::single(card))).await?;
    reaches(4).await?;
    world.mint(alice, Set::Elemental, 3).await?;
    reaches(6).await?;
    world.settle_all().await?;
    assert_eq!(seated(world, Set::Natomon).await?, [house, bob.address()]);
    assert_eq!((requests(world).await?, seated(world, Set::Elemental).await?), (6, vec![house]));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_demo_fills_both_ladders_and_friends_get_a_table_of_their_own() -> Result<()> {
    let user = User::new()?;
    let mut dev = user.start("dev --port 0 --rpc-port 0")?;
    let site = text(&dev.next().await?["site"]).to_owned();
    assert_eq!(user.json("ladder elemental").await?.len(), 3);
    assert!(user.json("ladder natomon").await?.len() >= 2);

    let hints = user.hints("mint elemental --count 3 --as alice").await?;
    let (_, enter) = hints.trim().rsplit_once("chimera ").unwrap_or_default();
    let fought = user.one(enter).await?;
    let indexed = eventually("the fight is indexed", async || {
        let indexed = get(format!("{site}/v1/ladder/fights/{}", fought["id"])).await?;
        Ok(indexed.get("id").is_some().then_some(indexed))
    })
    .await?;
    for field in
        ["set", "entrant", "rival", "decks", "might", "seed", "winner", "lineups", "replay"]
    {
        assert_eq!(fought[field], indexed[field], "{field}");
    }

    const LADDER: &str = "leaderboard --by ladder --set elemental";
    let leaders = user.json(LADDER).await?;
    assert_eq!((leaders.len(), &leaders[0]["season"]["number"]), (4, &json!(1)));
    assert_eq!(user.json(&format!("{LADDER} --season 1")).await?, leaders);
    let table = user.text(LADDER).await?;
    assert!(
        table.starts_with("Season 1 of the elemental ladder ends in 27d 23h.\nRank"),
        "{table}"
    );

    let pair = [&fought["entrant"], &fought["rival"]];
    let friends = format!("--accounts Alice,{},bob,", text(pair[1]));
    let ranked = user.json(&format!("{LADDER} {friends}")).await?;
    let expected: Vec<_> =
        column(&leaders, "address").into_iter().filter(|it| pair.contains(&it)).collect();
    assert_eq!((column(&ranked, "address"), &ranked[0]["rank"]), (expected, &json!(1)));
    let holders = user.json(&format!("leaderboard --by cards {friends}")).await?;
    assert_eq!(column(&holders, "address"), [pair[1].clone(), pair[0].clone()]);
    assert_eq!(user.json("leaderboard --by elo --set gabimon --accounts dave,bob").await?.len(), 1);
    for (flags, code) in [
        ("--season 1", "usage"),
        ("--by ladder --season 0", "usage"),
        ("--accounts ,", "usage"),
        ("--accounts nobody", "bad_address"),
    ] {
        assert_eq!(user.refusal(&format!("leaderboard {flags}")).await?, code, "{flags}");
    }
    Ok(())
}
