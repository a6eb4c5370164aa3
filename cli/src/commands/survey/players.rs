//! `leaderboard` and `versus`.

use super::question::{Length, Period, Question, account, learn_names, show, text};
use crate::{
    failure::{fail, refused},
    help::examples,
    input,
    online::Online,
    output::{self, merged},
    render::relative,
};
use anyhow::Result;
use chimera_client::now;
use chimera_play::Ability;
use chimera_rules::{Set, ladder};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};
use std::{collections::BTreeSet, num::NonZeroU32};

/// More would not fit in the URL of a request.
const MOST_ACCOUNTS: usize = 80;

#[derive(Args)]
#[command(after_help = examples![
    "leaderboard",
    "leaderboard --by ladder --set elemental --season 1",
    "leaderboard --by ladder --accounts alice,bob",
    "leaderboard --by elo --set gabimon",
])]
pub struct Leaderboard {
    /// What to rank by
    #[arg(long, ignore_case = true, value_enum, default_value_t)]
    by: Ranking,
    /// Whose ladder or duels a rating is of [default: natomon]
    #[arg(long, value_parser = input::set())]
    set: Option<Set>,
    /// The ladder's season, counted from 1 [default: the one that is running]
    #[arg(long, value_name = "N", value_parser = input::number::<NonZeroU32>)]
    season: Option<NonZeroU32>,
    /// Rank only these: addresses, or the names of your accounts
    #[arg(long, value_name = "ACCOUNT,…", value_delimiter = ',', num_args = 1..)]
    accounts: Vec<String>,
    #[command(flatten)]
    length: Length,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Ranking {
    #[default]
    Fame,
    /// The rating on one set's ladder, in one season
    Ladder,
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
        if self.season.is_some() && self.by != Ranking::Ladder {
            fail!("usage", "Only the ladder has seasons. Add --by ladder.");
        }
        let question = Question::new(online)
            .with_any("set", self.set)
            .with_any("accounts", self.addresses(online)?);
        let mut season = None;
        let (path, question) = match self.by {
            Ranking::Cards if self.set.is_some() => {
                fail!("usage", "--by cards counts all sets. Leave out --set.")
            }
            Ranking::Cards => ("accounts", question),
            Ranking::Fame => ("leaderboard", question.with("by", "fame")),
            Ranking::Ladder => {
                let question = question.with("by", "ladder");
                let season = season.insert(self.season(online, &question).await?);
                ("leaderboard", question.with("season", text(&season["number"])))
            }
            Ranking::Elo => ("leaderboard", question.with("by", "elo")),
            Ranking::MatchElo => ("leaderboard", question.with("by", "match_elo")),
        };
        let Some(mut leaders) = question.list(path, &self.length).await? else { return Ok(()) };
        learn_names(online, &leaders).await;
        if let Some(season) = season {
            self.tell_season(online, &season).await?;
            let dated = |leader| merged(leader, json!({ "season": season }));
            leaders = leaders.into_iter().map(dated).collect();
        }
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

    /// `--accounts` as the API takes it.
    fn addresses(&self, online: &Online<'_>) -> Result<Option<String>> {
        let named = self.accounts.iter().filter(|text| !text.trim().is_empty());
        let address = |text: &String| Ok(online.address(text)?.to_string());
        let addresses = named.map(address).collect::<Result<BTreeSet<_>>>()?;
        match addresses.len() {
            0 if self.accounts.is_empty() => Ok(None),
            1..=MOST_ACCOUNTS => Ok(Some(Vec::from_iter(addresses).join(","))),
            _ => fail!("usage", "Give --accounts from 1 to {MOST_ACCOUNTS} accounts."),
        }
    }

    /// The season that is asked for. It is read first, so that every page is of the same one.
    async fn season(&self, online: &Online<'_>, question: &Question<'_>) -> Result<Value> {
        self.set.map(ladder::limits).transpose().map_err(refused)?;
        online.game.require(Ability::Ladders).await?;
        let question = question.clone().with_any("season", self.season).with("limit", 1);
        Ok(question.ask("leaderboard").await?["season"].clone())
    }

    async fn tell_season(&self, online: &Online<'_>, season: &Value) -> Result<()> {
        // An idle development chain's clock stands still.
        let now = now().max(online.game.chain().time().await?);
        let (number, set) = (text(&season["number"]), self.set.unwrap_or(Set::Natomon));
        let ends = season["ends"].as_u64().unwrap_or(now);
        let verb = if ends < now { "ended" } else { "ends" };
        let line = format!("Season {number} of the {set} ladder {verb} {}.", relative(ends, now));
        if !online.app.out.json {
            output::print(line);
        }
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
