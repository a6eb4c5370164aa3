//! Games for the indexer to index.

use anyhow::{Context, Result};
use chimera_client::{Signer, messages};
use chimera_play::Ability;
use chimera_rules::{
    Card, Deck, Set, Sha2,
    elemental::Recipe,
    natomon::Choice,
    protocol::{BEACON_NOTICE, BEACON_OVERDUE_AFTER, CardId, Entrant, Lineup, Listing, TOKEN},
};
use chimera_tests::World;

/// A few blocks with events, among idle ones. Returns the cards that alice is left with.
pub async fn short(world: &World) -> Result<Vec<CardId>> {
    let mut cards = mint(world, &world.alice, Set::Gabimon, 6).await?;
    for _ in 0..3 {
        idle(world, 2).await?;
        give_away(world, cards.pop().context("too few cards")?).await?;
    }
    Ok(cards)
}

pub async fn idle(world: &World, blocks: u32) -> Result<()> {
    for _ in 0..blocks {
        world.node.create_block(true).await?;
    }
    Ok(())
}

/// From alice to bob.
pub async fn give_away(world: &World, card: CardId) -> Result<()> {
    world.game.signed_by(&world.alice).send(messages::transfer(world.bob.address(), card)).await?;
    Ok(())
}

pub async fn mint(world: &World, signer: &Signer, set: Set, count: u8) -> Result<Vec<CardId>> {
    Ok(world.mint(signer, set, count).await?.into_iter().map(|(id, _)| id).collect())
}

/// Every kind of event.
pub async fn whole(world: &World) -> Result<()> {
    natomon(world).await?;
    elementals(world).await?;
    gabimon(world).await?;
    if Ability::Names.is_in(world.protocol) {
        names(world).await?;
    }
    if Ability::CancellingDuels.is_in(world.protocol) {
        cancelled_duel(world).await?;
    }
    if Ability::WithdrawingToOthers.is_in(world.protocol) {
        world.game.signed_by(&world.owner).send(messages::withdraw_to(world.bob.address())).await?;
    }
    new_beacon(world).await
}

async fn natomon(world: &World) -> Result<()> {
    let World { alice, bob, .. } = world;
    let decks = [armed_deck(world, alice).await?, armed_deck(world, bob).await?];
    world.play_duel(Set::Natomon, (alice, &decks[0]), (bob, &decks[1]), TOKEN).await?;
    world.request(alice, messages::challenge(&decks[0])).await?;
    if Ability::Matches.is_in(world.protocol) {
        matches(world, &[world.game.lineup(&decks[0]).await?, world.game.lineup(&decks[1]).await?])
            .await?;
    }
    Ok(())
}

/// Bob wins one match when alice resigns, and another on time. A third is cancelled, and stays open.
pub async fn matches(world: &World, decks: &[Lineup; 2]) -> Result<()> {
    let World { game, alice, bob, .. } = world;
    let mut script = world.start_match(decks, TOKEN).await?;
    script.play_at_random(2);
    script.step([Choice::Resign, Choice::Wait]);
    game.signed_by(alice).send(messages::advance_match(script.id, &script.proofs[5], true)).await?;
    game.signed_by(bob).send(messages::advance_match(script.id, script.proof(), false)).await?;

    let abandoned = world.start_match(decks, 0).await?.id;
    game.signed_by(bob).send(messages::hurry_match(abandoned)).await?;
    world.pass_window().await?;
    game.signed_by(bob).send(messages::close_match(abandoned)).await?;
    let cancelled = world.open_match(world.match_terms(&decks[0], 0)).await?.id;
    Ok(game.signed_by(alice).send(messages::cancel_match(cancelled)).await.map(drop)?)
}

/// A monster with an item, which will wear.
pub async fn armed_deck(world: &World, player: &Signer) -> Result<Deck<CardId>> {
    loop {
        let cards = world.mint(player, Set::Natomon, 20).await?;
        let entrant = |&(id, card)| Entrant { id, card, condition: Default::default() };
        let pairs = cards.iter().flat_map(|monster| cards.iter().map(move |item| (monster, item)));
        for (monster, item) in pairs {
            let mut deck = Deck::single(entrant(monster));
            deck.0[0].items.push(entrant(item));
            if deck.check::<Sha2>(Set::Natomon, None).is_ok() {
                return deck.try_map(|entrant| Ok(entrant.id));
            }
        }
    }
}

async fn elementals(world: &World) -> Result<()> {
    loop {
        let cards = world.mint(&world.alice, Set::Elemental, 8).await?;
        let rolled = |&(id, card): &(CardId, Card)| match card {
            Card::Elemental(origin) => Some((id, origin.roll())),
            _ => None,
        };
        let cards: Vec<_> = cards.iter().filter_map(rolled).collect();
        let mut pairs = cards.iter().flat_map(|a| cards.iter().map(move |b| (a, b)));
        if let Some((a, b)) = pairs.find(|(a, b)| Recipe::fusion(&a.1, &b.1).is_some()) {
            return world.request(&world.alice, messages::fuse([a.0, b.0])).await.map(drop);
        }
    }
}

async fn gabimon(world: &World) -> Result<()> {
    let World { game, alice, bob, charlie, .. } = world;
    let cards = mint(world, alice, Set::Gabimon, 5).await?;
    game.signed_by(alice).send(messages::approve(bob.address(), Some(cards[0]), true)).await?;
    game.signed_by(alice).send(messages::approve(charlie.address(), None, true)).await?;
    game.signed_by(alice).send(messages::offer(cards[1], Some(TOKEN))).await?;
    game.signed_by(alice).send(messages::offer(cards[2], Some(3 * TOKEN))).await?;
    game.signed_by(bob)
        .send(messages::buy(cards[2], Listing { price: 3 * TOKEN, prize: 0, wear: 0 }))
        .await?;

    let (expired, _) = world.open_duel(alice, Set::Gabimon, &Deck::single(cards[3]), 0).await?;
    let (forfeited, _) = world.open_duel(alice, Set::Gabimon, &Deck::single(cards[3]), 0).await?;
    game.signed_by(bob).send(messages::accept_duel(forfeited, &Deck::single(cards[2]), 0)).await?;
    game.signed_by(bob).send(messages::sponsor(100 * TOKEN)).await?;
    let settings = &world.settings;
    world.node.advance_clock(settings.reveal_window + settings.tournament_period + 3600).await?;
    for duel in [expired, forfeited] {
        game.signed_by(bob).send(messages::close_duel(duel)).await?;
    }

    world.request(charlie, messages::request_draw()).await?;
    game.signed_by(alice).send(messages::claim(cards[4])).await?;
    game.signed_by(alice).send(messages::withdraw()).await?;
    Ok(())
}

/// Leaves only bob with a name.
async fn names(world: &World) -> Result<()> {
    let World { game, alice, bob, .. } = world;
    for (signer, name) in [(alice, "Ash"), (bob, "Ash"), (bob, "Brock"), (alice, "")] {
        game.signed_by(signer).send(messages::set_name(name)).await?;
    }
    Ok(())
}

/// The duel stays open.
async fn cancelled_duel(world: &World) -> Result<()> {
    let World { game, bob, .. } = world;
    let (duel, _) = world.open_duel(bob, Set::Gabimon, &Deck::single(1), 0).await?;
    game.signed_by(bob).send(messages::cancel_duel(duel)).await?;
    Ok(())
}

/// Leaves one request waiting.
async fn new_beacon(world: &World) -> Result<()> {
    let World { game, node, owner, .. } = world;
    game.signed_by(&world.bob).send(messages::mint(Set::Gabimon, 1)).await?;
    node.advance_clock(2 * BEACON_OVERDUE_AFTER).await?;
    let successor = chimera_client::beacon::DevBeacon::named("successor");
    game.signed_by(owner).send(messages::propose_beacon(&successor.beacon())).await?;
    node.advance_clock(BEACON_NOTICE + 1).await?;
    game.signed_by(owner).send(messages::adopt_beacon()).await?;
    game.signed_by(&world.settler).settle_next(&successor).await?.context("nothing was waiting")?;
    game.signed_by(&world.bob).send(messages::mint(Set::Natomon, 2)).await?;
    Ok(())
}
