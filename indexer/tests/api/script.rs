//! Writes the events that the contract would emit.

use chimera_client::{AccountId, BlockLog, Hash};
use chimera_play::Event;
use chimera_rules::{
    Card, Condition, Deck, Hasher, Outcome, Seed, Set, Sha2,
    beacon::EVMNET,
    elemental::{Origin, Recipe},
    gabimon::Gabimon,
    protocol::*,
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

#[derive(Default)]
pub struct Script {
    pub time: Time,
    pub block: u32,
    /// Card 1 first.
    pub cards: Vec<CardRecord>,
    events: Vec<Event>,
    requests: RequestId,
    duels: DuelId,
    tournaments: u32,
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
            reveal_window: WINDOW as u32,
            tournament_period: 60,
        };
        let mut script = Self { time: 1_790_000_000, ..Self::default() };
        script.emit(Event::Deployed { owner: CAROL, settings, beacon: EVMNET });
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

    pub fn craft(&mut self, burned: &[CardId], recipe: Recipe) {
        let owner = self.record(burned[0]).owner;
        for &id in burned {
            self.events.push(Event::Transfer { from: Some(owner), to: None, id });
        }
        let request = self.settled(owner, Work::Craft { recipe, burned: burned.into() });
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

    pub fn open(&mut self, opener: Address, set: Set, opponent: Option<Address>) -> DuelId {
        self.duels += 1;
        let terms = Terms { set, commitment: [9; 32], stake: TOKEN, opponent, tier_cap: None };
        self.emit(Event::DuelOpened {
            duel: self.duels,
            opener,
            terms,
            deadline: self.time + WINDOW,
        });
        self.duels
    }

    pub fn accept(&mut self, duel: DuelId, accepter: Address, deck: &str) {
        let (lineup, deadline) = (self.lineup(deck), self.time + WINDOW);
        self.emit(Event::DuelAccepted { duel, accepter, lineup, deadline });
    }

    pub fn duel(&mut self, players: [Address; 2], decks: [&str; 2]) -> Outcome {
        let [first, second] = decks.map(|deck| self.lineup(deck));
        let duel = self.open(players[0], first.0[0].card.card.set(), None);
        self.accept(duel, players[1], decks[1]);
        let request = self.request(players[0], Work::Duel { duel });
        let outcome = chimera_rules::duel::<Sha2, _>([&first, &second], seed(request), &mut ());
        self.emit(Event::DuelRevealed { duel, lineup: first, request });
        self.settle(request);
        self.emit(Event::DuelFought { duel, request, outcome });
        outcome
    }

    pub fn challenge(&mut self, by: Address, deck: &str) -> (RequestId, Outcome) {
        let lineup = self.lineup(deck);
        let request = self.settled(by, Work::Challenge { lineup: lineup.clone() });
        let outcome = chimera_rules::challenge::<Sha2, _>(&lineup, seed(request), &mut ());
        self.emit(Event::ChallengeFought { request, outcome });
        (request, outcome)
    }

    pub fn request_draw(&mut self, pot: Amount) -> RequestId {
        self.tournaments += 1;
        let (tournament, entrants) = (self.tournaments, self.entrants().len() as u16);
        self.request(CAROL, Work::Draw { tournament, entrants, pot })
    }

    pub fn draw(&mut self, pot: Amount) -> Standings {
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
