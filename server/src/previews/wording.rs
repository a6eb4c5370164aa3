//! A shared link's title and description, from the API's JSON.

use chimera_client::Token;
use chimera_play::json::Money;
use chimera_rules::protocol::{Address, CardId};
use serde::Deserialize;

pub struct Preview {
    pub title: String,
    pub description: String,
    /// Whom the picture shows. A side whose deck is sealed, or who has not come, has no card.
    pub cards: Vec<Option<CardId>>,
}

#[derive(Deserialize)]
struct Card {
    id: CardId,
    name: String,
    set: String,
    fame: Option<u32>,
    price: Option<Money>,
    #[serde(default)]
    burned: bool,
}

#[derive(Deserialize)]
struct Slot {
    card: Card,
}

/// What a duel and a match have in common.
#[derive(Deserialize)]
struct Fight {
    id: u32,
    /// A match has none: it is always Natomon.
    set: Option<String>,
    status: String,
    overdue: bool,
    stake: Money,
    opener: Address,
    opener_name: Option<String>,
    opponent: Option<Address>,
    accepter: Option<Address>,
    accepter_name: Option<String>,
    winner: Option<usize>,
    lineups: [Vec<Slot>; 2],
}

pub fn card(json: &[u8], token: &Token) -> Option<Preview> {
    let Card { id, name, set, fame, price, burned } = serde_json::from_slice(json).ok()?;
    let fame = fame.map(|fame| format!(", with {fame} fame")).unwrap_or_default();
    let state = match price {
        _ if burned => " It has been burned.".into(),
        Some(Money(price)) => format!(" For sale at {}.", token.format(price)),
        None => String::new(),
    };
    Some(Preview {
        title: format!("{name} #{id}"),
        description: format!("A card of Chimera's {} set{fame}.{state}", capitalized(&set)),
        cards: vec![Some(id)],
    })
}

/// `kind` is `Duel` or `Match`.
pub fn fight(kind: &str, json: &[u8], token: &Token) -> Option<Preview> {
    let fight: Fight = serde_json::from_slice(json).ok()?;
    let opener = player(fight.opener, fight.opener_name);
    let accepter = fight.accepter.map(|address| player(address, fight.accepter_name));
    let outcome = match (&*fight.status, fight.winner, &accepter) {
        ("open", ..) if !fight.overdue => {
            let rival = fight.opponent.map(|address| player(address, None));
            format!("It waits for {}.", rival.as_deref().unwrap_or("a rival"))
        }
        (.., None) => "Nobody accepted it.".into(),
        (_, Some(0), _) => format!("{opener} won."),
        (_, Some(_), Some(accepter)) => format!("{accepter} won."),
        ("fought" | "settled", ..) => "It was a draw.".into(),
        _ => "It is under way.".into(),
    };
    let stake = match fight.stake {
        Money(0) => "no stake".into(),
        Money(stake) => format!("{} a side", token.format(stake)),
    };
    let (set, rival) = (fight.set.as_deref().unwrap_or("natomon"), accepter.as_deref());
    let players = rival.map_or(format!("{opener}'s challenge"), |it| format!("{opener} vs {it}"));
    Some(Preview {
        title: format!("{kind} #{}: {players}", fight.id),
        description: format!(
            "{} {}, for {stake}. {outcome}",
            capitalized(set),
            kind.to_lowercase()
        ),
        cards: fight.lineups.iter().map(|lineup| Some(lineup.first()?.card.id)).collect(),
    })
}

/// Anyone can choose any name, so one never stands alone.
fn player(address: Address, name: Option<String>) -> String {
    let short = chimera_play::address::abbreviated(address);
    name.map_or(short.clone(), |name| format!("{name} ({short})"))
}

fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
