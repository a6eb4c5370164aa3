//! Checks each step of a duel or a match with the referee, and replays each fight.

use super::{Audit, Expected, REPLAY, Report};
use chimera_play::{Contest, Event, older::SealedEvent};
use chimera_rules::{
    Sha2, duel,
    protocol::{ContestEvent, ContestId, Ending, Error, Kind, Stage},
    transcript::Native,
};

impl Audit {
    pub(super) fn check_contest(&mut self, id: ContestId, event: &Event, report: &mut Report) {
        let block = self.now.block;
        let Some(before) = self.contests.remove(&id).or_else(|| Contest::opened_by(event)) else {
            return report
                .differ(format!("Block {block} has a step of {id}, which is not under way."));
        };
        let mut contest = before.clone();
        contest.apply(event, block, self.seed);
        match event {
            Event::Contest { event, .. } => {
                let allowed = self.referee(&before, event, &contest);
                let subject = format_args!("{id} in block {block}");
                report.compare(subject, Ok(event), "the referee", allowed.as_ref());
            }
            Event::Sealed { event: SealedEvent::Revealed { .. }, .. } if id.kind == Kind::Duel => {
                self.books.owe(contest.opener.account, self.settings.bond);
            }
            _ => {}
        }
        if contest.ending().is_some() {
            self.check_ending(&contest, event, report);
        } else {
            self.contests.insert(id, contest);
        }
    }

    /// The event that the rules give for the step that led from `before` to `after`.
    fn referee(
        &mut self,
        before: &Contest,
        logged: &ContestEvent,
        after: &Contest,
    ) -> Result<ContestEvent, Error> {
        let (now, opener, id) = (self.now, before.opener.account, before.id.number);
        match *logged {
            ContestEvent::Opened { terms, expires, .. } => {
                terms.check(opener, expires.saturating_sub(now.time).try_into().unwrap_or(0))?;
                terms.limits().check::<Sha2, _>(&before.opener.lineup)?;
            }
            ContestEvent::Cancelled { .. } => return before.cancel(opener, now.time),
            ContestEvent::Accepted { ref accepter, .. } => {
                before.check_accepter(accepter.account, now.time)?;
                before.accepter_limits().check::<Sha2, _>(&accepter.lineup)?;
            }
            // Only an older game refuses a transcript for being late.
            ContestEvent::Advanced { .. } if before.seal.is_some() && before.is_overdue(now) => {
                return Err(Error::MatchOverdue);
            }
            ContestEvent::Advanced { ref proof } => {
                let outcome =
                    before.record.judge::<Native>(before.verifier(self.contract), proof)?;
                self.results.extend(outcome.map(|outcome| Expected::Match { id, outcome }));
            }
            ContestEvent::Hurried { .. } => return before.hurry(opener, now.time),
            // An older game has no last call, and its duels can be forfeited.
            ContestEvent::Closed { .. } if before.seal.is_some() => {
                return match after.ending().filter(|_| before.can_close(now)) {
                    Some(Ending::Forfeited { late }) => {
                        Ok(ContestEvent::Closed { forfeited_by: Some(late) })
                    }
                    Some(_) => Ok(ContestEvent::Closed { forfeited_by: None }),
                    None if before.id.kind == Kind::Duel => Err(Error::CloseTooEarly),
                    None => Err(Error::MatchNotOverdue),
                };
            }
            ContestEvent::LastCall { .. } | ContestEvent::Closed { .. } => {
                return before.close(now);
            }
            ContestEvent::Fought { .. } | ContestEvent::Voided | ContestEvent::Settled { .. } => {}
        }
        Ok(logged.clone())
    }

    fn check_ending(&mut self, contest: &Contest, event: &Event, report: &mut Report) {
        let id = contest.id.number;
        self.book_payouts(contest);
        if let Some((seed, lineups)) = contest.as_fought() {
            report.duels += 1;
            self.check_result(Expected::Duel { id, seed: Some(seed) }, report);
            let replayed = duel::<Sha2, _>(lineups.each_ref(), seed, &mut ());
            report.compare(
                format_args!("duel {id}'s result"),
                contest.outcome(),
                REPLAY,
                Some(replayed),
            );
        } else if contest.stage == Stage::Voided {
            self.check_result(Expected::Duel { id, seed: None }, report);
        } else if let Event::Contest { event: ContestEvent::Settled { outcome, settler }, .. } =
            *event
        {
            report.matches += 1;
            self.check_result(Expected::Match { id, outcome }, report);
            self.books.owe(settler, contest.terms.purse(&self.settings).fee);
        }
    }
}
