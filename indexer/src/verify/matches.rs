//! Checks each match's signatures, replays its moves, and checks every clock and forfeit.

use super::{Report, wording::Facts};
use chimera_client::BlockLog;
use chimera_play::Event;
use chimera_rules::{
    Outcome,
    protocol::{Address, Match, MatchEvent, MatchId, Moment},
    transcript::Native,
};
use serde_json::Value;
use std::collections::BTreeMap;

const RULES: &str = "the referee";

pub(super) struct MatchChecker {
    contract: Address,
    /// Only the matches that have not ended.
    matches: BTreeMap<MatchId, Match>,
    /// The match whose fight the latest transcript finished. That match's settlement must come next.
    finished: Option<(MatchId, Outcome)>,
}

impl MatchChecker {
    pub fn new(contract: Address) -> Self {
        Self { contract, matches: BTreeMap::new(), finished: None }
    }

    pub fn check_block(&mut self, block: &BlockLog, report: &mut Report) {
        let now = Moment { time: block.link().map_or(0, |(_, time)| time), block: block.number };
        for (_, event) in &block.events {
            if let Event::Match { id, event } = event {
                self.check_event(*id, event, now, report);
            }
        }
        if let Some((id, _)) = self.finished.take() {
            report.differ(format!("Block {} lacks the result of match {id}.", block.number));
        }
    }

    fn check_event(&mut self, id: MatchId, event: &MatchEvent, now: Moment, report: &mut Report) {
        let settled = match *event {
            MatchEvent::Settled { outcome, .. } => Some((id, outcome)),
            _ => None,
        };
        report.matches += u64::from(settled.is_some());
        report.compare(
            format_args!("a match's result in block {}", now.block),
            settled,
            "a replay",
            self.finished.take(),
        );

        let Some(mut record) = self.matches.remove(&id).or_else(|| Match::opened_by(event)) else {
            return report.differ(format!(
                "Match {id} has an event in block {}, but is not under way.",
                now.block
            ));
        };
        let subject = format_args!("match {id} in block {}", now.block);
        match event {
            MatchEvent::Advanced { proof } => {
                match record.judge::<Native>(self.contract, id, proof, now) {
                    Ok(outcome) => self.finished = outcome.map(|outcome| (id, outcome)),
                    Err(error) => {
                        report.differ(format!("The transcript of {subject} is refused: {error}"))
                    }
                }
            }
            MatchEvent::Hurried { against, .. } => {
                let asker = record.player(against.other()).unwrap_or_default();
                report.compare(subject, Ok(event), RULES, record.hurry(asker, now).as_ref());
            }
            MatchEvent::Closed { .. } => {
                report.compare(subject, Ok(event), RULES, record.close(now).as_ref())
            }
            _ => {}
        }
        record.apply(event, now.block);
        if !record.status().has_ended() {
            self.matches.insert(id, record);
        }
    }
}

impl Facts for (MatchId, Outcome) {
    fn facts(&self) -> Value {
        let mut facts = self.1.facts();
        facts["match"] = self.0.into();
        facts
    }
}
