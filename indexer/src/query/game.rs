//! What was fixed when the game was deployed.

use super::{BySet, Money, Result, Snapshot, select::Select};
use chimera_rules::protocol::{self, Address, Purchase};
use serde::Serialize;
use utoipa::ToSchema;

/// All are null until the deployment's block is indexed.
#[derive(Debug, Default, Serialize, ToSchema)]
pub struct Game {
    /// Who receives the mint fees.
    #[schema(required)]
    owner: Option<Address>,
    #[schema(required)]
    settings: Option<Settings>,
    #[schema(required)]
    costs: Option<Costs>,
    /// The contract's protocol.
    #[schema(required)]
    version: Option<u32>,
    /// What ERC-721's `tokenURI` puts before a card's id. It is null if the game has none.
    #[schema(required)]
    base_uri: Option<String>,
    /// The game whose cards this one copies, if any.
    #[schema(required)]
    predecessor: Option<Predecessor>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Predecessor {
    contract: Address,
    /// The highest card id that the predecessor had when it was named.
    cards: u32,
    /// The highest id that has been copied, or that stays burned.
    copied: u32,
    /// Whether the copy has reached `cards`, which opens this game.
    complete: bool,
}

/// Periods are in seconds, and `_bp` is basis points.
#[derive(Debug, Serialize, ToSchema)]
struct Settings {
    prices: BySet<Money>,
    fees: Fees,
    bond: Money,
    royalty_bp: u16,
    pot_share_bp: u16,
    delay: u32,
    /// Only an older game has one.
    #[schema(required)]
    reveal_window: Option<u32>,
    tournament_period: u32,
}

/// The parts of a settlement fee.
#[derive(Debug, Serialize, ToSchema)]
struct Fees {
    base: Money,
    card: Money,
    draw: Money,
}

/// Exact payments.
#[derive(Debug, Serialize, ToSchema)]
struct Costs {
    /// A mint costs this, and `mint_per_card` for each card.
    mint_base: Money,
    mint_per_card: BySet<Money>,
    craft: Money,
    challenge: Money,
    ladder: Money,
    /// Before the stake.
    open_duel: Money,
    /// The pot pays it.
    draw: Money,
}

impl Settings {
    fn new(settings: &protocol::Settings, reveal_window: Option<u32>) -> Self {
        let protocol::Fees { base, card, draw } = settings.fees;
        Self {
            prices: BySet::new(|set| Money(settings.prices[set as usize])),
            fees: Fees { base: Money(base), card: Money(card), draw: Money(draw) },
            bond: Money(settings.bond),
            royalty_bp: settings.royalty,
            pot_share_bp: settings.pot_share,
            delay: settings.delay,
            reveal_window,
            tournament_period: settings.tournament_period,
        }
    }
}

impl Costs {
    fn new(settings: &protocol::Settings, reveal_window: Option<u32>) -> Self {
        // Only a mint of a bad count has no cost.
        let cost = |purchase| settings.cost(purchase).unwrap_or_default();
        let base = settings.fees.base;
        // An older game's opener posts a bond until their reveal.
        let bond = reveal_window.map_or(0, |_| settings.bond);
        Self {
            mint_base: Money(base),
            mint_per_card: BySet::new(|set| Money(cost(Purchase::Mint { set, count: 1 }) - base)),
            craft: Money(cost(Purchase::Craft)),
            challenge: Money(cost(Purchase::Challenge)),
            ladder: Money(cost(Purchase::Challenge)),
            open_duel: Money(cost(Purchase::OpenDuel { stake: 0 }) + bond),
            draw: Money(cost(Purchase::Draw)),
        }
    }
}

impl Snapshot {
    pub async fn game(&mut self) -> Result<Game> {
        let Some(row) = self.row(Select::new("*", "game")).await? else {
            return Ok(Game::default());
        };
        let settings: &protocol::Settings = &row.decode("settings")?;
        let (owner, reveal_window) = (row.get("owner")?, row.get("reveal_window")?);
        let (version, base_uri) = self.configuration().await?;
        let copied = row.get("copied_through")?;
        let predecessor = row.decode_optional("predecessor")?.map(|it| {
            let protocol::Predecessor { contract, cards, .. } = it;
            Predecessor { contract, cards, copied, complete: copied >= cards }
        });
        Ok(Game {
            owner,
            settings: Some(Settings::new(settings, reveal_window)),
            costs: Some(Costs::new(settings, reveal_window)),
            version: Some(version),
            base_uri,
            predecessor,
        })
    }
}
