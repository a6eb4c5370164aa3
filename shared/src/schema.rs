//! The OpenAPI schemas of the types that JSON has as a name, as text or as a number.

use crate::{
    Card, Seed, Set, Side, Tactic, TraitValue, elemental, gabimon, natomon,
    protocol::{Address, ContestStatus, Kind},
};
use std::borrow::Cow;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{Object, ObjectBuilder, OneOfBuilder, RefOr, Schema, Type},
};

macro_rules! schemas {
    ($($type:ty as $name:ident = $schema:expr;)+) => {$(
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $type {
            fn name() -> Cow<'static, str> {
                stringify!($name).into()
            }
        }
    )+};
}

macro_rules! enums {
    ($($type:ty as $name:ident,)+) => {
        schemas! { $($type as $name = text().enum_values(Some(<$type>::ALL.map(<$type>::name)));)+ }
    };
}

fn text() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

enums! {
    ContestStatus as ContestStatus,
    Kind as ContestKind,
    Set as CardSet,
    Tactic as Tactic,
    elemental::Element as ElementalElement,
    elemental::Tier as Tier,
    gabimon::Version as GabimonVersion,
    natomon::Element as NatomonElement,
    natomon::Gender as Gender,
    natomon::ItemClass as ItemClass,
    natomon::MonsterClass as MonsterClass,
    natomon::Mutation as Mutation,
    natomon::Rarity as NatomonRarity,
    natomon::Stat as Stat,
}

schemas! {
    Address as Address = text().pattern(Some("^0x[0-9a-f]{40}$"));
    Card as CardName = text()
        .description(Some("A Natomon's height, an Elemental's seed or a Gabimon's number."));
    natomon::Dna as Dna = text().pattern(Some("^[0-9a-f]{64}$"));
    Seed as Seed = text().pattern(Some("^[0-9a-f]{64}$"));
    Side as Side = ObjectBuilder::new()
        .schema_type(Type::Integer)
        .enum_values(Some(Side::BOTH.map(Side::index)))
        .description(Some("0 is the opener or the challenger, and 1 their opponent."));
    TraitValue as TraitValue = OneOfBuilder::new()
        .item(Object::with_type(Type::String))
        .item(Object::with_type(Type::Integer));
}
