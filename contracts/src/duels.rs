//! A duel's steps: open, cancel, accept, reveal, fight, or close.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
    invitations::{check_opening, check_secret},
    money::require_payment,
};
use alloc::vec::Vec;
use chimera_rules::{
    Deck, Seed, Set, Side,
    protocol::{
        Address, CANCEL_NOTICE, CardId, DUELS_PER_PAGE, Duel, DuelId, DuelStage, Error, ErrorV2,
        Event, EventV2, Purchase, RequestId, Terms, Work, check_accepter,
    },
};

/// The refusal for a message that a duel at `stage` does not allow.
fn out_of_turn(stage: &DuelStage) -> Error {
    match stage {
        DuelStage::Open => Error::NotAccepted,
        DuelStage::Accepted => Error::AlreadyAccepted,
        DuelStage::Revealed { .. } | DuelStage::Fought { .. } => Error::AlreadyRevealed,
        DuelStage::Expired | DuelStage::Forfeited => Error::AlreadyClosed,
    }
}

impl Game {
    #[inline(never)]
    pub fn duel(&self, id: DuelId) -> Result<Duel, Error> {
        self.duels.get(id).map(|stored| stored.0).ok_or(Error::NoSuchDuel)
    }

    /// Ids count from 1, so a page from 0 is empty.
    pub fn page_of_duels(&self, first: DuelId, count: u32) -> Vec<Duel> {
        let end = first.saturating_add(count.min(DUELS_PER_PAGE));
        (first..end).map_while(|id| self.duel(id).ok()).collect()
    }

    /// Refuses a duel that can no longer be accepted.
    fn duel_on_offer(&self, id: DuelId) -> Result<Duel, Error> {
        let duel = self.duel(id)?;
        match &duel.stage {
            DuelStage::Open if host::now() > duel.deadline => Err(Error::DuelExpired),
            DuelStage::Open => Ok(duel),
            stage => Err(out_of_turn(stage)),
        }
    }

    pub fn duel_of(&self, opener: &Address, commitment: &[u8; 32]) -> Option<DuelId> {
        self.commitments.get((*opener, *commitment))
    }

    #[inline(never)]
    fn save_duel(&mut self, id: DuelId, duel: Duel) -> Duel {
        let stored = Stored(duel);
        self.duels.insert(id, &stored);
        stored.0
    }

    pub fn open_duel(&mut self, terms: Terms, lifetime: u32) -> Result<DuelId, Error> {
        let opener = host::caller();
        let deadline = check_opening(terms.opponent, lifetime)?;
        if terms.tier_cap.is_some() && terms.set != Set::Elemental {
            return Err(Error::TierCapNotAllowed);
        }
        require_payment(self.config().settings.cost(Purchase::OpenDuel { stake: terms.stake })?)?;

        self.status.duels += 1;
        let id = self.status.duels;
        if self.commitments.insert((opener, terms.commitment), &id).is_some() {
            return Err(Error::CommitmentUsed);
        }
        let duel = Duel {
            opener,
            accepter: None,
            terms,
            newest_card: self.status.cards,
            deadline,
            lineups: [Deck(Vec::new()), Deck(Vec::new())],
            stage: DuelStage::Open,
        };
        let Duel { terms, .. } = self.save_duel(id, duel);
        self.emit(Event::DuelOpened { duel: id, opener, terms, deadline });
        Ok(id)
    }

    /// The deadline never moves later, so cancelling twice does no harm.
    pub fn cancel_duel(&mut self, id: DuelId) -> Result<(), ErrorV2> {
        let mut duel = self.duel_on_offer(id)?;
        if host::caller() != duel.opener {
            return Err(ErrorV2::NotOpener);
        }
        duel.deadline = duel.deadline.min(host::now() + u64::from(CANCEL_NOTICE));
        let Duel { deadline, .. } = self.save_duel(id, duel);
        self.emit_v2(EventV2::DuelCancelled { duel: id, deadline });
        Ok(())
    }

    pub fn accept_duel(&mut self, id: DuelId, deck: &Deck<CardId>) -> Result<(), Error> {
        let (mut duel, accepter, now) = (self.duel_on_offer(id)?, host::caller(), host::now());
        check_accepter(accepter, duel.opener, duel.terms.opponent)?;
        require_payment(duel.terms.stake)?;

        duel.lineups[1] = self.enter(&accepter, deck, duel.terms.set, duel.terms.tier_cap)?;
        duel.accepter = Some(accepter);
        duel.deadline = now + u64::from(self.config().settings.reveal_window);
        duel.stage = DuelStage::Accepted;
        let Duel { lineups: [_, lineup], deadline, .. } = self.save_duel(id, duel);
        self.emit(Event::DuelAccepted { duel: id, accepter, lineup, deadline });
        Ok(())
    }

    pub fn reveal_duel(
        &mut self,
        id: DuelId,
        deck: &Deck<CardId>,
        salt: &[u8; 32],
    ) -> Result<RequestId, Error> {
        let mut duel = self.duel(id)?;
        match duel.stage {
            DuelStage::Accepted if host::now() > duel.deadline => return Err(Error::RevealTooLate),
            DuelStage::Accepted => {}
            stage => return Err(out_of_turn(&stage)),
        }
        check_secret(duel.opener, &duel.terms.commitment, duel.newest_card, deck, salt)?;
        duel.lineups[0] = self.enter(&duel.opener, deck, duel.terms.set, duel.terms.tier_cap)?;

        let config = self.config();
        self.credit(duel.opener, config.settings.bond);
        let purchase = Purchase::OpenDuel { stake: duel.terms.stake };
        let request = self.enqueue(&config, duel.opener, purchase, Work::Duel { duel: id });
        duel.stage = DuelStage::Revealed { request };
        let Duel { lineups: [lineup, _], .. } = self.save_duel(id, duel);
        self.emit(Event::DuelRevealed { duel: id, lineup, request });
        Ok(request)
    }

    pub fn fight(&mut self, id: DuelId, request: RequestId, seed: Seed) {
        // Only a reveal queues a duel, so the duel exists and has both players.
        let Ok(mut duel @ Duel { accepter: Some(accepter), .. }) = self.duel(id) else { return };
        let outcome = chimera_rules::duel::<Precompiles, _>(duel.lineups.each_ref(), seed, &mut ());
        self.emit(Event::DuelFought { duel: id, request, outcome });
        let stake = duel.terms.stake;
        match outcome.winner {
            Some(Side::First) => self.reward(duel.opener, stake + stake, outcome.fame),
            Some(Side::Second) => self.reward(accepter, stake + stake, outcome.fame),
            None => {
                [duel.opener, accepter].into_iter().for_each(|player| self.credit(player, stake))
            }
        }
        duel.stage = DuelStage::Fought { seed, outcome };
        self.save_duel(id, duel);
    }

    pub fn close_duel(&mut self, id: DuelId) -> Result<(), Error> {
        let mut duel = self.duel(id)?;
        if !matches!(duel.stage, DuelStage::Open | DuelStage::Accepted) {
            return Err(out_of_turn(&duel.stage));
        }
        if host::now() <= duel.deadline {
            return Err(Error::CloseTooEarly);
        }
        let stake = duel.terms.stake;
        let paid_by_opener = self.config().settings.cost(Purchase::OpenDuel { stake })?;
        self.emit(Event::DuelClosed { duel: id, forfeited: duel.accepter.is_some() });
        let (stage, payee, amount) = match duel.accepter {
            Some(accepter) => (DuelStage::Forfeited, accepter, paid_by_opener + stake),
            None => (DuelStage::Expired, duel.opener, paid_by_opener),
        };
        self.credit(payee, amount);
        duel.stage = stage;
        self.save_duel(id, duel);
        Ok(())
    }
}
