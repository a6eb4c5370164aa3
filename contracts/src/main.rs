//! Chimera's contract. The messages here are thin: each concern has a module, and every rule is in
//! `chimera-rules`. A message that returns an error is reverted whole.
//!
//! The larger messages' functions are `#[inline(never)]`. Inlined into ink!'s dispatch, they would take
//! its stack frame past 2 KiB, beyond which each access to the frame needs more instructions.
#![cfg_attr(not(feature = "std"), no_std, no_main)]

extern crate alloc;

mod beacon;
mod contests;
mod erc721;
mod events;
mod game;
mod host;
mod ladders;
mod ledger;
mod market;
mod money;
mod ownership;
mod pools;
mod psp34;
mod queue;
mod refunds;
mod requests;
mod settlement;
mod succession;
mod tournaments;

#[ink::contract]
mod chimera {
    use crate::{
        erc721,
        game::{Game, Stored},
        host,
        psp34::{self, PSP34, PSP34Metadata},
    };
    use alloc::{string::String, vec::Vec};
    use chimera_rules::{
        Deck, Set,
        beacon::Signature,
        protocol::{
            self, Account, Amount, Beacon, CardId, CardRecord, ContestId, ContestRecord, DuelId,
            Error, Event, Kind, Listing, MatchId, Offer, Player, Predecessor, Purchase, Request,
            RequestId, Settings, Status, Terms,
            psp34::{Id, PSP34Error},
        },
        transcript::Proof,
    };

    #[ink(storage)]
    pub struct Chimera {
        game: Game,
    }

    impl Chimera {
        /// Deploys a game whose owner is the caller, and whose cards have no URI. The settings never change.
        #[ink(constructor)]
        pub fn new(settings: Settings, beacon: Beacon) -> Result<Self, Error> {
            Ok(Self { game: Game::deploy(settings, beacon, String::new())? })
        }

        /// Deploys a game whose owner is the caller. A card's `tokenURI` is `base_uri`, then its
        /// id, then `/metadata.json`. The settings and the base never change.
        #[ink(constructor)]
        pub fn new_with_base_uri(
            settings: Settings,
            beacon: Beacon,
            base_uri: String,
        ) -> Result<Self, Error> {
            Ok(Self { game: Game::deploy(settings, beacon, base_uri)? })
        }

        /// Deploys a successor, which opens once `copy_cards` has copied the cards that the game at
        /// `predecessor` has now. An empty `base_uri` means that cards have no URI.
        #[ink(constructor)]
        pub fn new_successor(
            settings: Settings,
            beacon: Beacon,
            base_uri: String,
            predecessor: protocol::Address,
        ) -> Result<Self, Error> {
            let mut game = Game::deploy(settings, beacon, base_uri)?;
            game.name_predecessor(predecessor)?;
            Ok(Self { game })
        }

        /// Copies up to `limit` of the predecessor's next cards, and at most 128. Returns how many
        /// are left.
        #[ink(message)]
        pub fn copy_cards(&mut self, limit: u32) -> Result<u32, Error> {
            self.game.copy_cards(limit)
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

        /// Requests a fight against a seat of about the deck's might, after which the deck takes a
        /// seat itself. The deck is copied and its items wear now.
        #[ink(message, payable)]
        pub fn enter_ladder(&mut self, set: Set, deck: Deck<CardId>) -> Result<RequestId, Error> {
            self.game.enter_ladder(set, &deck)
        }

        /// Settles up to `limit` of the oldest requests, which must be of beacon round `round`, and
        /// returns how many it settled.
        #[ink(message)]
        pub fn settle(
            &mut self,
            round: u64,
            signature: Signature,
            limit: u32,
        ) -> Result<u32, Error> {
            self.game.settle(round, &signature, limit)
        }

        /// Voids a queue whose head is 30 days overdue, refunds up to `limit` of the voided requests
        /// in order, and returns how many it refunded.
        #[ink(message)]
        pub fn refund(&mut self, limit: u32) -> Result<u32, Error> {
            self.game.refund(limit)
        }

        /// Offers a card at a price, or with no price withdraws the offer.
        #[ink(message)]
        pub fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
            self.game.offer_many(&[Offer { id, price }])
        }

        /// Makes or withdraws 1 to 32 offers, all or none.
        #[ink(message)]
        pub fn offer_many(&mut self, offers: Vec<Offer>) -> Result<(), Error> {
            self.game.offer_many(&offers)
        }

        /// Buys a card, unless its price or wear differs from `seen`. No Gabimon is sold while a
        /// draw's winners may be known.
        #[ink(message, payable)]
        pub fn buy(&mut self, id: CardId, seen: Listing) -> Result<(), Error> {
            self.game.buy(id, seen)
        }

        /// Adds the payment to the next tournament's pot.
        #[ink(message, payable)]
        pub fn sponsor(&mut self) -> Result<(), Error> {
            self.game.sponsor()
        }

        /// Requests the next tournament's draw, at the pot's expense. A draw needs two entrants, and
        /// a pot of five times its fee.
        #[ink(message)]
        pub fn request_draw(&mut self) -> Result<RequestId, Error> {
            self.game.request_draw()
        }

        /// Pays out the caller's credit.
        #[ink(message)]
        pub fn withdraw(&mut self) -> Result<Amount, Error> {
            self.game.withdraw(host::caller())
        }

        /// Pays the caller's credit to another address. A Substrate recipient must be mapped first,
        /// or the money goes to the address's fallback account instead.
        #[ink(message)]
        pub fn withdraw_to(&mut self, to: protocol::Address) -> Result<Amount, Error> {
            self.game.withdraw_to(to)
        }

        /// Announces the caller's name in an event, and stores nothing. An empty name removes the
        /// previous one.
        #[ink(message)]
        pub fn set_name(&mut self, name: String) -> Result<(), Error> {
            protocol::check_name(&name)?;
            self.game.emit(Event::Named { account: host::caller(), name });
            Ok(())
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
        pub fn settings(&self) -> Stored<Settings> {
            Stored(self.game.config().settings)
        }

        /// The beacon, which never changes.
        #[ink(message)]
        pub fn beacon(&self) -> Stored<Beacon> {
            Stored(self.game.config().beacon)
        }

        /// The game whose cards this one copies, if any.
        #[ink(message)]
        pub fn predecessor(&self) -> Option<Stored<Predecessor>> {
            self.game.predecessor()
        }

        /// The counters, and the latest block with events.
        #[ink(message)]
        pub fn status(&self) -> Stored<Status> {
            Stored(self.game.status.clone())
        }

        /// The exact payment for a mint, a fusion or evolution, a challenge, a ladder's entry or the
        /// opening of a duel, or the fee that the pot pays for a draw.
        #[ink(message)]
        pub fn quote(&self, purchase: Purchase) -> Result<Amount, Error> {
            self.game.config().settings.cost(purchase)
        }

        /// An address's card count, credit and fame.
        #[ink(message)]
        pub fn account(&self, address: protocol::Address) -> Stored<Account> {
            Stored(self.game.account(&address))
        }

        /// Up to 128 cards from `first`. A burned card is `None`.
        #[ink(message)]
        pub fn cards(&self, first: CardId, count: u32) -> Vec<Option<Stored<CardRecord>>> {
            self.game
                .card_page(first, count)
                .map(|id| self.game.card(id).ok().map(Stored))
                .collect()
        }

        /// A request that is still waiting.
        #[ink(message)]
        pub fn request(&self, id: RequestId) -> Option<Stored<Request>> {
            self.game.queued(id).map(|queued| Stored(queued.request))
        }

        /// A ladder's seats, newest first, each with the id of the request that entered it.
        #[ink(message)]
        pub fn ladder(&self, set: Set) -> Vec<Stored<(RequestId, Player)>> {
            self.game.seats(set)
        }

        /// The highest request that has been voided, or 0.
        #[ink(message)]
        pub fn voided(&self) -> RequestId {
            self.game.voided
        }
    }

    impl PSP34 for Chimera {
        #[ink(message)]
        fn collection_id(&self) -> Id {
            Id::Bytes(host::address().0.to_vec())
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
            let [owner, operator] = [owner, operator].map(|address| protocol::Address(address.0));
            psp34::allowance(&self.game, owner, operator, id)
        }

        #[ink(message)]
        fn approve(
            &mut self,
            operator: Address,
            id: Option<Id>,
            approved: bool,
        ) -> Result<(), PSP34Error> {
            psp34::approve(&mut self.game, protocol::Address(operator.0), id, approved)
        }

        #[ink(message)]
        fn transfer(&mut self, to: Address, id: Id, data: Vec<u8>) -> Result<(), PSP34Error> {
            // The standard passes `data` to a receiver's hook, but this transfer calls no hook.
            drop(data);
            psp34::transfer(&mut self.game, protocol::Address(to.0), &id)
        }

        #[ink(message)]
        fn total_supply(&self) -> u128 {
            (self.game.status.cards - self.game.status.burned).into()
        }
    }

    impl PSP34Metadata for Chimera {
        #[ink(message)]
        fn get_attribute(&self, id: Id, key: Vec<u8>) -> Option<Vec<u8>> {
            self.game.card(id.card()?).ok()?.card.attribute::<host::Precompiles>(&key)
        }
    }

    // Duels and matches.
    impl Chimera {
        /// Offers a duel or a match for `lifetime` seconds, and returns its number. Pays the stake,
        /// any bond and the base fee. The deck is copied and its items wear now.
        #[ink(message, payable)]
        pub fn open_contest(
            &mut self,
            terms: Terms,
            deck: Deck<CardId>,
            lifetime: u32,
        ) -> Result<u32, Error> {
            self.game.open_contest(terms, &deck, lifetime)
        }

        /// Takes the other side of the offer whose hash is `offer`, paying its stake and any bond.
        /// A duel joins the queue. A match starts, and `key` will sign the caller's moves.
        #[ink(message, payable)]
        pub fn accept_contest(
            &mut self,
            id: ContestId,
            offer: [u8; 32],
            deck: Deck<CardId>,
            key: Option<protocol::Address>,
        ) -> Result<(), Error> {
            self.game.accept_contest(id, offer, &deck, key)
        }

        /// Cuts an unaccepted duel's lifetime to 60 s from now. Only its opener may.
        #[ink(message)]
        pub fn cancel_duel(&mut self, duel: DuelId) -> Result<(), Error> {
            self.game.cancel_contest(Kind::Duel.id(duel))
        }

        /// Cuts an unaccepted match's lifetime to 60 s from now. Only its opener may.
        #[ink(message)]
        pub fn cancel_match(&mut self, id: MatchId) -> Result<(), Error> {
            self.game.cancel_contest(Kind::Match.id(id))
        }

        /// Refunds a duel that has expired unaccepted.
        #[ink(message)]
        pub fn close_duel(&mut self, duel: DuelId) -> Result<(), Error> {
            self.game.close_contest(Kind::Duel.id(duel))
        }

        /// Refunds a match that has expired unaccepted. Once a clock has run out, the first close
        /// starts a last call, and one at least 30 blocks later ends the match.
        #[ink(message)]
        pub fn close_match(&mut self, id: MatchId) -> Result<(), Error> {
            self.game.close_contest(Kind::Match.id(id))
        }

        /// Records a longer transcript, and settles the match if its fight is over. With `hurry`,
        /// it also starts the opponent's clock. The call is refused only if it can do neither, or
        /// if the proof is bad.
        #[ink(message)]
        pub fn advance_match(
            &mut self,
            id: MatchId,
            proof: Proof,
            hurry: bool,
        ) -> Result<(), Error> {
            self.game.advance_match(id, proof, hurry)
        }

        /// Starts a clock of one window against the side that must send the next message. Either
        /// player may.
        #[ink(message)]
        pub fn hurry_match(&mut self, id: MatchId) -> Result<(), Error> {
            self.game.hurry_match(id)
        }

        /// Up to 32 duels or matches from `first`.
        #[ink(message)]
        pub fn contests(&self, kind: Kind, first: u32, count: u32) -> Vec<Stored<ContestRecord>> {
            self.game.page_of_contests(kind, first, count)
        }

        /// The highest match id so far.
        #[ink(message)]
        pub fn match_count(&self) -> MatchId {
            self.game.newest_match
        }

        /// The match that `opener` opened with this key.
        #[ink(message)]
        pub fn match_with_key(
            &self,
            opener: protocol::Address,
            key: protocol::Address,
        ) -> Option<MatchId> {
            self.game.match_keys.get((opener, key))
        }

        /// How many matches an account has opened or accepted that have not ended.
        #[ink(message)]
        pub fn unfinished_matches(&self, account: protocol::Address) -> u32 {
            self.game.unfinished_matches(account)
        }
    }

    // ERC-721, under Solidity's selectors. Each function reads its own arguments, in
    // `erc721/mod.rs`. No ink! client could call them, so `cargo xtask contract` leaves them out of
    // the metadata.
    impl Chimera {
        #[ink(message, selector = 0x01ffc9a7)]
        pub fn erc721_supports_interface(&self) {
            erc721::supports_interface()
        }

        #[ink(message, selector = 0x06fdde03)]
        pub fn erc721_name(&self) {
            erc721::name()
        }

        #[ink(message, selector = 0x95d89b41)]
        pub fn erc721_symbol(&self) {
            erc721::symbol()
        }

        #[ink(message, selector = 0xc87b56dd)]
        pub fn erc721_token_uri(&self) {
            erc721::token_uri(&self.game)
        }

        #[ink(message, selector = 0x70a08231)]
        pub fn erc721_balance_of(&self) {
            erc721::balance_of(&self.game)
        }

        #[ink(message, selector = 0x6352211e)]
        pub fn erc721_owner_of(&self) {
            erc721::owner_of(&self.game)
        }

        #[ink(message, selector = 0x081812fc)]
        pub fn erc721_get_approved(&self) {
            erc721::get_approved(&self.game)
        }

        #[ink(message, selector = 0xe985e9c5)]
        pub fn erc721_is_approved_for_all(&self) {
            erc721::is_approved_for_all(&self.game)
        }

        #[ink(message, selector = 0x095ea7b3)]
        pub fn erc721_approve(&mut self) {
            erc721::approve(&mut self.game)
        }

        #[ink(message, selector = 0xa22cb465)]
        pub fn erc721_set_approval_for_all(&mut self) {
            erc721::set_approval_for_all(&mut self.game)
        }

        #[ink(message, selector = 0x23b872dd)]
        pub fn erc721_transfer_from(&mut self) {
            erc721::transfer_from(&mut self.game)
        }

        #[ink(message, selector = 0x42842e0e)]
        pub fn erc721_safe_transfer_from(&mut self) {
            erc721::safe_transfer_from(&mut self.game)
        }

        #[ink(message, selector = 0xb88d4fde)]
        pub fn erc721_safe_transfer_from_with_data(&mut self) {
            erc721::safe_transfer_from_with_data(&mut self.game)
        }
    }
}

#[cfg(feature = "std")]
fn main() -> serde_json::Result<()> {
    unsafe extern "Rust" {
        // `#[ink::contract]` defines this in an anonymous scope, so only its exported symbol can
        // reach it.
        safe fn __ink_generate_metadata() -> ink::metadata::InkProject;
    }
    serde_json::to_writer(std::io::stdout(), &__ink_generate_metadata())
}
