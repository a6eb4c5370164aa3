//! A match's steps. The rules crate decides each one, and this file handles the cards, the money
//! and the storage.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
    invitations::{check_opening, check_secret},
    money::require_payment,
};
use alloc::vec::Vec;
use chimera_rules::{
    Deck, Set, Side,
    protocol::{
        Accepter, Address, CardId, Error, ErrorV2, EventV2, Lineup, MATCHES_PER_PAGE, Match,
        MatchEvent, MatchId, MatchStatus, MatchTerms, check_accepter, check_fame, check_key,
        check_window,
    },
    transcript::Proof,
};

impl Game {
    #[inline(never)]
    fn match_record(&self, id: MatchId) -> Result<Match, ErrorV2> {
        self.matches.get(id).map(|stored| stored.0).ok_or(ErrorV2::NoSuchMatch)
    }

    pub fn match_count(&self) -> MatchId {
        self.newest_match.get().unwrap_or(0)
    }

    /// Ids count from 1, so a page from 0 is empty.
    pub fn page_of_matches(&self, first: MatchId, count: u32) -> Vec<Match> {
        let end = first.saturating_add(count.min(MATCHES_PER_PAGE));
        (first..end).map_while(|id| self.match_record(id).ok()).collect()
    }

    pub fn open_match(&mut self, terms: MatchTerms, lifetime: u32) -> Result<MatchId, ErrorV2> {
        let expires = check_opening(terms.opponent, lifetime)?;
        check_window(terms.window)?;
        check_key(terms.key)?;
        require_payment(terms.payment(Side::First, &self.config().settings))?;

        let (id, opener) = (self.match_count() + 1, host::caller());
        self.newest_match.set(&id);
        if self.match_commitments.insert((opener, terms.commitment), &id).is_some() {
            return Err(Error::CommitmentUsed.into());
        }
        let opened = MatchEvent::Opened { opener, terms, newest_card: self.status.cards, expires };
        let record = Match::opened_by(&opened).ok_or(ErrorV2::NoSuchMatch)?;
        self.conclude(id, record, opened, None);
        Ok(id)
    }

    pub fn cancel_match(&mut self, id: MatchId) -> Result<(), ErrorV2> {
        let record = self.match_record(id)?;
        let cancelled = record.cancel(host::caller(), host::moment())?;
        self.conclude(id, record, cancelled, None);
        Ok(())
    }

    pub fn accept_match(
        &mut self,
        id: MatchId,
        deck: &Deck<CardId>,
        key: Address,
    ) -> Result<(), ErrorV2> {
        let (record, account, now) = (self.match_record(id)?, host::caller(), host::moment());
        record.require(MatchStatus::Open, now)?;
        check_accepter(account, record.opener, record.terms.opponent)?;
        check_key(key)?;
        require_payment(record.terms.payment(Side::Second, &self.config().settings))?;

        let lineup = self.enter_match(&account, deck, &record.terms)?;
        let accepted = record.accepted_by(Accepter { account, key, lineup }, now);
        self.conclude(id, record, accepted, None);
        Ok(())
    }

    pub fn reveal_match(
        &mut self,
        id: MatchId,
        deck: &Deck<CardId>,
        salt: &[u8; 32],
    ) -> Result<(), ErrorV2> {
        let record = self.match_record(id)?;
        record.require(MatchStatus::Accepted, host::moment())?;
        check_secret(record.opener, &record.terms.commitment, record.newest_card, deck, salt)?;
        let lineup = self.enter_match(&record.opener, deck, &record.terms)?;
        self.conclude(id, record, MatchEvent::Revealed { lineup }, None);
        Ok(())
    }

    pub fn advance_match(&mut self, id: MatchId, proof: Proof, hurry: bool) -> Result<(), ErrorV2> {
        let (record, caller, now) = (self.match_record(id)?, host::caller(), host::moment());
        let (event, next) =
            record.advance::<Precompiles>((host::address(), id), caller, proof, hurry, now)?;
        self.conclude(id, record, event, next);
        Ok(())
    }

    pub fn close_match(&mut self, id: MatchId) -> Result<(), ErrorV2> {
        let record = self.match_record(id)?;
        let closed = record.close(host::moment())?;
        self.conclude(id, record, closed, None);
        Ok(())
    }

    fn enter_match(
        &mut self,
        player: &Address,
        deck: &Deck<CardId>,
        terms: &MatchTerms,
    ) -> Result<Lineup, ErrorV2> {
        let lineup = self.enter(player, deck, Set::Natomon, None)?;
        check_fame::<Precompiles>(&lineup, terms.fame_cap)?;
        Ok(lineup)
    }

    /// The last step of every match message: applies and emits the events, and pays out if they end
    /// the match. An ended match refuses every message, so it is paid out only once.
    #[inline(never)]
    fn conclude(
        &mut self,
        id: MatchId,
        mut record: Match,
        event: MatchEvent,
        next: Option<MatchEvent>,
    ) {
        for event in [Some(event), next].into_iter().flatten() {
            record.apply(&event, host::block_number());
            self.emit_v2(EventV2::Match { id, event });
        }
        if record.status().has_ended() {
            self.pay_out(&record);
        }
        self.matches.insert(id, &Stored(record));
    }

    fn pay_out(&mut self, record: &Match) {
        let (settings, outcome) = (self.config().settings, record.outcome());
        for (side, amount) in Side::BOTH.into_iter().zip(record.payouts(&settings)) {
            let won = outcome.filter(|outcome| outcome.winner == Some(side));
            if let Some(player) = record.player(side) {
                self.reward(player, amount, won.map_or(0, |outcome| outcome.fame));
            }
        }
        if outcome.is_some() {
            self.credit(host::caller(), settings.fees.base);
        }
    }
}
