//! `duel open`.

use super::{reveal, view};
use crate::{
    arguments::examples,
    commands::{committed, deck},
    input,
    ledger::Ledger,
    output::merged,
    player::{Paid, Player},
    rivals::{AgainstFlag, Opposition},
    secrets,
};
use anyhow::{Context, Result};
use chimera_play::{
    Action, Against, Arena, Collection, DeckChoice, Intent, Secret, ids, json::Money, sealed::Step,
};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{Address, CardId, DuelStage},
};
use clap::Args;
use serde_json::json;
use std::future::ready;

#[derive(Args)]
#[command(after_help = examples![
    "duel open natomon 12+7:first,9",
    "duel open elemental auto --tier-cap rare --stake 2.5 --opponent bob --expires 2h",
])]
pub struct Open {
    #[arg(value_parser = input::set())]
    set: Set,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for a suggested deck
    deck: DeckChoice,
    /// What each side puts up, in tokens. The winner takes both
    #[arg(long, default_value = "0", value_name = "TOKENS", allow_negative_numbers = true)]
    stake: String,
    /// The only account that may accept
    #[arg(long, value_name = "ACCOUNT")]
    opponent: Option<String>,
    /// The highest tier of Elemental that either side may play
    #[arg(long, value_parser = input::tier(), value_name = "TIER")]
    tier_cap: Option<Tier>,
    /// How long it stays open, unless you cancel it
    #[arg(long, default_value = "1h", value_name = "TIME", value_parser = input::seconds)]
    expires: u32,
    #[command(flatten)]
    against: AgainstFlag,
}

impl Open {
    pub async fn run(self, player: &Player<'_>) -> Result<()> {
        let Self { set, tier_cap, .. } = self;
        let stake = player.amount(&self.stake)?;
        let opponent = self.opponent.as_ref().map(|text| player.address(text)).transpose()?;
        let intent = Intent::OpenDuel { set, deck: self.deck.clone(), stake, opponent, tier_cap }
            .to_string();
        if let Some(paid) = player.resume(Some(&intent)).await? {
            return report(player, paid).await;
        }
        let me = player.own_address();
        let (own, live) =
            tokio::try_join!(Ledger::final_of(player, me), committed::commitments(player))?;
        let own = own.collection();
        let deck = self.choose(player, &own, opponent).await?;
        committed::insist(player, &committed::risks_to(Step::Seal(&deck), &live, me, &own))?;

        let secret = Secret::new(player.game.address(), me, set, deck, secrets::random()?);
        let (commitment, stake, lifetime) = (secret.commitment(), Money(stake), self.expires);
        let action = Action::OpenDuel { set, commitment, stake, lifetime, opponent, tier_cap };
        let prepared = player.prepare(&intent, player.message_for(action).await?).await?;
        secrets::save(&player.folder, &secret)?;
        report(player, player.send(&intent, &prepared).await?).await
    }

    /// A legal deck. The contract sees only a hash now, and would refuse it when it is too late.
    async fn choose(
        &self,
        player: &Player<'_>,
        own: &Collection,
        opponent: Option<Address>,
    ) -> Result<Deck<CardId>> {
        let (arena, asked) = (Arena::new(self.set, self.tier_cap), self.against.parse(player)?);
        if let (DeckChoice::Deck(deck), None) = (&self.deck, &asked) {
            return Ok(ids(&deck::check(player, own, deck, arena).await?));
        }
        let against = asked.or(opponent.map(Against::Account)).unwrap_or(Against::Random);
        let opposition = Opposition::read(player, against, arena, ready(Ok(own.clone()))).await?;
        Ok(deck::choose(player, own, &self.deck, &opposition, arena).await?.0)
    }
}

async fn report(player: &Player<'_>, paid: Paid) -> Result<()> {
    let id = paid.receipt.opened_duel().context("The transaction opened no duel")?;
    let duel = player.duel(id).await.map_err(|error| player.unfinished(&paid.entry, error))?;
    if duel.stage != DuelStage::Open {
        // It has moved on since the command was interrupted.
        return view::report(player, paid, id).await;
    }
    let mut secret = reveal::secret_of(player, id, &duel)?;
    secret.duel = Some(id);
    let path = secrets::save(&player.folder, &secret)?.display().to_string();
    player.learn_names(view::accounts(&duel)).await;
    let json = merged(view::json(player, id, &duel), json!({ "secret_file": path }));
    player.report(paid, json, || {
        format!("Duel {id} is open.\nRevealing it takes the secret in {path}")
    })?;

    let (app, window) = (player.app, player.game.settings().await?.reveal_window);
    let accept = format!("duel accept {id} auto");
    let accept = match (
        player.game.chain().is_development(),
        duel.terms.opponent.map(|address| player.local_name(address)),
    ) {
        (true, Some(Some(name))) => app.command(format!("{accept} --as {name}")),
        (true, None) if player.local_name(duel.opener) == Some("alice") => {
            app.command(format!("{accept} --as bob"))
        }
        _ => app.offline_command(accept),
    };
    app.out.hint(format!("Your opponent runs: {accept}"));
    let (window, watch) = (crate::render::span(window.into()), app.own_command("duel watch"));
    app.out.hint(format!(
        "You then have {window} to reveal, or you forfeit. This does it for you: {watch}"
    ));
    Ok(())
}
