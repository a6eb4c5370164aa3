use crate::user::{User, text};
use anyhow::{Context, Result};
use chimera_client::messages;
use chimera_rules::{
    Deck, Set, Sha2,
    natomon::Natomon,
    protocol::{CardId, ContestId, Kind, TOKEN},
};
use chimera_tests::{Faults, Hand, Proxy, World, eventually};
use serde_json::{Value, json};

/// Alice opens a duel in an older game. Gives its id, and the secret that her release saved.
pub async fn sealed(world: &World, set: Set, deck: &Deck<CardId>) -> Result<(ContestId, Value)> {
    let (id, salt) = world.open_sealed_duel(&world.alice, set, deck, TOKEN).await?;
    let secret = json!({
        "version": 1, "contract": world.game.address(), "opener": world.alice.address(), "set": set,
        "deck": deck.to_string(), "salt": format!("0x{}", hex::encode(salt)), "duel": id.number,
    });
    Ok((id, secret))
}

pub async fn import(user: &User, secret: &Value) -> Result<Value> {
    std::fs::write(user.path("secret.json"), secret.to_string())?;
    user.one("duel import secret.json").await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_opener_who_is_away_has_lost_their_folder_and_sold_their_card_forfeits_nothing()
-> Result<()> {
    let world @ World { alice, bob, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.mint(bob, Set::Gabimon, 1).await?;
    let (laptop, rival) = (User::joined(world).await?, User::joined(world).await?);
    let said = laptop.hints("duel open gabimon 1 --stake 5 --as alice").await?;
    assert!(said.contains("Against the best of ten, it wins"), "{said}");
    assert!(said.contains("Your opponent runs: chimera duel accept 1 auto --as bob"), "{said}");
    laptop.one("sell 1 1 --as alice").await?;
    drop(laptop);

    world.node.advance_clock(50 * 60).await?;
    rival.one("buy 1 --max-price 1 --as bob").await?;
    let credit =
        async || anyhow::Ok(world.game.read(messages::account(alice.address())).await?.credit);
    let before = credit().await?;
    let fought = rival.one_kept(world, "duel accept 1 2 --as bob").await?;
    assert_eq!([&fought["status"], &fought["decks"]], [&json!("fought"), &json!(["1", "2"])]);
    let won = if fought["winner"] == 0 { 10 * TOKEN } else { 0 };
    assert_eq!((credit().await? - before, text(&fought["payouts"][0])), (won, &*won.to_string()));
    assert!(rival.files("pending")?.is_empty());

    let replaced = User::joined(world).await?;
    let seen = replaced.one("duel reveal 1 --as alice").await?;
    assert!(seen["steps"].is_array());
    for (field, value) in seen.as_object().unwrap() {
        assert_eq!(&fought[field], value, "{field}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_watcher_with_no_secret_prints_each_of_its_accounts_duels_as_it_ends() -> Result<()> {
    let world @ World { alice, bob, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.mint(bob, Set::Gabimon, 1).await?;
    let (user, terms) = (User::joined(world).await?, world.terms(Set::Gabimon, 0));
    let first = world.open(alice, &terms, &Deck::single(1)).await?;
    world.open(bob, &terms, &Deck::single(2)).await?;
    let mut watcher = user.start("duel watch --until-done --as alice")?;
    watcher.says("Waiting for someone to accept duel 1").await?;

    user.one("duel open gabimon 1 --expires 1m --as alice").await?;
    assert_eq!(user.refusal("duel close 3 --as alice").await?, "close_too_early");
    watcher.says("Waiting for someone to accept duel 3").await?;
    let accepted = user.one("duel accept 1 2 --no-wait --as bob").await?;
    assert_eq!([&accepted["status"], &accepted["request"]], [&json!("accepted"), &json!(3)]);
    world.settle_all().await?;
    let fought = watcher.next().await?;
    assert_eq!(fought["winner"], json!(world.contest(first).await?.winner()));
    assert_eq!(user.one("request 3").await?, fought);

    world.node.advance_clock(90).await?;
    assert_eq!(watcher.next().await?["id"], 3);
    assert!(watcher.exit().await?.success(), "bob's duel is not waited for");
    assert_eq!(user.one("duel close 3 --as alice").await?["status"], "expired");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_offer_is_capped_at_its_own_might_and_auto_keeps_to_that() -> Result<()> {
    let world = &World::seeded().await?;
    let user = User::joined(world).await?;
    let mut best = Vec::new();
    for (name, player) in [("alice", &world.alice), ("bob", &world.bob)] {
        world.mint(player, Set::Natomon, 20).await?;
        let found = user.one(&format!("deck suggest natomon --as {name}")).await?;
        best.push((found["might"].as_u64().context("no might")?, name, found));
    }
    best.sort_by_key(|(might, ..)| *might);
    let [(cap, poorer, _), (most, richer, strongest)] = &best[..] else { unreachable!() };
    let (strongest, below) = (text(&strongest["deck"]), most - 1);

    let opened = user.one(&format!("duel open natomon auto --as {poorer}")).await?;
    assert_eq!([&opened["might_cap"], &opened["might"]], [&json!(cap), &json!([cap, null])]);
    let listed = user.text("duel list").await?;
    assert!(
        listed.contains("Might") && listed.matches(&format!(" {cap} ")).count() == 2,
        "{listed}"
    );
    let fought = user.one_kept(world, &format!("duel accept 1 auto --as {richer}")).await?;
    assert!(fought["might"][1].as_u64().is_some_and(|might| might <= *cap), "{fought}");

    let capped = format!("duel open natomon auto --might-cap {below} --as {poorer}");
    assert_eq!(user.one(&capped).await?["might_cap"], below);
    for verb in ["duel accept 2".into(), format!("deck check --might-cap {below}")] {
        let line = format!("{verb} {strongest} --as {richer}");
        assert_eq!(user.refusal(&line).await?, "above_might_cap", "{line}");
    }
    let uncapped = format!("duel open natomon {strongest} --might-cap none --as {richer}");
    assert_eq!(user.one(&uncapped).await?["might_cap"], Value::Null);

    let none = user.error("duel open natomon auto --might-cap 1 --as alice").await?;
    assert!(none["code"] == "no_deck" && text(&none["message"]).contains("weaker cards"), "{none}");
    let none = user.error("duel accept 3 auto --as charlie").await?;
    assert!(text(&none["message"]).contains("mint natomon --as charlie"), "{none}");
    for (line, code) in [
        ("duel open natomon auto --might-cap -1", "usage"),
        ("duel open gabimon auto --might-cap 900", "might_cap_not_allowed"),
        ("duel list --status playing", "usage"),
    ] {
        assert_eq!(user.refusal(&format!("{line} --as alice")).await?, code, "{line}");
    }
    assert_replays(&user, 1).await
}

/// Runs the `sim` command that `duel show` hints at.
async fn assert_replays(user: &User, id: u32) -> Result<()> {
    let show = format!("duel show {id}");
    let hints = user.hints(&show).await?;
    let sim = hints.lines().find_map(|line| line.strip_prefix("Replay it with: chimera "));
    assert_eq!(user.one(sim.context("no hint")?).await?["steps"], user.one(&show).await?["steps"]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn elementals_fight_in_lanes_and_a_lone_one_is_staked_only_against_a_named_opponent()
-> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Elemental, 4).await?;
    world.mint(&world.bob, Set::Elemental, 3).await?;
    world.mint(&world.charlie, Set::Elemental, 1).await?;
    let user = User::joined(world).await?;
    for line in ["1 --stake 1 --as alice", "auto --stake 1 --as charlie"] {
        assert_eq!(user.refusal(&format!("duel open elemental {line}")).await?, "lone_elemental");
    }
    let opened = user.one("duel open elemental auto --stake 1 --might-cap none --as alice").await?;
    assert_eq!(text(&opened["decks"][0]).split(',').count(), 3);
    assert_eq!(user.refusal("duel accept 1 5 --as bob").await?, "wrong_squad_size");
    let few = user.error("duel accept 1 auto --as charlie").await?;
    assert!(few["code"] == "no_deck" && text(&few["message"]).contains("only 1 can play"), "{few}");

    let fought = user.one_kept(world, "duel accept 1 auto --as bob").await?;
    let lanes = fought["replay"]["lanes"].as_array().context("no lanes")?;
    let won = lanes.iter().filter(|lane| lane["winner"] == fought["winner"]);
    assert!(lanes.len() == 3 && won.count() >= 2, "{lanes:?}");
    assert!(user.text("duel show 1").await?.contains("Lane 3 goes to"));
    assert_replays(&user, 1).await?;

    // A fused Elemental has no offline name to replay it by.
    let spare = world.mint(&world.alice, Set::Elemental, 20).await?;
    let pairs = spare.iter().flat_map(|first| spare.iter().map(|second| [first.0, second.0]));
    let mut fused = None;
    for pair in pairs {
        if let Ok(settlement) = world.request(&world.alice, messages::fuse(pair)).await {
            fused = settlement.minted().pop();
            break;
        }
    }
    let (fused, _) = fused.context("no two can fuse")?;
    let open = format!("duel open elemental {fused} --stake 1 --opponent bob --might-cap none");
    user.one(&format!("{open} --as alice")).await?;
    let single = user.one_kept(world, "duel accept 2 auto --as bob").await?;
    assert!(!text(&single["decks"][1]).contains(','), "{single}");
    assert_replays(&user, 2).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_item_wears_as_its_duel_opens_and_the_opener_is_told_first() -> Result<()> {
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
    let said = user.remarks(&format!("duel open natomon {monster}+{item} --as alice")).await?;
    let warning = format!("wear now, even if nobody accepts: #{item}.\n`duel open natomon");
    assert!(said.contains(&warning), "{said}");

    let challenge = format!("challenge {monster}+{item} --as alice");
    assert_eq!(user.one_kept(&world, &challenge).await?["levels"][0]["id"], monster);
    user.one(&format!("sell {item} 1 --as alice")).await?;
    let buy = format!("buy {item} --max-price 1 --as bob --min-durability");
    assert_eq!(user.refusal(&format!("{buy} 49")).await?, "too_worn");
    user.one(&format!("{buy} 48")).await?;
    let opener = world.contest(Kind::Duel.id(1)).await?.record.opener;
    assert_eq!(opener.lineup.cards().count(), 2, "the offer keeps the item that was sold");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn in_an_older_game_an_imported_duel_is_revealed_only_once_its_acceptance_is_final()
-> Result<()> {
    let world = World::on_protocol(2).await?;
    world.mint(&world.alice, Set::Gabimon, 1).await?;
    world.mint(&world.bob, Set::Gabimon, 1).await?;
    let (laptop, server) = (User::joined(&world).await?, User::joined(&world).await?);
    let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
    for user in [&laptop, &server] {
        user.one(&format!("join game.json --node {}", proxy.url)).await?;
    }
    let (id, secret) = sealed(&world, Set::Gabimon, &Deck::single(1)).await?;
    for line in ["duel open gabimon 1", "duel accept 1 2", "match open auto"] {
        assert_eq!(laptop.refusal(&format!("{line} --as bob")).await?, "contract_too_old");
    }
    import(&laptop, &secret).await?;
    assert!(laptop.text("duel show 1 --as alice").await?.contains("1, which nobody else can see"));
    let file = format!("{secret:#}");
    std::fs::write(server.path("edited.json"), file.replace(r#""deck": "1""#, r#""deck": "2""#))?;
    assert_eq!(server.refusal("duel import edited.json").await?, "wrong_secret");
    std::fs::write(server.path("windows.json"), format!("\u{feff}{}", file.replace('\n', "\r\n")))?;
    assert_eq!(server.one("duel import windows.json").await?["id"], 1);
    let salt = &text(&secret["salt"])[2..];
    let node_saw_the_salt =
        || json!(proxy.faults.lock().unwrap().requests).to_string().contains(salt);
    let mut watcher = server.start("duel watch --all --until-done --as dave")?;

    world.node.pause_sealing(true).await?;
    let finalize_late = async {
        world.node.pending(1).await?;
        let block = world.node.create_block(false).await?;
        // A dry run would pass here, since it sees the best block.
        assert_eq!(laptop.refusal("duel reveal 1 --as alice").await?, "not_accepted");
        assert!(!node_saw_the_salt());
        world.node.pause_sealing(false).await?;
        world.node.finalize_block(block).await
    };
    let deck = Deck::single(2);
    tokio::try_join!(world.accept_sealed_duel(&world.bob, id, &deck), finalize_late)?;

    eventually("it is revealed", async || Ok(world.settle_all().await?.pop())).await?;
    assert_eq!(watcher.next().await?["status"], "fought");
    assert!(watcher.exit().await?.success() && node_saw_the_salt());
    assert_eq!(laptop.refusal("duel reveal 1 --as alice").await?, "already_revealed");
    assert_replays(&laptop, 1).await
}
