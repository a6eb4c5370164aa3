//! The contract's message for each thing that a player can ask for.

use super::Game;
use crate::{AccountId, Error, Message, Result, messages};
use chimera_play::{
    Ability, Action,
    Refusal::{self, DrawPending, DrawTooEarly, NoSuchDuel},
    address::Recipient,
    market::pot_after_draw,
};
use chimera_rules::{
    Set, Side,
    protocol::{Address, Amount, CardId, Purchase},
};

impl Game {
    /// The message that does `action`. It is `None` for `Settle` and `MapAccount`, which have
    /// [`Game::next_settlement`] and [`crate::Chain::prepare_mapping`].
    pub async fn message_for(&self, action: Action) -> Result<Option<Message<Vec<u8>>>> {
        match action {
            Action::Transfer { id, to } => self.check_new_owner(id, to).await?,
            Action::WithdrawTo { to, is_ethereum } => self.check_payee(to, is_ethereum).await?,
            Action::RequestDraw => self.pot_after_draw().await.map(drop)?,
            _ => {}
        }
        let (version, acceptance) = (self.version().await?, self.cost_to_accept(&action).await?);
        Ok(action.call(version, acceptance).map(Message::from))
    }

    /// What a draw after the best block would leave for prizes, or why none should be requested.
    pub async fn pot_after_draw(&self) -> Result<Amount> {
        let status = self.read_best(messages::status()).await?;
        let fee = self.settings().await?.fee(Purchase::Draw);
        if status.last_draw > status.settled {
            return Err(DrawPending.into());
        }
        match pot_after_draw(status.supply[Set::Gabimon as usize], status.pot, fee) {
            // "Too early" comes first, as in the contract. The other obstacles may be gone once the
            // draw is due.
            Err(_) if self.chain.time().await? < status.next_draw_at => Err(DrawTooEarly.into()),
            left => Ok(left?),
        }
    }

    /// What accepting a duel or a match costs. The terms are read at the finalized block, since a
    /// dropped block could give the id to another duel or match.
    async fn cost_to_accept(&self, action: &Action) -> Result<Amount> {
        Ok(match *action {
            Action::AcceptDuel { duel, .. } => {
                self.read(messages::duel(duel)).await?.ok_or(NoSuchDuel)?.terms.stake
            }
            Action::AcceptMatch { id, .. } => {
                let offer = self.match_at(self.chain.finalized_hash().await?, id).await?;
                offer.terms.payment(Side::Second, self.settings().await?)
            }
            _ => 0,
        })
    }

    /// Refuses a transfer to the card's owner. The contract allows it, but it only cancels the
    /// card's sale.
    async fn check_new_owner(&self, id: CardId, to: Address) -> Result<()> {
        match &self.read_best(messages::cards(id, 1)).await?[..] {
            [Some(record)] if record.owner == to => Err(Error::AlreadyOwner(id)),
            _ => Ok(()),
        }
    }

    /// Refuses a recipient that a payment might not reach.
    async fn check_payee(&self, to: Recipient, is_ethereum: bool) -> Result<()> {
        self.require(Some(Ability::WithdrawingToOthers)).await?;
        match to {
            Recipient::Account(account) if !self.chain.is_mapped(AccountId(account)).await? => {
                Err(Error::UnmappedRecipient)
            }
            Recipient::Address(address)
                if !is_ethereum && self.chain.account_of(address).await?.is_none() =>
            {
                // If the contract would refuse the address anyway, say so, and don't ask the player
                // to confirm it.
                match self.read_best(messages::withdraw_to(address)).await {
                    Err(refusal @ Error::Refused(Refusal::BadRecipient)) => Err(refusal),
                    _ => Err(Error::UnknownRecipient(address)),
                }
            }
            _ => Ok(()),
        }
    }
}
