//! `sim`: duels with no chain and nothing at stake.

use crate::{
    app::App,
    arguments::examples,
    failure::{failure, refused},
    input,
    ledger::Ledger,
    odds,
    online::Online,
    output::{Output, merged},
    render::{card::Face, fight},
    secrets,
};
use anyhow::{Context, Result};
use chimera_rules::{Card, Deck, ParseDeckError, Playable, Seed, Set, Sha2, Side, log::Entry};
use clap::Args;
use serde_json::json;

const PLAYERS: [&str; 2] = ["Side 0", "Side 1"];

#[derive(Args)]
#[command(after_help = examples![
    "sim natomon 659403+61940,660041:first 62459,491001",
    "sim gabimon 4941 2758 --runs 100000",
    "sim natomon 12+7,9 4,5 --ids --runs 10000",
])]
pub struct Sim {
    #[arg(value_parser = input::set())]
    set: Set,
    /// Side 0's deck, as MONSTER+ITEM:TACTIC,MONSTER, by height, Gabimon number or mint seed
    first: String,
    /// Side 1's deck
    second: String,
    /// The dice: 64 hex digits [default: random]
    #[arg(long, value_name = "HEX")]
    seed: Option<Seed>,
    /// Fight this many duels on all cores, and print the win rates
    #[arg(long, value_name = "N", value_parser = input::number::<std::num::NonZeroU64>)]
    runs: Option<std::num::NonZeroU64>,
    /// Name cards by their ids on the chain
    #[arg(long)]
    ids: bool,
}

impl Sim {
    pub async fn run(self, app: &App) -> Result<()> {
        let unreadable = |error: ParseDeckError| failure!("bad_deck", "{error}");
        let texts = [&self.first, &self.second];
        if self.ids {
            let [first, second] = texts.map(|text| text.parse().map_err(unreadable));
            let (first, second) = (first?, second?);
            let ledger = Ledger::whole(&Online::connect(app).await?).await?;
            self.play(app.out, [&ledger.lineup(&first)?, &ledger.lineup(&second)?])
        } else {
            let [first, second] = texts.map(|text| {
                Deck::parse(text, |name| Card::parse(self.set, name)).map_err(unreadable)
            });
            let decks = [&first?, &second?];
            self.play(app.out, decks)
        }
    }

    fn play<C: Playable + Copy + Sync + Into<Face>>(
        &self,
        out: Output,
        decks: [&Deck<C>; 2],
    ) -> Result<()> {
        let names = [self.first.trim(), self.second.trim()];
        for (deck, name) in decks.iter().zip(names) {
            deck.check::<Sha2>(self.set, None)
                .map_err(refused)
                .with_context(|| format!("{name} can't play"))?;
        }
        let seed = self.seed.map_or_else(|| secrets::random().map(Seed::from_hash), Ok)?;
        let json = json!({ "set": self.set, "decks": names, "seed": seed });
        let Some(runs) = self.runs.map(u64::from) else {
            let (_, replay) = fight::replay_duel(decks, seed);
            let mut json = merged(json, json!(replay));
            if let Some(Entry::Odds { win_percent }) = replay
                .steps
                .iter()
                .map(|step| step.entry)
                .find(|entry| matches!(entry, Entry::Odds { .. }))
            {
                json["win_percent"] = win_percent.into();
            }
            out.result(json, || {
                format!("{}\n\n{}", lineups(decks), fight::story(PLAYERS, &replay))
            });
            if self.seed.is_none() {
                out.hint(format!("Repeat it with: --seed {seed}"));
            }
            return Ok(());
        };
        let tally = odds::tally(decks, seed, runs);
        let rate = |count: u64| count as f64 / runs as f64;
        let rates = json!({
            "runs": runs,
            "wins": tally.wins,
            "draws": tally.draws,
            "win_rates": tally.wins.map(rate),
            "mean_turns": rate(tally.turns),
        });
        out.result(merged(json, rates), || {
            let line = |(label, count): (&str, u64)| {
                // The normal approximation's 95% interval.
                let margin = 196.0 * (rate(count) * (1.0 - rate(count)) / runs as f64).sqrt();
                format!("{label:<12}{:>6.2}% ± {margin:.2}  {count}", 100.0 * rate(count))
            };
            let lines = [
                ("Side 0 wins", tally.wins[0]),
                ("Side 1 wins", tally.wins[1]),
                ("Draws", tally.draws),
            ]
            .map(line);
            format!(
                "{}\n\n{}\nOver {runs} duels, of {:.1} turns on average.",
                lineups(decks),
                lines.join("\n"),
                rate(tally.turns)
            )
        });
        Ok(())
    }
}

fn lineups<C: Copy + Into<Face>>(decks: [&Deck<C>; 2]) -> String {
    Side::BOTH
        .map(|side| fight::lineup(side, PLAYERS[side.index()], decks[side.index()]))
        .join("\n")
}
