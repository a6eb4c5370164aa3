mod sealed;
mod watch;

use super::{
    contest::{
        self, Number,
        entry::{self, Acceptance, Format, Offer},
        list::List,
        view,
    },
    results::{self, Wait},
};
use crate::{app::App, help::examples, input, online::Online, output::merged, player::Player};
use anyhow::Result;
use chimera_play::{Ability, Action};
use chimera_rules::{Set, elemental::Tier, protocol::Kind::Duel};
use clap::Subcommand;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Subcommand)]
#[command(after_help = examples![
    "duel open natomon 1+3,2 --stake 2 --as alice",
    "duel accept 1 auto --as bob",
])]
pub enum DuelCommand {
    /// Offer a duel. It is fought as soon as someone accepts, whether or not you are there
    #[command(after_help = examples![
        "duel open natomon 12+7:first,9",
        "duel open natomon auto --might-cap 900",
        "duel open elemental auto --tier-cap rare --stake 2.5 --opponent bob --expires 2h",
    ])]
    Open {
        #[arg(value_parser = input::set())]
        set: Set,
        #[command(flatten)]
        offer: Offer,
        /// The highest tier of Elemental that either side may play
        #[arg(long, value_parser = input::tier(), value_name = "TIER")]
        tier_cap: Option<Tier>,
    },
    /// Accept a duel, matching its stake, and watch the fight
    #[command(after_help = examples![
        "duel accept 1 12+7:first,9",
        "duel accept 1 auto",
        "duel accept 1 auto --no-wait",
    ])]
    Accept {
        #[command(flatten)]
        acceptance: Acceptance,
        #[command(flatten)]
        wait: Wait,
    },
    /// Wait for a duel's fight, and watch it. In an older game, reveal your deck first
    #[command(after_help = examples!["duel reveal 1"])]
    Reveal {
        #[command(flatten)]
        number: Number,
        #[command(flatten)]
        wait: Wait,
    },
    /// Watch your duels' fights as they come. In an older game, reveal your decks too
    #[command(after_help = examples!["duel watch", "duel watch --until-done"])]
    Watch {
        /// Stop once none of your duels is waiting
        #[arg(long)]
        until_done: bool,
        /// In an older game, also reveal other accounts' duels whose secrets are in this folder
        #[arg(long)]
        all: bool,
    },
    /// Take back a duel that nobody has accepted. It can still be accepted for 60 s
    #[command(after_help = examples!["duel cancel 1"])]
    Cancel(Number),
    /// End a duel whose deadline has passed, and release its money
    #[command(after_help = examples!["duel close 1"])]
    Close(Number),
    /// Show a duel, blow by blow if it has been fought
    #[command(after_help = examples!["duel show 1"])]
    Show(Number),
    /// List duels, newest first
    #[command(
        after_help = examples!["duel list --status open", "duel list --mine"],
        mut_arg("status", |status| status.value_parser(input::status(Duel))),
    )]
    List {
        /// Only those of this set
        #[arg(long, value_parser = input::set())]
        set: Option<Set>,
        #[command(flatten)]
        list: List,
    },
    /// Take in the secret of an older game's duel, to reveal that duel from here
    #[command(after_help = examples!["duel import duel-3.json"])]
    Import {
        /// The secret's file, or - for standard input
        file: PathBuf,
    },
}

impl DuelCommand {
    pub async fn run(self, app: &App) -> Result<()> {
        match self {
            Self::Open { set, offer, tier_cap } => {
                let player = Player::connect(app).await?;
                let included = offer.send(&player, Format::Duel { set, tier_cap }).await?;
                let (_, confirming) = entry::announce(&player, included, &Value::Null).await?;
                confirming.await.map(drop)
            }
            Self::Accept { acceptance, wait } => {
                accept(&Player::connect(app).await?, &acceptance, wait).await
            }
            Self::Reveal { number, wait } => {
                let (player, id) = (&Player::connect(app).await?, number.of(Duel));
                if player.game.can(Ability::RevealingDecks).await? {
                    results::follow(player, sealed::reveal(player, id).await?, wait).await
                } else if wait.no_wait {
                    view::show(player, id).await
                } else {
                    view::present(player, &watch::conclusion(player, id).await?, Value::Null).await
                }
            }
            Self::Watch { until_done, all } => watch::run(app, until_done, all).await,
            Self::Cancel(number) => contest::step(app, number.of(Duel), Action::cancel).await,
            Self::Close(number) => contest::step(app, number.of(Duel), Action::close).await,
            Self::Show(number) => view::show(&Online::connect(app).await?, number.of(Duel)).await,
            Self::List { set, list } => list.run(&Online::connect(app).await?, Duel, set).await,
            Self::Import { file } => sealed::import(app, &file).await,
        }
    }
}

async fn accept(player: &Player<'_>, acceptance: &Acceptance, wait: Wait) -> Result<()> {
    let (included, odds) = acceptance.send(player, Duel).await?;
    if wait.no_wait {
        return entry::announce(player, included, &odds).await?.1.await.map(drop);
    }
    // The dice take longer than finality, so this wait delays nothing.
    let paid = player.confirm(included).await?;
    let shown = async {
        let duel = watch::conclusion(player, entry::contest_of(&paid.receipt)?).await?;
        let place = Player::place_of(&paid.receipt);
        let request = json!({ "request": paid.receipt.request() });
        view::present(player, &duel, merged(merged(odds, place), request)).await
    };
    shown.await.map_err(|error| player.unfinished(&paid, error))?;
    Ok(paid.entry.finish()?)
}
