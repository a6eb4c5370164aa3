//! Chimera's drawings.
//!
//! A drawing is SVG made from the card alone, and is the same bytes every time. It has no scripts,
//! styles or external references, so it can be inlined under a strict content security policy.
//!
//! ```
//! use chimera_rules::{Card, Condition, natomon::GOD};
//!
//! let face = chimera_art::svg(&Card::Natomon(GOD), Condition::default());
//! assert!(face.contains("Fame 20000"));
//! ```

mod elemental;
mod gabimon;
mod natomon;
mod template;

use chimera_rules::natomon::Natomon;
use chimera_rules::{Card, Condition, Set, Sha2};

/// The whole face of a card, with a `viewBox` of `0 0 500 700`.
///
/// `condition` gives a Natomon its level or durability. The other sets ignore it.
pub fn svg(card: &Card, condition: Condition) -> String {
    match card {
        Card::Natomon(height) => natomon::svg(&Natomon::new::<Sha2>(*height), condition),
        Card::Elemental(origin) => elemental::svg(origin),
        Card::Gabimon(gabimon) => gabimon::svg(*gabimon),
    }
}

/// The creature or item alone, on a transparent square, with no frame or text.
pub fn portrait(card: &Card) -> String {
    match card {
        Card::Natomon(height) => natomon::portrait(&Natomon::new::<Sha2>(*height)),
        Card::Elemental(origin) => elemental::portrait(origin),
        Card::Gabimon(gabimon) => gabimon::portrait(*gabimon),
    }
}

/// The card that a picture's URL names by height, mint seed or number. The card need not be minted.
pub fn named(set: Set, name: &str) -> Option<Card> {
    match set {
        // Wild monsters have heights that are never minted.
        Set::Natomon => name.parse().ok().map(Card::Natomon),
        _ => Card::parse(set, name).ok(),
    }
}
