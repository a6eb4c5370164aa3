//! Verifying drand's signatures, and replacing a beacon that has stopped.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
};
use chimera_rules::{
    beacon::{NEGATED_G2, Signature, is_on_curve, round_points},
    protocol::{BEACON_NOTICE, BEACON_OVERDUE_AFTER, Beacon, Error, Event, Proposal},
};

/// Refuses a future genesis, since a real drand chain has long published its first rounds. Refuses
/// the all-zero key, which the precompile accepts and which would verify any signature. Whoever
/// holds the secret key still knows every round, so clients must check that the key is drand's.
pub fn check(beacon: &Beacon) -> Result<(), Error> {
    // The time is 0 only in a dry run on a chain with no blocks yet. The genesis is still checked
    // in the real call.
    let now = host::now();
    let usable = beacon.period > 0
        && (beacon.genesis <= now || now == 0)
        && beacon.key != [0; 128]
        && Precompiles::pairing(&[&[0; 64], &beacon.key]).is_some();
    if usable { Ok(()) } else { Err(Error::BadBeacon) }
}

impl Game {
    /// The signature of `round`: the stored one if that round is already verified, or else
    /// `offered`, once it has passed the pairing check.
    pub fn verified_signature(
        &mut self,
        round: u64,
        offered: &Signature,
    ) -> Result<Signature, Error> {
        if round == self.status.verified_round {
            return Ok(self.signature.get().expect("it is stored with its round").0);
        }
        if !is_on_curve(offered) {
            return Err(Error::MalformedSignature);
        }
        let key = self.config().beacon.key;
        let signed = Precompiles::add(&round_points(round, &Precompiles))
            .and_then(|point| Precompiles::pairing(&[offered, &NEGATED_G2, &point, &key]));
        if signed != Some(true) {
            return Err(Error::BadSignature);
        }
        self.status.verified_round = round;
        self.signature.set(&Stored(*offered));
        self.emit(Event::RoundVerified { round, signature: *offered });
        Ok(*offered)
    }

    pub fn proposal(&self) -> Option<Proposal> {
        self.status.beacon_proposed.then(|| self.proposal.get()).flatten().map(|stored| stored.0)
    }

    /// Clears only the flag, and leaves the stored proposal. Every settlement calls this, and
    /// removing the proposal would cost each a storage access.
    pub fn cancel_proposal(&mut self) {
        self.status.beacon_proposed = false;
    }

    pub fn propose_beacon(&mut self, beacon: Beacon) -> Result<(), Error> {
        let (config, now) = (self.config(), host::now());
        if host::caller() != config.owner {
            return Err(Error::NotDeploymentOwner);
        }
        let due = self.head().map_or(now, |head| config.beacon.time_of(head.round));
        if now.saturating_sub(due) <= BEACON_OVERDUE_AFTER.into() {
            return Err(Error::BeaconNotOverdue);
        }
        check(&beacon)?;
        let proposal = Stored(Proposal { beacon, effective_at: now + u64::from(BEACON_NOTICE) });
        self.proposal.set(&proposal);
        self.status.beacon_proposed = true;
        self.emit(Event::BeaconProposed { proposal: proposal.0 });
        Ok(())
    }

    /// Waiting requests move to a future round of the new beacon, so that the proposer can't have
    /// known their dice.
    pub fn adopt_beacon(&mut self) -> Result<(), Error> {
        let Proposal { beacon, effective_at } = self.proposal().ok_or(Error::NoProposal)?;
        if host::now() < effective_at {
            return Err(Error::AdoptTooEarly);
        }
        let mut config = Stored(self.config());
        config.beacon = beacon.clone();
        self.config.set(&config);
        self.cancel_proposal();
        self.status.verified_round = 0;
        let round = self.next_round(&config);
        (self.status.rebound_through, self.status.rebound_round) = (self.status.requests, round);
        self.emit(Event::BeaconAdopted { beacon, round });
        Ok(())
    }
}
