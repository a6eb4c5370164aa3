//! What the client and the keeper do under each protocol.

use crate::running::Running;
use anyhow::Result;
use chimera_client::{Chain, Client, Error, Game, Signer, folder::Folder, messages};
use chimera_play::{
    Action, CardOffer, MightCap, Refusal, address::Recipient, json::Money, matches::reserve,
    older::OlderRefusal,
};
use chimera_rules::{
    Deck, Dice, Seed, Set, Sha2,
    protocol::{
        CANCEL_NOTICE, ContestId, ContestStatus, Kind, STALLED_AFTER, TOKEN, VERSION,
        VOIDABLE_AFTER, Work,
    },
};
use chimera_tests::{Faults, Hand, Proxy, World, WorldOptions, eventually, ids};
use futures::TryStreamExt;

async fn act(world: &World, signer: &Signer, action: Action) -> chimera_client::Result<()> {
    let message = world.game.message_for(action).await?.expect("it is a message");
    world.game.signed_by(signer).send(message).await.map(drop)
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_what_is_new_says_that_the_contract_is_too_old() -> Result<()> {
    let world = &World::on_protocol(1).await?;
    let World { game, alice, bob, .. } = world;
    world.mint(alice, Set::Elemental, 2).await?;
    let offer = |id| CardOffer::new(id, Some(TOKEN), 0);
    for action in [
        Action::CancelDuel { duel: 1 },
        Action::OfferMany { offers: vec![offer(1), offer(2)] },
        Action::ClaimMany { ids: vec![1, 2] },
        Action::WithdrawTo { to: Recipient::Address(bob.address()), is_ethereum: false },
        Action::SetName { name: "Ash".into() },
    ] {
        assert_eq!(act(world, alice, action).await, Err(Error::ContractTooOld));
    }
    assert_eq!(game.read(messages::older::duels(1, 2)).await.err(), Some(Error::ContractTooOld));
    assert_eq!(game.read(messages::token_uri(1)).await, Err(Error::ContractTooOld));

    act(world, alice, Action::OfferMany { offers: vec![offer(2)] }).await?;
    assert_eq!(game.card(2).await?.price, Some(TOKEN));
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn no_draw_is_sent_for_fewer_than_two_entrants() -> Result<()> {
    for protocol in [1, VERSION] {
        let world @ World { game, alice, node, settings, .. } =
            &World::with(WorldOptions { protocol, ..WorldOptions::seeded() }).await?;
        let too_early = Err(Refusal::DrawTooEarly.into());
        assert_eq!(act(world, alice, Action::RequestDraw).await, too_early);
        game.signed_by(alice).send(messages::sponsor(10 * TOKEN)).await?;
        node.advance_clock(settings.tournament_period).await?;
        for _ in 0..2 {
            assert_eq!(act(world, alice, Action::RequestDraw).await, Err(Error::TooFewEntrants));
            game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
        }
        let left = game.pot_after_draw().await?;
        act(world, alice, Action::RequestDraw).await?;
        let work = game.read(messages::request(3)).await?.map(|request| request.work);
        assert_eq!(work, Some(Work::Draw { tournament: 1, entrants: 2, pot: left }));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn many_duels_take_a_request_for_each_page() -> Result<()> {
    assert_eq!(requests_for_many_duels(&World::start().await?).await?, 2);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_many_duels_take_a_request_each() -> Result<()> {
    assert_eq!(requests_for_many_duels(&World::on_protocol(1).await?).await?, 45);
    Ok(())
}

/// Opens 40 duels, and asks for the ids from 45 down to 0.
async fn requests_for_many_duels(world: &World) -> Result<usize> {
    let World { alice, node, .. } = world;
    let (terms, deck) = (world.terms(Set::Gabimon, 0), Deck::single(1));
    world.mint(alice, Set::Gabimon, 1).await?;
    for _ in 0..40 {
        match world.protocol {
            VERSION => world.open(alice, &terms, &deck).await?,
            _ => world.open_sealed_duel(alice, Set::Gabimon, &deck, 0).await?.0,
        };
    }
    let proxy = Proxy::start(node.url(), Faults::default()).await?;
    let game = Game::new(Chain::connect(&proxy.url).await?, world.game.address());
    let block = game.chain().best_hash().await?;
    let seventh = game.contest_at(block, Kind::Duel.id(7)).await?;
    game.version().await?;
    proxy.take_requests();

    let duels: Vec<_> =
        game.contests_at(block, Kind::Duel, (0..=45).rev().collect()).try_collect().await?;
    assert!(duels.iter().map(|duel| duel.id.number).eq((1..=40).rev()));
    assert_eq!(duels[33], seventh);
    let calls = proxy.take_requests().into_iter().filter(|it| it["method"] == "state_call");
    Ok(calls.count())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_payment_to_an_account_that_is_not_mapped_is_not_sent() -> Result<()> {
    let world = &World::start().await?;
    world.mint(&world.alice, Set::Natomon, 1).await?;
    let (friend, _) = Signer::generate()?;
    let pay = Action::WithdrawTo { to: Recipient::Account(friend.account().0), is_ethereum: false };
    assert_eq!(act(world, &world.owner, pay.clone()).await, Err(Error::UnmappedRecipient));

    world.chain().transfer(&world.bob, friend.account(), TOKEN).await?;
    let before = world.chain().balance(friend.account()).await?;
    act(world, &world.owner, pay).await?;
    assert_eq!(world.chain().balance(friend.account()).await?, before + world.settings.prices[0]);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_keeper_closes_a_cancelled_duel_that_it_had_seen_with_a_later_deadline() -> Result<()> {
    let world @ World { game, alice, node, .. } = &World::start().await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    let (terms, deck, mut duels) = (world.terms(Set::Gabimon, 0), Deck::single(1), Vec::new());
    for lifetime in [3600, 3600, 1] {
        let opened = game.signed_by(alice).send(messages::open_contest(&terms, &deck, lifetime));
        duels.push(Kind::Duel.id(opened.await?.value));
    }
    node.advance_clock(2).await?;
    let keeper = Running::start(game, &world.settler, &[&world.relay]).await?;
    // Closing the last shows that it has read all three.
    keeper.reports("closed_duels").await?;

    game.signed_by(alice).send(messages::cancel(duels[0])).await?;
    game.signed_by(alice).send(messages::set_name("Ash")).await?;
    node.advance_clock(CANCEL_NOTICE + 1).await?;
    let status = async |id: ContestId| anyhow::Ok(world.contest(id).await?.status());
    let closed = async || Ok((status(duels[0]).await? == ContestStatus::Expired).then_some(()));
    eventually("the keeper closes it", closed).await?;
    assert_eq!(status(duels[1]).await?, ContestStatus::Open);
    assert_eq!(keeper.metric("errors").await?, 0.0);
    keeper.stop().await
}

fn opening(set: Set, deck: &str, stake: u128, might_cap: Option<MightCap>) -> Action {
    let (deck, stake, lifetime) = (deck.parse().unwrap(), Money(stake), 3600);
    Action::OpenDuel { set, deck, stake, lifetime, opponent: None, tier_cap: None, might_cap }
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_older_game_takes_nothing_that_can_lose_money_and_its_refusals_keep_their_names()
-> Result<()> {
    let world @ World { game, alice, bob, .. } = &World::on_protocol(2).await?;
    world.mint(alice, Set::Gabimon, 1).await?;
    world.mint(alice, Set::Elemental, 1).await?;
    let (duel, salt) = world.open_sealed_duel(alice, Set::Gabimon, &Deck::single(1), 0).await?;
    let offer = |id| Action::OfferMany { offers: vec![CardOffer::new(id, Some(TOKEN), 0)] };
    for action in [
        opening(Set::Gabimon, "1", 0, None),
        Action::AcceptDuel { duel: 1, deck: Deck::single(1), offer: None },
        Action::Offer { id: 1, price: Some(Money(TOKEN)) },
        offer(1),
    ] {
        assert_eq!(act(world, alice, action).await, Err(Error::ContractTooOld));
    }
    assert!(Error::ContractTooOld.to_string().contains("deploy --from"));

    act(world, alice, offer(2)).await?;
    act(world, bob, Action::Buy { id: 2, price: Money(TOKEN), prize: Money(0), wear: 0 }).await?;
    assert_eq!(game.card(2).await?.owner, bob.address());
    for (signer, action, refusal) in [
        (bob, Action::cancel(duel), Refusal::NotOpener),
        (bob, Action::cancel(Kind::Duel.id(9)), Refusal::NoSuchDuel),
        (alice, Action::Claim { id: 1 }, Refusal::Older(OlderRefusal::NoPrize)),
        (
            alice,
            Action::RevealDuel { duel: 1, deck: Deck::single(1), salt },
            Refusal::Older(OlderRefusal::NotAccepted),
        ),
    ] {
        assert_eq!(act(world, signer, action).await, Err(refusal.into()));
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_offer_is_capped_at_its_own_might_and_stakes_no_lone_elemental() -> Result<()> {
    let world @ World { alice, bob, .. } = &World::start().await?;
    world.mint(alice, Set::Elemental, 3).await?;
    world.mint(bob, Set::Elemental, 3).await?;
    let lone = act(world, alice, opening(Set::Elemental, "1", TOKEN, None)).await;
    assert_eq!(lone, Err(Error::LoneElemental));
    assert_eq!(act(world, alice, Action::Claim { id: 1 }).await.unwrap_err().code(), "retired");

    act(world, alice, opening(Set::Elemental, "1,2,3", TOKEN, None)).await?;
    act(world, alice, opening(Set::Elemental, "1,2,3", TOKEN, Some(MightCap(None)))).await?;
    let capped = world.contest(Kind::Duel.id(1)).await?;
    assert_eq!(capped.terms.might_cap, Some(capped.opener.lineup.might::<Sha2>().unwrap()));

    let accept = |offer| Action::AcceptDuel { duel: 2, deck: "4,5,6".parse().unwrap(), offer };
    assert_eq!(
        act(world, bob, accept(capped.offer_hash())).await,
        Err(Refusal::OfferChanged.into())
    );
    act(world, bob, accept(None)).await?;
    assert_eq!(world.contest(Kind::Duel.id(2)).await?.status(), ContestStatus::Accepted);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_reserve_counts_all_of_an_accounts_matches() -> Result<()> {
    let world = &World::start().await?;
    let each = reserve(&world.settings, 1);
    let player = &world.new_account(1).await?;
    world.chain().transfer(&world.charlie, player.account(), 50 * TOKEN).await?;
    let hand = Hand::mint(world, player, Set::Natomon, 1).await?;
    let deck = ids(&hand.deck(1, 0, &mut Dice::new(Seed::from_hash([1; 32])))?);
    let lacking = (each + each / 2).saturating_sub(world.chain().balance(player.account()).await?);
    world
        .chain()
        .transfer(&world.charlie, player.account(), lacking.next_multiple_of(TOKEN))
        .await?;

    world.open(player, &world.match_terms(0).await?, &deck).await?;
    let second = world.open(player, &world.match_terms(0).await?, &deck).await.unwrap_err();
    let second = second.downcast::<Error>()?;
    assert!(matches!(second, Error::NoReserve { reserve, .. } if reserve == 2 * each), "{second}");
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_client_clears_a_stalled_queue_and_learns_of_a_refund() -> Result<()> {
    let world @ World { game, alice, node, .. } = &World::start().await?;
    let mint = async || game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await;
    let dir = tempfile::tempdir()?;
    let client = Client::new(Folder::new(dir.path().into()), world.deployment(), game.clone());
    mint().await?;
    node.advance_clock(STALLED_AFTER + 60).await?;
    assert_eq!(mint().await.err(), Some(Refusal::QueueStalled.into()));
    client.clear_stalled_queue(alice).await?;

    let request = mint().await?.value;
    node.advance_clock(VOIDABLE_AFTER + 60).await?;
    game.signed_by(alice).send(messages::refund(1)).await?;
    let waited = game.signed_by(alice).wait_for(request, &world.beacon).await;
    assert_eq!(waited, Err(Error::Refunded(request)));
    Ok(())
}
