//! Verifying drand's signatures.

use crate::{
    game::{Game, Stored},
    host::{self, Precompiles},
};
use chimera_rules::{
    beacon::{NEGATED_G2, Signature, is_on_curve, round_points},
    protocol::{Beacon, Error, Event},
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
}
