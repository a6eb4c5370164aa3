//! The contract's message for each thing that a player can ask for.

use super::Game;
use crate::{AccountId, Error, Message, Result, messages};
use chimera_play::{Action, CardOffer, address::Recipient, market::pot_after_draw};
use chimera_rules::{
    Set, Side,
    protocol::{
        Address, Amount, CardId,
        Error::{DrawPending, DrawTooEarly, NoSuchDuel},
        Listing, MatchTerms, Offer, Purchase, Terms,
    },
};

impl Game {
    /// The message that does `action`. It is `None` for `Settle` and `MapAccount`, which have
    /// [`Game::next_settlement`] and [`crate::Chain::prepare_mapping`].
    pub async fn message_for(&self, action: Action) -> Result<Option<Message<Vec<u8>>>> {
        Ok(Some(match action {
            Action::Mint { set, count } => messages::mint(set, count).into_raw(),
            Action::Fuse { cards } => messages::fuse(cards).into_raw(),
            Action::Evolve { cards } => messages::evolve(cards).into_raw(),
            Action::Challenge { deck } => messages::challenge(&deck).into_raw(),
            Action::OpenDuel { set, commitment, stake, lifetime, opponent, tier_cap } => {
                let terms = Terms { set, commitment, stake: stake.0, opponent, tier_cap };
                messages::open_duel(&terms, lifetime).into_raw()
            }
            Action::AcceptDuel { duel, deck } => {
                // Until its opening is final, an id could come to mean another duel.
                let offer = self.read(messages::duel(duel)).await?.ok_or(NoSuchDuel)?;
                messages::accept_duel(duel, &deck, offer.terms.stake).into_raw()
            }
            Action::RevealDuel { duel, deck, salt } => {
                messages::reveal_duel(duel, &deck, salt).into_raw()
            }
            Action::CloseDuel { duel } => messages::close_duel(duel).into_raw(),
            Action::Transfer { id, to } => self.transferring(id, to).await?.into_raw(),
            Action::Approve { id, operator, approved } => {
                messages::approve(operator, id, approved).into_raw()
            }
            Action::Offer { id, price } => messages::offer(id, price.map(|it| it.0)).into_raw(),
            Action::Buy { id, price, prize, wear } => {
                messages::buy(id, Listing { price: price.0, prize: prize.0, wear }).into_raw()
            }
            Action::Sponsor { amount } => messages::sponsor(amount.0).into_raw(),
            Action::Claim { id } => messages::claim(id).into_raw(),
            Action::RequestDraw => {
                self.pot_after_draw().await?;
                messages::request_draw().into_raw()
            }
            Action::Withdraw => messages::withdraw().into_raw(),
            Action::CancelDuel { duel } => messages::cancel_duel(duel).into_raw(),
            Action::OfferMany { offers } => self.offering(offers).await?.into_raw(),
            Action::ClaimMany { ids } => match ids[..] {
                [id] => messages::claim(id).into_raw(),
                _ => messages::claim_many(&ids).into_raw(),
            },
            Action::WithdrawTo { to } => messages::withdraw_to(self.reach(to).await?).into_raw(),
            Action::SetName { name } => messages::set_name(&name).into_raw(),
            Action::OpenMatch { commitment, key, stake, lifetime, window, opponent, fame_cap } => {
                let terms =
                    MatchTerms { commitment, stake: stake.0, opponent, key, fame_cap, window };
                messages::open_match(&terms, lifetime).into_raw()
            }
            Action::CancelMatch { id } => messages::cancel_match(id).into_raw(),
            Action::AcceptMatch { id, deck, key } => {
                // Until its opening is final, an id could come to mean another match.
                let offer = self.match_at(self.chain.finalized_hash().await?, id).await?;
                let payment = offer.terms.payment(Side::Second, self.settings().await?);
                messages::accept_match(id, &deck, key, payment).into_raw()
            }
            Action::RevealMatch { id, deck, salt } => {
                messages::reveal_match(id, &deck, salt).into_raw()
            }
            Action::AdvanceMatch { id, proof, hurry } => {
                messages::advance_match(id, &proof, hurry).into_raw()
            }
            Action::CloseMatch { id } => messages::close_match(id).into_raw(),
            _ => return Ok(None),
        }))
    }

    /// What a draw after the best block would leave for prizes, or why none should be requested.
    pub async fn pot_after_draw(&self) -> Result<Amount> {
        let status = self.read_best(messages::status()).await?;
        let fee = self.settings().await?.fee(Purchase::Draw);
        if status.last_draw > status.settled {
            return Err(DrawPending.into());
        }
        match pot_after_draw(status.supply[Set::Gabimon as usize], status.pot, fee) {
            // The contract gives this reason first, and the others may pass before the draw is due.
            Err(_) if self.chain.time().await? < status.next_draw_at => Err(DrawTooEarly.into()),
            left => Ok(left?),
        }
    }

    /// The contract lets a card go to its own owner, which does nothing but end its offer.
    async fn transferring(&self, id: CardId, to: Address) -> Result<Message<()>> {
        match &self.read_best(messages::cards(id, 1)).await?[..] {
            [Some(record)] if record.owner == to => Err(Error::AlreadyOwner(id)),
            _ => Ok(messages::transfer(to, id)),
        }
    }

    async fn offering(&self, offers: Vec<CardOffer>) -> Result<Message<()>> {
        let offers: Vec<_> = offers.into_iter().map(Offer::from).collect();
        Ok(match offers[..] {
            [only] if self.version().await? == 1 => messages::offer(only.id, only.price),
            _ => messages::offer_many(&offers),
        })
    }

    /// The address at which a payment reaches `recipient`.
    async fn reach(&self, recipient: Recipient) -> Result<Address> {
        self.require_v2().await?;
        match recipient {
            Recipient::Account(account) if !self.chain.is_mapped(AccountId(account)).await? => {
                Err(Error::UnmappedRecipient)
            }
            _ => Ok(recipient.address()),
        }
    }
}
