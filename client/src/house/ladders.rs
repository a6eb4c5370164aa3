//! The house's seat on each ladder, so that the first player to enter has a rival.

use super::{POLL, best_deck};
use crate::{Client, Result, Signer, messages};
use chimera_play::Ability;
use chimera_rules::{Set, ladder};
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// A busy ladder evicts the house again and again, and has rivals enough without it.
const MOST_ENTRIES_AN_HOUR: usize = 4;
const HOUR: Duration = Duration::from_secs(60 * 60);
/// A transaction that fails may still cost its fee.
const AFTER_FAILURE: Duration = Duration::from_secs(60);

/// What the house remembers of one ladder.
struct Place {
    set: Set,
    entries: Vec<Instant>,
    /// How many cards the house had when they last made no deck.
    cards_without_deck: Option<u32>,
}

impl Place {
    fn new(set: Set) -> Self {
        Self { set, entries: Vec::new(), cards_without_deck: None }
    }

    fn may_enter(&mut self, cards: u32, now: Instant) -> bool {
        self.entries.retain(|&entered| now - entered < HOUR);
        self.entries.len() < MOST_ENTRIES_AN_HOUR && self.cards_without_deck != Some(cards)
    }
}

/// Enters each ladder whenever the account has no seat there. It never returns.
pub async fn keep_seats(client: &Client, signer: &Signer) {
    let mut places = ladder::SETS.map(Place::new);
    loop {
        match take_seats(client, signer, &mut places).await {
            Ok(()) => sleep(POLL).await,
            Err(error) => {
                tracing::warn!("The house can't enter a ladder: {error} Still trying.");
                sleep(AFTER_FAILURE).await;
            }
        }
    }
}

async fn take_seats(client: &Client, signer: &Signer, places: &mut [Place]) -> Result<()> {
    let (game, me) = (&client.game, signer.address());
    if !game.can(Ability::Ladders).await? {
        return Ok(());
    }
    let cards = game.read_best(messages::account(me)).await?.cards;
    let is_seated = async |set| {
        Result::<_>::Ok(
            game.read_best(messages::ladder(set)).await?.iter().any(|it| it.account == me),
        )
    };
    let mut unseated = Vec::new();
    for place in places {
        if place.may_enter(cards, Instant::now()) && !is_seated(place.set).await? {
            unseated.push(place);
        }
    }
    if unseated.is_empty() {
        return Ok(());
    }
    wait_for_earlier_entries(client, signer).await?;
    for place in unseated {
        let set = place.set;
        if is_seated(set).await? {
            continue;
        }
        let limits = ladder::limits(set).map_err(chimera_play::Refusal::from)?;
        let Some(deck) = best_deck(client, me, limits).await? else {
            tracing::info!("The house takes no seat on the {set} ladder until it has a deck.");
            place.cards_without_deck = Some(cards);
            continue;
        };
        game.signed_by(signer).send_until_included(messages::enter_ladder(set, &deck)).await?;
        place.entries.push(Instant::now());
    }
    Ok(())
}

/// Waits until all that the account has sent is final, and all that was then in the queue is
/// settled. So no entry is paid for twice, even one from before a restart.
async fn wait_for_earlier_entries(client: &Client, signer: &Signer) -> Result<()> {
    let game = &client.game;
    game.chain().wait_for_sent(signer.account()).await?;
    let last = game.read(messages::status()).await?.requests;
    while game.read(messages::status()).await?.settled < last {
        sleep(POLL).await;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_house_that_keeps_losing_its_seat_enters_four_times_an_hour() {
        let (mut place, start) = (Place::new(Set::Natomon), Instant::now());
        let mut entered = Vec::new();
        for minute in 0..120 {
            let now = start + Duration::from_secs(60 * minute);
            if place.may_enter(8, now) {
                place.entries.push(now);
                entered.push(minute);
            }
        }
        assert_eq!(entered, [0, 1, 2, 3, 60, 61, 62, 63]);
    }
}
