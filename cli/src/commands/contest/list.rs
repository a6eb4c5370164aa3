use super::{
    search::{Found, Search},
    view,
};
use crate::{
    input,
    online::Online,
    render::{span, table_or},
};
use anyhow::Result;
use chimera_client::Api;
use chimera_play::{Ability, Contest};
use chimera_rules::{
    Set, Sha2, Side,
    protocol::{ContestStatus, Kind},
};
use clap::Args;

/// Each command narrows `--status` to those of its kind.
#[derive(Args)]
pub struct List {
    /// Only those at this step
    #[arg(long, value_parser = input::name::<ContestStatus>)]
    status: Option<ContestStatus>,
    /// Only those that you play in, or are invited to
    #[arg(long)]
    mine: bool,
    /// The most to list
    #[arg(long, default_value = "20", value_name = "N", value_parser = input::number::<usize>)]
    limit: usize,
    /// Only those older than this one, to go on with a search that was cut short
    #[arg(long, value_name = "ID", value_parser = input::id)]
    before: Option<u32>,
}

impl List {
    pub async fn run(self, online: &Online<'_>, kind: Kind, set: Option<Set>) -> Result<()> {
        let (game, out, plural) = (&online.game, online.app.out, Api::list_of(kind));
        if kind == Kind::Match {
            game.require(Ability::Matches).await?;
        }
        let search = Search {
            statuses: Vec::from_iter(self.status),
            set,
            account: self.mine.then(|| online.me()).transpose()?,
            before: self.before,
            ..Search::newest(kind, self.limit)
        };
        let (block, now) = view::best_block(online).await?;
        let (Found { contests, stopped_at }, settings) =
            tokio::try_join!(search.run(online, block), async { Ok(game.settings().await?) })?;
        if let Some(oldest) = stopped_at {
            out.warn(format!(
                "Only {} {plural} were searched. For older ones, add --before {oldest}.",
                search.most_read
            ));
        }
        online.learn_names(contests.iter().flat_map(view::accounts)).await;

        let row = |contest: &Contest| {
            let terms = contest.terms;
            let might = |side| Some(contest.lineup(side)?.might::<Sha2>()?.to_string());
            let versus = |pair: [Option<String>; 2]| {
                pair.into_iter().flatten().collect::<Vec<_>>().join(" vs ")
            };
            [
                contest.id.number.to_string(),
                if kind == Kind::Duel { view::set_and_tier(contest) } else { String::new() },
                versus(Side::BOTH.map(|side| Some(online.name(contest.account(side)?)))),
                versus(Side::BOTH.map(might)),
                terms.might_cap.map(|cap| cap.to_string()).unwrap_or_default(),
                if terms.stake > 0 { online.money(terms.stake) } else { String::new() },
                terms.window().map(|window| span(window.into())).unwrap_or_default(),
                format!("{}: {}", contest.status(), view::detail(online, contest, now)),
            ]
        };
        let headings = ["Id", "Set", "Players", "Might", "Cap", "Stake", "Window", "Status"];
        let none = format!("No {plural} were found.");
        let text = || table_or(&none, headings, contests.iter().map(row));
        out.list(&contests, |contest| view::json(online, contest, settings), text);
        Ok(())
    }
}
