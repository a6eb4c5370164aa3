//! Everything that the contract stores.
#![allow(clippy::type_complexity, reason = "ink! expands each field into a long type")]

use crate::{host, pools::Chunk};
use alloc::string::String;
use chimera_rules::{
    Set,
    beacon::Signature,
    protocol::{
        Account, Address, Amount, Beacon, CardId, CardRecord, Duel, DuelId, Error, Event, EventV2,
        Match, MatchId, Proposal, Request, RequestId, Settings, Status, VERSION,
    },
};
use ink::{
    scale::{Decode, Encode},
    storage::{Lazy, Mapping, traits::StorageKey},
};

/// A stored value can have at most 416 bytes. The rules crate's tests check that each record fits.
#[ink::storage_item]
#[derive(Default)]
#[cfg_attr(test, derive(Debug))]
pub struct Game {
    pub status: Stored<Status>,
    pub config: Lazy<Stored<Config>>,
    pub proposal: Lazy<Stored<Proposal>>,
    /// The signature of `status.verified_round`.
    pub signature: Lazy<Stored<Signature>>,
    pub accounts: Mapping<Address, Stored<Account>>,
    pub cards: Mapping<CardId, Stored<CardRecord>>,
    /// Has `(owner, operator)` if the operator may move all of the owner's cards.
    pub operators: Mapping<(Address, Address), ()>,
    pub pools: Mapping<(Set, u8), Stored<Chunk>>,
    pub requests: Mapping<RequestId, Stored<Request>>,
    pub duels: Mapping<DuelId, Stored<Duel>>,
    /// The key includes the opener, so that nobody can use up another player's commitment by
    /// copying it.
    pub commitments: Mapping<(Address, [u8; 32]), DuelId>,
    /// Unclaimed prizes, by Gabimon number, since a draw knows its entrants' numbers and not their
    /// ids.
    pub prizes: Mapping<u16, Amount>,
    /// By Gabimon number, the id of each that has ever been offered, so that a draw can end a
    /// winner's offer.
    pub offered_gabimon: Mapping<u16, CardId>,
    /// What `tokenURI` puts before a card's id.
    pub base_uri: Lazy<String>,
    /// The highest match id so far. Kept apart from `Status`, whose encoding was released before
    /// matches existed.
    pub newest_match: Lazy<MatchId>,
    pub matches: Mapping<MatchId, Stored<Match>>,
    /// The match that each opener's commitment opened.
    pub match_commitments: Mapping<(Address, [u8; 32]), MatchId>,
}

/// Stored as one value, since most messages need both the settings and the beacon.
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Config {
    pub owner: Address,
    pub settings: Settings,
    pub beacon: Beacon,
}

impl Game {
    pub fn deploy(settings: Settings, beacon: Beacon, base_uri: String) -> Result<Self, Error> {
        if !settings.is_valid() {
            return Err(Error::BadSettings);
        }
        crate::beacon::check(&beacon)?;
        let (mut game, owner) = (Self::default(), host::caller());
        game.status.next_draw_at = host::now() + u64::from(settings.tournament_period);
        game.emit(Event::Deployed { owner, settings: settings.clone(), beacon: beacon.clone() });
        game.config.set(&Stored(Config { owner, settings, beacon }));
        game.base_uri.set(&base_uri);
        game.emit_v2(EventV2::Configured { version: VERSION, base_uri });
        Ok(game)
    }

    /// Writes `status`, the only field that is not lazy. ink! does this at the end of a message, so
    /// only a message that ends the call early needs to.
    #[inline(never)]
    pub fn save_status(&self) {
        ink::env::set_contract_storage(&crate::chimera::Chimera::KEY, self);
    }

    #[inline(never)]
    pub fn config(&self) -> Config {
        self.config.get().expect("the constructor stores it").0
    }
}

/// Lets ink! store another crate's type, for which this crate can't implement `StorageLayout`.
#[derive(Decode, Default, Encode)]
#[cfg_attr(test, derive(Debug))]
#[codec(crate = ink::scale)]
pub struct Stored<T>(pub T);

impl<T> core::ops::Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> core::ops::DerefMut for Stored<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

#[cfg(feature = "std")]
mod layout {
    use super::Stored;
    use ink::{
        metadata::layout::{Layout, LeafLayout},
        primitives::Key,
        scale_info::{Type, TypeInfo},
        storage::traits::StorageLayout,
    };

    impl<T: TypeInfo> TypeInfo for Stored<T> {
        type Identity = T::Identity;

        fn type_info() -> Type {
            T::type_info()
        }
    }

    impl<T: TypeInfo + 'static> StorageLayout for Stored<T> {
        fn layout(key: &Key) -> Layout {
            Layout::Leaf(LeafLayout::from_key::<T>(key.into()))
        }
    }
}
