//! The games that a game's cards came from. Each could have invented cards, so each needs the trust
//! that the game itself does.

use crate::{Error, Game, Hash, Result, is_known_code, messages};
use chimera_play::Ability;
use chimera_rules::protocol::Predecessor;

#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Ancestor {
    /// What the ancestor's successor recorded of it.
    pub record: Predecessor,
    pub code_hash: Hash,
}

impl Game {
    pub async fn predecessor(&self) -> Result<Option<Predecessor>> {
        match self.can(Ability::Succeeding).await? {
            true => self.read(messages::predecessor()).await,
            false => Ok(None),
        }
    }

    /// The game's predecessor, that game's predecessor, and so on. The list stops at an ancestor
    /// with unknown code, whose word on its own origin is worth nothing.
    pub async fn ancestors(&self) -> Result<Vec<Ancestor>> {
        let (mut ancestors, mut next) = (Vec::new(), self.predecessor().await?);
        while let Some(record) = next.take() {
            let (chain, contract) = (self.chain(), record.contract);
            let code_hash = chain.code_hash(contract).await?.ok_or(Error::NoContract(contract))?;
            if is_known_code(code_hash) {
                next = Game::new(chain.clone(), contract).predecessor().await?;
            }
            ancestors.push(Ancestor { record, code_hash });
        }
        Ok(ancestors)
    }
}
