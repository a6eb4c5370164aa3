//! `match open` and `match accept`. Each saves a new seat before anything is sent.

use super::{live, view};
use crate::{
    commands::committed, failure::refused, help::examples, input, player::Player,
    rivals::AgainstFlag,
};
use anyhow::{Context, Result};
use chimera_client::{
    Error,
    folder::{outbox::Paid, seats},
    random,
};
use chimera_play::{
    Action, DeckChoice, DeckRules, Intent,
    matches::{MatchOpening, Seat},
};
use chimera_rules::{
    Set,
    protocol::{self, DEFAULT_WINDOW, Match, MatchId, MatchStatus, check_window},
};
use clap::Args;

#[derive(Args)]
#[command(after_help = examples![
    "match open 12+7,9",
    "match open auto --stake 2.5 --opponent bob --fame-cap 2500 --window 10m --expires 2h",
])]
pub struct Open {
    /// Your Natomon by id, as MONSTER+ITEM,MONSTER, or auto for a suggested deck
    deck: DeckChoice,
    /// What each side puts up, in tokens. The winner takes both
    #[arg(long, default_value = "0", value_name = "TOKENS", allow_negative_numbers = true)]
    stake: String,
    /// The only account that may accept
    #[arg(long, value_name = "ACCOUNT")]
    opponent: Option<String>,
    /// The most fame that each deck's cards may have in all
    #[arg(long, value_name = "FAME", value_parser = input::number::<u32>)]
    fame_cap: Option<u32>,
    /// The time to reveal, and to move when hurried: from 2m to 7d [default: 5m]
    #[arg(long, value_name = "TIME", value_parser = input::seconds)]
    window: Option<u32>,
    /// How long it stays open, unless you cancel it
    #[arg(long, default_value = "1h", value_name = "TIME", value_parser = input::seconds)]
    expires: u32,
    #[command(flatten)]
    against: AgainstFlag,
}

#[derive(Args)]
#[command(after_help = examples!["match accept 1 12+7,9", "match accept 1 auto"])]
pub struct Accept {
    /// The match's id
    #[arg(value_parser = input::id)]
    id: MatchId,
    /// Your Natomon by id, as MONSTER+ITEM,MONSTER, or auto for the best against the opener's
    deck: DeckChoice,
    #[command(flatten)]
    against: AgainstFlag,
}

impl Open {
    pub async fn run(self, player: &Player<'_>) -> Result<()> {
        let (stake, fame_cap) = (player.amount(&self.stake)?, self.fame_cap);
        let opponent =
            self.opponent.as_ref().map(|text| player.recipient_address(text)).transpose()?;
        let window = self.window.unwrap_or(DEFAULT_WINDOW);
        check_window(window).map_err(Error::from)?;
        let seating = async {
            // First, so that a game which has no matches says so, and not that a deck is missing.
            player.game.read(chimera_client::messages::match_count()).await?;
            let rules = DeckRules::new(Set::Natomon, None).with_fame_cap(fame_cap);
            let deck =
                committed::deck_to_seal(player, (&self.deck, &self.against), opponent, rules)
                    .await?;
            let offer = MatchOpening { stake, opponent, fame_cap, window, lifetime: self.expires };
            let random = [random()?, random()?];
            Ok(Seat::open(player.game.address(), player.own_address(), deck, offer, random))
        };
        let intent = Intent::OpenMatch { deck: self.deck.clone(), stake, opponent, fame_cap };
        let paid = save_seat_and_send(player, intent, seating).await?;
        let id = paid.receipt.match_id().context("The transaction opened no match");
        let id = id.map_err(|error| player.unfinished(&paid, error))?;
        view::report(player, paid, id).await?;
        let accept = player.opponents_command(&format!("match accept {id} auto"), opponent);
        player.app.out.hint(format!("Your opponent runs: {accept}"));
        if let Some(site) = &player.deployment.api {
            player.app.out.hint(format!(
                "Or send them this link: {}/matches/{id}",
                site.trim_end_matches('/')
            ));
        }
        play_or_hint(player, id).await
    }
}

impl Accept {
    pub async fn run(self, player: &Player<'_>) -> Result<()> {
        let id = self.id;
        let seating = async {
            let offer = final_offer(player, id).await?;
            let (deck, _) = committed::deck_to_show(
                player,
                (&self.deck, &self.against),
                offer.opener,
                (&offer.terms).into(),
            )
            .await?;
            Ok(Seat::accept(player.game.address(), player.own_address(), deck, id, random()?))
        };
        let paid = save_seat_and_send(
            player,
            Intent::AcceptMatch { id, deck: self.deck.clone() },
            seating,
        )
        .await?;
        view::report(player, paid, id).await?;
        play_or_hint(player, id).await
    }
}

/// Picks up an interrupted `intent`, or else sends the action of a new seat once that is saved.
async fn save_seat_and_send(
    player: &Player<'_>,
    intent: Intent,
    seating: impl Future<Output = Result<(Seat, Action)>>,
) -> Result<Paid> {
    let intent = intent.to_string();
    let preparing = async {
        let (seat, action) = seating.await?;
        let prepared = player.prepare_action(&intent, action).await?;
        seats::save(&player.folder, &seat)?;
        Ok(prepared)
    };
    player.send_prepared(&intent, preparing).await
}

/// A match that the player may accept. Until its opening is final, its id could come to mean another.
async fn final_offer(player: &Player<'_>, id: MatchId) -> Result<Match> {
    let mut sighting = player.game.read_match(id, u16::MAX).await?;
    if sighting.finalized.is_none() {
        player.wait_for_finality("The match is new", sighting.now.block).await?;
        sighting = player.game.read_match(id, u16::MAX).await?;
    }
    let record = sighting.record;
    record.require(MatchStatus::Open, sighting.now).map_err(Error::from)?;
    protocol::check_accepter(player.own_address(), record.opener, record.terms.opponent)
        .map_err(refused)?;
    Ok(record)
}

async fn play_or_hint(player: &Player<'_>, id: MatchId) -> Result<()> {
    if player.app.out.is_interactive() {
        return live::play(player, id, live::PlayFlags::default()).await;
    }
    let play = player.app.own_command(format!("match play {id}"));
    player.app.out.hint(format!(
        "A player who is away for a whole window forfeits. Play it now with: {play}"
    ));
    Ok(())
}
