//! `leaderboard` and `versus`.

use super::question::{Length, Period, Question, account, learn_names, show, text};
use crate::{failure::fail, help::examples, input, online::Online};
use anyhow::Result;
use chimera_rules::Set;
use clap::{Args, ValueEnum};
use serde_json::json;

#[derive(Args)]
#[command(after_help = examples!["leaderboard", "leaderboard --by cards", "leaderboard --by elo --set gabimon"])]
pub struct Leaderboard {
    /// What to rank by
    #[arg(long, ignore_case = true, value_enum, default_value_t)]
    by: Ranking,
    /// Whose duels an Elo is of [default: natomon]
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    #[command(flatten)]
    length: Length,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Ranking {
    #[default]
    Fame,
    /// The rating in one set's duels
    Elo,
    /// The rating in matches
    #[value(alias = "match_elo")]
    MatchElo,
    /// How many cards are held
    Cards,
}

impl Leaderboard {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let question = Question::new(online).with_any("set", self.set);
        let (path, question) = match self.by {
            Ranking::Cards if self.set.is_some() => {
                fail!("usage", "--by cards counts all sets. Leave out --set.")
            }
            Ranking::Cards => ("accounts", question),
            Ranking::Fame => ("leaderboard", question.with("by", "fame")),
            Ranking::Elo => ("leaderboard", question.with("by", "elo")),
            Ranking::MatchElo => ("leaderboard", question.with("by", "match_elo")),
        };
        let Some(leaders) = question.list(path, &self.length).await? else { return Ok(()) };
        learn_names(online, &leaders).await;
        let headings = ["Rank", "Account", "Cards", "Fame", "Elo", "Won", "Lost", "Drawn"];
        show(online, &leaders, headings, |leader| {
            ["rank", "address", "cards", "fame", "elo", "wins", "losses", "draws"].map(|field| {
                match field {
                    "address" => account(online, &leader[field]),
                    _ => text(&leader[field]),
                }
            })
        });
        Ok(())
    }
}

#[derive(Args)]
#[command(after_help = examples!["versus bob --as alice", "versus bob --since 7d"])]
pub struct Versus {
    /// An address, or the name of one of your accounts
    rival: String,
    #[command(flatten)]
    period: Period,
}

impl Versus {
    pub async fn run(self, online: &Online<'_>) -> Result<()> {
        let (me, rival) = (online.me()?, online.address(&self.rival)?);
        if me == rival {
            fail!("usage", "That is your own account. Name another.");
        }
        let question = Question::new(online).with("account", me).with("versus", rival);
        let question = question.with("limit", 1).within(&self.period).await?;
        let (duels, matches) = tokio::try_join!(question.ask("duels"), question.ask("matches"))?;
        let records = json!({ "account": me, "versus": rival, "duels": duels["record"], "matches": matches["record"] });
        online.learn_names([rival]).await;
        online.app.out.result(records.clone(), || {
            let line = |fights: &str| {
                let [won, lost, drawn] =
                    ["wins", "losses", "draws"].map(|it| text(&records[fights][it]));
                format!("  {fights:8} {won} won, {lost} lost, {drawn} drawn")
            };
            format!("Against {}:\n{}\n{}", online.name(rival), line("duels"), line("matches"))
        });
        Ok(())
    }
}
