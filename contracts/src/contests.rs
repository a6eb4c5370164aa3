//! The steps of duels and matches. The rules crate decides each one, and this file handles the
//! cards, the money and the storage.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
    money::require_payment,
};
use alloc::vec::Vec;
use chimera_rules::{
    Deck, Seed, Side,
    protocol::{
        Address, CONTESTS_PER_PAGE, CardId, ContestEvent, ContestId, ContestRecord, DuelId, Ending,
        Error, Event, Kind, MatchId, Mode, Player, Purchase, RequestId, Stage, Terms, Time, Work,
    },
    shuffle_fighters,
    transcript::Proof,
};

impl Game {
    #[inline(never)]
    fn contest(&self, id: ContestId) -> Result<Stored<ContestRecord>, Error> {
        self.contests.get(id).ok_or(match id.kind {
            Kind::Duel => Error::NoSuchDuel,
            Kind::Match => Error::NoSuchMatch,
        })
    }

    /// Numbers count from 1, so a page from 0 is empty.
    pub fn page_of_contests(
        &self,
        kind: Kind,
        first: u32,
        count: u32,
    ) -> Vec<Stored<ContestRecord>> {
        let end = first.saturating_add(count.min(CONTESTS_PER_PAGE));
        (first..end).map_while(|number| self.contest(kind.id(number)).ok()).collect()
    }

    #[inline(never)]
    pub fn open_contest(
        &mut self,
        terms: Terms,
        deck: &Deck<CardId>,
        lifetime: u32,
    ) -> Result<u32, Error> {
        let account = host::caller();
        self.require_open()?;
        terms.check(account, lifetime)?;
        require_payment(terms.purse(&self.config().settings).payment(Side::First))?;
        let opener = Player { account, lineup: self.enter_deck(&account, deck, terms.limits())? };

        let number = match terms.mode {
            Mode::Duel => {
                self.status.duels += 1;
                self.status.duels
            }
            Mode::Match { key, .. } => {
                self.newest_match += 1;
                if self.match_keys.insert((account, key), &self.newest_match).is_some() {
                    return Err(Error::KeyUsed);
                }
                self.change_match_count(account, 1);
                self.newest_match
            }
        };
        let expires = host::now() + Time::from(lifetime);
        let mut record = Stored(ContestRecord::opened(terms, opener.clone(), expires));
        let opened = ContestEvent::Opened { terms, opener, expires };
        self.apply_and_save(terms.kind().id(number), &mut record, opened);
        Ok(number)
    }

    pub fn cancel_contest(&mut self, id: ContestId) -> Result<(), Error> {
        let mut record = self.contest(id)?;
        let cancelled = record.cancel(host::caller(), host::now())?;
        self.apply_and_save(id, &mut record, cancelled);
        Ok(())
    }

    #[inline(never)]
    pub fn accept_contest(
        &mut self,
        id: ContestId,
        offer: [u8; 32],
        deck: &Deck<CardId>,
        key: Option<Address>,
    ) -> Result<(), Error> {
        let (mut record, account, config) = (self.contest(id)?, host::caller(), self.config());
        record.check_accepter(account, host::now())?;
        if offer != record.offer_hash::<Precompiles>() {
            return Err(Error::OfferChanged);
        }
        require_payment(record.terms.purse(&config.settings).payment(Side::Second))?;
        let lineup = self.enter_deck(&account, deck, record.accepter_limits())?;

        let stage = match id.kind {
            Kind::Duel => {
                let (purchase, opener) = (Purchase::OpenDuel { stake: 0 }, record.opener.account);
                let work = Work::Duel { duel: id.number };
                Stage::Queued {
                    request: self.enqueue(&config, opener, purchase, work, Vec::new())?,
                }
            }
            Kind::Match => {
                self.change_match_count(account, 1);
                ContestRecord::paired_with(key)?
            }
        };
        let accepted = ContestEvent::Accepted { accepter: Player { account, lineup }, stage };
        self.apply_and_save(id, &mut record, accepted);
        Ok(())
    }

    #[inline(never)]
    pub fn fight_duel(&mut self, duel: DuelId, request: RequestId, seed: Seed) {
        // Only an acceptance queues a duel, so the duel exists and has both decks.
        let Ok(mut record) = self.contest(Kind::Duel.id(duel)) else { return };
        let Some([first, second]) = record.lineups() else { return };
        let (mut first, mut second) = (first.clone(), second.clone());
        shuffle_fighters::<Precompiles, _>([&mut first, &mut second], seed);
        let outcome = chimera_rules::duel::<Precompiles, _>([&first, &second], seed, &mut ());
        let fought = ContestEvent::Fought { request, seed, outcome };
        self.apply_and_save(Kind::Duel.id(duel), &mut record, fought);
    }

    /// Gives both players back what they paid.
    pub fn void_duel(&mut self, duel: DuelId) {
        if let Ok(mut record) = self.contest(Kind::Duel.id(duel)) {
            self.apply_and_save(Kind::Duel.id(duel), &mut record, ContestEvent::Voided);
        }
    }

    #[inline(never)]
    pub fn advance_match(&mut self, id: MatchId, proof: Proof, hurry: bool) -> Result<(), Error> {
        let (mut record, caller, now) =
            (self.contest(Kind::Match.id(id))?, host::caller(), host::now());
        let (event, next) =
            record.advance::<Precompiles>((host::address(), id), caller, proof, hurry, now)?;
        self.apply_and_save(Kind::Match.id(id), &mut record, event);
        // An `Advanced` never ends the match by itself, so it is paid out at most once here.
        if let Some(next) = next {
            self.apply_and_save(Kind::Match.id(id), &mut record, next);
        }
        Ok(())
    }

    pub fn hurry_match(&mut self, id: MatchId) -> Result<(), Error> {
        let mut record = self.contest(Kind::Match.id(id))?;
        let hurried = record.hurry(host::caller(), host::now())?;
        self.apply_and_save(Kind::Match.id(id), &mut record, hurried);
        Ok(())
    }

    pub fn close_contest(&mut self, id: ContestId) -> Result<(), Error> {
        let mut record = self.contest(id)?;
        let closed = record.close(host::moment())?;
        self.apply_and_save(id, &mut record, closed);
        Ok(())
    }

    #[inline(never)]
    pub fn unfinished_matches(&self, account: Address) -> u32 {
        self.match_counts.get(account).unwrap_or(0)
    }

    #[inline(never)]
    fn change_match_count(&mut self, account: Address, change: i32) {
        let count = self.unfinished_matches(account).strict_add_signed(change);
        self.match_counts.insert(account, &count);
    }

    /// The last part of every step: applies and emits the event, and pays out if it ends the
    /// contest. An ended contest refuses every step, so it is paid out only once.
    #[inline(never)]
    fn apply_and_save(
        &mut self,
        id: ContestId,
        record: &mut Stored<ContestRecord>,
        event: ContestEvent,
    ) {
        record.apply(&event, host::block_number());
        self.emit(Event::Contest { id, event });
        if let Some(ending) = record.ending() {
            self.pay_out(record, ending);
        }
        self.contests.insert(id, record);
    }

    fn pay_out(&mut self, record: &ContestRecord, ending: Ending) {
        let (purse, outcome) = (record.terms.purse(&self.config().settings), record.outcome());
        let is_match = record.terms.kind() == Kind::Match;
        for side in Side::BOTH {
            let Some(account) = record.account(side) else { continue };
            let won = outcome.filter(|outcome| outcome.winner == Some(side));
            let fame = won.map_or(0, |outcome| outcome.fame);
            self.credit_with_fame(account, purse.payout(side, ending), fame);
            if is_match {
                self.change_match_count(account, -1);
            }
        }
        // A duel's fee is its request's, which the settlement credits.
        if is_match && outcome.is_some() {
            self.credit(host::caller(), purse.fee);
        }
    }
}
