//! Whether anyone could have known a game's dice in advance, or those of its ancestors.

use super::Ancestor;
use crate::{Error, Game, Result, is_known_code, messages};
use chimera_rules::beacon::EVMNET;

/// In seconds. With a shorter delay, a collator whose clock is a little slow could pick a round
/// that is already public.
pub(crate) const LEAST_PUBLIC_DELAY: u32 = 60;

pub(super) async fn check_dice(game: &Game) -> Result<()> {
    let (beacon, ancestors) = tokio::try_join!(game.read(messages::beacon()), game.ancestors())?;
    if beacon != EVMNET {
        return Err(Error::UntrustedBeacon("its beacon is not drand's evmnet"));
    }
    if is_hasty(game).await? {
        return Err(Error::UntrustedBeacon("its requests wait less than 60 s for their round"));
    }
    for Ancestor { record, code_hash } in ancestors {
        if record.beacon != EVMNET {
            let fault = "its cards came from a game whose beacon was not drand's evmnet";
            return Err(Error::UntrustedBeacon(fault));
        }
        let ancestor = Game::new(game.chain().clone(), record.contract);
        if is_known_code(code_hash) && is_hasty(&ancestor).await? {
            let fault = "its cards came from a game whose requests wait less than 60 s";
            return Err(Error::UntrustedBeacon(fault));
        }
    }
    Ok(())
}

async fn is_hasty(game: &Game) -> Result<bool> {
    Ok(game.settings().await?.delay < LEAST_PUBLIC_DELAY)
}
