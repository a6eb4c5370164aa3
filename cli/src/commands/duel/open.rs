use super::{reveal, view};
use crate::{
    commands::committed, help::examples, input, output::merged, player::Player, rivals::AgainstFlag,
};
use anyhow::{Context, Result};
use chimera_client::{
    folder::{outbox::Paid, secrets},
    random,
};
use chimera_play::{Action, DeckChoice, DeckRules, Intent, Secret, json::Money};
use chimera_rules::{Set, elemental::Tier, protocol::DuelStage};
use clap::Args;
use serde_json::{Value, json};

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
        let opponent =
            self.opponent.as_ref().map(|text| player.recipient_address(text)).transpose()?;
        let intent = Intent::OpenDuel { set, deck: self.deck.clone(), stake, opponent, tier_cap }
            .to_string();
        let preparing = async {
            let me = player.own_address();
            let asked = (&self.deck, &self.against);
            let deck =
                committed::deck_to_seal(player, asked, opponent, DeckRules::new(set, tier_cap))
                    .await?;

            let secret = Secret::new(player.game.address(), me, set, deck, random()?);
            let (commitment, stake, lifetime) = (secret.commitment(), Money(stake), self.expires);
            let action = Action::OpenDuel { set, commitment, stake, lifetime, opponent, tier_cap };
            let prepared = player.prepare_action(&intent, action).await?;
            secrets::save(&player.folder, &secret)?;
            Ok(prepared)
        };
        report(player, player.send_prepared(&intent, preparing).await?).await
    }
}

async fn report(player: &Player<'_>, paid: Paid) -> Result<()> {
    let id = paid.receipt.opened_duel().context("The transaction opened no duel")?;
    let duel = player.duel(id).await.map_err(|error| player.unfinished(&paid, error))?;
    if duel.stage != DuelStage::Open {
        // The duel has moved on since the command was interrupted.
        return view::report(player, paid, id, Value::Null).await;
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
    let accept = player.opponents_command(&format!("duel accept {id} auto"), duel.terms.opponent);
    app.out.hint(format!("Your opponent runs: {accept}"));
    let (window, watch) = (crate::render::span(window.into()), app.own_command("duel watch"));
    app.out.hint(format!(
        "You then have {window} to reveal, or you forfeit. This does it for you: {watch}"
    ));
    Ok(())
}
