//! `duel`: its commands, and the steps that a player takes.

mod list;
mod reveal;
mod view;

pub use view::present;

use super::{committed, deck, results::Wait};
use crate::{
    app::App,
    arguments::examples,
    failure::{fail, refused},
    input,
    ledger::Ledger,
    online::Online,
    output::merged,
    player::Player,
    secrets::Secret,
};
use anyhow::{Context, Result};
use chimera_client::{format_amount, messages};
use chimera_rules::{
    Deck, Set,
    elemental::Tier,
    protocol::{self, CardId, DuelId, DuelStage, Terms},
};
use clap::{Args, Subcommand};
use serde_json::json;
use std::{path::PathBuf, str::FromStr};

#[derive(Subcommand)]
#[command(after_help = examples![
    "duel open natomon 1+3,2 --stake 2 --as alice",
    "duel accept 1 6,7 --as bob",
    "duel reveal 1 --as alice",
])]
pub enum DuelCommand {
    /// Offer a duel. Your deck stays secret until you reveal it
    Open(Open),
    /// Accept a duel, showing your deck and matching its stake
    Accept(Accept),
    /// Reveal your deck once the duel is accepted, and watch the fight
    #[command(after_help = examples!["duel reveal 1"])]
    Reveal {
        #[command(flatten)]
        duel: Id,
        #[command(flatten)]
        wait: Wait,
    },
    /// Keep revealing your duels as they are accepted
    #[command(after_help = examples!["duel watch"])]
    Watch {
        /// Stop once none of your duels is waiting
        #[arg(long)]
        until_done: bool,
        /// Also reveal other accounts' duels whose secrets are in this folder
        #[arg(long)]
        all: bool,
    },
    /// End a duel whose deadline has passed, and release its money
    #[command(after_help = examples!["duel close 1"])]
    Close(Id),
    /// Show a duel, blow by blow if it has been fought
    #[command(after_help = examples!["duel show 1"])]
    Show(Id),
    /// List duels, newest first
    List(list::List),
    /// Take in a secret that the site or another folder saved, to reveal its duel from here
    #[command(after_help = examples!["duel import duel-3.json"])]
    Import {
        /// The secret's file, or - for standard input
        file: PathBuf,
    },
}

#[derive(Args)]
pub struct Id {
    /// The duel's id
    #[arg(value_parser = input::id)]
    id: DuelId,
}

impl DuelCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::Open(open) => open.run(&Player::connect(app).await?).await,
            Self::Accept(accept) => accept.run(&Player::connect(app).await?).await,
            Self::Reveal { duel, wait } => {
                reveal::one(&Player::connect(app).await?, duel.id, wait).await
            }
            Self::Watch { until_done, all } => reveal::watch(app, until_done, all).await,
            Self::Close(duel) => close(&Player::connect(app).await?, duel.id).await,
            Self::Show(duel) => view::show(&Online::connect(app).await?, duel.id).await,
            Self::List(list) => list.run(&Online::connect(app).await?).await,
            Self::Import { file } => import(app, Secret::read(&file)?).await,
        }
    }
}

/// A deck, or `auto` for the one that `deck suggest` gives.
#[derive(Clone)]
struct Choice(Option<Deck<CardId>>);

impl FromStr for Choice {
    type Err = chimera_rules::ParseDeckError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (!text.trim().eq_ignore_ascii_case("auto")).then(|| text.parse()).transpose().map(Self)
    }
}

impl Choice {
    fn text(&self) -> String {
        self.0.as_ref().map_or("auto".into(), ToString::to_string)
    }
}

fn suggest(
    player: &Player<'_>,
    own: &Ledger,
    set: Set,
    tier_cap: Option<Tier>,
) -> Result<Deck<CardId>> {
    let deck = deck::ids(&deck::suggest(player, own, set, tier_cap)?.0);
    player.app.out.note(format!("Your deck is {deck}."));
    Ok(deck)
}

#[derive(Args)]
#[command(after_help = examples![
    "duel open natomon 12+7:first,9",
    "duel open elemental auto --tier-cap rare --stake 2.5 --opponent bob --expires 2h",
])]
pub struct Open {
    #[arg(value_parser = input::set())]
    set: Set,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for a suggested deck
    deck: Choice,
    /// What each side puts up, in tokens. The winner takes both
    #[arg(long, default_value = "0", value_name = "TOKENS", allow_negative_numbers = true)]
    stake: String,
    /// The only account that may accept
    #[arg(long, value_name = "ACCOUNT")]
    opponent: Option<String>,
    /// The highest tier of Elemental that either side may play
    #[arg(long, value_parser = input::tier(), value_name = "TIER")]
    tier_cap: Option<Tier>,
    /// How long it stays open. It can't be cancelled
    #[arg(long, default_value = "1h", value_name = "TIME", value_parser = input::seconds)]
    expires: u32,
}

impl Open {
    async fn run(self, player: &Player<'_>) -> Result<()> {
        let Self { set, tier_cap, .. } = self;
        let stake = player.amount(&self.stake)?;
        let opponent = self.opponent.map(|text| player.address(&text)).transpose()?;
        let mut intent = format!("duel open {set} {}", self.deck.text());
        intent.extend((stake > 0).then(|| format!(" --stake {}", format_amount(stake))));
        intent.extend(opponent.map(|address| format!(" --opponent {address}")));
        intent.extend(tier_cap.map(|tier| format!(" --tier-cap {tier}")));

        let paid = match player.resume(Some(&intent)).await? {
            Some(paid) => paid,
            None => {
                let (own, live) = tokio::try_join!(
                    Ledger::final_of(player, player.own_address()),
                    committed::commitments(player)
                )?;
                let deck = self.deck.0.map_or_else(|| suggest(player, &own, set, tier_cap), Ok)?;
                // The contract sees only a hash now, and would refuse the deck when it is too late.
                deck::check(player, &own, &deck, Some(set), tier_cap).await?;
                committed::before_committing(player, &live, &own, &deck)?;
                let secret = Secret::new(player.game.address(), player.own_address(), set, deck)?;
                let terms =
                    Terms { set, commitment: secret.commitment(), stake, opponent, tier_cap };
                let prepared =
                    player.prepare(&intent, messages::open_duel(&terms, self.expires)).await?;
                secret.save(&player.folder)?;
                player.send(&intent, &prepared).await?
            }
        };
        let id = paid.receipt.opened_duel().context("The transaction opened no duel")?;
        let duel = player.duel(id).await.map_err(|error| player.unfinished(&paid.entry, error))?;
        if duel.stage != DuelStage::Open {
            // It has moved on since the command was interrupted.
            return view::report(player, paid, id).await;
        }
        let mut secret = reveal::secret_of(player, id, &duel)?;
        secret.duel = Some(id);
        let path = secret.save(&player.folder)?.display().to_string();
        let json = merged(view::json(id, &duel), json!({ "secret_file": path }));
        player.report(paid, json, || {
            format!("Duel {id} is open.\nRevealing it takes the secret in {path}")
        })?;

        let (app, window) = (player.app, player.game.settings().await?.reveal_window);
        let accept = format!("duel accept {id} auto");
        let accept = match (
            player.game.chain().is_development(),
            opponent.map(|address| player.name(address)),
        ) {
            (true, Some(name)) if !name.starts_with("0x") => {
                app.command(format!("{accept} --as {name}"))
            }
            (true, None) if player.name(duel.opener) == "alice" => {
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
}

#[derive(Args)]
#[command(after_help = examples!["duel accept 1 12+7:first,9", "duel accept 1 auto"])]
pub struct Accept {
    #[command(flatten)]
    duel: Id,
    /// Your cards by id, as MONSTER+ITEM:TACTIC,MONSTER, or auto for a suggested deck
    deck: Choice,
}

impl Accept {
    async fn run(self, player: &Player<'_>) -> Result<()> {
        let id = self.duel.id;
        let checked = async {
            let Terms { set, stake, tier_cap, .. } = player.duel(id).await?.terms;
            let deck = match &self.deck.0 {
                Some(deck) => deck.clone(),
                None => suggest(
                    player,
                    &Ledger::of(player, player.own_address()).await?,
                    set,
                    tier_cap,
                )?,
            };
            committed::before_wear(player, &deck).await?;
            Ok(messages::accept_duel(id, &deck, stake))
        };
        let paid = player.pay(&format!("duel accept {id} {}", self.deck.text()), checked).await?;
        view::report(player, paid, id).await
    }
}

async fn close(player: &Player<'_>, id: DuelId) -> Result<()> {
    let paid =
        player.pay(&format!("duel close {id}"), async { Ok(messages::close_duel(id)) }).await?;
    view::report(player, paid, id).await
}

async fn import(app: &App, mut secret: Secret) -> Result<()> {
    let online = Online::connect(app).await?;
    if secret.contract != online.game.address() {
        let (theirs, ours) = (secret.contract, online.game.address());
        fail!(
            "wrong_contract",
            "That secret is for the game at {theirs}, and this folder's is at {ours}. Use --dir."
        );
    }
    let id = online.game.read_best(messages::duel_of(secret.opener, secret.commitment())).await?;
    if id.is_none() && secret.duel.is_some() {
        return Err(refused(protocol::Error::WrongSecret));
    }
    secret.duel = id;
    let path = secret.save(&online.folder)?.display().to_string();
    let deck = secret.deck.to_string();
    let json = json!({ "id": id, "opener": secret.opener, "deck": deck, "secret_file": path });
    app.out.result(json, || match id {
        Some(id) => format!("Saved the secret of duel {id}."),
        None => "Saved the secret, though no duel has been opened with it so far.".into(),
    });
    app.out.hint(format!(
        "Reveal it as soon as it is accepted with: {}",
        app.own_command("duel watch --all")
    ));
    Ok(())
}
