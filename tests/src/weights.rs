//! What each kind of call weighs. With the clock frozen, every figure is the same on every run.

use crate::{Hand, NodeOptions, Script, World, WorldOptions, buy_out, ids, keys};
use anyhow::{Context, Result};
use chimera_client::{CODE, Message, Signer, Weight, messages};
use chimera_play::amount;
use chimera_rules::{
    Deck, Dice, Seed, Set, Side,
    natomon::MAX_STEPS,
    protocol::{Amount, Lineup, MAX_BATCH, MatchTerms, Offer, TOKEN},
};
use serde_json::json;
use std::fmt::Write;

/// The part of a Hub block that normal calls may fill.
const BLOCK: Weight =
    Weight { ref_time: 1_700_000_000_000, proof_size: 10 * 1024 * 1024 * 85 / 100 };
/// Picoseconds, the unit of `ref_time`, in a microsecond.
const MICROSECOND: u64 = 1_000_000;
const DEPOSIT_PRECISION: Amount = TOKEN / 100_000;
/// What Paseo asks for a storage item, in its unit of 10^-10 token. A byte costs what it does here.
const PASEO_ITEM_DEPOSIT: u64 = 20_000_000;

/// The weight that a dry run consumed.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The work.
    pub name: &'static str,
    /// Its weight.
    pub weight: Weight,
    /// Its storage deposit, at Paseo's prices.
    pub deposit: Amount,
    /// The most that it should take, in microseconds.
    pub target: Option<u64>,
}

impl Figure {
    fn named(self, name: &'static str, target: impl Into<Option<u64>>) -> Self {
        Self { name, target: target.into(), ..self }
    }

    /// What each of `count` steps adds on the way from `smaller` to this.
    fn step_from(self, smaller: &Self, count: u64) -> Self {
        let weight = Weight {
            ref_time: (self.weight.ref_time - smaller.weight.ref_time) / count,
            proof_size: (self.weight.proof_size - smaller.weight.proof_size) / count,
        };
        Self {
            weight,
            deposit: self.deposit.saturating_sub(smaller.deposit) / Amount::from(count),
            ..self
        }
    }

    /// Whether it is within its target.
    pub fn is_met(&self) -> bool {
        self.target.is_none_or(|target| self.weight.ref_time <= target * MICROSECOND)
    }
}

/// A game in which alice and bob each hold at least 100 Natomon.
#[derive(Debug)]
pub struct Scales {
    /// The game.
    pub world: World,
    hands: [Hand; 2],
}

impl Scales {
    /// Starts a node, and deals the cards.
    pub async fn start() -> Result<Self> {
        let node = NodeOptions { frozen_at: Some(1_800_000_000), ..Default::default() };
        let world = World::with(WorldOptions { node, ..Default::default() }).await?;
        world.chain().rpc::<()>("dev_setItemDeposit", json!([PASEO_ITEM_DEPOSIT])).await?;
        let deal = async |player| {
            let mut hand = Hand::mint(&world, player, Set::Natomon, 5).await?;
            // Any edit to the contract deals other cards, and this is the rarest deck that is needed.
            while (1..=5)
                .any(|byte| hand.deck(1, 3, &mut Dice::new(Seed::from_hash([byte; 32]))).is_err())
            {
                hand.draw(&world, player).await?;
            }
            anyhow::Ok(hand)
        };
        let hands = [deal(&world.alice).await?, deal(&world.bob).await?];
        Ok(Self { world, hands })
    }

    /// Everything but the full tournament. It leaves 15 duels and about 240 cards.
    pub async fn everyday(&self) -> Result<Vec<Figure>> {
        let World { alice, game, .. } = &self.world;
        let mut figures =
            vec![self.weigh(alice, messages::version()).await?.named("An empty call", None)];
        let dice = &mut Dice::new(Seed::from_hash([1; 32]));
        let mut duels = Vec::new();
        for items in [1, 2, 1, 3, 1, 2].repeat(2).into_iter().chain([1]) {
            let deck = |hand: &Hand, dice: &mut Dice| hand.deck(4 - items, items, dice);
            duels.push(
                self.duel(&[deck(&self.hands[0], dice)?, deck(&self.hands[1], dice)?]).await?,
            );
        }
        let ranked = |step: usize, rank: usize| {
            let mut figures: Vec<_> = duels.iter().map(|steps| steps[step].clone()).collect();
            figures.sort_by_key(|figure| figure.weight.ref_time);
            figures.swap_remove(rank)
        };
        let (median, heaviest) = (duels.len() / 2, duels.len() - 1);
        let [.., long_fight] = self.duel(&self.stalemate().await?).await?;
        let [transfer, _, one_card] = self.common().await?;
        let twenty_cards = self.settling(messages::mint(Set::Natomon, 20)).await?;

        // Elementals have no pool, so two mints of one differ only by the round.
        let without_round = self.settling(messages::mint(Set::Elemental, 1)).await?;
        game.signed_by(alice).send(messages::mint(Set::Elemental, 1)).await?;
        let with_round = self.weigh_head().await?;
        self.world.settle_all().await?;
        let offers = self.hands[0].0[..MAX_BATCH].iter().map(|card| Offer::new(card.id, TOKEN, 0));
        let offers = self.weigh(alice, messages::offer_many(&Vec::from_iter(offers))).await?;
        figures.extend([
            transfer.named("Transfer", 2_100),
            offers.named("Offering 32 Natomon", None),
            ranked(0, heaviest).named("Opening a duel", 4_000),
            ranked(1, heaviest).named("Accepting one, heaviest", 4_000),
            ranked(2, heaviest).named("Revealing one, heaviest", 4_000),
            ranked(3, median).named("Settling one, median", 4_800),
            long_fight.named("Settling one of 100 turns", 15_000),
            with_round.step_from(&without_round, 1).named("Verifying a beacon round", 25_000),
            one_card.clone().named("Settling a mint of one card", None),
            twenty_cards.step_from(&one_card, 19).named("Each further card", 1_000),
        ]);
        Ok(figures)
    }

    /// A match's steps, with four cards a side. The first figure is the empty call.
    pub async fn matches(&self) -> Result<Vec<Figure>> {
        let world @ World { alice, bob, settler, game, settings, .. } = &self.world;
        let dice = &mut Dice::new(Seed::from_hash([2; 32]));
        let decks = [self.hands[0].deck(3, 1, dice)?, self.hands[1].deck(3, 1, dice)?];
        let (terms, salt) = world.match_terms(&decks[0], TOKEN);
        let terms = MatchTerms { fame_cap: Some(u32::MAX), ..terms };
        let open = self.weigh(alice, messages::open_match(&terms, 3600)).await?;
        let opened = world.open_match((terms, salt)).await?;
        let (key, payment) = (keys()[1].address(), terms.payment(Side::Second, settings));
        let accept = self
            .weigh(bob, messages::accept_match(opened.id, &ids(&decks[1]), key, payment))
            .await?;
        world.accept_match(&opened, &decks[1]).await?;
        let revealing = messages::reveal_match(opened.id, &ids(&decks[0]), salt);
        let reveal = self.weigh(alice, revealing.clone()).await?;
        game.signed_by(alice).send(revealing).await?;

        let (usual, longest) = (
            world.match_of_length(&self.hands, 12).await?,
            world.match_of_length(&self.hands, MAX_STEPS).await?,
        );
        let settle = |script: &Script| messages::advance_match(script.id, script.proof(), false);
        let hurry = messages::advance_match(usual.id, &usual.proofs[19], true);
        Ok(vec![
            self.weigh(alice, messages::version()).await?.named("An empty call", None),
            open.named("Opening a match", None),
            accept.named("Accepting one with a fame cap", None),
            reveal.named("Revealing one with a fame cap", None),
            self.weigh(alice, hurry).await?.named("Hurrying in its seventh step", None),
            self.weigh(settler, settle(&usual)).await?.named("Settling one of 12 steps", 7_000),
            self.weigh(settler, settle(&longest))
                .await?
                .named("Settling the longest, of 106 steps", 25_000),
        ])
    }

    /// A transfer, an acceptance, and the settlement of one card: the same each time it is called.
    pub async fn common(&self) -> Result<[Figure; 3]> {
        let World { alice, bob, .. } = &self.world;
        let dice = &mut Dice::new(Seed::from_hash([2; 32]));
        let decks = [self.hands[0].deck(3, 1, dice)?, self.hands[1].deck(3, 1, dice)?];
        let [_, accept, ..] = self.duel(&decks).await?;
        Ok([
            self.weigh(alice, messages::transfer(bob.address(), self.hands[0].0[0].id)).await?,
            accept,
            self.settling(messages::mint(Set::Natomon, 1)).await?,
        ])
    }

    /// Mints all 9,960 Gabimon and opens 160 duels. It gives [`Self::common`] again, and the
    /// weight of the draw, which it leaves in the queue.
    pub async fn crowded(&self) -> Result<([Figure; 3], Figure)> {
        let World { alice, game, node, settings, .. } = &self.world;
        for _ in 0..160 {
            let (terms, _) = self.world.terms(alice, Set::Natomon, &Deck::single(1), 0);
            game.signed_by(alice).send_unchecked(messages::open_duel(&terms, 3600)).await?;
        }
        // Far ahead of every round verified so far, so that the next rounds depend on nothing else.
        node.advance_clock(settings.tournament_period + 1000).await?;
        buy_out(&self.world, Set::Gabimon).await?;
        self.world.settle_all().await?;
        node.advance_clock(1000).await?;
        let common = self.common().await?;
        game.signed_by(alice).send(messages::request_draw()).await?;
        Ok((
            common,
            self.weigh_head().await?.named("A tournament of 9,960, with its round", 200_000),
        ))
    }

    /// The cards that are dealt depend on the contract's code, and may not include such decks at first.
    async fn stalemate(&self) -> Result<[Lineup; 2]> {
        let [mut ours, mut theirs] = self.hands.clone();
        loop {
            if let Ok(decks) = ours.stalemate(&theirs) {
                return Ok(decks);
            }
            ours.draw(&self.world, &self.world.alice).await?;
            theirs.draw(&self.world, &self.world.bob).await?;
        }
    }

    /// Opening, accepting, revealing and settling.
    async fn duel(&self, decks: &[Lineup; 2]) -> Result<[Figure; 4]> {
        let World { alice, bob, game, .. } = &self.world;
        let ([first, second], stake) = (decks.each_ref().map(ids), TOKEN);
        let (terms, salt) = self.world.terms(alice, Set::Natomon, &first, stake);
        let open = self.weigh(alice, messages::open_duel(&terms, 3600)).await?;
        let id = game.signed_by(alice).send(messages::open_duel(&terms, 3600)).await?.value;
        let accept = self.weigh(bob, messages::accept_duel(id, &second, stake)).await?;
        game.signed_by(bob).send(messages::accept_duel(id, &second, stake)).await?;
        let reveal = self.weigh(alice, messages::reveal_duel(id, &first, salt)).await?;
        Ok([open, accept, reveal, self.settling(messages::reveal_duel(id, &first, salt)).await?])
    }

    /// Settling one of alice's requests, once another request has had their round verified.
    async fn settling<R>(&self, request: Message<R>) -> Result<Figure> {
        let World { alice, charlie, settler, game, beacon, .. } = &self.world;
        let id = game.signed_by(charlie).send(messages::mint(Set::Elemental, 1)).await?.value;
        game.signed_by(alice).send(request).await?;
        let round = game.read(messages::request(id)).await?.context("it is waiting")?.round;
        game.signed_by(settler).send(messages::settle(round, beacon.sign(round), 1)).await?;
        let figure = self.weigh_head().await?;
        self.world.settle_all().await?;
        Ok(figure)
    }

    async fn weigh_head(&self) -> Result<Figure> {
        let World { settler, game, beacon, .. } = &self.world;
        let head = game.read(messages::status()).await?.settled + 1;
        let round = game.read(messages::request(head)).await?.context("the queue is empty")?.round;
        self.weigh(settler, messages::settle(round, beacon.sign(round), 1)).await
    }

    /// After an idle block, so that the figure includes the link that a block's first call emits.
    async fn weigh<R>(&self, signer: &Signer, message: Message<R>) -> Result<Figure> {
        self.world.node.create_block(true).await?;
        let run = self.world.game.dry_run(signer.account(), message).await?;
        run.result?;
        Ok(Figure { name: "", weight: run.consumed, deposit: run.cost.deposit, target: None })
    }
}

/// The on-chain tables of docs/performance.md.
pub async fn report() -> Result<String> {
    let scales = Scales::start().await?;
    let mut figures = scales.everyday().await?;
    figures.extend(Scales::start().await?.matches().await?.into_iter().skip(1));
    let sparse = scales.common().await?;
    let (crowded, draw) = scales.crowded().await?;
    figures.push(draw);

    let mut text = format!(
        "The contract's code is {:.1} KiB (target: 144).\n\n{}",
        CODE.len() as f64 / 1024.0,
        table(&figures)
    );
    text.push_str("\n| With ten times the cards and duels | Change in ref_time | Change in proof |\n|---|--:|--:|\n");
    for (name, (before, after)) in
        ["Transfer", "Accepting a duel", "Settling a mint"].iter().zip(sparse.iter().zip(crowded))
    {
        let change = |before: u64, after: u64| (after as f64 / before as f64 - 1.0) * 100.0;
        let time = change(before.weight.ref_time, after.weight.ref_time);
        let proof = change(before.weight.proof_size, after.weight.proof_size);
        writeln!(text, "| {name} | {time:+.1}% | {proof:+.1}% |")?;
    }
    Ok(text)
}

/// Figures as Markdown. The first is the empty call.
pub fn table(figures: &[Figure]) -> String {
    let milliseconds = |ref_time: u64| ref_time as f64 / 1e9;
    let row = |figure: &Figure| {
        let Weight { ref_time, proof_size } = figure.weight;
        let verdict = if figure.is_met() { "met" } else { "**missed**" };
        format!(
            "| {} | {:.2} | {} | {:.1} | {} | {:.1} | {} |\n",
            figure.name,
            milliseconds(ref_time),
            figure.target.map_or(String::new(), |target| format!(
                "{}, {verdict}",
                milliseconds(target * MICROSECOND)
            )),
            proof_size as f64 / 1000.0,
            amount::format(figure.deposit - figure.deposit % DEPOSIT_PRECISION),
            ref_time as f64 / figures[0].weight.ref_time as f64,
            (BLOCK.ref_time / ref_time).min(BLOCK.proof_size / proof_size.max(1)),
        )
    };
    "| Work | ref_time, ms | Target | Proof, KB | Deposit on Paseo | × empty call | In a Hub block |\n|---|--:|--:|--:|--:|--:|--:|\n".to_owned()
        + &figures.iter().map(row).collect::<String>()
}
