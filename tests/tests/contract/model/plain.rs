//! The contract's bookkeeping, written the plain way. A method returns `None` where it must refuse.

use chimera_rules::{
    Card, Deck, Seed, Set, Sha2, Side, challenge, duel,
    elemental::{Origin, Recipe},
    pool::MemoryPool,
    protocol::*,
    tournament,
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone)]
pub struct PlainDuel {
    pub opener: Address,
    pub terms: Terms,
    pub deck: Deck<CardId>,
    pub salt: [u8; 32],
    newest_card: CardId,
    pub deadline: Time,
    pub accepter: Option<(Address, Lineup)>,
    revealed: Option<Lineup>,
    pub live: bool,
}

#[derive(Clone)]
pub struct Plain {
    pub settings: Settings,
    pub beacon: Beacon,
    pub owner: Address,
    pub now: Time,
    pub cards: BTreeMap<CardId, CardRecord>,
    pub credits: BTreeMap<Address, Amount>,
    pub prizes: BTreeMap<CardId, Amount>,
    pub duels: Vec<PlainDuel>,
    pub queue: VecDeque<Request>,
    pub pot: Amount,
    pub last_card: CardId,
    pub settled: RequestId,
    pub names: BTreeMap<Address, String>,
    pub lapses: u32,
    pub operators: BTreeSet<(Address, Address)>,
    pools: [MemoryPool; 3],
    verified_round: u64,
    next_draw_at: Time,
}

pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Plain {
    pub fn new(settings: Settings, beacon: Beacon, owner: Address, now: Time) -> Self {
        Self {
            next_draw_at: now + u64::from(settings.tournament_period),
            settings,
            beacon,
            owner,
            now,
            cards: BTreeMap::new(),
            credits: BTreeMap::new(),
            prizes: BTreeMap::new(),
            duels: Vec::new(),
            queue: VecDeque::new(),
            pot: 0,
            last_card: 0,
            settled: 0,
            names: BTreeMap::new(),
            lapses: 0,
            operators: BTreeSet::new(),
            pools: Set::ALL.map(MemoryPool::new),
            verified_round: 0,
        }
    }

    /// Credits, prizes, the pot, and what waiting requests and live duels hold.
    pub fn owed(&self) -> Amount {
        let queued = self.queue.iter().map(|request| match request.work {
            Work::Duel { duel } => request.fee + 2 * self.duels[duel as usize - 1].terms.stake,
            Work::Draw { pot, .. } => request.fee + pot,
            _ => request.fee,
        });
        let held = self.duels.iter().filter(|duel| duel.live).map(|duel| self.held_for(duel));
        self.pot
            + self
                .credits
                .values()
                .chain(self.prizes.values())
                .copied()
                .chain(queued)
                .chain(held)
                .sum::<Amount>()
    }

    pub fn supply(&self, set: Set) -> u16 {
        let waiting = self.queue.iter().map(|request| match request.work {
            Work::Mint { set: minted, count } if minted == set => count.into(),
            Work::Craft { .. } if set == Set::Elemental => 1,
            _ => 0,
        });
        waiting.sum::<u16>()
            + self.cards.values().filter(|record| record.card.set() == set).count() as u16
    }

    pub fn mint(&mut self, by: Address, set: Set, count: u8) -> Option<()> {
        require((1..=20).contains(&count))?;
        let price = self.settings.prices[set as usize] * Amount::from(count);
        let for_pot = if set == Set::Gabimon {
            price * Amount::from(self.settings.pot_share) / 10_000
        } else {
            0
        };
        self.pot += for_pot;
        self.credit(self.owner, price - for_pot);
        self.enqueue(by, Purchase::Mint { set, count }, Work::Mint { set, count })
    }

    pub fn craft(&mut self, by: Address, ids: &[CardId]) -> Option<()> {
        let mut inputs = Vec::new();
        for id in ids {
            let Card::Elemental(origin) = self.held(by, *id)?.card else { return None };
            inputs.push(origin.roll());
            self.cards.remove(id);
        }
        let recipe = match &inputs[..] {
            [a, b, c] => Recipe::evolution([a, b, c]),
            _ => Recipe::fusion(&inputs[0], &inputs[1]),
        };
        self.enqueue(by, Purchase::Craft, Work::Craft { recipe: recipe?, burned: ids.into() })
    }

    pub fn challenge(&mut self, by: Address, deck: &Deck<CardId>) -> Option<()> {
        let lineup = self.enter(by, deck, Set::Natomon)?;
        self.enqueue(by, Purchase::Challenge, Work::Challenge { lineup })
    }

    pub fn transfer(&mut self, by: Address, to: Address, id: CardId) -> Option<()> {
        let record = self.cards.get_mut(&id)?;
        require(
            record.owner == by
                || record.approved == Some(by)
                || self.operators.contains(&(record.owner, by)),
        )?;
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

    pub fn listing(&self, id: CardId) -> Option<Listing> {
        let record = self.cards.get(&id)?;
        Some(Listing {
            price: record.price?,
            prize: *self.prizes.get(&id).unwrap_or(&0),
            wear: record.condition.wear,
        })
    }

    pub fn buy(&mut self, by: Address, id: CardId, seen: Listing) -> Option<()> {
        require(self.listing(id)? == seen)?;
        let CardRecord { owner, card, .. } = self.cards[&id];
        let royalty = seen.price * Amount::from(self.settings.royalty) / 10_000;
        match card {
            Card::Gabimon(_) if self.dice_may_be_public() => return None,
            Card::Gabimon(_) => self.pot += royalty,
            _ => self.credit(self.owner, royalty),
        }
        self.credit(owner, seen.price - royalty);
        require(by != owner).and(self.transfer(owner, by, id))
    }

    pub fn open(
        &mut self,
        opener: Address,
        terms: Terms,
        deck: Deck<CardId>,
        salt: [u8; 32],
        lifetime: u32,
    ) -> Option<()> {
        let (newest_card, deadline) = (self.last_card, self.now + u64::from(lifetime));
        self.duels.push(PlainDuel {
            opener,
            terms,
            deck,
            salt,
            newest_card,
            deadline,
            accepter: None,
            revealed: None,
            live: true,
        });
        require(lifetime > 0)
    }

    pub fn accept(&mut self, by: Address, index: usize, deck: &Deck<CardId>) -> Option<()> {
        let duel = self.duels.get(index)?;
        require(
            duel.live && duel.accepter.is_none() && self.now <= duel.deadline && by != duel.opener,
        )?;
        self.duels[index].accepter = Some((by, self.enter(by, deck, duel.terms.set)?));
        self.duels[index].deadline = self.now + u64::from(self.settings.reveal_window);
        Some(())
    }

    pub fn reveal(&mut self, index: usize, salt: [u8; 32]) -> Option<()> {
        let duel = self.duels.get(index)?.clone();
        require(
            duel.live && duel.accepter.is_some() && self.now <= duel.deadline && salt == duel.salt,
        )?;
        require(duel.deck.cards().all(|&id| id <= duel.newest_card))?;
        self.duels[index].revealed = Some(self.enter(duel.opener, &duel.deck, duel.terms.set)?);
        self.duels[index].live = false;
        self.credit(duel.opener, self.settings.bond);
        self.enqueue(
            duel.opener,
            Purchase::OpenDuel { stake: 0 },
            Work::Duel { duel: index as u32 + 1 },
        )
    }

    pub fn cancel(&mut self, by: Address, index: usize) -> Option<()> {
        let duel = self.duels.get_mut(index)?;
        require(duel.live && duel.accepter.is_none() && self.now <= duel.deadline)?;
        duel.deadline = duel.deadline.min(self.now + 60);
        require(by == duel.opener)
    }

    pub fn close(&mut self, index: usize) -> Option<()> {
        let duel = self.duels.get(index)?.clone();
        self.credit(
            duel.accepter.as_ref().map_or(duel.opener, |(accepter, _)| *accepter),
            self.held_for(&duel),
        );
        self.duels[index].live = false;
        require(duel.live && self.now > duel.deadline)
    }

    pub fn is_drawing(&self) -> bool {
        self.queue.iter().any(|request| matches!(request.work, Work::Draw { .. }))
    }

    pub fn request_draw(&mut self, by: Address) -> Option<()> {
        require(self.now >= self.next_draw_at && self.supply(Set::Gabimon) >= 2)?;
        require(!self.is_drawing())?;
        self.next_draw_at = self.now + u64::from(self.settings.tournament_period);
        let pot = std::mem::take(&mut self.pot).checked_sub(self.settings.fee(Purchase::Draw))?;
        self.enqueue(by, Purchase::Draw, Work::Draw { tournament: 0, entrants: 0, pot })
    }

    pub fn claim(&mut self, by: Address, id: CardId) -> Option<()> {
        self.held(by, id)?;
        let prize = self.prizes.remove(&id).filter(|&prize| prize > 0)?;
        self.credit(by, prize);
        Some(())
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
        require(self.queue.front()?.round == round)?;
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

    fn perform(&mut self, request: Request, seed: Seed) -> Option<()> {
        match request.work {
            Work::Mint { set, count } => (0..count).for_each(|index| {
                let card = self.pools[set as usize].draw(card_seed::<Sha2>(seed, index));
                self.create(request.by, card);
            }),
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
            Work::Duel { duel: id } => {
                let PlainDuel { opener, terms, accepter, revealed, .. } =
                    self.duels[id as usize - 1].clone();
                let (accepter, reply) = accepter?;
                let winner = duel::<Sha2, _>([&revealed?, &reply], seed, &mut ()).winner;
                for side in Side::BOTH {
                    self.credit([opener, accepter][winner.unwrap_or(side).index()], terms.stake);
                }
            }
            Work::Draw { pot, .. } => {
                let gabimon = |(&id, record): (&CardId, &CardRecord)| match record.card {
                    Card::Gabimon(card) => Some((card, (card.number(), id))),
                    _ => None,
                };
                let (mut field, ids): (Vec<_>, BTreeMap<_, _>) =
                    self.cards.iter().filter_map(gabimon).unzip();
                self.pot += pot;
                for prize in tournament::play(&mut field, seed, pot, |_| {}).prizes {
                    *self.prizes.entry(ids[&prize.number]).or_default() += prize.amount;
                    self.pot -= prize.amount;
                    let price = self.cards.get_mut(&ids[&prize.number])?.price.take();
                    self.lapses += u32::from(price.is_some());
                }
            }
        }
        Some(())
    }

    fn dice_may_be_public(&self) -> bool {
        let draws = self.queue.iter().filter(|request| matches!(request.work, Work::Draw { .. }));
        let early = u64::from(self.settings.delay) * 2 / 3;
        draws.map(|draw| draw.round).any(|round| {
            round <= self.verified_round || self.beacon.time_of(round) <= self.now + early
        })
    }

    fn create(&mut self, owner: Address, card: Card) {
        self.last_card += 1;
        let record =
            CardRecord { owner, card, condition: Default::default(), approved: None, price: None };
        self.cards.insert(self.last_card, record);
    }

    fn enter(&mut self, by: Address, deck: &Deck<CardId>, set: Set) -> Option<Lineup> {
        let entrant = |&id: &CardId| {
            self.held(by, id)
                .map(|r| Entrant { id, card: r.card, condition: r.condition })
                .ok_or(())
        };
        let lineup = deck.try_map(entrant).ok()?;
        lineup.check::<Sha2>(set, None).ok()?;
        for item in lineup.0.iter().flat_map(|slot| &slot.items) {
            self.held(by, item.id)?.condition = item.condition.worn(&item.card);
        }
        Some(lineup)
    }

    fn enqueue(&mut self, by: Address, purchase: Purchase, work: Work) -> Option<()> {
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

    fn held_for(&self, duel: &PlainDuel) -> Amount {
        self.settings.bond
            + self.settings.fees.base
            + duel.terms.stake * (1 + Amount::from(duel.accepter.is_some()))
    }

    fn credit(&mut self, account: Address, amount: Amount) {
        *self.credits.entry(account).or_default() += amount;
    }
}
