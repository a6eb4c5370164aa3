//! `sim`: duels and matches with no chain and nothing at stake.

use crate::{
    app::App,
    failure::{fail, failure, refused},
    help::examples,
    input,
    online::Online,
    output::{Output, merged},
    printable::shortened,
    render::{card::Face, fight},
};
use anyhow::{Context, Result};
use chimera_client::random;
use chimera_play::{
    Fault, Refusal, Tally,
    bot::{self, Player},
    check_deck,
    view::Replay,
};
use chimera_rules::{
    Card, Deck, DeckLimits, ParseDeckError, Playable, Seed, Set, Sha2, Side, log::Entry,
    protocol::Entrant,
};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use std::convert::Infallible;

const PLAYERS: [&str; 2] = ["Side 0", "Side 1"];

#[derive(Args)]
#[command(after_help = examples![
    "sim natomon 659403+61940,660041:first 62459,491001",
    "sim gabimon 4941 2758 --runs 100000",
    "sim natomon 12+7,9 4,5 --ids --runs 10000",
    "sim natomon 659403,660041 659403,660041 --runs 1000 --players bot,preset",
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
    /// Fight this many duels on all cores, and print the win rates. The dice choose each duel's order
    #[arg(long, value_name = "N", value_parser = input::number::<std::num::NonZeroU64>)]
    runs: Option<std::num::NonZeroU64>,
    /// With --runs, keep the fighters in the listed order, as a single duel here does
    #[arg(long, requires = "runs")]
    in_order: bool,
    /// Name cards by their ids on the chain
    #[arg(long)]
    ids: bool,
    /// Play matches in place of duels. Each side is preset (the deck's tactics), bot or random
    #[arg(long, value_name = "A,B", requires = "runs", value_parser = players)]
    players: Option<[Player; 2]>,
}

fn players(text: &str) -> Result<[Player; 2], String> {
    let (first, second) = text.split_once(',').ok_or("name both sides, as in bot,preset")?;
    Ok([first.parse()?, second.parse()?])
}

fn unreadable(error: ParseDeckError) -> anyhow::Error {
    failure!("bad_deck", "{error}")
}

/// A deck whose cards are named by height, Gabimon number or mint seed.
pub fn offline_deck(set: Set, text: &str) -> Result<Deck<Card>> {
    Deck::parse(text, |name| Card::parse(set, name)).map_err(unreadable)
}

/// Refuses an illegal deck, and names its cards as they were typed.
pub fn check<C: Copy + Into<Face>>(set: Set, deck: &Deck<C>) -> Result<(), Fault> {
    let mut place = 0;
    let Ok(lineup) = deck.try_map(|&card| {
        place += 1;
        Ok::<_, Infallible>(numbered(card.into(), place))
    });
    check_deck(&lineup, DeckLimits::of(set))
}

impl Sim {
    pub async fn run(self, app: &App) -> Result<()> {
        if self.players.is_some() && self.set != Set::Natomon {
            fail!("usage", "Only Natomon have matches, so leave out --players.");
        }
        let texts = [&self.first, &self.second];
        if self.ids {
            let [first, second] = texts.map(|text| text.parse().map_err(unreadable));
            let (first, second) = (first?, second?);
            let online = Online::connect(app).await?;
            let (first, second) =
                tokio::try_join!(online.game.lineup(&first), online.game.lineup(&second))?;
            self.play(app.out, [&first, &second])
        } else {
            let [first, second] = texts.map(|text| offline_deck(self.set, text));
            self.play(app.out, [&first?, &second?])
        }
    }

    fn play<C: Playable + Copy + Sync + Into<Face>>(
        &self,
        out: Output,
        decks: [&Deck<C>; 2],
    ) -> Result<()> {
        let names = [self.first.trim(), self.second.trim()];
        for (deck, name) in decks.iter().zip(names) {
            check(self.set, deck).with_context(|| format!("{} can't play", shortened(name, 80)))?;
        }
        if self.set == Set::Elemental && decks[0].0.len() != decks[1].0.len() {
            return Err(refused(Refusal::WrongSquadSize { expected: decks[0].0.len() as u8 }));
        }
        let seed = self.seed.map_or_else(|| random().map(Seed::from_hash), Ok)?;
        let json = json!({ "set": self.set, "decks": names, "might": decks.map(Deck::might::<Sha2>), "seed": seed });
        let Some(runs) = self.runs.map(u64::from) else {
            let replay = Replay::of_duel(decks, seed);
            let mut json = merged(json, json!(replay));
            let odds = replay.steps.iter().find(|step| matches!(step.entry, Entry::Odds { .. }));
            if let Some(Entry::Odds { win_percent }) = odds.map(|step| step.entry) {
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
        let (tally, json, fights) = match self.players {
            Some(players) => {
                let matches =
                    (0..runs).into_par_iter().map(|run| bot::simulate(decks, players, seed, run));
                let [first, second] = players.map(Player::name);
                let json = merged(json, json!({ "players": [first, second] }));
                (matches.sum(), json, format!("matches of {first} against {second}"))
            }
            None => (tally(decks, seed, runs, self.in_order), json, "duels".into()),
        };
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
                "{}\n\n{}\nOver {runs} {fights}, of {:.1} turns on average.",
                lineups(decks),
                lines.join("\n"),
                rate(tally.turns)
            )
        });
        Ok(())
    }
}

/// Fights `runs` duels on all cores. The result does not depend on how many there are.
fn tally<C: Playable + Clone + Sync>(
    decks: [&Deck<C>; 2],
    seed: Seed,
    runs: u64,
    in_order: bool,
) -> Tally {
    let has_one_order = in_order || decks.iter().all(|deck| deck.0.len() == 1);
    let fight = if has_one_order { Tally::of_run } else { Tally::of_shuffled_run };
    (0..runs).into_par_iter().map(|run| fight(decks, seed, run)).sum()
}

/// Offline a card has no id, so an error calls it by the height or number that was typed. An
/// Elemental has neither, and goes by its place in the deck.
fn numbered(Face { id, card, condition }: Face, place: u32) -> Entrant {
    let typed = match card {
        Card::Natomon(height) => height,
        Card::Gabimon(gabimon) => gabimon.number().into(),
        Card::Elemental(_) => place,
    };
    Entrant { id: id.unwrap_or(typed), card, condition }
}

fn lineups<C: Playable + Copy + Into<Face>>(decks: [&Deck<C>; 2]) -> String {
    Side::BOTH
        .map(|side| fight::lineup(side, PLAYERS[side.index()], decks[side.index()]))
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use chimera_rules::{Hasher, duel};

    #[test]
    fn sharing_runs_among_cores_counts_each_once() {
        const RUNS: u64 = 5_003;
        let decks = [61_988, 491_870].map(|height| Deck::single(Card::Natomon(height)));
        let (decks, seed) = (decks.each_ref(), Seed::from_hash([1; 32]));
        let (mut wins, mut turns) = ([0; 2], 0);
        for run in 0..RUNS {
            let dice = Sha2::sha256(&[&seed.to_bytes()[..], &run.to_le_bytes()].concat());
            let outcome = duel::<Sha2, _>(decks, Seed::from_hash(dice), &mut ());
            outcome.winner.inspect(|side| wins[side.index()] += 1);
            turns += u64::from(outcome.turns);
        }
        assert!(wins[0] > 0 && wins[1] > 0, "a run that is counted twice must show");
        // Rayon cuts the runs into at least as many parts as its pool has threads.
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let found = pool.install(|| tally(decks, seed, RUNS, false));
            let draws = RUNS - wins[0] - wins[1];
            assert_eq!((found.wins, found.draws, found.turns), (wins, draws, turns));
        }
    }
}
