//! Sales: a card and its price change hands at once.

use crate::{game::Game, host, money::require_payment, ownership::Source};
use chimera_rules::{
    Set,
    protocol::{CardId, CardRecord, Error, Event, Listing, MAX_BATCH, Offer, share},
};

impl Game {
    pub fn offer_many(&mut self, offers: &[Offer]) -> Result<(), Error> {
        self.require_open()?;
        if !(1..=MAX_BATCH).contains(&offers.len()) {
            return Err(Error::BadBatch);
        }
        for &Offer { id, price } in offers {
            let record = self.card_of(&host::caller(), id)?;
            match (price, record.price) {
                (Some(0), _) => return Err(Error::ZeroAmount),
                (None, None) => return Err(Error::NotForSale),
                _ => self.save_card(id, CardRecord { price, ..record }),
            }
            self.emit(Event::Offered { id, price });
        }
        Ok(())
    }

    #[inline(never)]
    pub fn buy(&mut self, id: CardId, seen: Listing) -> Result<(), Error> {
        let record = self.card(id)?;
        let (seller, buyer) = (record.owner, host::caller());
        let price = record.price.ok_or(Error::NotForSale)?;
        if buyer == seller {
            return Err(Error::OwnCard);
        }
        if seen != (Listing { price, wear: record.condition.wear }) {
            return Err(Error::ListingChanged);
        }
        require_payment(price)?;
        let (config, is_gabimon) = (self.config(), record.card.set() == Set::Gabimon);
        if is_gabimon && self.winners_may_be_known() {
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
}
