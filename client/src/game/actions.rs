//! The contract's message for each thing that a player can ask for.

use super::Game;
use crate::{AccountId, Error, Message, Result, messages};
use chimera_play::{
    Ability, Action, CardOffer, MightCap,
    Refusal::{self, DrawPending, DrawTooEarly},
    address::Recipient,
    check_stake,
    market::pot_after_draw,
};
use chimera_rules::{
    Deck, Set,
    protocol::{Address, Amount, CardId, ContestId, Kind, MAX_BATCH},
};

impl Game {
    /// The message that does `action`. It is `None` for `Settle` and `MapAccount`, which have
    /// [`Game::next_settlement`] and [`crate::Chain::prepare_mapping`].
    pub async fn message_for(&self, mut action: Action) -> Result<Option<Message<Vec<u8>>>> {
        let mut accepted_stake = 0;
        match &mut action {
            Action::OpenDuel { set, deck, stake, opponent, might_cap, .. } => {
                self.fill_in_cap(deck, might_cap).await?;
                check_stake(*set, deck.0.len(), stake.0, *opponent)?;
            }
            Action::OpenMatch { deck, might_cap, .. } => self.fill_in_cap(deck, might_cap).await?,
            Action::AcceptDuel { duel, offer, .. } => {
                accepted_stake = self.fill_in_offer(Kind::Duel.id(*duel), offer).await?;
            }
            Action::AcceptMatch { id, offer, .. } => {
                accepted_stake = self.fill_in_offer(Kind::Match.id(*id), offer).await?;
            }
            &mut Action::Offer { id, price } => {
                self.check_listable(&[CardOffer { id, price, prize: Default::default() }]).await?;
            }
            Action::OfferMany { offers } => self.check_listable(offers).await?,
            Action::Transfer { id, to } => self.check_new_owner(*id, *to).await?,
            Action::WithdrawTo { to, is_ethereum } => self.check_payee(*to, *is_ethereum).await?,
            Action::RequestDraw => self.pot_after_draw().await.map(drop)?,
            _ => {}
        }
        Ok(action.call(self.version().await?, accepted_stake).map(Message::from))
    }

    /// What a draw after the best block would leave for prizes, or why none should be requested.
    pub async fn pot_after_draw(&self) -> Result<Amount> {
        let status = self.read_best(messages::status()).await?;
        let settings = self.settings().await?;
        if status.last_draw > status.settled {
            return Err(DrawPending.into());
        }
        match pot_after_draw(status.supply[Set::Gabimon as usize], status.pot, settings) {
            // "Too early" comes first, as in the contract. The other obstacles may be gone once the
            // draw is due.
            Err(_) if self.chain.time().await? < status.next_draw_at => Err(DrawTooEarly.into()),
            left => Ok(left?),
        }
    }

    async fn fill_in_cap(&self, deck: &Deck<CardId>, cap: &mut Option<MightCap>) -> Result<()> {
        self.require(Ability::NewContests).await?;
        if cap.is_none() {
            deck.check_size().map_err(Refusal::from)?;
            *cap = Some(MightCap(MightCap::of_offer(None, &self.lineup(deck).await?)));
        }
        Ok(())
    }

    /// Gives the stake of the offer at the best block, unless the player saw another offer.
    async fn fill_in_offer(&self, id: ContestId, seen: &mut Option<[u8; 32]>) -> Result<Amount> {
        self.require(Ability::NewContests).await?;
        let offer = self.contest(id).await?;
        if seen.is_some() && *seen != offer.offer_hash() {
            return Err(Refusal::OfferChanged.into());
        }
        *seen = offer.offer_hash();
        Ok(offer.terms.stake)
    }

    async fn check_listable(&self, offers: &[CardOffer]) -> Result<()> {
        if self.can(Ability::ListingGabimon).await? {
            return Ok(());
        }
        let listed = offers.iter().filter(|offer| offer.price.is_some()).take(MAX_BATCH);
        let ids = listed.map(|offer| offer.id).collect();
        let cards = self.cards_at(self.chain.best_hash().await?, &ids).await?;
        let has_gabimon = cards.iter().any(|(_, record)| record.card.set() == Set::Gabimon);
        if has_gabimon { Err(Error::ContractTooOld) } else { Ok(()) }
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
        self.require(Ability::WithdrawingToOthers).await?;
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
