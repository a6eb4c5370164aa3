//! Chimera's contract. The messages here are thin: each concern has a module, and every rule is in
//! `chimera-rules`. A message that returns an error is reverted whole.
#![cfg_attr(not(feature = "std"), no_std, no_main)]

extern crate alloc;

mod beacon;
mod duels;
mod erc721;
mod events;
mod game;
mod host;
mod invitations;
mod ledger;
mod market;
mod matches;
mod money;
mod ownership;
mod pools;
mod psp34;
mod queue;
mod requests;
mod settlement;
mod tournaments;

use chimera_rules::protocol::{ErrorV2, MAX_BATCH};

/// Refuses a batch that is empty, or has more than [`MAX_BATCH`] items.
fn batch<T>(items: &[T]) -> Result<&[T], ErrorV2> {
    if (1..=MAX_BATCH).contains(&items.len()) { Ok(items) } else { Err(ErrorV2::BadBatch) }
}

#[ink::contract]
mod chimera {
    use crate::{
        erc721,
        game::Game,
        host,
        psp34::{self, PSP34, PSP34Metadata},
    };
    use alloc::{string::String, vec::Vec};
    use chimera_rules::{
        Deck, Set,
        beacon::Signature,
        protocol::{
            self, Account, Amount, Beacon, CardId, CardRecord, Duel, DuelId, Error, ErrorV2,
            EventV2, Listing, Match, MatchId, MatchTerms, Offer, Proposal, Purchase, Request,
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
        ) -> Result<Self, ErrorV2> {
            protocol::check_base_uri(&base_uri)?;
            Ok(Self { game: Game::deploy(settings, beacon, base_uri)? })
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

        /// Offers a card at a price, or with no price withdraws the offer. The buyer gets whatever
        /// unclaimed prize the card has when this runs. To limit that prize, use `offer_many`.
        #[ink(message)]
        pub fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
            self.game.offer(id, price, Amount::MAX)
        }

        /// Buys a card, unless its price, prize or wear differs from `seen`. No Gabimon is sold
        /// while a draw is due.
        #[ink(message, payable)]
        pub fn buy(&mut self, id: CardId, seen: Listing) -> Result<(), Error> {
            self.game.buy(id, seen)
        }

        /// Adds the payment to the next tournament's pot.
        #[ink(message, payable)]
        pub fn sponsor(&mut self) -> Result<(), Error> {
            self.game.sponsor()
        }

        /// Requests the next tournament's draw, at the pot's expense. A draw needs two entrants.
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
            self.game.withdraw(host::caller())
        }

        /// Proposes a replacement for a beacon that has stopped. This is the one power that the
        /// deployment's owner has.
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

        /// The proposed replacement for the beacon, if there is one.
        #[ink(message)]
        pub fn proposal(&self) -> Option<Proposal> {
            self.game.proposal()
        }

        /// The counters, and the latest block with events.
        #[ink(message)]
        pub fn status(&self) -> Status {
            self.game.status.clone()
        }

        /// The exact payment for a mint, a fusion or evolution, a challenge or the opening of a
        /// duel, or the fee that the pot pays for a draw.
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
            self.game.card_page(first, count).map(|id| self.game.card(id).ok()).collect()
        }

        /// A card's unclaimed prize.
        #[ink(message)]
        pub fn prize(&self, id: CardId) -> Amount {
            self.game.prize_of_card(id)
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

    // Cancelling, batches, payouts to others, and names.
    impl Chimera {
        /// Cuts an unaccepted duel's lifetime to 60 s from now. Only its opener may.
        #[ink(message)]
        pub fn cancel_duel(&mut self, duel: DuelId) -> Result<(), ErrorV2> {
            self.game.cancel_duel(duel)
        }

        /// Makes or withdraws 1 to 32 offers, all or none.
        #[ink(message)]
        pub fn offer_many(&mut self, offers: Vec<Offer>) -> Result<(), ErrorV2> {
            self.game.offer_many(&offers)
        }

        /// Claims the prizes of 1 to 32 cards, all or none, and returns their sum.
        #[ink(message)]
        pub fn claim_many(&mut self, ids: Vec<CardId>) -> Result<Amount, ErrorV2> {
            self.game.claim_many(&ids)
        }

        /// Pays the caller's credit to another address. A Substrate recipient must be mapped first,
        /// or the money goes to the address's fallback account instead.
        #[ink(message)]
        pub fn withdraw_to(&mut self, to: protocol::Address) -> Result<Amount, ErrorV2> {
            self.game.withdraw_to(to)
        }

        /// Announces the caller's name in an event, and stores nothing. An empty name removes the
        /// previous one.
        #[ink(message)]
        pub fn set_name(&mut self, name: String) -> Result<(), ErrorV2> {
            protocol::check_name(&name)?;
            self.game.emit_v2(EventV2::Named { account: host::caller(), name });
            Ok(())
        }

        /// The unclaimed prizes of up to 128 cards from `first`.
        #[ink(message)]
        pub fn prizes(&self, first: CardId, count: u32) -> Vec<Amount> {
            self.game.card_page(first, count).map(|id| self.game.prize_of_card(id)).collect()
        }

        /// Up to 32 duels from `first`.
        #[ink(message)]
        pub fn duels(&self, first: DuelId, count: u32) -> Vec<Duel> {
            self.game.page_of_duels(first, count)
        }
    }

    // Matches.
    impl Chimera {
        /// Offers a match for `lifetime` seconds, paying its stake, the bond and the base fee.
        #[ink(message, payable)]
        pub fn open_match(&mut self, terms: MatchTerms, lifetime: u32) -> Result<MatchId, ErrorV2> {
            self.game.open_match(terms, lifetime)
        }

        /// Cuts an unaccepted match's lifetime to 60 s from now. Only its opener may.
        #[ink(message)]
        pub fn cancel_match(&mut self, id: MatchId) -> Result<(), ErrorV2> {
            self.game.cancel_match(id)
        }

        /// Takes the other side of a match, paying its stake and the bond. `key` will sign the moves.
        #[ink(message, payable)]
        pub fn accept_match(
            &mut self,
            id: MatchId,
            deck: Deck<CardId>,
            key: protocol::Address,
        ) -> Result<(), ErrorV2> {
            self.game.accept_match(id, &deck, key)
        }

        /// Shows the opener's deck, so that play can start.
        #[ink(message)]
        pub fn reveal_match(
            &mut self,
            id: MatchId,
            deck: Deck<CardId>,
            salt: [u8; 32],
        ) -> Result<(), ErrorV2> {
            self.game.reveal_match(id, &deck, &salt)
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
        ) -> Result<(), ErrorV2> {
            self.game.advance_match(id, proof, hurry)
        }

        /// Starts a clock of one window against the caller's opponent, who must send the next message.
        #[ink(message)]
        pub fn hurry_match(&mut self, id: MatchId) -> Result<(), ErrorV2> {
            self.game.advance_match(id, Proof::default(), true)
        }

        /// Ends a match whose deadline has passed.
        #[ink(message)]
        pub fn close_match(&mut self, id: MatchId) -> Result<(), ErrorV2> {
            self.game.close_match(id)
        }

        /// The highest match id so far.
        #[ink(message)]
        pub fn match_count(&self) -> MatchId {
            self.game.match_count()
        }

        /// Up to 32 matches from `first`.
        #[ink(message)]
        pub fn matches(&self, first: MatchId, count: u32) -> Vec<Match> {
            self.game.page_of_matches(first, count)
        }

        /// The match that a commitment opened.
        #[ink(message)]
        pub fn match_of(&self, opener: protocol::Address, commitment: [u8; 32]) -> Option<MatchId> {
            self.game.match_commitments.get((opener, commitment))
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
