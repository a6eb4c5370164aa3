use anyhow::Result;
use chimera_client::{Chain, Error, Game, Message, SignerPayload, Transaction, messages};
use chimera_play::Refusal;
use chimera_rules::{
    Set,
    protocol::{Address, Purchase, TOKEN, psp34::PSP34Error},
};
use chimera_tests::{Faults, Proxy, World};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_transaction_costs_what_was_shown_and_gives_the_id_that_it_really_got() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let prepared = game.prepare(alice.account(), messages::mint(Set::Natomon, 2)).await?;
    let overtaken = game.prepare(bob.account(), messages::mint(Set::Natomon, 1)).await?;
    let cost = prepared.cost;
    assert_eq!(cost.value, world.settings.cost(Purchase::Mint { set: Set::Natomon, count: 2 })?);

    let before = world.chain().balance(alice.account()).await?;
    let receipt = game.chain().submit(alice, prepared).await?;
    let paid = before - world.chain().balance(alice.account()).await?;
    assert!(0 < receipt.fee && receipt.fee <= cost.fee);
    assert_eq!(paid, cost.value + cost.deposit + receipt.fee);

    assert_eq!((receipt.value, overtaken.expected), (1, 1));
    assert_eq!(game.chain().submit(bob, overtaken).await?.value, 2);

    let sends = (0..3).map(|_| game.signed_by(alice).send(messages::mint(Set::Natomon, 1)));
    let receipts = futures::future::try_join_all(sends).await?;
    let mut requests: Vec<_> = receipts.iter().map(|receipt| receipt.value).collect();
    requests.sort();
    assert_eq!(requests, [3, 4, 5], "one key can send several at once");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_refusal_is_typed_with_or_without_a_dry_run() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let expected = world.settings.cost(Purchase::Mint { set: Set::Natomon, count: 1 })?;
    let cheap = messages::mint(Set::Natomon, 1).paying(expected - world.chain().token().ratio);
    let wrong_payment = Error::Refused(Refusal::WrongPayment { expected });

    let before = world.chain().balance(alice.account()).await?;
    assert_eq!(game.signed_by(alice).send(cheap.clone()).await.unwrap_err(), wrong_payment);
    assert_eq!(world.chain().balance(alice.account()).await?, before);
    assert_eq!(game.signed_by(alice).send_unchecked(cheap).await.unwrap_err(), wrong_payment);
    let fee = before - world.chain().balance(alice.account()).await?;
    assert!((1..TOKEN / 10).contains(&fee), "it reached a block, and lost only the fee");

    let missing = game.signed_by(alice).send(messages::transfer(bob.address(), 9)).await;
    assert_eq!(missing.unwrap_err(), Refusal::Psp34(PSP34Error::TokenNotExists).into());
    let empty = game.signed_by(alice).send(messages::challenge(&chimera_rules::Deck(vec![]))).await;
    assert_eq!(empty.unwrap_err().code(), "illegal_deck");
    assert_eq!(
        game.signed_by(alice).send(messages::mint(Set::Natomon, 21)).await.unwrap_err().code(),
        "bad_count"
    );
    assert_eq!(
        game.signed_by(alice).send(messages::sponsor(1)).await.unwrap_err().code(),
        "bad_amount"
    );
    assert_eq!(
        game.signed_by(alice).send(Message::raw(vec![0; 4], 0)).await.unwrap_err().code(),
        "reverted"
    );

    for tokens in [0, 1] {
        let poor = world.new_account(tokens).await?;
        for message in
            [messages::mint(Set::Natomon, 1).into_raw(), messages::sponsor(TOKEN).into_raw()]
        {
            assert_eq!(
                game.signed_by(&poor).send(message).await.unwrap_err().code(),
                "insufficient_funds"
            );
        }
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_full_pool_a_dropped_transaction_or_a_cut_connection_pays_once() -> Result<()> {
    let world = World::start().await?;
    let faults = Faults { full: 1, swallow: 1, cut: 2, ..Faults::default() };
    let proxy = Proxy::start(world.node.url(), faults).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    for request in 1..=2 {
        assert_eq!(
            game.signed_by(&world.alice).send(messages::mint(Set::Natomon, 1)).await?.value,
            request
        );
    }
    assert_eq!(proxy.faults.lock().unwrap().cut, 0);
    assert_eq!(world.game.read(messages::status()).await?.requests, 2);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_saved_transaction_can_be_confirmed_again_after_a_restart() -> Result<()> {
    let mut world = World::start().await?;
    let (game, alice) = (world.game.clone(), world.alice.clone());
    let prepared = game.prepare(alice.account(), messages::mint(Set::Natomon, 1)).await?;
    let saved = serde_json::to_string(&game.signed_by(&alice).sign(&prepared).await?)?;
    let same_nonce = game.signed_by(&alice).sign(&prepared).await?;
    let first = game.wallets().confirm(&serde_json::from_str::<Transaction>(&saved)?).await?;

    world.node.stop().await?;
    assert_eq!(game.read(messages::status()).await.unwrap_err().code(), "connection");
    world.node.restart().await?;
    let again = game.wallets().confirm(&serde_json::from_str(&saved)?).await?;
    assert_eq!((again.block, again.events), (first.block, first.events));
    assert_eq!(game.wallets().confirm(&same_nonce).await.unwrap_err(), Error::Dropped);
    assert_eq!(game.read(messages::status()).await?.requests, 1);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_receipt_waits_for_finality_and_names_the_finalized_fork() -> Result<()> {
    let World { node, game, alice, .. } = &World::fork_aware().await?;
    let start = node.chain().finalized_head().await?;
    node.pause_sealing(true).await?;
    let sending = tokio::spawn({
        let (game, alice) = (game.clone(), alice.clone());
        async move { game.signed_by(&alice).send(messages::sponsor(TOKEN)).await }
    });
    node.pending(1).await?;
    let abandoned = node.create_block(false).await?;
    assert!(!sending.is_finished());

    node.drop_blocks_after(start).await?;
    chimera_tests::eventually("the transaction is final", async || {
        node.create_block(true).await?;
        Ok(sending.is_finished().then_some(()))
    })
    .await?;
    assert_ne!(sending.await??.block.hash, abandoned);
    assert_eq!(game.read(messages::status()).await?.pot, TOKEN);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_wallets_signature_is_sent_only_for_the_payload_that_it_signed() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    assert_eq!(world.game.wallets().extensions().await?, ["RestrictOrigins"]);
    let prepared = game.prepare(alice.account(), messages::mint(Set::Natomon, 1)).await?;
    let json =
        serde_json::to_value(game.wallets().signer_payload(alice.account(), &prepared).await?)?;
    assert_eq!((&json["nonce"], &json["version"]), (&json!("0x00000000"), &json!(4)));
    let payload: SignerPayload = serde_json::from_value(json)?;
    let bytes = world.game.wallets().bytes_to_sign(&payload).await?;

    let submit = async |game: &Game, signature: &[u8]| {
        game.wallets().confirm(&game.wallets().assemble(&payload, signature).await?).await
    };
    let other = Game::new(world.chain().clone(), Address([1; 20]));
    assert_eq!(submit(&other, &alice.sign(&bytes)).await.unwrap_err().code(), "bad_payload");
    assert_eq!(submit(game, &[1, 2]).await.unwrap_err().code(), "bad_payload");
    assert_eq!(submit(game, &bob.sign(&bytes)).await.unwrap_err().code(), "rejected");
    let signature = alice.sign(&bytes);
    for _double_click in 0..2 {
        assert_eq!(submit(game, &signature).await?.request(), Some(1));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_account_is_mapped_first_only_if_it_needs_that() -> Result<()> {
    let world = World::start().await?;
    // The development chain maps every account, so the proxy hides bob's mapping.
    let mapping = format!(r#""result":"0x{}""#, hex::encode(world.bob.account().0));
    let rewrites = vec![(mapping, r#""result":null"#)];
    let proxy = Proxy::start(world.node.url(), Faults { rewrites, ..Faults::default() }).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());

    for (signer, transactions) in [(&world.alice, 1), (&world.bob, 2)] {
        game.signed_by(signer).send(messages::sponsor(TOKEN)).await?;
        let nonce: u32 =
            world.chain().rpc("system_accountNextIndex", json!([signer.account()])).await?;
        assert_eq!(nonce, transactions);
    }
    let prepared = game.prepare(world.bob.account(), messages::sponsor(TOKEN)).await?;
    assert_eq!(
        game.wallets().signer_payload(world.bob.account(), &prepared).await,
        Err(Error::Unmapped)
    );
    Ok(())
}
