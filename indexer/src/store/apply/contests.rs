//! The steps of duels and matches. A contest's row holds the same record as the contract.

use super::{Batch, Scale, accounts::Table, held::ContestRow};
use crate::Error;
use chimera_play::{Contest, Event};
use chimera_rules::{
    Seed, Side,
    protocol::{Address, ContestEvent, ContestId, Ending},
};

impl ContestRow {
    /// The opener, and whoever accepted or else the named opponent.
    fn players(&self) -> impl Iterator<Item = Address> + use<> {
        let rival = self.record.0.rival().filter(|&rival| rival != self.opener);
        [self.opener].into_iter().chain(rival)
    }
}

impl Batch<'_> {
    pub(super) async fn apply_contest(
        &mut self,
        id: ContestId,
        event: &Event,
    ) -> Result<(), Error> {
        let key = (id.kind, id.number);
        let (before, contest) = match Contest::opened_by(event) {
            Some(contest) => {
                self.open_contest(&contest)?;
                (None, contest)
            }
            None => {
                let Scale(before) = self.hold::<ContestRow>(key).await?.record.clone();
                let mut contest = before.clone();
                contest.apply(event, self.block, self.seed_of_duel(&before).await?);
                self.count(format!("{}.{}", id.kind, before.status()), -1);
                (Some(before), contest)
            }
        };
        self.count(format!("{}.{}", id.kind, contest.status()), 1);
        self.add_shown_cards(before.as_ref(), &contest);
        if let Event::Contest { event: ContestEvent::Advanced { proof }, .. } = event {
            let sql = "INSERT INTO match_proofs VALUES ($1, $2)
                       ON CONFLICT (id) DO UPDATE SET proof = $2";
            self.run(sql!(sql, id.number, Scale(proof))).await?;
        }
        if contest.ending().is_some() {
            self.tell(Side::BOTH.into_iter().filter_map(|side| contest.account(side)));
        }
        let (rating_gain, ratings) = self.count_result(&contest).await?.unzip();

        let row = self.hold::<ContestRow>(key).await?;
        (row.status, row.deadline) = (contest.status(), contest.deadline());
        (row.accepter, row.winner) = (contest.account(Side::Second), contest.winner());
        (row.request, row.rating_gain) = (row.request.or(contest.request()), rating_gain);
        (row.record, row.ratings) = (Scale(contest), ratings.map(Scale));
        let players = row.players();
        self.accounts.extend(players);
        Ok(())
    }

    pub(super) async fn write_players(&mut self, contests: Vec<&ContestRow>) -> Result<(), Error> {
        let players = contests.iter().flat_map(|&row| row.players().map(move |it| (it, row)));
        let players: Vec<_> = players.collect();
        let update = "ON CONFLICT (account, kind, contest) DO UPDATE SET status = excluded.status";
        self.upsert("contest_players", 5, update, &players, |query, &(account, row)| {
            bind!(query, account, row.kind, row.id, row.card_set, row.status)
        })
        .await
    }

    fn open_contest(&mut self, contest: &Contest) -> Result<(), Error> {
        self.hold_new(ContestRow {
            kind: contest.id.kind,
            id: contest.id.number,
            card_set: contest.terms.set,
            opener: contest.opener.account,
            opened_block: self.block,
            opened_at: self.time,
            record: Scale(contest.clone()),
            status: contest.status(),
            accepter: None,
            deadline: None,
            winner: None,
            request: None,
            rating_gain: None,
            ratings: None,
        })
    }

    /// Only a duel's fight uses the seed, so any seed serves until the duel's request is settled.
    async fn seed_of_duel(&mut self, contest: &Contest) -> Result<Seed, Error> {
        let settled = match contest.request() {
            Some(request) => self.seed_of(request).await?,
            None => None,
        };
        Ok(settled.map_or(Seed::from_hash([1; 32]), |Scale(seed)| seed))
    }

    /// Files the contest under each card that was not known `before`.
    fn add_shown_cards(&mut self, before: Option<&Contest>, contest: &Contest) {
        let was_hidden = |&side: &Side| before.and_then(|before| before.lineup(side)).is_none();
        let shown = Side::BOTH.into_iter().filter(was_hidden).filter_map(|it| contest.lineup(it));
        for card in shown.flat_map(|lineup| lineup.cards()) {
            self.cards.insert(card.id);
            self.entries.contest_cards.insert((card.id, contest.id));
        }
    }

    /// Counts a contest that has just been won or drawn, and gives what [`Batch::rate`] does.
    /// A forfeit counts in the players' ratings, and not in the cards' records.
    async fn count_result(&mut self, contest: &Contest) -> Result<Option<(i64, [i64; 2])>, Error> {
        let Some(Ending::Decided { .. } | Ending::Forfeited { .. }) = contest.ending() else {
            return Ok(None);
        };
        let accepter = contest.account(Side::Second);
        let accepter = accepter.ok_or_else(|| self.unexpected("a result with one player"))?;
        let (players, winner) = ([contest.opener.account, accepter], contest.winner());
        if let Some((outcome, lineups)) = contest.outcome().zip(contest.lineups()) {
            for side in Side::BOTH {
                self.record_result(lineups[side.index()], side, winner);
            }
            if let Some(winner) = winner {
                self.add_to_account(players[winner.index()], 0, outcome.fame.into());
            }
        }
        let table = Table::contests(contest.id.kind, contest.terms.set);
        self.rate(table, players, 0.0, winner).await.map(Some)
    }
}
