//! Writes the events that the contract would emit.

use chimera_client::{AccountId, BlockLog, Hash};
use chimera_play::{
    Event,
    ladder::MemoryLadder,
    older::{Seal, SealedEvent},
};
use chimera_rules::{
    Card, Condition, Deck, Hasher, Outcome, Seed, Set, Sha2, Side,
    beacon::EVMNET,
    elemental::{Origin, Recipe},
    gabimon::Gabimon,
    protocol::*,
    shuffle_fighters,
    tournament::{self, Standings},
};
use std::mem;

/// An account whose SS58 form is known.
pub const ALICE_ID: AccountId = AccountId([1; 32]);
pub const BOB: Address = Address([0xb0; 20]);
pub const CAROL: Address = Address([0xca; 20]);
pub const WINDOW: Time = 100;

pub fn alice() -> Address {
    ALICE_ID.address()
}

pub fn seed(number: u32) -> Seed {
    Seed::from_hash(Sha2::sha256(&number.to_le_bytes()))
}

pub fn elemental(number: u32) -> Card {
    Card::Elemental(Origin { seed: seed(number), recipe: Recipe::Mint })
}

pub fn gabimon(number: u16) -> Card {
    Card::Gabimon(Gabimon::new(number).unwrap())
}

fn terms(set: Set) -> Terms {
    Terms { set, stake: TOKEN, opponent: None, tier_cap: None, might_cap: None, mode: Mode::Duel }
}

#[derive(Default)]
pub struct Script {
    pub time: Time,
    pub block: u32,
    /// Card 1 first.
    pub cards: Vec<CardRecord>,
    events: Vec<Event>,
    requests: RequestId,
    /// How many there are of each kind.
    contests: [u32; 2],
    tournaments: u32,
    ladders: [MemoryLadder; 3],
}

impl Script {
    pub fn deployed() -> Self {
        let settings = Settings {
            prices: [100, 200, 300],
            fees: Fees { base: 10, card: 1, draw: 5 },
            bond: 50,
            royalty: 250,
            pot_share: 5000,
            delay: 1,
            tournament_period: 60,
        };
        let mut script = Self { time: 1_790_000_000, ..Self::default() };
        script.emit(Event::Deployed {
            owner: CAROL,
            settings,
            beacon: EVMNET,
            reveal_window: None,
        });
        script
    }

    /// Puts the events so far in the next block.
    pub fn seal(&mut self) -> BlockLog {
        let link = Event::Linked { previous: self.block, time: self.time };
        self.block += 1;
        let events = [link].into_iter().chain(mem::take(&mut self.events));
        let events = events.map(|event| (2, event)).collect();
        BlockLog { number: self.block, hash: Hash(seed(self.block).to_bytes()), events }
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn request(&mut self, by: Address, work: Work) -> RequestId {
        self.requests += 1;
        let request = Request { by, round: 7, fee: 11, work };
        self.emit(Event::Requested { id: self.requests, request });
        self.requests
    }

    fn settled(&mut self, by: Address, work: Work) -> RequestId {
        let request = self.request(by, work);
        self.settle(request);
        request
    }

    /// Voids the queue, and refunds `request`. What it gives back is left to the caller.
    pub fn refund(&mut self, request: RequestId) {
        self.emit(Event::QueueVoided { through: self.requests });
        self.emit(Event::Refunded { request });
    }

    fn settle(&mut self, request: RequestId) {
        self.emit(Event::Settled { request, seed: seed(request), settler: Address([0x5e; 20]) });
    }

    pub fn mint(&mut self, owner: Address, cards: impl IntoIterator<Item = Card>) {
        let cards: Vec<_> = cards.into_iter().collect();
        for batch in cards.chunks(MAX_MINT.into()) {
            let work = Work::Mint { set: batch[0].set(), count: batch.len() as u8 };
            let request = self.settled(owner, work);
            batch.iter().for_each(|&card| self.make(request, owner, card));
        }
    }

    fn make(&mut self, request: RequestId, owner: Address, card: Card) {
        let condition = Condition::default();
        self.cards.push(CardRecord { owner, card, condition, approved: None, price: None });
        let id = self.cards.len() as CardId;
        self.emit(Event::Minted { request, id, owner, card });
        self.events.push(Event::Transfer { from: None, to: Some(owner), id });
    }

    pub fn request_craft(&mut self, burned: &[CardId], recipe: Recipe) -> RequestId {
        let owner = self.record(burned[0]).owner;
        for &id in burned {
            self.events.push(Event::Transfer { from: Some(owner), to: None, id });
        }
        self.request(owner, Work::Craft { recipe, burned: burned.into() })
    }

    pub fn craft(&mut self, burned: &[CardId], recipe: Recipe) {
        let (request, owner) = (self.request_craft(burned, recipe), self.record(burned[0]).owner);
        self.settle(request);
        self.make(request, owner, Card::Elemental(Origin { seed: seed(request), recipe }));
    }

    pub fn offer(&mut self, id: CardId, price: Amount) {
        self.record(id).price = Some(price);
        self.emit(Event::Offered { id, price: Some(price) });
    }

    pub fn buy(&mut self, id: CardId, buyer: Address) {
        let price = self.record(id).price.take().unwrap();
        let seller = mem::replace(&mut self.record(id).owner, buyer);
        self.emit(Event::Credited { account: seller, amount: price });
        self.emit(Event::Sold { id, seller, buyer, price, royalty: 0 });
        self.events.push(Event::Transfer { from: Some(seller), to: Some(buyer), id });
    }

    pub fn set_condition(&mut self, id: CardId, condition: Condition) {
        self.record(id).condition = condition;
        self.emit(Event::ConditionChanged { id, condition });
    }

    /// Offers a duel for [`WINDOW`] seconds.
    pub fn open(&mut self, opener: Address, deck: &str, opponent: Option<Address>) -> ContestId {
        self.open_with(opener, deck, |terms| terms.opponent = opponent)
    }

    pub fn open_with(
        &mut self,
        account: Address,
        deck: &str,
        change: impl Fn(&mut Terms),
    ) -> ContestId {
        let opener = Player { account, lineup: self.lineup(deck) };
        let mut terms = terms(opener.lineup.0[0].card.card.set());
        change(&mut terms);
        let id = self.next_id(terms.kind());
        self.step(id, ContestEvent::Opened { terms, opener, expires: self.time + WINDOW });
        id
    }

    /// Gives a duel's request, or 0 for a match.
    pub fn accept(
        &mut self,
        id: ContestId,
        [opener, account]: [Address; 2],
        deck: &str,
    ) -> RequestId {
        let (request, stage) = match id.kind {
            Kind::Duel => {
                let request = self.request(opener, Work::Duel { duel: id.number });
                (request, Stage::Queued { request })
            }
            Kind::Match => (0, ContestRecord::paired_with(Some(account)).unwrap()),
        };
        let accepter = Player { account, lineup: self.lineup(deck) };
        self.step(id, ContestEvent::Accepted { accepter, stage });
        request
    }

    pub fn step(&mut self, id: ContestId, event: ContestEvent) {
        self.emit(Event::Contest { id, event });
    }

    pub fn duel(&mut self, players: [Address; 2], decks: [&str; 2]) -> Outcome {
        let id = self.open(players[0], decks[0], None);
        let request = self.accept(id, players, decks[1]);
        let (mut lineups, seed) = (decks.map(|deck| self.lineup(deck)), seed(request));
        shuffle_fighters::<Sha2, _>(lineups.each_mut(), seed);
        let outcome = chimera_rules::duel::<Sha2, _>(lineups.each_ref(), seed, &mut ());
        self.settle(request);
        self.step(id, ContestEvent::Fought { request, seed, outcome });
        outcome
    }

    /// A match that `winner` wins, with 1 fame, and whose moves are not recorded.
    pub fn finish_match(&mut self, players: [Address; 2], decks: [&str; 2], winner: Side) {
        let mode = Mode::Match { key: players[0], window: 600 };
        let id = self.open_with(players[0], decks[0], |terms| terms.mode = mode);
        self.accept(id, players, decks[1]);
        let outcome = Outcome { winner: Some(winner), fame: 1, ..Outcome::default() };
        self.step(id, ContestEvent::Settled { outcome, settler: players[0] });
    }

    /// An older game's duel, whose opener has [`WINDOW`] seconds left to reveal.
    pub fn accept_sealed(&mut self, [opener, account]: [Address; 2], deck: &str) -> ContestId {
        let accepter = Player { account, lineup: self.lineup(deck) };
        let (terms, due) = (terms(accepter.lineup.0[0].card.card.set()), self.time + WINDOW);
        let seal = Seal { commitment: [9; 32], fame_cap: None, due_block: 0 };
        let (id, stage) = (self.next_id(Kind::Duel), Stage::Queued { request: 0 });
        self.emit(Event::Sealed {
            id,
            event: SealedEvent::Opened { terms, opener, expires: due, seal },
        });
        self.emit(Event::Sealed { id, event: SealedEvent::Accepted { accepter, stage, due } });
        id
    }

    /// An older game's duel that its opener never revealed.
    pub fn forfeit_sealed(&mut self, players: [Address; 2], deck: &str) {
        let id = self.accept_sealed(players, deck);
        self.step(id, ContestEvent::Closed { forfeited_by: Some(Side::First) });
    }

    fn next_id(&mut self, kind: Kind) -> ContestId {
        self.contests[kind as usize] += 1;
        kind.id(self.contests[kind as usize])
    }

    pub fn challenge(&mut self, by: Address, deck: &str) -> (RequestId, Outcome) {
        let lineup = self.lineup(deck);
        let request = self.settled(by, Work::Challenge { lineup: lineup.clone() });
        let outcome = chimera_rules::challenge::<Sha2, _>(&lineup, seed(request), &mut ());
        self.emit(Event::ChallengeFought { request, outcome });
        (request, outcome)
    }

    pub fn request_entry(&mut self, by: Address, deck: &str) -> RequestId {
        let lineup = self.lineup(deck);
        let (set, might) = (lineup.0[0].card.card.set(), lineup.might::<Sha2>().unwrap());
        self.request(by, Work::Ladder { set, lineup, might })
    }

    pub fn settle_entry(&mut self, request: RequestId, account: Address, deck: &str) {
        let entrant = Player { account, lineup: self.lineup(deck) };
        let set = entrant.lineup.0[0].card.card.set();
        self.settle(request);
        let entered = self.ladders[set as usize].enter(request, set, entrant, seed(request));
        self.emit(entered);
    }

    pub fn enter_ladder(&mut self, by: Address, deck: &str) -> RequestId {
        let request = self.request_entry(by, deck);
        self.settle_entry(request, by, deck);
        request
    }

    pub fn request_draw(&mut self, pot: Amount) -> RequestId {
        self.tournaments += 1;
        let (tournament, entrants) = (self.tournaments, self.entrants().len() as u16);
        self.request(CAROL, Work::Draw { tournament, entrants, pot })
    }

    pub fn draw(&mut self, pot: Amount) -> Standings {
        let standings = self.draw_unpaid(pot);
        standings.prizes.iter().for_each(|prize| self.pay_prize(prize.number, prize.amount));
        standings
    }

    pub fn pay_prize(&mut self, number: u16, amount: Amount) {
        let (id, record) =
            (1..).zip(&self.cards).find(|(_, it)| it.card == gabimon(number)).unwrap();
        let owner = record.owner;
        self.emit(Event::PrizePaid { id, owner, amount });
        self.emit(Event::Credited { account: owner, amount });
    }

    /// An older game's draw, whose prizes wait to be claimed.
    pub fn draw_unpaid(&mut self, pot: Amount) -> Standings {
        let request = self.request_draw(pot);
        self.settle(request);
        let standings = tournament::play(&mut self.entrants(), seed(request), pot, |_| {});
        let (champion, prizes) =
            (standings.champion.map(Gabimon::number), standings.prizes.to_vec());
        self.emit(Event::TournamentDrawn {
            tournament: self.tournaments,
            request,
            champion,
            prizes,
        });
        standings
    }

    fn entrants(&self) -> Vec<Gabimon> {
        let entrant = |record: &CardRecord| match record.card {
            Card::Gabimon(card) => Some(card),
            _ => None,
        };
        self.cards.iter().filter_map(entrant).collect()
    }

    pub fn lineup(&mut self, deck: &str) -> Lineup {
        let entrant = |&id: &CardId| {
            let CardRecord { card, condition, .. } = *self.record(id);
            Ok::<_, ()>(Entrant { id, card, condition })
        };
        deck.parse::<Deck<CardId>>().unwrap().try_map(entrant).unwrap()
    }

    fn record(&mut self, id: CardId) -> &mut CardRecord {
        &mut self.cards[id as usize - 1]
    }
}
