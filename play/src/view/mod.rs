//! The JSON of cards, duels, matches, events and replays, which the API and the command line share.
//!
//! A field that is `None` is written as null, unless its comment says that it is left out. The
//! comments on these types are the descriptions in `/openapi.json`.

mod battle;
mod card;
mod contest;
mod event;
mod face;
mod genes;
mod ladder;
mod replay;
mod work;

pub use battle::{AttackView, BattleView, Bench, ChoiceView, FighterView, Forecast, MoveView};
pub use card::{Entrant, Holding, Slot, slots};
pub use contest::{ContestFight, ContestSummary};
pub use event::{AcceptanceFields, DrawnPrize, EventFields, OfferFields};
pub use face::{
    ElementalFace, Face, GabimonFace, ItemFace, MonsterFace, MonsterStats, NamedAttack, NamedSpell,
    NatomonFace, PolymorphFace, SetFace,
};
pub use genes::{Genes, StatOrigin, TraitGenes};
pub use ladder::{LadderEntry, LadderFight, LadderSummary};
pub use replay::{Lane, Replay, Step, hundredths, replay};
pub use work::{RequestKind, WorkSummary};
