//! Legal Natomon decks, and other lookups, from whatever cards a test was dealt.

use crate::World;
use anyhow::{Context, Result, ensure};
use chimera_client::{Hash, Signer, messages};
use chimera_rules::{
    Card, Condition, Deck, Dice, Seed, Set, Sha2, Slot, Tactic, duel,
    pool::MemoryPool,
    protocol::{CardId, Entrant, Lineup, MAX_MINT, card_seed, request_seed},
};
use serde_json::json;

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
        Ok(Self(cards.into_iter().map(fresh).collect()))
    }

    /// Mints a seeded game's first cards, `packs` times 20 Natomon for each player, so that the hands
    /// are as `wanted`. A test can sign any round, so it finds one that deals them and waits for it.
    pub async fn chosen<const N: usize>(
        world: &World,
        players: [&Signer; N],
        packs: usize,
        mut wanted: impl FnMut(&[Self; N]) -> bool,
    ) -> Result<[Self; N]> {
        let due = world.node.clock()() + u64::from(world.settings.delay);
        let beacon = world.beacon.beacon();
        let dealt_after =
            |wait: u32| Self::foresee(world, beacon.round_at(due + u64::from(wait)), packs);
        let wait = (0..10_000).find(|&wait| wanted(&dealt_after(wait)));
        let wait = wait.context("no round deals such cards")?;
        world.node.advance_clock(wait).await?;
        for player in players {
            for _ in 0..packs {
                world.game.signed_by(player).send(messages::mint(Set::Natomon, MAX_MINT)).await?;
            }
        }
        world.settle_all().await?;

        let hands: [Self; N] = dealt_after(wait);
        let foreseen = hands.iter().flat_map(|hand| &hand.0).map(|entrant| entrant.card);
        let minted = world.cards().await?.into_iter().map(|(_, record)| record.card);
        ensure!(minted.eq(foreseen), "the game's clock moves, or it had cards already");
        Ok(hands)
    }

    /// The hands that a game's first requests would get from this round.
    fn foresee<const N: usize>(world: &World, round: u64, packs: usize) -> [Self; N] {
        let (signature, mut pool) = (world.beacon.sign(round), MemoryPool::new(Set::Natomon));
        let seeds = (1..).flat_map(|request| {
            let seed = request_seed::<Sha2>(&signature, world.game.address(), request);
            (0..MAX_MINT).map(move |index| card_seed::<Sha2>(seed, index))
        });
        let mut cards = (1..).zip(seeds.map(|seed| pool.draw(seed))).map(fresh);
        [(); N].map(|()| Self(cards.by_ref().take(packs * usize::from(MAX_MINT)).collect()))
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
        ensure!(gear.len() >= items, "the hand has too few items");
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

fn fresh((id, card): (CardId, Card)) -> Entrant {
    Entrant { id, card, condition: Condition::default() }
}

/// Pays for every card that is left of a set, without settling. That is some 500 requests, so they
/// share one dry run and a few blocks.
pub async fn buy_out(world: &World, set: Set) -> Result<()> {
    const REQUESTS_PER_BLOCK: usize = 30;
    let World { game, node, alice, bob, charlie, .. } = world;
    let left =
        async || anyhow::Ok(set.cap() - game.read(messages::status()).await?.supply[set as usize]);
    let packs = usize::from(left().await? / u16::from(MAX_MINT));
    let pack = game.prepare(alice.account(), messages::mint(set, MAX_MINT)).await?;
    let buyers = Vec::from_iter([alice, bob, charlie].into_iter().cycle().take(packs));

    node.pause_sealing(true).await?;
    for buyers in buyers.chunks(REQUESTS_PER_BLOCK) {
        for buyer in buyers {
            let signed = json!(game.signed_by(buyer).sign(&pack).await?);
            world
                .chain()
                .rpc::<Hash>("author_submitExtrinsic", json!([signed["extrinsic"]]))
                .await?;
        }
        node.create_block(true).await?;
    }
    node.pause_sealing(false).await?;

    let rest = left().await?;
    ensure!(rest < u16::from(MAX_MINT), "{rest} cards are left, so some requests failed");
    if rest > 0 {
        game.signed_by(alice).send(messages::mint(set, rest as u8)).await?;
    }
    Ok(())
}
