//! Legal Natomon decks, and other lookups, from whatever cards a test was dealt.

use crate::World;
use anyhow::{Context, Result};
use chimera_client::{Signer, messages};
use chimera_rules::{
    Card, Condition, Deck, Dice, Seed, Set, Sha2, Slot, Tactic, duel,
    protocol::{CardId, Entrant, Lineup, MAX_MINT},
};
use futures::future::try_join_all;

/// The cards that one player holds.
#[derive(Clone, Debug)]
pub struct Hand(pub Vec<Entrant>);

impl Hand {
    /// Mints `packs` times 20 cards.
    pub async fn mint(world: &World, player: &Signer, set: Set, packs: usize) -> Result<Self> {
        let mut cards = Vec::new();
        for _ in 0..packs {
            cards.extend(world.mint(player, set, MAX_MINT).await?);
        }
        let entrant =
            |(id, card): (CardId, Card)| Entrant { id, card, condition: Condition::default() };
        Ok(Self(cards.into_iter().map(entrant).collect()))
    }

    /// Mints 20 more Natomon.
    pub async fn draw(&mut self, world: &World, player: &Signer) -> Result<()> {
        self.0.extend(Self::mint(world, player, Set::Natomon, 1).await?.0);
        Ok(())
    }

    /// A random legal Natomon deck of this many monsters and items.
    pub fn deck(&self, monsters: usize, items: usize, dice: &mut Dice) -> Result<Lineup> {
        let (fighters, gear): (Vec<Entrant>, Vec<Entrant>) = self
            .0
            .iter()
            .partition(|entrant| entrant.card.level::<Sha2>(entrant.condition).is_some());
        anyhow::ensure!(gear.len() >= items, "the hand has too few items");
        let mut pick = |count: usize| dice.below(count as u32) as usize;
        let mut attempt = || {
            let slot = |_| Slot {
                card: fighters[pick(fighters.len())],
                items: vec![],
                tactic: Tactic::ALL[pick(3)],
            };
            let mut deck = Deck((0..monsters).map(slot).collect());
            (0..items).for_each(|_| deck.0[pick(monsters)].items.push(gear[pick(gear.len())]));
            deck.check::<Sha2>(Set::Natomon, None).is_ok().then_some(deck)
        };
        (0..10_000).find_map(|_| attempt()).context("the hand has no such deck")
    }

    /// Four-card decks, one from each hand, that fight for 100 turns on every seed tried.
    pub fn stalemate(&self, other: &Self) -> Result<[Lineup; 2]> {
        let lasts = |decks: &[Lineup; 2]| {
            let fight =
                |byte| duel::<Sha2, _>(decks.each_ref(), Seed::from_hash([byte; 32]), &mut ());
            (1..=60).all(|byte| fight(byte).turns == 100)
        };
        // It takes two leaders that can hardly hurt each other.
        let pairs =
            self.0.iter().flat_map(|&ours| other.0.iter().map(move |&theirs| [ours, theirs]));
        let leader = |card| Deck(vec![Slot { card, items: vec![], tactic: Tactic::First }]);
        let leaders = pairs
            .map(|pair| pair.map(leader))
            .find(lasts)
            .context("no two cards last 100 turns")?;
        let dice = &mut Dice::new(Seed::from_hash([7; 32]));
        for _ in 0..1_000 {
            let mut decks = [self.deck(2, 1, dice)?, other.deck(2, 1, dice)?];
            decks
                .iter_mut()
                .zip(&leaders)
                .for_each(|(deck, leader)| deck.0.insert(0, leader.0[0].clone()));
            if decks.iter().all(|deck| deck.check::<Sha2>(Set::Natomon, None).is_ok())
                && lasts(&decks)
            {
                return Ok(decks);
            }
        }
        anyhow::bail!("no two decks last 100 turns")
    }
}

/// Pays for every card that is left of a set, without settling.
pub async fn buy_out(world: &World, set: Set) -> Result<()> {
    let left = set.cap() - world.game.read(messages::status()).await?.supply[set as usize];
    let full = usize::from(left / u16::from(MAX_MINT));
    let mut counts = vec![MAX_MINT; full];
    counts.extend(Some((left % u16::from(MAX_MINT)) as u8).filter(|&rest| rest > 0));
    // Every request is alike but the last, so the order in which they land changes no card.
    let (together, last) = counts.split_at(full);
    let buyers = [&world.alice, &world.bob, &world.charlie];
    for round in together.chunks(buyers.len()).chain([last]) {
        let mint = |(&count, buyer)| {
            world.game.signed_by(buyer).send_unchecked(messages::mint(set, count))
        };
        try_join_all(round.iter().zip(buyers).map(mint)).await?;
    }
    Ok(())
}
