//! What each kind of call weighs. With the clock frozen, every figure is the same on every run.

use crate::{Hand, NodeOptions, Script, World, WorldOptions, buy_out, ids, keys};
use anyhow::{Context, Result, ensure};
use chimera_client::{CODE, Message, Signer, Weight, messages};
use chimera_play::amount;
use chimera_rules::{
    Deck, Dice, Seed, Set, Sha2, Slot, Tactic, ladder,
    natomon::{MAX_STEPS, MAX_TURNS},
    protocol::{Amount, ContestId, Lineup, MAX_BATCH, Offer, TOKEN, Terms, request_seed},
    shuffle_fighters,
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
pub const PASEO_ITEM_DEPOSIT: u64 = 20_000_000;

/// How many entries to each full ladder are weighed.
const LADDER_FIGHTS: usize = 13;

/// The most bytes that the contract may have. Every call pays for them.
pub const CODE_TARGET: usize = 135 * 1024;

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

    fn plus(self, other: &Self) -> Self {
        let weight = Weight {
            ref_time: self.weight.ref_time + other.weight.ref_time,
            proof_size: self.weight.proof_size + other.weight.proof_size,
        };
        Self { weight, deposit: self.deposit + other.deposit, ..self }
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
            let decks = [deck(&self.hands[0], dice)?, deck(&self.hands[1], dice)?];
            duels.push(self.duel(&decks).await?.1);
        }
        let ranked = |step: usize, rank: usize| {
            let mut figures: Vec<_> = duels.iter().map(|steps| steps[step].clone()).collect();
            figures.sort_by_key(|figure| figure.weight.ref_time);
            figures.swap_remove(rank)
        };
        let (median, heaviest) = (duels.len() / 2, duels.len() - 1);
        // The heaviest opening and acceptance, with the median settlement.
        let steps = [ranked(0, heaviest), ranked(1, heaviest), ranked(2, median)];
        let whole = steps[0].clone().plus(&steps[1]).plus(&steps[2]);
        let [open, accept, settle] = steps;
        let long_fight = self.settling_100_turns().await?;
        let [transfer, _, one_card] = self.common().await?;
        let twenty_cards = self.settling(messages::mint(Set::Natomon, 20)).await?;

        // Elementals have no pool, so two mints of one differ only by the round.
        let without_round = self.settling(messages::mint(Set::Elemental, 1)).await?;
        game.signed_by(alice).send(messages::mint(Set::Elemental, 1)).await?;
        let with_round = self.weigh_head().await?;
        self.world.settle_all().await?;
        let offers = self.hands[0].0[..MAX_BATCH]
            .iter()
            .map(|card| Offer { id: card.id, price: Some(TOKEN) });
        let offers = self.weigh(alice, messages::offer_many(&Vec::from_iter(offers))).await?;
        figures.extend([
            transfer.named("Transfer", 2_100),
            offers.named("Offering 32 Natomon", None),
            open.named("Opening a duel, heaviest", 4_000),
            accept.named("Accepting one, heaviest", 4_000),
            settle.named("Settling one, median", 4_800),
            whole.named("A whole duel: those three", 10_000),
            long_fight.named("Settling one of 100 turns", 15_000),
            with_round.step_from(&without_round, 1).named("Verifying a beacon round", 25_000),
            one_card.clone().named("Settling a mint of one card", None),
            twenty_cards.step_from(&one_card, 19).named("Each further card", 1_000),
        ]);
        Ok(figures)
    }

    /// A match's steps, with four cards a side. The first figure is the empty call.
    pub async fn matches(&self) -> Result<Vec<Figure>> {
        let world @ World { alice, settler, .. } = &self.world;
        let dice = &mut Dice::new(Seed::from_hash([2; 32]));
        let decks = [self.hands[0].deck(3, 1, dice)?, self.hands[1].deck(3, 1, dice)?];
        let (_, [open, accept]) = self.pair(world.match_terms(TOKEN).await?, &decks).await?;

        let (usual, longest) = (
            world.match_of_length(&self.hands, 12).await?,
            world.match_of_length(&self.hands, MAX_STEPS).await?,
        );
        let settle = |script: &Script| messages::advance_match(script.id, script.proof(), false);
        let hurry = messages::advance_match(usual.id, &usual.proofs[19], true);
        Ok(vec![
            self.weigh(alice, messages::version()).await?.named("An empty call", None),
            open.named("Opening a match", None),
            accept.named("Accepting one", None),
            self.weigh(alice, hurry).await?.named("Hurrying in its seventh step", None),
            self.weigh(settler, settle(&usual)).await?.named("Settling one of 12 steps", 7_000),
            self.weigh(settler, settle(&longest))
                .await?
                .named("Settling the longest, of 106 steps", 25_000),
        ])
    }

    /// Entries to full ladders, with four Natomon cards a side and with squads. The first figure is
    /// the empty call.
    pub async fn ladders(&self) -> Result<Vec<Figure>> {
        let (world, dice) = (&self.world, &mut Dice::new(Seed::from_hash([4; 32])));
        let empty =
            self.weigh(&world.alice, messages::version()).await?.named("An empty call", None);
        let (mut entering, mut settling) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (set, settling) in ladder::SETS.into_iter().zip(&mut settling) {
            let crowd =
                world.crowd(ladder::SEATS + LADDER_FIGHTS, set, [20, 3][set as usize]).await?;
            for (number, (player, hand)) in crowd.iter().enumerate() {
                let lineup = match set {
                    Set::Natomon => hand.deck(3, 1, dice).or_else(|_| hand.deck(3, 0, dice))?,
                    _ => Deck(hand.0.iter().flat_map(|&card| Deck::single(card).0).collect()),
                };
                let entry = messages::enter_ladder(set, &ids(&lineup));
                if number < ladder::SEATS {
                    world.request(player, entry).await?;
                    continue;
                }
                self.queue_a_mint().await?;
                entering.push(self.weigh(player, entry.clone()).await?);
                world.game.signed_by(player).send(entry).await?;
                settling.push(self.settling_second().await?);
            }
            settling.sort_by_key(|figure| figure.weight.ref_time);
        }
        let entering = entering.into_iter().max_by_key(|figure| figure.weight.ref_time);
        let ranked = |set: Set, rank: usize| settling[set as usize][rank].clone();
        let (median, heaviest) = (LADDER_FIGHTS / 2, LADDER_FIGHTS - 1);
        Ok(vec![
            empty,
            entering.context("no entry")?.named("Entering a ladder, heaviest", None),
            ranked(Set::Natomon, median).named("Settling a Natomon entry, median", 6_500),
            ranked(Set::Natomon, heaviest).named("The same, heaviest", 6_500),
            ranked(Set::Elemental, heaviest).named("Settling an Elemental entry, heaviest", 6_500),
        ])
    }

    /// A transfer, an acceptance, and the settlement of one card: the same each time it is called.
    pub async fn common(&self) -> Result<[Figure; 3]> {
        let World { alice, bob, .. } = &self.world;
        let dice = &mut Dice::new(Seed::from_hash([2; 32]));
        let decks = [self.hands[0].deck(3, 1, dice)?, self.hands[1].deck(3, 1, dice)?];
        let (_, [_, accept, _]) = self.duel(&decks).await?;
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
        let deck = ids(&self.hands[0].deck(1, 0, &mut Dice::new(Seed::from_hash([3; 32])))?);
        let opening = messages::open_contest(&self.world.terms(Set::Natomon, 0), &deck, 3600);
        for _ in 0..160 {
            game.signed_by(alice).send_unchecked(opening.clone()).await?;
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
            self.weigh_head().await?.named("A tournament of 9,960, with its round", 65_000),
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

    /// A stalemate needs its two leaders to fight first, so each deck is listed in the order that
    /// the duel's dice will undo. The clock is frozen and the test signs every round, so it knows them.
    async fn settling_100_turns(&self) -> Result<Figure> {
        let World { game, node, beacon, settings, .. } = &self.world;
        let fought = self.stalemate().await?;
        let status = game.read(messages::status()).await?;
        let due = node.clock()() + u64::from(settings.delay);
        let round = beacon.beacon().round_at(due).max(status.verified_round + 1);
        // The request before the duel's is the one that has the round verified.
        let seed = request_seed::<Sha2>(&beacon.sign(round), game.address(), status.requests + 2);

        let place = |card| Slot { card, items: Vec::new(), tactic: Tactic::Best };
        let mut orders = fought.each_ref().map(|deck| Deck((0..deck.0.len()).map(place).collect()));
        shuffle_fighters::<Sha2, _>(orders.each_mut(), seed);
        let mut listed = fought.clone();
        for side in 0..2 {
            for (place, fighter) in orders[side].0.iter().zip(&fought[side].0) {
                listed[side].0[place.card] = fighter.clone();
            }
        }
        let (id, [.., settle]) = self.duel(&listed).await?;
        let turns = self.world.contest(id).await?.outcome().map(|outcome| outcome.turns);
        ensure!(turns == Some(MAX_TURNS), "the stalemate lasted {turns:?} turns");
        Ok(settle)
    }

    /// Opening, accepting and settling.
    async fn duel(&self, decks: &[Lineup; 2]) -> Result<(ContestId, [Figure; 3])> {
        self.queue_a_mint().await?;
        let (id, [open, accept]) = self.pair(self.world.terms(Set::Natomon, TOKEN), decks).await?;
        Ok((id, [open, accept, self.settling_second().await?]))
    }

    /// Opening and accepting, under a might cap as clients have it.
    async fn pair(&self, terms: Terms, decks: &[Lineup; 2]) -> Result<(ContestId, [Figure; 2])> {
        let world @ World { alice, bob, game, .. } = &self.world;
        let terms = Terms { might_cap: Some(u32::MAX), ..terms };
        let [first, second] = decks.each_ref().map(ids);
        let open = self.weigh(alice, messages::open_contest(&terms, &first, 3600)).await?;
        let id = world.open(alice, &terms, &first).await?;
        let key = terms.window().map(|_| keys()[1].address());
        let acceptance = messages::accept_contest(&world.contest(id).await?, &second, key);
        let accept = self.weigh(bob, acceptance.clone()).await?;
        game.signed_by(bob).send(acceptance).await?;
        Ok((id, [open, accept]))
    }

    /// Settling one of alice's requests, once another request has had their round verified.
    async fn settling<R>(&self, request: Message<R>) -> Result<Figure> {
        self.queue_a_mint().await?;
        self.world.game.signed_by(&self.world.alice).send(request).await?;
        self.settling_second().await
    }

    async fn queue_a_mint(&self) -> Result<()> {
        let World { charlie, game, .. } = &self.world;
        Ok(game.signed_by(charlie).send(messages::mint(Set::Elemental, 1)).await.map(drop)?)
    }

    /// Settles the head, which verifies its round, and weighs the next request. Empties the queue.
    async fn settling_second(&self) -> Result<Figure> {
        let World { settler, game, .. } = &self.world;
        game.signed_by(settler).send(self.settle_head().await?).await?;
        let figure = self.weigh_head().await?;
        self.world.settle_all().await?;
        Ok(figure)
    }

    async fn weigh_head(&self) -> Result<Figure> {
        self.weigh(&self.world.settler, self.settle_head().await?).await
    }

    async fn settle_head(&self) -> Result<Message<u32>> {
        let World { game, beacon, .. } = &self.world;
        let head = game.read(messages::status()).await?.settled + 1;
        let round = game.read(messages::request(head)).await?.context("the queue is empty")?.round;
        Ok(messages::settle(round, beacon.sign(round), 1))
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
    figures.extend(Scales::start().await?.ladders().await?.into_iter().skip(1));
    let sparse = scales.common().await?;
    let (crowded, draw) = scales.crowded().await?;
    figures.push(draw);

    let mut text = format!(
        "The contract's code is {:.1} KiB (target: {}).\n\n{}",
        CODE.len() as f64 / 1024.0,
        CODE_TARGET / 1024,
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
