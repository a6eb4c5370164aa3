//! Reading duels and matches from the chain.

use super::Game;
use crate::{AccountId, Error, Hash, Result, Tips, messages};
use chimera_play::{
    Ability, Contest, Event, Refusal,
    matches::{Sighting, reserve},
};
use chimera_rules::{
    protocol::{Amount, ContestEvent, ContestId, Kind, MatchId, Moment, Recorded},
    transcript::Proof,
};

impl Game {
    /// A duel or a match at the best block.
    pub async fn contest(&self, id: ContestId) -> Result<Contest> {
        self.contest_at(self.chain.best_hash().await?, id).await
    }

    pub async fn contest_at(&self, block: Hash, id: ContestId) -> Result<Contest> {
        let missing =
            if id.kind == Kind::Duel { Refusal::NoSuchDuel } else { Refusal::NoSuchMatch };
        Ok(self.page_of_contests(block, id, 1).await?.pop().ok_or(missing)?)
    }

    /// The highest number of a kind at a block, or 0.
    pub async fn newest_contest(&self, block: Hash, kind: Kind) -> Result<u32> {
        match kind {
            Kind::Duel => Ok(self.read_at(block, messages::status()).await?.duels),
            Kind::Match if !self.can(Ability::Matches).await? => Ok(0),
            Kind::Match => self.read_at(block, messages::match_count()).await,
        }
    }

    /// Up to `count` contests from `first`, from a game of any protocol.
    pub(super) async fn page_of_contests(
        &self,
        block: Hash,
        ContestId { kind, number: first }: ContestId,
        count: u32,
    ) -> Result<Vec<Contest>> {
        fn numbered<T>(
            first: u32,
            page: Vec<T>,
            convert: impl Fn(T, u32) -> Contest,
        ) -> Vec<Contest> {
            page.into_iter().zip(first..=u32::MAX).map(|(it, number)| convert(it, number)).collect()
        }
        if self.can(Ability::NewContests).await? {
            let page = self.read_at(block, messages::contests(kind, first, count)).await?;
            return Ok(numbered(first, page, |record, number| {
                Contest::new(kind.id(number), record)
            }));
        }
        if kind == Kind::Match {
            let page = self.read_at(block, messages::older::matches(first, count)).await?;
            return Ok(numbered(first, page, |record, id| record.into_contest(id)));
        }
        let page = match count {
            1 => Vec::from_iter(self.read_at(block, messages::older::duel(first)).await?),
            _ => self.read_at(block, messages::older::duels(first, count)).await?,
        };
        Ok(numbered(first, page, |record, id| record.into_contest(id)))
    }

    /// Reads a match's state. `held` is the length of the caller's transcript: the chain's
    /// transcript is fetched only if it is longer.
    pub async fn read_match(&self, id: MatchId, held: u16) -> Result<Sighting> {
        let Tips { finalized, best } = self.chain.tips().await?;
        let (contest, time, mut finalized) = tokio::try_join!(
            self.contest_at(best.hash, Kind::Match.id(id)),
            self.chain.time_at(best.hash),
            self.page_of_contests(finalized.hash, Kind::Match.id(id), 1),
        )?;
        let recorded = match contest.recorded() {
            recorded if recorded.length > held => self.recorded_proof(id, recorded).await?,
            _ => None,
        };
        let (now, finalized) =
            (Moment { time, block: best.number }, finalized.pop().map(|it| it.status()));
        Ok(Sighting { contest, now, finalized, recorded })
    }

    /// The transcript recorded on the chain. The contract stores only its length and block, so it
    /// is read from that block's events. `None` if there is none, or if the node has pruned the
    /// block.
    pub async fn recorded_proof(&self, id: MatchId, recorded: Recorded) -> Result<Option<Proof>> {
        let block = match self.chain.block_log(self.address, recorded.block).await {
            Err(Error::Pruned) => return Ok(None),
            block => block?,
        };
        Ok(block.events.into_iter().rev().find_map(|(_, event)| match event {
            Event::Contest { id: of, event: ContestEvent::Advanced { proof } } => {
                (of.number == id).then_some(proof)
            }
            _ => None,
        }))
    }

    /// Refuses a stake that would leave too little to answer opponents who hurry every message, in
    /// this match and in each of the account's others.
    pub(super) async fn check_reserve(&self, account: AccountId, cost: Amount) -> Result<()> {
        let (others, balance) = tokio::try_join!(
            self.read_best(messages::unfinished_matches(account.address())),
            self.chain.balance(account),
        )?;
        let reserve = reserve(self.settings().await?, others + 1);
        match balance.checked_sub(cost) {
            Some(left) if left >= reserve => Ok(()),
            left => Err(Error::NoReserve { reserve, left: left.unwrap_or(0) }),
        }
    }
}
