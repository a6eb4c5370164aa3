//! How cards and the small value types are written as JSON.

use crate::{
    Card, Seed, Set, Sha2, Side,
    elemental::Elemental,
    gabimon::Version,
    natomon::{Dna, Item, Monster, Natomon, Polymorph},
    protocol::Address,
};
use alloc::string::String;
use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize)]
struct Sheet {
    set: Set,
    #[serde(flatten)]
    face: Face,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Face {
    Monster {
        kind: &'static str,
        #[serde(flatten)]
        card: Monster,
    },
    Polymorph {
        kind: &'static str,
        class: &'static str,
        rarity: (),
        #[serde(flatten)]
        card: Polymorph,
    },
    Item {
        kind: &'static str,
        #[serde(flatten)]
        card: Item,
    },
    Elemental(Elemental),
    Gabimon {
        number: u16,
        species: u8,
        r#type: &'static str,
        versions: ArrayVec<Version, 3>,
        bonus: i32,
    },
}

impl Card {
    /// Everything that follows from the card, as one flat object.
    pub fn sheet(&self) -> impl Serialize + use<> {
        let face = match self {
            Self::Natomon(height) => match Natomon::new::<Sha2>(*height) {
                Natomon::Monster(card) => Face::Monster { kind: "monster", card },
                Natomon::Polymorph(card) => {
                    Face::Polymorph { kind: "monster", class: "polymorph", rarity: (), card }
                }
                Natomon::Item(card) => Face::Item { kind: "item", card },
            },
            Self::Elemental(origin) => Face::Elemental(origin.roll()),
            Self::Gabimon(card) => Face::Gabimon {
                number: card.number(),
                species: card.species(),
                r#type: card.kind().map_or("all", |kind| kind.name()),
                versions: card.versions().list(),
                bonus: card.versions().bonus(),
            },
        };
        Sheet { set: self.set(), face }
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

macro_rules! serialize_as_text {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )+};
}

macro_rules! deserialize_from_text {
    ($($type:ty),+) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(Error::custom)
            }
        }
    )+};
}

serialize_as_text!(Address, Card, Dna, Seed);
deserialize_from_text!(Address, Seed);
