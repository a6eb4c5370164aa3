//! The contract's bookkeeping, written the plain way. A method returns `None` where it must refuse.

use super::contests::PlainContest;
use chimera_play::ladder::Seated;
use chimera_rules::{
    Card, Deck, Seed, Set, Sha2, Side, challenge,
    elemental::{Origin, Recipe},
    pool::MemoryPool,
    protocol::*,
    tournament,
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone)]
pub struct Plain {
    pub settings: Settings,
    pub beacon: Beacon,
    pub owner: Address,
    pub now: Time,
    /// The block that the next call lands in.
    pub block: u32,
    pub cards: BTreeMap<CardId, CardRecord>,
    pub credits: BTreeMap<Address, Amount>,
    pub contests: Vec<PlainContest>,
    pub queue: VecDeque<Request>,
    /// Three players never fill one.
    pub ladders: BTreeMap<Set, Vec<Seated>>,
    pub pot: Amount,
    pub last_card: CardId,
    pub settled: RequestId,
    pub names: BTreeMap<Address, String>,
    pub operators: BTreeSet<(Address, Address)>,
    /// The refunds, prizes and endings that the game has come upon.
    pub seen: Vec<&'static str>,
    pools: [MemoryPool; 3],
    burned: BTreeMap<CardId, Card>,
    voided: RequestId,
    verified_round: u64,
    next_draw_at: Time,
}

pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn new_record(owner: Address, card: Card) -> CardRecord {
    CardRecord { owner, card, condition: Default::default(), approved: None, price: None }
}

impl Plain {
    pub fn new(settings: Settings, beacon: Beacon, owner: Address, now: Time) -> Self {
        Self {
            next_draw_at: now + u64::from(settings.tournament_period),
            settings,
            beacon,
            owner,
            now,
            block: 0,
            cards: BTreeMap::new(),
            credits: BTreeMap::new(),
            contests: Vec::new(),
            queue: VecDeque::new(),
            ladders: BTreeMap::new(),
            pot: 0,
            last_card: 0,
            settled: 0,
            names: BTreeMap::new(),
            voided: 0,
            burned: BTreeMap::new(),
            seen: Vec::new(),
            operators: BTreeSet::new(),
            pools: Set::ALL.map(MemoryPool::new),
            verified_round: 0,
        }
    }

    /// Credits, the pot, and what waiting requests and live contests hold.
    pub fn owed(&self) -> Amount {
        let queued = self.queue.iter().map(|request| self.held_for(request));
        let contests = self.contests.iter().map(PlainContest::held);
        self.pot + self.credits.values().copied().chain(queued).chain(contests).sum::<Amount>()
    }

    pub fn supply(&self, set: Set) -> u16 {
        let waiting = self.queue.iter().map(|request| match request.work {
            Work::Mint { set: minted, count } if minted == set => count.into(),
            Work::Craft { ref burned, .. } if set == Set::Elemental => burned.len() as u16,
            _ => 0,
        });
        waiting.sum::<u16>()
            + self.cards.values().filter(|record| record.card.set() == set).count() as u16
    }

    pub fn mint(&mut self, by: Address, set: Set, count: u8) -> Option<()> {
        require((1..=20).contains(&count))?;
        self.enqueue(by, Purchase::Mint { set, count }, Work::Mint { set, count })
    }

    pub fn craft(&mut self, by: Address, ids: &[CardId]) -> Option<()> {
        let mut inputs = Vec::new();
        for id in ids {
            let Card::Elemental(origin) = self.held(by, *id)?.card else { return None };
            inputs.push(origin.roll());
            self.burned.insert(*id, self.cards.remove(id)?.card);
        }
        let recipe = match &inputs[..] {
            [a, b, c] => Recipe::evolution([a, b, c]),
            _ => Recipe::fusion(&inputs[0], &inputs[1]),
        };
        self.enqueue(by, Purchase::Craft, Work::Craft { recipe: recipe?, burned: ids.into() })
    }

    pub fn challenge(&mut self, by: Address, deck: &Deck<CardId>) -> Option<()> {
        let lineup = self.enter(by, deck, Set::Natomon, None)?;
        self.enqueue(by, Purchase::Challenge, Work::Challenge { lineup })
    }

    pub fn enter_ladder(&mut self, by: Address, set: Set, deck: &Deck<CardId>) -> Option<()> {
        require(set == Set::Natomon || (set == Set::Elemental && deck.0.len() == 3))?;
        let lineup = self.enter(by, deck, set, None)?;
        let might = lineup.might::<Sha2>()?;
        self.enqueue(by, Purchase::Challenge, Work::Ladder { set, lineup, might })
    }

    pub fn transfer(&mut self, by: Address, to: Address, id: CardId) -> Option<()> {
        let is_frozen = self.is_frozen(id);
        let record = self.cards.get_mut(&id)?;
        let is_trusted =
            record.approved == Some(by) || self.operators.contains(&(record.owner, by));
        require(record.owner == by || (is_trusted && !is_frozen))?;
        (record.owner, record.approved, record.price) = (to, None, None);
        Some(())
    }

    pub fn approve_one(&mut self, by: Address, operator: Address, id: CardId) -> Option<()> {
        let record = self.cards.get_mut(&id)?;
        record.approved = Some(operator);
        require(
            operator != record.owner
                && (by == record.owner || self.operators.contains(&(record.owner, by))),
        )
    }

    pub fn approve_all(&mut self, by: Address, operator: Address, approved: bool) -> Option<()> {
        _ = if approved {
            self.operators.insert((by, operator))
        } else {
            self.operators.remove(&(by, operator))
        };
        require(by != operator)
    }

    pub fn offer(&mut self, by: Address, id: CardId, price: Option<Amount>) -> Option<()> {
        let before = std::mem::replace(&mut self.held(by, id)?.price, price);
        require(price != Some(0) && price.or(before).is_some())
    }

    pub fn offer_many(&mut self, by: Address, offers: &[Offer]) -> Option<()> {
        offers.iter().try_for_each(|offer| self.offer(by, offer.id, offer.price))?;
        require((1..=32).contains(&offers.len()))
    }

    pub fn listing(&self, id: CardId) -> Option<Listing> {
        let record = self.cards.get(&id)?;
        Some(Listing { price: record.price?, wear: record.condition.wear })
    }

    pub fn buy(&mut self, by: Address, id: CardId, seen: Listing) -> Option<()> {
        require(self.listing(id)? == seen && !self.is_frozen(id))?;
        let CardRecord { owner, card, .. } = self.cards[&id];
        let royalty = seen.price * Amount::from(self.settings.royalty) / 10_000;
        match card {
            Card::Gabimon(_) => self.pot += royalty,
            _ => self.credit(self.owner, royalty),
        }
        self.credit(owner, seen.price - royalty);
        require(by != owner).and(self.transfer(owner, by, id))
    }

    pub fn is_drawing(&self) -> bool {
        self.queue.iter().any(|request| matches!(request.work, Work::Draw { .. }))
    }

    pub fn request_draw(&mut self, by: Address) -> Option<()> {
        require(self.now >= self.next_draw_at && self.supply(Set::Gabimon) >= 2)?;
        require(!self.is_drawing())?;
        self.next_draw_at = self.now + u64::from(self.settings.tournament_period);
        let (pot, fee) = (std::mem::take(&mut self.pot), self.settings.fee(Purchase::Draw));
        require(pot >= 5 * fee)?;
        self.enqueue(by, Purchase::Draw, Work::Draw { tournament: 0, entrants: 0, pot: pot - fee })
    }

    pub fn withdraw(&mut self, by: Address) -> Option<()> {
        require(self.credits.remove(&by)? > 0)
    }

    pub fn withdraw_to(&mut self, by: Address, to: Address) -> Option<()> {
        require(to != Address::default()).and(self.withdraw(by))
    }

    pub fn set_name(&mut self, by: Address, name: &str) -> Option<()> {
        self.names.insert(by, name.into());
        require(!name.contains(' '))
    }

    pub fn settle(
        &mut self,
        by: Address,
        round: u64,
        limit: u32,
        seed_of: impl Fn(RequestId) -> Seed,
    ) -> Option<()> {
        require(self.queue.front()?.round == round && self.voided <= self.settled)?;
        self.verified_round = round;
        for _ in 0..limit {
            if let Some(request) = self.queue.pop_front_if(|request| request.round == round) {
                self.settled += 1;
                self.credit(by, request.fee);
                self.perform(request, seed_of(self.settled))?;
            }
        }
        Some(())
    }

    /// The seconds since the round of the queue's head was due.
    pub fn overdue(&self) -> Time {
        self.queue
            .front()
            .map_or(0, |head| self.now.saturating_sub(self.beacon.time_of(head.round)))
    }

    pub fn refund(&mut self, limit: u32) -> Option<()> {
        if self.voided <= self.settled {
            require(self.overdue() >= 30 * 86_400)?;
            self.voided = self.settled + self.queue.len() as u32;
        }
        for _ in 0..limit.min(self.voided - self.settled) {
            let request = self.queue.pop_front()?;
            self.settled += 1;
            match request.work {
                Work::Duel { duel } => self.void_duel(duel)?,
                Work::Draw { .. } => self.pot += self.held_for(&request),
                _ => self.credit(request.by, self.held_for(&request)),
            }
            if let Work::Craft { burned, .. } = request.work {
                for id in burned {
                    self.cards.insert(id, new_record(request.by, self.burned[&id]));
                }
                self.seen.push("a refunded craft");
            }
        }
        Some(())
    }

    fn perform(&mut self, request: Request, seed: Seed) -> Option<()> {
        match request.work {
            Work::Mint { set, count } => {
                for index in 0..count {
                    let card = self.pools[set as usize].draw(card_seed::<Sha2>(seed, index));
                    self.create(request.by, card);
                }
                let price = self.settings.prices[set as usize] * Amount::from(count);
                let pot_share = if set == Set::Gabimon { self.settings.pot_share } else { 0 };
                let for_pot = price * Amount::from(pot_share) / 10_000;
                self.pot += for_pot;
                self.credit(self.owner, price - for_pot);
            }
            Work::Craft { recipe, .. } => {
                self.create(
                    request.by,
                    Card::Elemental(Origin { seed: card_seed::<Sha2>(seed, 0), recipe }),
                );
            }
            Work::Challenge { lineup } => {
                let won = challenge::<Sha2, _>(&lineup, seed, &mut ()).winner == Some(Side::First);
                for slot in lineup.0 {
                    self.cards.get_mut(&slot.card.id)?.condition.wins += u8::from(won);
                }
            }
            Work::Ladder { set, lineup, .. } => {
                let seats = self.ladders.entry(set).or_default();
                let is_entered = |card: &Entrant| lineup.cards().any(|it| it.id == card.id);
                seats.retain(|it| it.account != request.by && !it.lineup.cards().any(is_entered));
                seats.insert(0, Seated { id: self.settled, account: request.by, lineup });
            }
            Work::Duel { duel } => self.fight_duel(duel, seed)?,
            Work::Draw { pot, .. } => {
                let gabimon = |record: &CardRecord| match record.card {
                    Card::Gabimon(card) => Some((card, (card.number(), record.owner))),
                    _ => None,
                };
                let (mut field, holders): (Vec<_>, BTreeMap<_, _>) =
                    self.cards.values().filter_map(gabimon).unzip();
                self.pot += pot;
                for prize in tournament::play(&mut field, seed, pot, |_| {}).prizes {
                    self.credit(holders[&prize.number], prize.amount);
                    self.pot -= prize.amount;
                    self.seen.push("a prize");
                }
            }
        }
        Some(())
    }

    /// Whether a card is a Gabimon that may be known to have won.
    fn is_frozen(&self, id: CardId) -> bool {
        let is_gabimon =
            self.cards.get(&id).is_some_and(|record| record.card.set() == Set::Gabimon);
        let draws = self.queue.iter().filter(|request| matches!(request.work, Work::Draw { .. }));
        let early = u64::from(self.settings.delay) * 2 / 3;
        is_gabimon
            && draws.map(|draw| draw.round).any(|round| {
                round <= self.verified_round || self.beacon.time_of(round) <= self.now + early
            })
    }

    fn create(&mut self, owner: Address, card: Card) {
        self.last_card += 1;
        self.cards.insert(self.last_card, new_record(owner, card));
    }

    pub fn enter(
        &mut self,
        by: Address,
        deck: &Deck<CardId>,
        set: Set,
        might_cap: Option<u32>,
    ) -> Option<Lineup> {
        let entrant = |&id: &CardId| {
            self.held(by, id)
                .map(|r| Entrant { id, card: r.card, condition: r.condition })
                .ok_or(())
        };
        let lineup = deck.try_map(entrant).ok()?;
        lineup.check::<Sha2>(set, None).ok()?;
        require(
            might_cap.is_none_or(|cap| lineup.might::<Sha2>().is_some_and(|might| might <= cap)),
        )?;
        for item in lineup.0.iter().flat_map(|slot| &slot.items) {
            self.held(by, item.id)?.condition = item.condition.worn(&item.card);
        }
        Some(lineup)
    }

    pub fn enqueue(&mut self, by: Address, purchase: Purchase, work: Work) -> Option<()> {
        require(self.overdue() <= 3600)?;
        let round = self
            .beacon
            .round_at(self.now + u64::from(self.settings.delay))
            .max(self.verified_round + 1);
        self.queue.push_back(Request { by, round, fee: self.settings.fee(purchase), work });
        Some(())
    }

    fn held(&mut self, by: Address, id: CardId) -> Option<&mut CardRecord> {
        self.cards.get_mut(&id).filter(|record| record.owner == by)
    }

    fn held_for(&self, request: &Request) -> Amount {
        match request.work {
            Work::Mint { set, count } => {
                request.fee + self.settings.prices[set as usize] * Amount::from(count)
            }
            // The duel itself holds its fee.
            Work::Duel { .. } => 0,
            Work::Draw { pot, .. } => request.fee + pot,
            Work::Craft { .. } | Work::Challenge { .. } | Work::Ladder { .. } => request.fee,
        }
    }

    pub fn credit(&mut self, account: Address, amount: Amount) {
        *self.credits.entry(account).or_default() += amount;
    }
}
