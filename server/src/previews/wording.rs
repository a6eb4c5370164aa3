//! A shared link's title and description, from the API's JSON.

use chimera_client::Token;
use chimera_play::{json::Money, text::listed};
use chimera_rules::protocol::{Address, CardId, ContestStatus, Kind};
use serde::Deserialize;

pub struct Preview {
    pub title: String,
    pub description: String,
    /// Whom the picture shows. A side that has shown no deck has no card.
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

#[derive(Deserialize)]
struct Contest {
    kind: Kind,
    id: u32,
    set: String,
    status: ContestStatus,
    overdue: bool,
    stake: Money,
    opener: Address,
    opener_name: Option<String>,
    opponent: Option<Address>,
    accepter: Option<Address>,
    accepter_name: Option<String>,
    winner: Option<usize>,
    might: [Option<u32>; 2],
    lineups: [Vec<Slot>; 2],
}

#[derive(Deserialize)]
struct LadderFight {
    id: u32,
    set: String,
    entrant: Address,
    entrant_name: Option<String>,
    rival: Address,
    rival_name: Option<String>,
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

pub fn contest(json: &[u8], token: &Token) -> Option<Preview> {
    let contest: Contest = serde_json::from_slice(json).ok()?;
    let Contest { kind, id, set, lineups, .. } = &contest;
    let opener = player(contest.opener, contest.opener_name.as_deref());
    let accepter =
        contest.accepter.map(|address| player(address, contest.accepter_name.as_deref()));
    let outcome = match (contest.status, contest.winner, &accepter) {
        (ContestStatus::Open, ..) if !contest.overdue => offer(&contest),
        (.., None) => "Nobody accepted it.".into(),
        (_, Some(0), _) => format!("{opener} won."),
        (_, Some(_), Some(accepter)) => format!("{accepter} won."),
        (ContestStatus::Fought | ContestStatus::Settled, ..) => "It was a draw.".into(),
        (ContestStatus::Expired, ..) => "It never began, and was refunded.".into(),
        (ContestStatus::Voided, ..) => "Its dice never came, and it was refunded.".into(),
        _ => "It is under way.".into(),
    };
    let stake = match contest.stake {
        Money(0) => "no stake".into(),
        Money(stake) => format!("{} a side", token.format(stake)),
    };
    let players =
        accepter.map_or(format!("{opener}'s challenge"), |it| format!("{opener} vs {it}"));
    Some(Preview {
        title: format!("{} #{id}: {players}", capitalized(kind.name())),
        description: format!("{} {kind}, for {stake}. {outcome}", capitalized(set)),
        cards: first_fighters(lineups),
    })
}

pub fn ladder_fight(json: &[u8]) -> Option<Preview> {
    let LadderFight { id, set, entrant, entrant_name, rival, rival_name, winner, lineups } =
        serde_json::from_slice(json).ok()?;
    let entrant = player(entrant, entrant_name.as_deref());
    let rival = player(rival, rival_name.as_deref());
    let outcome = match winner {
        Some(0) => format!("{entrant} won."),
        Some(_) => format!("{rival} won."),
        None => "It was a draw.".into(),
    };
    Some(Preview {
        title: format!("Ladder fight #{id}: {entrant} vs {rival}"),
        description: format!("A fight on the {} ladder. {outcome}", capitalized(&set)),
        cards: first_fighters(&lineups),
    })
}

fn first_fighters(lineups: &[Vec<Slot>; 2]) -> Vec<Option<CardId>> {
    lineups.iter().map(|lineup| Some(lineup.first()?.card.id)).collect()
}

/// Whom an open contest waits for, and what they would meet.
fn offer(Contest { opponent, lineups: [deck, _], might: [might, _], .. }: &Contest) -> String {
    let rival = opponent.map_or("a rival".into(), |address| player(address, None));
    let fighters: Vec<_> = deck.iter().map(|slot| slot.card.name.clone()).collect();
    let might = might.map(|might| format!(", with a might of {might}")).unwrap_or_default();
    // An older game's offer shows no deck.
    match fighters.is_empty() {
        true => format!("It waits for {rival}."),
        false => format!("It waits for {rival} to face {}{might}.", listed(&fighters)),
    }
}

/// Anyone can choose any name, so one never stands alone.
fn player(address: Address, name: Option<&str>) -> String {
    let short = chimera_play::address::abbreviated(address);
    name.map_or(short.clone(), |name| format!("{name} ({short})"))
}

fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
