//! The commands that protocol 2 added, and what a protocol 1 game says instead.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Deployment, Error, Game, messages};
use chimera_rules::{
    Set,
    protocol::{CANCEL_NOTICE, Purchase, TOKEN},
};
use chimera_tests::{Indexer, Server, World, eventually};
use nix::sys::signal::Signal;
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_name_is_shown_beside_its_address_and_a_duel_is_taken_back() -> Result<()> {
    let world @ World { alice, bob, node, .. } = &World::on_protocol(2).await?;
    let indexer = Indexer::start(world).await?;
    let user = User::with(&indexer.deployment).await?;
    let indexed = async || indexer.reach(world.chain().finalized_head().await?.number).await;
    world.mint(alice, Set::Gabimon, 1).await?;
    assert_eq!(user.refusal("name 0x9621 --as alice").await?, "bad_name");
    assert_eq!(user.one("name bob --as alice").await?["name"], "bob");
    let opened = user.one("duel open gabimon 1 --stake 1 --as alice").await?;
    indexed().await?;
    for command in ["duel list", "duel show 1"] {
        assert!(user.text(command).await?.contains("bob (0x9621…f99d)"), "{command}");
        assert_eq!(user.one(command).await?["opener_name"], "bob");
    }
    assert_eq!(user.one("account show --as alice").await?["name"], "bob");

    assert_eq!(user.refusal("duel cancel 1 --as bob").await?, "not_opener");
    let cancelled = user.one("duel cancel 1 --as alice").await?;
    assert!(cancelled["deadline"].as_u64() < opened["deadline"].as_u64());
    node.advance_clock(CANCEL_NOTICE + 1).await?;
    assert_eq!(user.one("duel close 1 --as alice").await?["status"], "expired");

    let before = world.chain().balance(bob.account()).await?;
    let paid = world.settings.cost(Purchase::OpenDuel { stake: TOKEN })?;
    let nowhere = format!("withdraw --to 0x{} --as alice", "00".repeat(20));
    assert_eq!(user.refusal(&nowhere).await?, "bad_recipient");
    assert_eq!(user.one("withdraw --to bob --as alice").await?["amount"], paid.to_string());
    assert_eq!(world.chain().balance(bob.account()).await?, before + paid);

    user.one("name --clear --as alice").await?;
    indexed().await?;
    assert_eq!(user.one("duel show 1").await?["opener_name"], json!(null));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_name_that_the_contract_would_refuse_never_reaches_the_terminal() -> Result<()> {
    let world @ World { alice, .. } = &World::on_protocol(2).await?;
    let page = json!({ "items": [{ "address": alice.address(), "name": "\x1b[2JAsh" }] });
    let answer = async move || ([("x-indexed-block", "1")], page.to_string());
    let liar = Server::start(axum::Router::new().fallback(answer)).await?;
    let user =
        User::with(&Deployment { api: Some(liar.url.clone()), ..world.deployment() }).await?;
    world.open_duel(alice, Set::Gabimon, &chimera_rules::Deck::single(1), 0).await?;
    let listed = user.text("duel list").await?;
    assert!(listed.contains("alice") && !listed.contains("Ash"), "{listed}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_batch_that_is_interrupted_before_finality_is_picked_up_and_sent_once() -> Result<()> {
    let world @ World { alice, node, .. } = &World::on_protocol(2).await?;
    let user = User::joined(world).await?;
    world.mint(alice, Set::Gabimon, 3).await?;
    world.request_draw().await?;
    world.settle_all().await?;
    node.pause_sealing(true).await?;

    let mut claim = user.start("claim 1 2 3 --as alice")?;
    node.pending(1).await?;
    let block = node.create_block(false).await?;
    eventually("it is included", async || Ok(claim.log().contains("included").then_some(())))
        .await?;
    claim.end(Signal::SIGKILL).await?;
    node.finalize_block(block).await?;

    // No block is made now, so a second transaction would never end.
    assert_eq!(user.json("claim 1 2 3 --as alice").await?.len(), 3);
    assert!(user.files("pending")?.is_empty());
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draws_fee_is_told_first_and_only_protocol_1_warns_of_an_offer() -> Result<()> {
    for protocol in [1, 2] {
        let world @ World { alice, node, settings, .. } = &World::on_protocol(protocol).await?;
        let user = User::joined(world).await?;
        world.mint(alice, Set::Gabimon, 1).await?;
        world.mint(alice, Set::Natomon, 1).await?;
        let warns = async |line| anyhow::Ok(user.remarks(line).await?.contains("wins a prize"));
        assert_eq!(warns("sell 1 1 --as alice").await?, protocol == 1);
        assert!(!warns("sell 2 1 --as alice").await?);

        node.advance_clock(settings.tournament_period).await?;
        assert_eq!(user.one("tournament").await?["pot_after_draw"], json!(null));
        assert_eq!(user.refusal("tournament draw --as bob").await?, "too_few_entrants");
        world.mint(alice, Set::Gabimon, 1).await?;
        let (fee, pot) =
            (settings.fee(Purchase::Draw), world.game.read(messages::status()).await?.pot);
        assert_eq!(user.one("tournament").await?["pot_after_draw"], (pot - fee).to_string());

        let said = user.remarks("tournament draw --no-wait --as bob").await?;
        let [fee, left] = [fee, pot - fee].map(|amount| world.chain().token().format(amount));
        let told = said.find(&format!("a fee of {fee} from the pot, which leaves {left}"));
        assert!(told.is_some() && told < said.find("is sent"), "{said}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_new_commands_say_that_the_contract_is_too_old() -> Result<()> {
    let world = World::on_protocol(1).await?;
    let user = User::joined(&world).await?;
    for command in ["duel cancel 1", "withdraw --to bob", "name Ash"] {
        let error = user.error(&format!("{command} --as alice")).await?;
        assert_eq!(error["code"], "contract_too_old");
        assert!(text(&error["message"]).contains("too old"), "{error}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_deployments_api_is_where_its_cards_uris_lead() -> Result<()> {
    let (world, user) = (World::start().await?, User::new()?);
    let deploy = format!("deploy --node {} --as alice --api", world.node.url());
    for wrong in ["cards.example", "http://me:secret@127.0.0.1:1", "http://127.0.0.1:1/?a"] {
        assert_eq!(user.refusal(&format!("{deploy} {wrong}")).await?, "usage");
    }
    let deployed = user.one(&format!("{deploy} http://127.0.0.1:1/game/v1/")).await?;
    user.one("mint gabimon --no-wait --as alice").await?;
    world.node.advance_clock(world.settings.delay + 5).await?;
    user.json("settle --as alice").await?;

    let game = Game::new(world.chain().clone(), text(&deployed["contract"]).parse()?);
    let uri = match world.protocol {
        1 => Err(Error::ContractTooOld),
        _ => Ok("http://127.0.0.1:1/game/v1/cards/1/metadata.json".into()),
    };
    assert_eq!(game.read(messages::token_uri(1)).await, uri);
    Ok(())
}
