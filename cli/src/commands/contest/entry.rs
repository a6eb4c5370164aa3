//! Opening and accepting: from what the player typed to the transaction that enters the contest.

use super::{Number, view};
use crate::{
    commands::deck::{self, CapFlag},
    input,
    player::{Included, Player},
    rivals::{AgainstFlag, Opposition},
};
use anyhow::{Context, Result};
use chimera_client::{Error, Prepared, Receipt, folder::seats, random};
use chimera_play::{
    Ability, Action, Against, DeckChoice, Intent, MightCap, check_stake, ids,
    matches::{MatchOpening, Seat},
    odds_against_counter,
    text::listed,
};
use chimera_rules::{
    DeckLimits, Set,
    elemental::Tier,
    protocol::{Address, Amount, ContestId, Kind, Lineup, Mode, Terms},
};
use clap::Args;
use serde_json::{Value, json};
use std::cell::OnceCell;

#[derive(Args)]
pub struct Offer {
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for your best under the caps
    deck: DeckChoice,
    /// What each side puts up, in tokens. The winner takes both
    #[arg(long, default_value = "0", value_name = "TOKENS", allow_negative_numbers = true)]
    stake: String,
    /// The only account that may accept
    #[arg(long, value_name = "ACCOUNT")]
    opponent: Option<String>,
    #[command(flatten)]
    cap: CapFlag,
    /// How long it stays open, unless you cancel it
    #[arg(long, default_value = "1h", value_name = "TIME", value_parser = input::seconds)]
    expires: u32,
    #[command(flatten)]
    against: AgainstFlag,
}

/// What only one kind of contest lets its opener choose.
#[derive(Clone, Copy)]
pub enum Format {
    Duel { set: Set, tier_cap: Option<Tier> },
    Match { window: u32 },
}

impl Offer {
    /// Opens the contest, or picks up its interrupted opening.
    pub async fn send(&self, player: &Player<'_>, format: Format) -> Result<Included> {
        let (kind, set, tier_cap) = match format {
            Format::Duel { set, tier_cap } => (Kind::Duel, set, tier_cap),
            Format::Match { .. } => (Kind::Match, Set::Natomon, None),
        };
        let stake = player.amount(&self.stake)?;
        let opponent =
            self.opponent.as_ref().map(|text| player.recipient_address(text)).transpose()?;
        let (deck, might_cap) = (self.deck.clone(), self.cap.might_cap);
        let intent =
            Intent::Open { kind, set, deck, stake, opponent, tier_cap, might_cap }.to_string();
        let preparing = async {
            // First, so that an older game says that it is too old, and not that a deck is missing.
            player.game.require(Ability::NewContests).await?;
            let limits = self.cap.limits(set, tier_cap)?;
            let (lineup, might_cap) = self.choose_deck(player, limits, stake, opponent).await?;
            let (deck, lifetime) = (ids(&lineup), self.expires);
            let Format::Match { window } = format else {
                let terms = Terms { set, stake, opponent, tier_cap, might_cap, mode: Mode::Duel };
                return player.prepare_action(&intent, Action::open(terms, deck, lifetime)).await;
            };
            let opening = MatchOpening { stake, opponent, might_cap, window, lifetime };
            let (contract, me) = (player.game.address(), player.own_address());
            prepare_seat(player, &intent, Seat::open(contract, me, deck, opening, random()?)).await
        };
        player.send_until_included(&intent, preparing).await
    }

    /// Gives the deck and the offer's might cap, and tells the player what they are about to offer.
    async fn choose_deck(
        &self,
        player: &Player<'_>,
        limits: DeckLimits,
        stake: Amount,
        opponent: Option<Address>,
    ) -> Result<(Lineup, Option<u32>)> {
        let out = player.app.out;
        let against = self.against.parse(player)?.or(opponent.map(Against::Account));
        let (own, opposition) = tokio::try_join!(
            deck::own_cards(player),
            Opposition::read(player, against.unwrap_or(Against::Random), limits),
        )?;
        let lineup = deck::lineup(player, &own, &self.deck, &opposition, limits).await?;
        check_stake(limits.set, lineup.0.len(), stake, opponent).map_err(Error::from)?;

        let might_cap = MightCap::of_offer(self.cap.might_cap, &lineup);
        let odds = opposition.odds(out, &lineup, might_cap)?;
        out.note(format!("Your deck is {}. It {}", deck::with_might(&lineup), odds.sentence));
        if let Some(percent) = odds_against_counter(&lineup) {
            out.note(format!(
                "An accepter sees your Gabimon, and picks an answer. Against the best of ten, it \
                 wins {percent}%."
            ));
        }
        let items = lineup.0.iter().flat_map(|slot| &slot.items);
        let items: Vec<_> = items.map(|item| format!("#{}", item.id)).collect();
        if !items.is_empty() {
            let items = listed(&items);
            out.note(format!("Your items wear now, even if nobody accepts: {items}."));
        }
        Ok((lineup, might_cap))
    }
}

#[derive(Args)]
pub struct Acceptance {
    #[command(flatten)]
    number: Number,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for your best against the opener's
    deck: DeckChoice,
    #[command(flatten)]
    against: AgainstFlag,
}

impl Acceptance {
    /// Accepts the offer, or picks up its interrupted acceptance. Also gives the deck's odds as JSON
    /// fields, unless it was picked up.
    pub async fn send(&self, player: &Player<'_>, kind: Kind) -> Result<(Included, Value)> {
        let (id, out, me) = (self.number.of(kind), player.app.out, player.own_address());
        let intent = Intent::Accept { id, deck: self.deck.clone() }.to_string();
        let fields = OnceCell::new();
        let preparing = async {
            player.game.require(Ability::NewContests).await?;
            let ((offer, now), own) =
                tokio::try_join!(view::read(player, id), deck::own_cards(player))?;
            offer.check_accepter(me, now.time).map_err(Error::from)?;
            out.note(view::terms_and_decks(player, &offer, player.game.settings().await?));

            let limits = offer.accepter_limits();
            let opposition = match self.against.parse(player)? {
                Some(against) => Opposition::read(player, against, limits).await?,
                None => Opposition::of_offer(&offer),
            };
            let lineup = deck::lineup(player, &own, &self.deck, &opposition, limits).await?;
            let odds = opposition.odds(out, &lineup, limits.might_cap)?;
            out.note(format!("Your deck is {}. It {}", deck::with_might(&lineup), odds.sentence));
            fields.get_or_init(|| odds.json());

            if kind == Kind::Duel {
                let action = Action::accept_duel(&offer, ids(&lineup));
                return player.prepare_action(&intent, action).await;
            }
            let (contract, seen) = (player.game.address(), (id.number, offer.offer_hash()));
            let seating = Seat::accept(contract, me, ids(&lineup), seen, random()?);
            prepare_seat(player, &intent, seating).await
        };
        let included = player.send_until_included(&intent, preparing).await?;
        Ok((included, fields.into_inner().unwrap_or(json!({}))))
    }
}

/// Saves the seat before its action can be sent, since nobody could play the match without its key.
async fn prepare_seat(
    player: &Player<'_>,
    intent: &str,
    (seat, action): (Seat, Action),
) -> Result<Prepared<Vec<u8>>> {
    let prepared = player.prepare_action(intent, action).await?;
    seats::save(&player.folder, &seat)?;
    Ok(prepared)
}

/// Prints the contest that a transaction has entered as soon as a block has it, with `more` fields in
/// the JSON. Gives the contest's id, and a future that waits for finality and gives its final id.
///
/// If the block is dropped, the next may give an opening another id, and that is printed too.
pub async fn announce<'a>(
    player: &'a Player<'_>,
    included: Included,
    more: &'a Value,
) -> Result<(ContestId, impl Future<Output = Result<ContestId>> + 'a)> {
    let id = contest_of(included.receipt())?;
    // A failure is left for after finality, since the block may just have been dropped.
    let is_told = view::tell(player, included.receipt(), more).await.is_ok();
    let confirming = async move {
        let paid = player.confirm(included).await?;
        let final_id = contest_of(&paid.receipt)?;
        if final_id != id {
            player.app.out.warn(format!("A dropped block turned {id} into {final_id}."));
        }
        if final_id != id || !is_told {
            let told = view::tell(player, &paid.receipt, more).await;
            told.map_err(|error| player.unfinished(&paid, error))?;
        }
        paid.entry.finish()?;
        Ok(final_id)
    };
    Ok((id, confirming))
}

pub fn contest_of(receipt: &Receipt<()>) -> Result<ContestId> {
    receipt.contest().context("The transaction changed no duel or match")
}
