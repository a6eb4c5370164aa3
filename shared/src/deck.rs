//! The cards that one side brings to a fight, and when they are legal.

use crate::{
    Card, Hasher, Playable, Set,
    elemental::{SQUAD, Tier},
    natomon,
    protocol::Error,
};
use alloc::vec::Vec;
use codec::{Decode, Encode};
use scale_info::TypeInfo;

named_enum! {
    /// How a Natomon monster chooses between its attacks.
    #[derive(Default)]
    Tactic { First = "first", Second = "second", #[default] Best = "best" }
}

/// A fighter and its items. `C` is how cards are given: as ids, or as the cards themselves.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Slot<C> {
    pub card: C,
    /// Empty in every set but Natomon.
    pub items: Vec<C>,
    /// Ignored in every set but Natomon.
    pub tactic: Tactic,
}

/// Fighters, in their listed order. The text form is `CARD+ITEM:TACTIC,CARD`.
#[derive(Clone, Debug, Decode, Encode, Eq, PartialEq, TypeInfo)]
pub struct Deck<C>(pub Vec<Slot<C>>);

#[derive(Clone, Copy, Debug, Decode, Encode, Eq, PartialEq, TypeInfo, thiserror::Error)]
pub enum DeckError {
    #[error("The deck is empty. Name at least one card.")]
    Empty,
    #[error("A deck has at most 4 cards, of which at most 3 are monsters. Leave some out.")]
    TooManyCards,
    #[error("A card appears twice. Name each card once.")]
    RepeatedCard,
    #[error("A card is from another set. Use only cards of the set being played.")]
    WrongSet,
    #[error("A Gabimon fights alone. Name one card, with no items.")]
    OneCardOnly,
    #[error("An item can't fight. Attach it to a monster, as MONSTER+ITEM.")]
    ItemAsMonster,
    #[error("A monster can't be held as an item. Separate monsters with commas.")]
    MonsterAsItem,
    #[error("Two monsters share an element. Keep one of each element.")]
    RepeatedElement,
    #[error("A monster holds more items than it has slots. Move or drop an item.")]
    TooManyItems,
    #[error("A monster holds two items of one class. Move or drop one.")]
    RepeatedItemClass,
    #[error("An item has no durability left. Replace it.")]
    WornOut,
    #[error("A card's tier is above the duel's cap. Play a lower tier.")]
    AboveTierCap,
    #[error("Arenabots only play in tournaments. Use a number up to 9960.")]
    Arenabot,
    #[error(
        "Elementals fight alone or as a squad of three. Name one card or three, with no items."
    )]
    NotSquad,
}

/// What a fight allows of a deck.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct DeckLimits {
    /// The set that both decks come from.
    pub set: Set,
    /// The highest tier of Elemental that may play.
    pub tier_cap: Option<Tier>,
    /// The most might that a deck may have.
    pub might_cap: Option<u32>,
    /// How many Elementals the other side has brought, which this deck must match.
    pub squad: Option<u8>,
}

impl DeckLimits {
    /// Any legal deck of `set`.
    pub const fn of(set: Set) -> Self {
        Self { set, tier_cap: None, might_cap: None, squad: None }
    }

    pub fn check<H: Hasher, C: Playable>(&self, deck: &Deck<C>) -> Result<(), Error> {
        let might = deck.checked_might::<H>(self.set, self.tier_cap)?;
        match (self.squad, might, self.might_cap) {
            (Some(expected), ..) if deck.0.len() != usize::from(expected) => {
                Err(Error::WrongSquadSize { expected })
            }
            (_, Some(might), Some(cap)) if might > cap => Err(Error::AboveMightCap { might, cap }),
            _ => Ok(()),
        }
    }
}

pub(crate) const MAX_CARDS: usize = 4;
pub(crate) const MAX_MONSTERS: usize = 3;

impl<C> Deck<C> {
    pub fn single(card: C) -> Self {
        Self(alloc::vec![Slot { card, items: Vec::new(), tactic: Tactic::Best }])
    }

    /// Every card: each fighter, followed by its items.
    pub fn cards(&self) -> impl Iterator<Item = &C> {
        self.0.iter().flat_map(|slot| core::iter::once(&slot.card).chain(&slot.items))
    }

    /// Converts each card, as from a card to its id, and keeps the deck's shape.
    pub fn map<D>(&self, mut convert: impl FnMut(&C) -> D) -> Deck<D> {
        let Ok(deck) = self.try_map(|card| Ok::<_, core::convert::Infallible>(convert(card)));
        deck
    }

    /// [`Self::map`], for a conversion that can fail.
    pub fn try_map<D, E>(&self, mut rename: impl FnMut(&C) -> Result<D, E>) -> Result<Deck<D>, E> {
        let mut slots = Vec::with_capacity(self.0.len());
        for slot in &self.0 {
            let card = rename(&slot.card)?;
            let mut items = Vec::with_capacity(slot.items.len());
            for item in &slot.items {
                items.push(rename(item)?);
            }
            slots.push(Slot { card, items, tactic: slot.tactic });
        }
        Ok(Deck(slots))
    }

    /// The part of [`Self::check`] that needs no card to be looked up.
    pub fn check_size(&self) -> Result<(), DeckError> {
        let items: usize = self.0.iter().map(|slot| slot.items.len()).sum();
        match self.0.len() {
            0 => Err(DeckError::Empty),
            monsters @ ..=MAX_MONSTERS if monsters + items <= MAX_CARDS => Ok(()),
            _ => Err(DeckError::TooManyCards),
        }
    }
}

impl<C: Playable> Deck<C> {
    /// Checks that the deck may fight in `set`. `tier_cap` applies only to Elementals.
    pub fn check<H: Hasher>(&self, set: Set, tier_cap: Option<Tier>) -> Result<(), DeckError> {
        self.checked_might::<H>(set, tier_cap).map(drop)
    }

    /// One number that predicts who wins: the sum over the deck's fighters. `None` for Gabimon, and
    /// for a deck that is not legal.
    pub fn might<H: Hasher>(&self) -> Option<u32> {
        self.checked_might::<H>(self.0.first()?.card.card().set(), None).ok()?
    }

    fn checked_might<H: Hasher>(
        &self,
        set: Set,
        tier_cap: Option<Tier>,
    ) -> Result<Option<u32>, DeckError> {
        self.check_size()?;
        let mut seen = arrayvec::ArrayVec::<&Card, MAX_CARDS>::new();
        for card in self.cards().map(C::card) {
            if card.set() != set {
                return Err(DeckError::WrongSet);
            }
            if seen.contains(&card) {
                return Err(DeckError::RepeatedCard);
            }
            seen.push(card);
        }
        match (set, &seen[..]) {
            (Set::Natomon, _) => natomon::check_deck::<H, C>(self).map(Some),
            (Set::Elemental, cards) if cards.len() > self.0.len() => Err(DeckError::NotSquad),
            (Set::Elemental, cards) if cards.len() == 1 || cards.len() == SQUAD => {
                let mut might = 0;
                for card in cards {
                    let Card::Elemental(origin) = card else { continue };
                    let elemental = origin.roll();
                    if tier_cap.is_some_and(|cap| elemental.tier > cap) {
                        return Err(DeckError::AboveTierCap);
                    }
                    might += elemental.might();
                }
                Ok(Some(might))
            }
            (Set::Elemental, _) => Err(DeckError::NotSquad),
            (_, [Card::Gabimon(gabimon)]) if gabimon.is_arenabot() => Err(DeckError::Arenabot),
            (_, [_]) => Ok(None),
            _ => Err(DeckError::OneCardOnly),
        }
    }
}
