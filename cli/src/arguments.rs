//! Every command, and where it runs. Each one's own arguments are beside its code.

use crate::{
    app::{App, Options},
    commands::{
        account, beacon, card, cards, challenge, claim, deck, deploy, dev, duel, forge, join,
        ladder, market, matches, mint, name, offers, operate, practice, queue, refund, serving,
        sim, status, survey, tokens, tournament, watch, welcome, withdraw,
    },
    help::examples,
    output,
    service::start_logs,
};
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Mint, duel and collect Chimera cards
#[derive(Parser)]
#[command(name = "chimera", version, max_term_width = 100, after_help = examples![
    "card natomon 61988                 # offline",
    "dev                                # a whole game on this machine",
    "mint natomon --count 5 --as alice  # in a second terminal",
    "ladder natomon auto --as alice     # a first fight",
    "help duel",
])]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run a whole game on this machine: node, beacon, contract, keeper, indexer and site
    Dev(dev::Dev),
    /// Join a deployment, to play on it
    Join(join::Join),
    /// Make, import and show accounts
    #[command(subcommand)]
    Account(account::Account),
    /// Choose the name that others see beside your address
    Name(name::Name),

    /// Mint new cards
    Mint(mint::Mint),
    /// List, filter and sort cards, or show some in full
    Cards(cards::Cards),
    /// Check a deck of your cards, or have one suggested
    #[command(subcommand)]
    Deck(deck::DeckCommand),
    /// Fight a deck of about your might at once, or list the decks that wait on a ladder
    Ladder(ladder::Ladder),
    /// Open, accept, cancel and replay duels
    #[command(subcommand)]
    Duel(duel::DuelCommand),
    /// Play Natomon turn by turn against another player, for stakes
    #[command(subcommand)]
    Match(matches::MatchCommand),
    /// Fight wild monsters in the Battle Center, to raise your Natomon's levels
    Challenge(challenge::Challenge),
    /// List which of your Elementals can fuse or evolve, and at what odds
    Forge(forge::Forge),
    /// Burn two Elementals of one tier for a new one with both their primary elements
    Fuse(mint::Fuse),
    /// Burn three Elementals of one tier and primary element for one of the next tier
    Evolve(mint::Evolve),
    /// Show, sponsor or draw the Gabimon tournament
    Tournament(tournament::Tournament),
    /// In an older game, move your Gabimon's prizes to your credit
    Claim(claim::Claim),
    /// Pay your credit out to your account, or to another
    Withdraw(withdraw::Withdraw),
    /// Send tokens to another account
    Send(tokens::SendTokens),

    /// Give a card to another account
    Transfer(market::Transfer),
    /// Let another account transfer your cards
    Approve(market::Approve),
    /// Offer cards for sale
    Sell(offers::Sell),
    /// Withdraw cards from sale
    Unsell(offers::Unsell),
    /// Buy a card that is for sale
    Buy(market::Buy),

    #[command(flatten)]
    Survey(survey::Survey),
    /// Print events as they come, and post them to Discord or Slack
    Watch(watch::Watch),

    /// Show a request's place in the queue, or its result
    Request(queue::Request),
    /// Finish your interrupted commands, without paying again
    #[command(after_help = examples!["resume --as alice"])]
    Resume,
    /// Settle the requests that are due, and earn their fees
    #[command(after_help = examples!["settle --as alice"])]
    Settle,
    /// Void a queue that is 30 days overdue, and refund its requests
    #[command(after_help = examples!["refund --as alice"])]
    Refund,

    /// Show any card, offline
    Card(card::ShowCard),
    /// Play a match against the bot, for nothing, and offline unless you bring your own cards
    Practice(practice::PracticeCommand),
    /// Fight a duel offline, or many for their win rates
    Sim(sim::Sim),

    /// Put a game on a chain, or move a game's cards to a successor
    Deploy(deploy::Deploy),
    /// Run a deployment's keeper, index and site in one process
    Host(serving::Host),
    /// Say whether a deployment's site, node, index and keeper are well
    Status(status::Status),
    /// Keep settling requests and matches, closing what is overdue, and requesting draws
    Keeper(operate::Keeper),
    /// Keep a database up to date with the chain
    Index(operate::Index),
    /// Serve the site and the API from that database
    Serve(serving::Serve),
    /// Replay the whole game, and compare the database with the chain
    Verify(operate::Verify),
    /// Show where the game's dice come from
    Beacon(beacon::ShowBeacon),

    /// Print the OpenAPI description of the API and the site's routes
    #[command(after_help = examples!["openapi > openapi.json"])]
    Openapi,
    /// Print a shell's completion script
    #[command(after_help = examples![
        "completions bash > ~/.local/share/bash-completion/completions/chimera",
        "completions fish > ~/.config/fish/completions/chimera.fish",
    ])]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// A unit file or a script often sets a variable to nothing, and means that it is not set.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    command.mut_subcommands(without_empty_variables).mut_args(|argument| {
        match argument.get_env().map(ToOwned::to_owned).is_some_and(is_empty) {
            true => argument.env(None),
            false => argument,
        }
    })
}

impl Arguments {
    pub fn read() -> Result<Self, clap::Error> {
        Self::from_arg_matches(&without_empty_variables(Self::command()).try_get_matches()?)
    }

    pub async fn run(self) -> Result<()> {
        let app = &App::new(self.options);
        let Some(command) = self.command else { return welcome::run(app) };
        let is_service = matches!(
            command,
            Command::Host(_) | Command::Keeper(_) | Command::Index(_) | Command::Serve(_)
        );
        start_logs(app.out.json, if is_service { "info" } else { "warn" });
        match command {
            Command::Dev(command) => command.run(app).await,
            Command::Join(command) => command.run(app).await,
            Command::Account(command) => command.run(app).await,
            Command::Name(command) => command.run(app).await,
            Command::Mint(command) => command.run(app).await,
            Command::Cards(command) => command.run(app).await,
            Command::Deck(command) => command.run(app).await,
            Command::Ladder(command) => command.run(app).await,
            Command::Duel(command) => command.run(app).await,
            Command::Match(command) => command.run(app).await,
            Command::Challenge(command) => command.run(app).await,
            Command::Forge(command) => command.run(app).await,
            Command::Fuse(command) => command.run(app).await,
            Command::Evolve(command) => command.run(app).await,
            Command::Tournament(command) => command.run(app).await,
            Command::Claim(command) => command.run(app).await,
            Command::Withdraw(command) => command.run(app).await,
            Command::Send(command) => command.run(app).await,
            Command::Transfer(command) => command.run(app).await,
            Command::Approve(command) => command.run(app).await,
            Command::Sell(command) => command.run(app).await,
            Command::Unsell(command) => command.run(app).await,
            Command::Buy(command) => command.run(app).await,
            Command::Survey(command) => command.run(app).await,
            Command::Watch(command) => command.run(app).await,
            Command::Request(command) => command.run(app).await,
            Command::Resume => queue::resume(app).await,
            Command::Settle => queue::settle(app).await,
            Command::Refund => refund::run(app).await,
            Command::Card(command) => command.run(app),
            Command::Practice(command) => command.run(app).await,
            Command::Sim(command) => command.run(app).await,
            Command::Deploy(command) => command.run(app).await,
            Command::Host(command) => command.run(app).await,
            Command::Status(command) => command.run(app).await,
            Command::Keeper(command) => command.run(app).await,
            Command::Index(command) => command.run(app).await,
            Command::Serve(command) => command.run(app).await,
            Command::Verify(command) => command.run(app).await,
            Command::Beacon(command) => command.run(app).await,
            Command::Openapi => {
                let description = chimera_indexer::api::description(chimera_server::description());
                output::print(description.to_json()?);
                Ok(())
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "chimera", &mut script);
                output::print(String::from_utf8_lossy(&script));
                Ok(())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        assert!(command.has_subcommands() || !help.is_empty(), "{command} has no example");
        for example in help.lines().skip(1) {
            let words =
                example.split_whitespace().take_while(|word| !["#", ">", "<", "|"].contains(word));
            if let Err(error) = Arguments::try_parse_from(words) {
                assert!(!error.use_stderr(), "{example}: {error}");
            }
        }
        command.get_subcommands().for_each(check_examples);
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        Arguments::command().debug_assert();
        check_examples(&Arguments::command());
    }
}
