//! Chimera's contract. The messages here are thin: each concern has a module, and every rule is in
//! `chimera-rules`. A message that returns an error is reverted whole.
#![cfg_attr(not(feature = "std"), no_std, no_main)]

extern crate alloc;

mod beacon;
mod duels;
mod events;
mod game;
mod host;
mod ledger;
mod market;
mod money;
mod pools;
mod psp34;
mod queue;
mod requests;
mod settlement;
mod tournaments;

#[ink::contract]
mod chimera {
    use crate::{
        game::Game,
        psp34::{PSP34, PSP34Metadata},
    };
    use alloc::vec::Vec;
    use chimera_rules::{
        Deck, Set,
        beacon::Signature,
        protocol::{
            self, Account, Amount, Beacon, CardId, CardRecord, Duel, DuelId, Error, Listing,
            Proposal, Purchase, Request, RequestId, Settings, Status, Terms,
            psp34::{Id, PSP34Error},
        },
    };

    #[ink(storage)]
    pub struct Chimera {
        game: Game,
    }

    impl Chimera {
        /// Deploys a game whose owner is the caller. The settings never change.
        #[ink(constructor)]
        pub fn new(settings: Settings, beacon: Beacon) -> Result<Self, Error> {
            Game::deploy(settings, beacon).map(|game| Self { game })
        }

        /// Requests 1 to 20 cards.
        #[ink(message, payable)]
        pub fn mint(&mut self, set: Set, count: u8) -> Result<RequestId, Error> {
            self.game.mint(set, count)
        }

        /// Burns two Elementals, and requests their fusion.
        #[ink(message, payable)]
        pub fn fuse(&mut self, cards: [CardId; 2]) -> Result<RequestId, Error> {
            self.game.craft(&cards)
        }

        /// Burns three Elementals, and requests one of the next tier.
        #[ink(message, payable)]
        pub fn evolve(&mut self, cards: [CardId; 3]) -> Result<RequestId, Error> {
            self.game.craft(&cards)
        }

        /// Requests a fight against wild monsters.
        #[ink(message, payable)]
        pub fn challenge(&mut self, deck: Deck<CardId>) -> Result<RequestId, Error> {
            self.game.challenge(&deck)
        }

        /// Offers a duel for `lifetime` seconds.
        #[ink(message, payable)]
        pub fn open_duel(&mut self, terms: Terms, lifetime: u32) -> Result<DuelId, Error> {
            self.game.open_duel(terms, lifetime)
        }

        /// Takes the other side of a duel, paying its stake.
        #[ink(message, payable)]
        pub fn accept_duel(&mut self, duel: DuelId, deck: Deck<CardId>) -> Result<(), Error> {
            self.game.accept_duel(duel, &deck)
        }

        /// Shows the opener's deck, and requests the fight.
        #[ink(message)]
        pub fn reveal_duel(
            &mut self,
            duel: DuelId,
            deck: Deck<CardId>,
            salt: [u8; 32],
        ) -> Result<RequestId, Error> {
            self.game.reveal_duel(duel, &deck, &salt)
        }

        /// Ends a duel whose deadline has passed.
        #[ink(message)]
        pub fn close_duel(&mut self, duel: DuelId) -> Result<(), Error> {
            self.game.close_duel(duel)
        }

        /// Settles up to `limit` requests of `round` from the queue's head, and returns how many.
        #[ink(message)]
        pub fn settle(
            &mut self,
            round: u64,
            signature: Signature,
            limit: u32,
        ) -> Result<u32, Error> {
            self.game.settle(round, &signature, limit)
        }

        /// Offers a card at a price, or withdraws the offer.
        #[ink(message)]
        pub fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
            self.game.offer(id, price)
        }

        /// Buys a card, if it is still as the buyer saw it.
        #[ink(message, payable)]
        pub fn buy(&mut self, id: CardId, seen: Listing) -> Result<(), Error> {
            self.game.buy(id, seen)
        }

        /// Adds the payment to the next tournament's pot.
        #[ink(message, payable)]
        pub fn sponsor(&mut self) -> Result<(), Error> {
            self.game.sponsor()
        }

        /// Requests the next tournament's draw, at the pot's expense.
        #[ink(message)]
        pub fn request_draw(&mut self) -> Result<RequestId, Error> {
            self.game.request_draw()
        }

        /// Moves a card's prize to its owner's credit.
        #[ink(message)]
        pub fn claim(&mut self, id: CardId) -> Result<Amount, Error> {
            self.game.claim(id)
        }

        /// Pays out the caller's credit.
        #[ink(message)]
        pub fn withdraw(&mut self) -> Result<Amount, Error> {
            self.game.withdraw()
        }

        /// The owner's one power: naming a successor to a beacon that has stopped.
        #[ink(message)]
        pub fn propose_beacon(&mut self, beacon: Beacon) -> Result<(), Error> {
            self.game.propose_beacon(beacon)
        }

        /// Puts a proposed beacon to use, once its 30 days have passed.
        #[ink(message)]
        pub fn adopt_beacon(&mut self) -> Result<(), Error> {
            self.game.adopt_beacon()
        }

        /// The protocol that this contract speaks.
        #[ink(message)]
        pub fn version(&self) -> u32 {
            protocol::VERSION
        }

        /// Who receives mint fees and royalties.
        #[ink(message)]
        pub fn owner(&self) -> protocol::Address {
            self.game.config().owner
        }

        /// Prices and periods.
        #[ink(message)]
        pub fn settings(&self) -> Settings {
            self.game.config().settings
        }

        /// The beacon in use.
        #[ink(message)]
        pub fn beacon(&self) -> Beacon {
            self.game.config().beacon
        }

        /// The beacon that may replace it.
        #[ink(message)]
        pub fn proposal(&self) -> Option<Proposal> {
            self.game.proposal()
        }

        /// The counters, and the latest block with events.
        #[ink(message)]
        pub fn status(&self) -> Status {
            self.game.status.clone()
        }

        /// The exact payment for something.
        #[ink(message)]
        pub fn quote(&self, purchase: Purchase) -> Result<Amount, Error> {
            self.game.config().settings.cost(purchase)
        }

        /// An address's card count, credit and fame.
        #[ink(message)]
        pub fn account(&self, address: protocol::Address) -> Account {
            self.game.account(&address)
        }

        /// Up to 128 cards from `first`. A burned card is `None`.
        #[ink(message)]
        pub fn cards(&self, first: CardId, count: u32) -> Vec<Option<CardRecord>> {
            self.game.page_of_cards(first, count)
        }

        /// A card's unclaimed prize.
        #[ink(message)]
        pub fn prize(&self, id: CardId) -> Amount {
            self.game.card(id).map_or(0, |record| self.game.prize(&record.card))
        }

        /// A duel, at any stage.
        #[ink(message)]
        pub fn duel(&self, duel: DuelId) -> Option<Duel> {
            self.game.duel(duel).ok()
        }

        /// The duel that a commitment opened.
        #[ink(message)]
        pub fn duel_of(&self, opener: protocol::Address, commitment: [u8; 32]) -> Option<DuelId> {
            self.game.duel_of(&opener, &commitment)
        }

        /// A request that is not yet settled.
        #[ink(message)]
        pub fn request(&self, id: RequestId) -> Option<Request> {
            self.game.request(id)
        }
    }

    impl PSP34 for Chimera {
        #[ink(message)]
        fn collection_id(&self) -> Id {
            Id::Bytes(crate::host::address().0.to_vec())
        }

        #[ink(message)]
        fn balance_of(&self, owner: Address) -> u32 {
            self.game.account(&protocol::Address(owner.0)).cards
        }

        #[ink(message)]
        fn owner_of(&self, id: Id) -> Option<Address> {
            Some(self.game.card(id.card()?).ok()?.owner.0.into())
        }

        #[ink(message)]
        fn allowance(&self, owner: Address, operator: Address, id: Option<Id>) -> bool {
            self.game.allowance(protocol::Address(owner.0), protocol::Address(operator.0), id)
        }

        #[ink(message)]
        fn approve(
            &mut self,
            operator: Address,
            id: Option<Id>,
            approved: bool,
        ) -> Result<(), PSP34Error> {
            self.game.approve(protocol::Address(operator.0), id, approved)
        }

        #[ink(message)]
        fn transfer(&mut self, to: Address, id: Id, data: Vec<u8>) -> Result<(), PSP34Error> {
            // The standard passes `data` to a receiver's hook, and this contract calls none.
            drop(data);
            self.game.transfer(protocol::Address(to.0), &id)
        }

        #[ink(message)]
        fn total_supply(&self) -> u128 {
            (self.game.status.cards - self.game.status.burned).into()
        }
    }

    impl PSP34Metadata for Chimera {
        #[ink(message)]
        fn get_attribute(&self, id: Id, key: Vec<u8>) -> Option<Vec<u8>> {
            self.game.card(id.card()?).ok()?.card.attribute::<crate::host::Precompiles>(&key)
        }
    }
}

#[cfg(feature = "std")]
fn main() -> serde_json::Result<()> {
    unsafe extern "Rust" {
        // `#[ink::contract]` exports this under a fixed name, from a scope that has none.
        safe fn __ink_generate_metadata() -> ink::metadata::InkProject;
    }
    serde_json::to_writer(std::io::stdout(), &__ink_generate_metadata())
}
