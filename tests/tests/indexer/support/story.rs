//! Games for the indexer to index.

use anyhow::{Context, Result};
use chimera_client::{Message, Signer, beacon::DevBeacon, messages};
use chimera_play::{Ability, calls::Call, older};
use chimera_rules::{
    Card, Deck, Set, Sha2,
    elemental::Recipe,
    natomon::Choice,
    protocol::{CardId, ContestId, Entrant, Kind, Lineup, Listing, TOKEN, VOIDABLE_AFTER},
};
use chimera_tests::{REVEAL_WINDOW, Script, World, ids};

const DAY: u32 = 24 * 60 * 60;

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

/// Every kind of event, but for a successor's.
pub async fn whole(world: &World) -> Result<()> {
    let World { game, alice, bob, .. } = world;
    let can = |ability: Ability| ability.is_in(world.protocol);
    let decks = [armed_deck(world, alice).await?, armed_deck(world, bob).await?];
    world.play_duel(Set::Natomon, (alice, &decks[0]), (bob, &decks[1]), TOKEN).await?;
    world.request(alice, messages::challenge(&decks[0])).await?;
    if can(Ability::Ladders) {
        for (player, deck) in [(alice, &decks[0]), (bob, &decks[1])] {
            world.request(player, messages::enter_ladder(Set::Natomon, deck)).await?;
        }
    }
    if can(Ability::Matches) {
        matches(world, &[game.lineup(&decks[0]).await?, game.lineup(&decks[1]).await?]).await?;
    }
    world.request(alice, messages::fuse(fusable_pair(world).await?)).await?;
    gabimon(world).await?;
    if can(Ability::Names) {
        names(world).await?;
    }
    if can(Ability::WithdrawingToOthers) {
        game.signed_by(&world.owner).send(messages::withdraw_to(bob.address())).await?;
    }
    let pair = fusable_pair(world).await?;
    if can(Ability::Voiding) {
        voided_queue(world, &decks).await?;
        // The wait for the refunds has ended the ladder's first season.
        let monster = Deck::single(decks[0].0[0].card);
        world.request(alice, messages::enter_ladder(Set::Natomon, &monster)).await?;
    } else {
        new_beacon(world).await?;
    }
    if can(Ability::CancellingDuels) {
        let duel = open_duel(world, bob, Set::Natomon, &decks[1]).await?;
        game.signed_by(bob).send(messages::cancel(duel)).await?;
    }
    // These two wait, and the contract counts both against the supply.
    game.signed_by(alice).send(messages::fuse(pair)).await?;
    Ok(game.signed_by(bob).send(messages::mint(Set::Natomon, 2)).await.map(drop)?)
}

async fn open_duel(
    world: &World,
    opener: &Signer,
    set: Set,
    deck: &Deck<CardId>,
) -> Result<ContestId> {
    match Ability::NewContests.is_in(world.protocol) {
        true => world.open(opener, &world.terms(set, TOKEN), deck).await,
        false => Ok(world.open_sealed_duel(opener, set, deck, TOKEN).await?.0),
    }
}

/// Bob wins one match when alice resigns, and another on time. On today's game a third never
/// begins, and a fourth is cancelled and stays open.
pub async fn matches(world: &World, decks: &[Lineup; 2]) -> Result<()> {
    let World { game, alice, bob, .. } = world;
    let has_last_call = Ability::NewContests.is_in(world.protocol);
    let start = async || match has_last_call {
        true => world.start_match(decks, TOKEN).await,
        false => world.start_sealed_match(decks, TOKEN).await,
    };
    let advance = |signer, script: &Script, length: usize, hurry| {
        game.signed_by(signer).send(messages::advance_match(
            script.id,
            &script.proofs[length],
            hurry,
        ))
    };
    let mut resigned = start().await?;
    resigned.play_at_random(2);
    resigned.step([Choice::Resign, Choice::Wait]);
    advance(alice, &resigned, 5, true).await?;
    advance(bob, &resigned, 9, false).await?;

    let mut abandoned = start().await?;
    abandoned.play_at_random(1);
    advance(bob, &abandoned, 2, true).await?;
    let mut overdue = vec![abandoned.id];
    if has_last_call {
        overdue.push(start().await?.id);
        game.signed_by(bob).send(messages::hurry_match(overdue[1])).await?;
    }
    let close_all = async || {
        for &id in &overdue {
            game.signed_by(bob).send(messages::close(Kind::Match.id(id))).await?;
        }
        anyhow::Ok(())
    };
    world.pass_window().await?;
    if has_last_call {
        close_all().await?;
        let cancelled = world.open(alice, &world.match_terms(0).await?, &ids(&decks[0])).await?;
        game.signed_by(alice).send(messages::cancel(cancelled)).await?;
    }
    world.pass_last_call().await?;
    close_all().await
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

/// Mints until alice has two Elementals that can fuse.
pub async fn fusable_pair(world: &World) -> Result<[CardId; 2]> {
    loop {
        let cards = world.mint(&world.alice, Set::Elemental, 8).await?;
        let rolled = |&(id, card): &(CardId, Card)| match card {
            Card::Elemental(origin) => Some((id, origin.roll())),
            _ => None,
        };
        let cards: Vec<_> = cards.iter().filter_map(rolled).collect();
        let mut pairs = cards.iter().flat_map(|a| cards.iter().map(move |b| (a, b)));
        if let Some((a, b)) = pairs.find(|(a, b)| Recipe::fusion(&a.1, &b.1).is_some()) {
            return Ok([a.0, b.0]);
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
    let (id, seen) = (cards[2], Listing { price: 3 * TOKEN, wear: 0 });
    let is_older = Ability::ClaimingPrizes.is_in(world.protocol);
    match is_older {
        true => game
            .signed_by(bob)
            .send(Message::from(older::calls::buy(id, seen, 0)))
            .await
            .map(drop)?,
        false => game.signed_by(bob).send(messages::buy(id, seen)).await.map(drop)?,
    }

    let deck = Deck::single(cards[3]);
    let mut overdue = vec![open_duel(world, alice, Set::Gabimon, &deck).await?];
    if is_older {
        overdue.push(open_duel(world, alice, Set::Gabimon, &deck).await?);
        world.accept_sealed_duel(bob, overdue[1], &Deck::single(id)).await?;
    }
    world.node.advance_clock(REVEAL_WINDOW + 3600).await?;
    for duel in overdue {
        game.signed_by(bob).send(messages::close(duel)).await?;
    }

    world.request_draw().await?;
    world.settle_all().await?;
    if is_older {
        game.signed_by(alice).send(messages::older::claim(&cards[4..])).await?;
    }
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

/// A request of each kind waits until it can be refunded, and the refunds take two transactions.
async fn voided_queue(world: &World, decks: &[Deck<CardId>; 2]) -> Result<()> {
    let World { game, alice, bob, .. } = world;
    let pair = fusable_pair(world).await?;
    world.request_draw().await?;
    game.signed_by(alice).send(messages::fuse(pair)).await?;
    game.signed_by(alice).send(messages::challenge(&decks[0])).await?;
    game.signed_by(bob).send(messages::mint(Set::Gabimon, 2)).await?;
    world.accept(bob, open_duel(world, alice, Set::Natomon, &decks[0]).await?, &decks[1]).await?;
    world.node.advance_clock(VOIDABLE_AFTER + 3600).await?;
    for limit in [2, 3] {
        game.signed_by(bob).send(messages::refund(limit)).await?;
    }
    Ok(())
}

/// An older game's owner replaces a beacon that has stopped.
async fn new_beacon(world: &World) -> Result<()> {
    let World { game, node, owner, .. } = world;
    game.signed_by(&world.bob).send(messages::mint(Set::Gabimon, 1)).await?;
    let successor = DevBeacon::named("successor");
    for call in [Call::new("propose_beacon", successor.beacon()), Call::new("adopt_beacon", ())] {
        node.advance_clock(60 * DAY).await?;
        game.signed_by(owner).send(Message::from(call)).await?;
    }
    game.signed_by(&world.settler).settle_next(&successor).await?.context("nothing was waiting")?;
    Ok(())
}
