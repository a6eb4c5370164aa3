//! What a site does for a wallet: mapping, assembling and relaying.

use anyhow::Result;
use chimera_client::{
    Chain, Error, Game, Progress, Signer, SignerPayload, Transaction, default_settings, messages,
};
use chimera_rules::{
    Set,
    protocol::{Address, TOKEN},
};
use chimera_tests::{Faults, Node, NodeOptions, Proxy, World, WorldOptions};
use codec::Encode;
use serde_json::json;

async fn payload(world: &World, signer: &Signer, count: u8) -> Result<SignerPayload> {
    let prepared =
        world.game.prepare(signer.account(), messages::mint(Set::Natomon, count)).await?;
    Ok(world.game.wallets().signer_payload(signer.account(), &prepared).await?)
}

fn bytes(hex: &serde_json::Value) -> Vec<u8> {
    hex::decode(&hex.as_str().unwrap()[2..]).unwrap()
}

/// A whole transaction from a wallet that has its own idea of the extensions' bytes.
async fn wallet_signs(
    world: &World,
    payload: &SignerPayload,
    change: impl Fn(&mut Vec<u8>),
) -> Result<Vec<u8>> {
    let (call, usual) =
        (bytes(&json!(payload)["method"]), world.game.wallets().bytes_to_sign(payload).await?);
    // `RestrictOrigins`, the era, the nonce and the tip.
    let (extra, implicit) = usual[call.len()..].split_at(5);
    let mut extra = extra.to_vec();
    change(&mut extra);
    let signature = world.alice.sign(&[&call[..], &extra, implicit].concat());
    Ok([&[0x84, 0][..], &world.alice.account().0, &signature, &extra, &call].concat().encode())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_whole_signed_transaction_is_taken_only_if_it_holds_our_call() -> Result<()> {
    let world @ World { game, alice, .. } = &World::start().await?;
    let (ours, other) = (payload(world, alice, 1).await?, payload(world, alice, 20).await?);
    let refusal = async |signed: Vec<u8>| game.wallets().adopt(&ours, &signed).await.unwrap_err();

    assert_eq!(refusal(wallet_signs(world, &other, |_| {}).await?).await.code(), "bad_payload");
    for (place, what) in [(1, "era"), (3, "nonce")] {
        let changed = wallet_signs(world, &ours, |extra| extra[place] ^= 16).await?;
        assert_eq!(refusal(changed).await.code(), "bad_payload", "{what}");
    }
    let unaware = wallet_signs(world, &ours, |extra| *extra = extra[1..].to_vec()).await?;
    assert!(refusal(unaware).await.is_bad_signature());
    assert_eq!(refusal(Vec::new()).await.code(), "bad_payload");

    // As Ledger does, it sets a field of its own. Its bare signature would not fit our payload.
    let tipped = wallet_signs(world, &ours, |extra| extra[4] = 4).await?;
    assert_eq!(
        game.wallets().confirm(&game.wallets().adopt(&ours, &tipped).await?).await?.request(),
        Some(1)
    );
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn relaying_tells_each_stage_at_once_and_sends_only_this_games_calls() -> Result<()> {
    let world @ World { game, node, alice, bob, .. } = &World::fork_aware().await?;
    let (payload, start) = (payload(world, alice, 1).await?, node.chain().finalized_head().await?);
    let to_sign = world.game.wallets().bytes_to_sign(&payload).await?;
    let forged = game.wallets().assemble(&payload, &bob.sign(&to_sign)).await?;
    let Progress::Dropped(error) = game.wallets().relay(&forged, false).await? else {
        panic!("it was taken")
    };
    assert!(error.is_bad_signature() && error.to_string().contains("did not accept the signature"));
    let again = game.wallets().relay(&forged, true).await?;
    assert!(matches!(again, Progress::Sent), "once a node has taken it, only the blocks decide");

    let saved = game.wallets().assemble(&payload, &alice.sign(&to_sign)).await?;
    let twin = game.wallets().assemble(&payload, &alice.sign(&to_sign)).await?;
    let elsewhere = Game::new(world.chain().clone(), Address([1; 20]));
    assert_eq!(elsewhere.wallets().relay(&saved, false).await.unwrap_err().code(), "bad_payload");
    for (field, value) in [("nonce", 7), ("born", 0), ("call_offset", 9999)] {
        let mut edited = json!(saved);
        edited[field] = value.into();
        let edited: Transaction = serde_json::from_value(edited)?;
        assert_eq!(
            game.wallets().relay(&edited, false).await.unwrap_err().code(),
            "bad_payload",
            "{field}"
        );
    }

    node.pause_sealing(true).await?;
    for transaction in [&saved, &saved, &twin] {
        assert!(matches!(game.wallets().relay(transaction, false).await?, Progress::Sent));
    }
    node.create_block(false).await?;
    assert!(matches!(game.wallets().relay(&saved, false).await?, Progress::Included(_)));
    assert!(
        matches!(game.wallets().relay(&twin, false).await?, Progress::Sent),
        "that block may be dropped"
    );
    node.drop_blocks_after(start).await?;
    assert!(matches!(game.wallets().relay(&saved, false).await?, Progress::Sent));

    node.pending(1).await?;
    node.create_block(true).await?;
    let fates =
        [game.wallets().relay(&saved, false).await?, game.wallets().relay(&twin, false).await?];
    let count = |is: fn(&Progress) -> bool| fates.iter().filter(|fate| is(fate)).count();
    assert_eq!(count(|fate| matches!(fate, Progress::Final(_))), 1, "{fates:?}");
    assert_eq!(count(|fate| matches!(fate, Progress::Dropped(Error::Dropped))), 1, "{fates:?}");
    assert_eq!(game.read(messages::status()).await?.requests, 1);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_account_is_mapped_before_its_dry_run_with_or_without_auto_map() -> Result<()> {
    let world @ World { game, .. } = &World::start().await?;
    let set_auto_map =
        async |on: bool| world.chain().rpc::<()>("dev_setAutoMap", json!([on])).await;
    for auto_map in [false, true] {
        set_auto_map(false).await?;
        let (deployer, wallet) = (world.new_account(100).await?, world.new_account(10).await?);
        set_auto_map(auto_map).await?;

        let proxy = Proxy::start(world.node.url(), Faults::default()).await?;
        let chain = Chain::connect(&proxy.url).await?;
        let settings = default_settings(&chain).await?;
        chimera_tests::deploy(&chain, &deployer, &settings, &world.beacon.beacon()).await?;
        let requests = json!(proxy.take_requests()).to_string();
        assert!(requests.find("author_submitExtrinsic") < requests.find("ReviveApi_instantiate"));

        let account = wallet.account();
        let sponsor = game.prepare(account, messages::sponsor(TOKEN)).await?;
        assert_eq!(game.wallets().signer_payload(account, &sponsor).await, Err(Error::Unmapped));
        let mapping = world.chain().prepare_mapping(account).await?;
        let payload = game.wallets().signer_payload(account, &mapping).await?;
        let signature = wallet.sign(&world.game.wallets().bytes_to_sign(&payload).await?);
        game.wallets().confirm(&game.wallets().assemble(&payload, &signature).await?).await?;
        assert!(world.chain().is_mapped(account).await?);
        game.chain().submit(&wallet, sponsor).await?;
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_node_that_lags_or_has_pruned_never_calls_a_paid_transaction_dropped() -> Result<()> {
    let node = NodeOptions { keep_states: Some(2), ..NodeOptions::default() };
    let World { game, node, alice, .. } =
        &World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let prepared = game.prepare(alice.account(), messages::sponsor(TOKEN)).await?;
    let saved = game.signed_by(alice).sign(&prepared).await?;
    let block = game.wallets().confirm(&saved).await?.block;

    let behind = Node::start(NodeOptions::default()).await?;
    let lagging = Game::new(behind.chain().clone(), game.address());
    assert!(matches!(lagging.wallets().relay(&saved, false).await?, Progress::Sent));

    for _ in 0..6 {
        node.create_block(true).await?;
    }
    let Progress::Final(found) = game.wallets().relay(&saved, false).await? else {
        panic!("it is final")
    };
    assert_eq!((found.block, found.outcome.unwrap_err()), (block, Error::Pruned));
    Ok(())
}
