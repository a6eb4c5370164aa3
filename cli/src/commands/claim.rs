use super::batches;
use crate::{app::App, failure::fail, help::examples, input, player::Player};
use anyhow::{Error, Result};
use chimera_client::{folder::outbox::Paid, ledger::Ledger, messages};
use chimera_play::{Ability, Action, Event, Intent};
use chimera_rules::protocol::CardId;
use clap::Args;
use futures::future::try_join_all;
use serde_json::json;
use std::cell::RefCell;

#[derive(Args)]
#[command(after_help = examples!["claim", "claim 12", "claim 12 15 40"])]
pub struct Claim {
    /// The cards' ids [default: all yours that have a prize]
    #[arg(value_name = "CARD", value_parser = input::id, value_delimiter = ',')]
    cards: Vec<CardId>,
}

impl Claim {
    pub async fn run(self, app: &App) -> Result<()> {
        let player = &Player::connect(app).await?;
        player.game.require(Ability::ClaimingPrizes).await?;
        let were_named = !self.cards.is_empty();
        let cards = if were_named { self.cards } else { own_winners(player).await? };
        let left_out = RefCell::new(Vec::new());
        let send = async |batch: &[CardId]| {
            let claim = |ids| Action::ClaimMany { ids };
            let chosen = async {
                match were_named && batch.len() > 1 {
                    true => claimable(player, batch, &left_out).await.map(claim),
                    false => Ok(claim(batch.into())),
                }
            };
            player.send_chosen(Intent::Exactly(claim(batch.into())), chosen).await
        };
        let sent = batches::send(player, cards, send, |_, paid| report(player, paid)).await;
        batches::end_with(player, left_out.take().into_iter().chain(sent.err()).collect())?;
        app.out.hint(format!("Collect it with: {}", app.own_command("withdraw")));
        Ok(())
    }
}

async fn own_winners(player: &Player<'_>) -> Result<Vec<CardId>> {
    let own = Ledger::of(player, player.own_address()).await?;
    let prizes = own.prizes(player, own.records().map(|(id, _)| id)).await?;
    if prizes.is_empty() {
        let tournament = player.app.command("tournament");
        fail!("no_prize", "None of your cards has a prize. See `{tournament}`.");
    }
    Ok(prizes.into_keys().collect())
}

/// The contract takes all of a batch or none, so cards that it would refuse are `left_out`.
async fn claimable(
    player: &Player<'_>,
    ids: &[CardId],
    left_out: &RefCell<Vec<Error>>,
) -> Result<Vec<CardId>> {
    let try_alone =
        |&id| player.game.dry_run(player.signer.account(), messages::older::claim(&[id]));
    let (mut claimable, mut refusals) = (Vec::new(), Vec::new());
    for (&id, run) in ids.iter().zip(try_join_all(ids.iter().map(try_alone)).await?) {
        match run.result {
            Err(error) if error.refusal().is_some() => {
                refusals.push(batches::about(&[id], error.into()));
            }
            _ => claimable.push(id),
        }
    }
    let only_refusals = refusals.pop_if(|_| claimable.is_empty());
    left_out.borrow_mut().extend(refusals);
    only_refusals.map_or(Ok(claimable), Err)
}

fn report(player: &Player<'_>, paid: Paid) -> Result<()> {
    let claimed = |event: &Event| match *event {
        Event::PrizePaid { id, amount, .. } => Some((
            json!({ "id": id, "amount": amount.to_string() }),
            format!("Card #{id}'s prize of {} is in your credit.", player.money(amount)),
        )),
        _ => None,
    };
    let results: Vec<_> = paid.receipt.events.iter().filter_map(claimed).collect();
    player.report_each(paid, results)
}
