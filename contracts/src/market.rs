//! Sales: a card and its price change hands at once.

use crate::{batch, game::Game, host, money::require_payment, ownership::Source};
use chimera_rules::{
    Card, Set,
    protocol::{Amount, CardId, CardRecord, Error, ErrorV2, Event, Listing, Offer, share},
};

impl Game {
    /// `max_prize` is the largest unclaimed prize that the seller will part with. A larger prize is
    /// refused as `ListingChanged`, the error that a buyer gets for a prize that they did not see.
    pub fn offer(
        &mut self,
        id: CardId,
        price: Option<Amount>,
        most_prize: Amount,
    ) -> Result<(), Error> {
        let record = self.card_of(&host::caller(), id)?;
        match (price, record.card) {
            (Some(0), _) => return Err(Error::ZeroAmount),
            (None, _) if record.price.is_none() => return Err(Error::NotForSale),
            (Some(_), Card::Gabimon(gabimon)) => {
                if self.prize(&record.card) > most_prize {
                    return Err(Error::ListingChanged);
                }
                self.offered_gabimon.insert(gabimon.number(), &id);
            }
            _ => {}
        }
        self.set_price(id, record, price);
        Ok(())
    }

    pub fn offer_many(&mut self, offers: &[Offer]) -> Result<(), ErrorV2> {
        for offer in batch(offers)? {
            self.offer(offer.id, offer.price, offer.prize)?;
        }
        Ok(())
    }

    /// Ends the offer of a Gabimon that has just won a prize, since the seller set the price before
    /// the win.
    pub fn lapse_offer(&mut self, number: u16) {
        if let Some(id) = self.offered_gabimon.get(number)
            && let Ok(record @ CardRecord { price: Some(_), .. }) = self.card(id)
        {
            self.set_price(id, record, None);
        }
    }

    pub fn buy(&mut self, id: CardId, seen: Listing) -> Result<(), Error> {
        let record = self.card(id)?;
        let (seller, buyer) = (record.owner, host::caller());
        let price = record.price.ok_or(Error::NotForSale)?;
        if buyer == seller {
            return Err(Error::OwnCard);
        }
        if seen != (Listing { price, prize: self.prize(&record.card), wear: record.condition.wear })
        {
            return Err(Error::ListingChanged);
        }
        require_payment(price)?;
        let (config, is_gabimon) = (self.config(), record.card.set() == Set::Gabimon);
        if is_gabimon && self.winners_may_be_known(&config) {
            return Err(Error::DrawPending);
        }

        let royalty = share(price, config.settings.royalty);
        if is_gabimon {
            self.add_to_pot(royalty);
        } else {
            self.credit(config.owner, royalty);
        }
        self.credit(seller, price - royalty);
        self.emit(Event::Sold { id, seller, buyer, price, royalty });
        self.change_owner(&[record.entrant(id)], Source::Holder(seller), Some(buyer));
        Ok(())
    }

    #[inline(never)]
    fn set_price(&mut self, id: CardId, record: CardRecord, price: Option<Amount>) {
        self.save_card(id, CardRecord { price, ..record });
        self.emit(Event::Offered { id, price });
    }
}
