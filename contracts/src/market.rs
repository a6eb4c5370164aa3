//! Sales: a card and its price change hands at once.

use crate::{game::Game, host, money::require_payment};
use chimera_rules::{
    Set,
    protocol::{Amount, CardId, CardRecord, Error, Event, Listing, share},
};

impl Game {
    pub fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
        let record = self.card_of(&host::caller(), id)?;
        match (price, record.price) {
            (Some(0), _) => return Err(Error::ZeroAmount),
            (None, None) => return Err(Error::NotForSale),
            _ => self.save_card(id, CardRecord { price, ..record }),
        }
        self.emit(Event::Offered { id, price });
        Ok(())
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

        let config = self.config();
        let royalty = share(price, config.settings.royalty);
        match record.card.set() {
            Set::Gabimon => self.add_to_pot(royalty),
            _ => self.credit(config.owner, royalty),
        }
        self.credit(seller, price - royalty);
        self.emit(Event::Sold { id, seller, buyer, price, royalty });
        self.move_card(id, record, buyer);
        Ok(())
    }
}
