use anyhow::Result;
use chimera_client::{
    CODE, Chain, Deployment, Error, FAUCET, Game, Hash, default_settings, messages, now,
};
use chimera_play::amount;
use chimera_rules::{
    Deck, Set,
    beacon::EVMNET,
    protocol::{Address, Purchase, Settings, TOKEN, VERSION},
};
use chimera_tests::{Faults, Node, NodeOptions, Proxy, World, WorldOptions, eventually};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_deployment_file_is_checked_against_the_chain() -> Result<()> {
    let world = World::start().await?;
    let other = Node::start(NodeOptions { variant: 1, ..NodeOptions::default() }).await?;
    let file = world.deployment();
    let failure = async |file: Deployment| file.connect(false).await.unwrap_err().code();

    assert_eq!(
        failure(Deployment { nodes: vec![other.url()], ..file.clone() }).await,
        "wrong_chain"
    );
    assert_eq!(
        failure(Deployment { code_hash: Hash([1; 32]), ..file.clone() }).await,
        "wrong_code"
    );
    for contract in [Address([1; 20]), world.alice.address()] {
        assert_eq!(failure(Deployment { contract, ..file.clone() }).await, "no_contract");
    }
    // A dry run's answer ends with the five bytes that `version` returns.
    let rewrites = vec![(format!("1400{VERSION:02x}000000\""), "140063000000\"")];
    let newer = Proxy::start(world.node.url(), Faults { rewrites, ..Faults::default() }).await?;
    let nodes = vec![newer.url.clone()];
    assert_eq!(failure(Deployment { nodes, ..file.clone() }).await, "wrong_version");

    let nodes = vec!["nonsense".into(), other.url(), world.node.url()];
    let game = Deployment { nodes, ..file }.connect(false).await?;
    assert_eq!(game.read(messages::owner()).await?, world.owner.address());
    assert_eq!((game.chain().token().decimals, &*game.chain().token().symbol), (10, "DEV"));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_public_chain_needs_evmnet_a_private_key_and_a_true_clock() -> Result<()> {
    let node = NodeOptions { frozen_at: Some(now() - 3600), ..NodeOptions::default() };
    let world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let proxy = Proxy::public(world.node.url()).await?;
    let custom = Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() };
    assert_eq!(custom.connect(false).await.unwrap_err().code(), "untrusted_beacon");
    custom.connect(true).await?;

    let (chain, owner) = (Chain::connect(&proxy.url).await?, world.new_account(1000).await?);
    let settings = default_settings(&chain).await?;
    assert_eq!((settings.delay, settings.tournament_period), (60, 86_400));
    let hasty = Settings { delay: 59, ..settings.clone() };
    let (game, block) = chimera_tests::deploy(&chain, &owner, &hasty, &EVMNET).await?;
    let refusal = Deployment::new(&game, block, vec![]).connect(false).await;
    assert_eq!(refusal.unwrap_err().code(), "untrusted_beacon");

    // A successor with sound dice of its own is no better than the game that its cards came from.
    for (ancestor, fault) in [(game.address(), "less than 60 s"), (world.game.address(), "evmnet")]
    {
        let mut heir = ancestor;
        for _generation in 0..2 {
            let constructor = messages::new_successor(&settings, &EVMNET, "", heir);
            heir = chain.instantiate(&owner, CODE, constructor, [0; 32]).await?.value;
        }
        let file = Deployment::new(&Game::new(chain.clone(), heir), block, vec![]);
        let refusal = file.connect(false).await.unwrap_err().to_string();
        assert!(refusal.contains("came from") && refusal.contains(fault), "{refusal}");
        assert_eq!(file.connect(true).await?.ancestors().await?[1].record.contract, ancestor);
    }

    let prepared = chain
        .prepare_instantiate(owner.account(), CODE, messages::new(&settings, &EVMNET), [0; 32])
        .await?;
    let address = prepared.expected;
    let block = chain.submit(&owner, prepared).await?.block.number;
    let game = Deployment::new(&Game::new(chain, address), block, vec![]).connect(false).await?;

    let mint = messages::mint(Set::Natomon, 1);
    assert!(matches!(
        game.signed_by(&owner).send(mint.clone()).await,
        Err(Error::ClockLag(3600..))
    ));
    world.node.advance_clock(7200).await?;
    assert_eq!(
        game.signed_by(&world.alice).send(mint.clone()).await.unwrap_err(),
        Error::DevelopmentAccount
    );
    let unfunded = game.signed_by(&world.new_account(0).await?).send(mint.clone()).await;
    assert!(unfunded.unwrap_err().to_string().contains(FAUCET));
    assert_eq!(game.signed_by(&owner).send(mint).await?.value, 1);

    let pack = game.prepare(owner.account(), messages::mint(Set::Gabimon, 20)).await?.cost.total();
    let duels = 10 * settings.fee(Purchase::OpenDuel { stake: 0 });
    assert!(pack + duels < 80 * TOKEN, "a faucet's 100 tokens buy a pack and ten duels");
    assert!(settings.is_valid() && settings.bond > settings.fee(Purchase::Challenge));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_default_fees_cover_a_new_settlers_costs() -> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::start().await?;
    let settle = async |what: &str, request| {
        game.signed_by(alice).send(request).await?;
        let settler = world.new_account(10).await?;
        let before = world.chain().balance(settler.account()).await?;
        game.signed_by(&settler).settle_next(&world.beacon).await?;
        let spent = before.saturating_sub(world.chain().balance(settler.account()).await?);
        let earned = game.read(messages::account(settler.address())).await?.credit;
        println!("{what}: spent {}, earned {}", amount::format(spent), amount::format(earned));
        assert!(earned > spent, "{what}");
        anyhow::Ok(())
    };
    settle("a first card", messages::mint(Set::Natomon, 1).into_raw()).await?;
    settle("20 cards", messages::mint(Set::Gabimon, 20).into_raw()).await?;

    let decks = [Deck::single(2), Deck::single(3)];
    game.signed_by(alice).send(messages::transfer(bob.address(), 3)).await?;
    let duel = world.open(bob, &world.terms(Set::Gabimon, TOKEN), &decks[1]).await?;
    let acceptance = messages::accept_contest(&world.contest(duel).await?, &decks[0], None);
    settle("a duel", acceptance.into_raw()).await?;

    world.node.advance_clock(world.settings.tournament_period).await?;
    settle("a draw", messages::request_draw().into_raw()).await
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_clock_that_catches_up_within_a_slot_refuses_nothing() -> Result<()> {
    let node = NodeOptions { frozen_at: Some(now() - 34), ..NodeOptions::default() };
    let world = World::with(WorldOptions { node, ..WorldOptions::default() }).await?;
    let (proxy, player) = (Proxy::public(world.node.url()).await?, world.new_account(10).await?);
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    assert!(game.chain().clock_lag().await?.is_some());

    proxy.take_requests();
    let mint = async { Ok(game.prepare(player.account(), messages::mint(Set::Natomon, 1)).await?) };
    let next_slot = async {
        eventually("it looks at the clock again", async || {
            let requests = &proxy.faults.lock().unwrap().requests;
            let reads = requests.iter().filter(|request| request["method"] == "state_getStorage");
            Ok((reads.count() >= 2).then_some(()))
        })
        .await?;
        world.node.advance_clock(3600).await
    };
    assert_eq!(tokio::try_join!(mint, next_slot)?.0.expected, 1);
    Ok(())
}
