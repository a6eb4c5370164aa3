//! Everything that the contract stores.
#![allow(clippy::type_complexity, reason = "ink! expands each field into a long type")]

use crate::{host, pools::Chunk, queue::Queued};
use alloc::{string::String, vec::Vec};
use chimera_rules::{
    Set,
    beacon::Signature,
    ladder::Seat,
    protocol::{
        Account, Address, Beacon, CardId, CardRecord, ContestId, ContestRecord, Error, Event,
        MatchId, Predecessor, RequestId, Settings, Status, VERSION, check_base_uri, encode,
    },
};
use ink::{
    scale::{Decode, Encode, EncodeLike, Output},
    storage::{Lazy, Mapping, traits::StorageKey},
};

/// A stored value can have at most 416 bytes. The rules crate's tests check that each record fits.
#[ink::storage_item]
#[derive(Default)]
#[cfg_attr(test, derive(Debug))]
pub struct Game {
    pub status: Stored<Status>,
    pub newest_match: MatchId,
    /// The requests up to this one that are still waiting can only be refunded.
    pub voided: RequestId,
    /// The predecessor's highest card id, or 0. Every request reads it, so it is not lazy.
    pub inherited: CardId,
    pub config: Lazy<Stored<Config>>,
    pub predecessor: Lazy<Stored<Predecessor>>,
    /// The signature of `status.verified_round`.
    pub signature: Lazy<Stored<Signature>>,
    pub accounts: Mapping<Address, Stored<Account>>,
    pub cards: Mapping<CardId, Stored<CardRecord>>,
    /// Has `(owner, operator)` if the operator may move all of the owner's cards.
    pub operators: Mapping<(Address, Address), ()>,
    pub pools: Mapping<(Set, u8), Stored<Chunk>>,
    /// Each Gabimon's id, by its number, since a draw knows only its entrants' numbers.
    pub gabimon_ids: Mapping<u16, CardId>,
    /// The waiting requests, and those whose decks have a seat on a ladder.
    pub requests: Mapping<RequestId, Stored<Queued>>,
    /// Each ladder's seats, newest first, in pages.
    pub ladders: Mapping<(Set, u8), Stored<Vec<Seat>>>,
    pub contests: Mapping<ContestId, Stored<ContestRecord>>,
    /// The match that each `(opener, key)` opened. The opener is included so that nobody can use up
    /// another player's key by copying it.
    pub match_keys: Mapping<(Address, Address), MatchId>,
    /// How many matches each account is in that have not ended. Clients keep a reserve for each.
    pub match_counts: Mapping<Address, u32>,
    /// What `tokenURI` puts before a card's id.
    pub base_uri: Lazy<String>,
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
        check_base_uri(&base_uri)?;
        let (mut game, owner) = (Self::default(), host::caller());
        game.status.next_draw_at = host::now() + u64::from(settings.tournament_period);
        game.emit(Event::Deployed { owner, settings: settings.clone(), beacon: beacon.clone() });
        game.config.set(&Stored(Config { owner, settings, beacon }));
        game.base_uri.set(&base_uri);
        game.emit(Event::Configured { version: VERSION, base_uri });
        Ok(game)
    }

    /// Writes the fields that are not lazy. ink! does this at the end of a message, so
    /// only a message that ends the call early needs to.
    #[inline(never)]
    pub fn save_root(&self) {
        ink::env::set_contract_storage(&crate::chimera::Chimera::KEY, self);
    }

    #[inline(never)]
    pub fn config(&self) -> Config {
        self.config.get().expect("the constructor stores it").0
    }
}

/// Lets ink! store another crate's type, for which this crate can't implement `StorageLayout`. It is
/// encoded by [`encode`], so a message that answers with one needs no second encoder.
#[derive(Decode, Default)]
#[cfg_attr(test, derive(Debug))]
#[codec(crate = ink::scale)]
pub struct Stored<T>(pub T);

impl<T: Encode> Encode for Stored<T> {
    fn encode_to<O: Output + ?Sized>(&self, output: &mut O) {
        output.write(&encode(&self.0));
    }
}

impl<T: Encode> EncodeLike for Stored<T> {}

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
