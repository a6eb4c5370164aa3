//! Cards: their making, their owners, their offers and their prizes.

use super::{Batch, Scale, held::CardRow};
use crate::{Error, facets, store::from_column::FromColumn};
use chimera_rules::{
    Card, Condition, Sha2,
    protocol::{Address, Amount, CardId, RequestId},
};

impl Batch<'_> {
    /// Adds a card that `request` made, or with none a copy of a predecessor's. The `Transfer` that
    /// follows adds the card to its owner's count.
    pub(super) fn add_card(
        &mut self,
        request: Option<RequestId>,
        id: CardId,
        owner: Address,
        card: Card,
        condition: Condition,
    ) -> Result<(), Error> {
        self.accounts.insert(owner);
        self.cards.insert(id);
        self.count(format!("minted.{}", card.set()), 1);
        let number = match card {
            Card::Natomon(height) => Some(height),
            Card::Gabimon(gabimon) => Some(gabimon.number().into()),
            Card::Elemental(_) => None,
        };
        self.hold_new(CardRow {
            id,
            card_set: card.set(),
            number,
            card: Scale(card),
            rarity_score: card.rarity_score(),
            request,
            minted_block: self.block,
            minted_at: self.time,
            condition: Scale(condition),
            owner: Some(owner),
            approved: None,
            price: None,
            prize: 0,
            level: card.level::<Sha2>(condition).map(u32::from),
            durability: card.durability_left::<Sha2>(condition).map(u32::from),
            burned_by: None,
        })?;
        for (name, value) in card.traits::<Sha2>() {
            *self.totals.traits.entry((card.set(), name, value)).or_default() += 1;
        }
        self.entries.labels.push((id, card));
        self.entries.facets.extend(facets::of(&card).into_iter().map(|facet| (id, facet)));
        Ok(())
    }

    /// Undoes a card's burning. The `Transfer` that follows adds the card to its owner's count.
    pub(super) async fn restore(&mut self, id: CardId, owner: Address) -> Result<(), Error> {
        self.accounts.insert(owner);
        let row = self.card(id).await?;
        (row.owner, row.burned_by) = (Some(owner), None);
        let set = row.card_set;
        self.count(format!("burned.{set}"), -1);
        Ok(())
    }

    pub(super) async fn transfer(
        &mut self,
        from: Option<Address>,
        to: Option<Address>,
        id: CardId,
    ) -> Result<(), Error> {
        self.cards.insert(id);
        if let Some(from) = from {
            let row = self.hold::<CardRow>(id).await?;
            let (set, offer) = (row.card_set, row.price.take());
            (row.owner, row.approved) = (to, None);
            self.market.repriced.extend(offer.map(|_| id));
            if to.is_none() {
                self.count(format!("burned.{set}"), 1);
            }
            self.add_to_account(from, -1, 0);
        }
        if let Some(to) = to {
            self.add_to_account(to, 1, 0);
        }
        Ok(())
    }

    pub(super) async fn approve(
        &mut self,
        owner: Address,
        operator: Address,
        id: Option<CardId>,
        approved: bool,
    ) -> Result<(), Error> {
        self.accounts.extend([owner, operator]);
        self.cards.extend(id);
        if let Some(id) = id {
            let row = self.hold::<CardRow>(id).await?;
            if approved || row.approved == Some(operator) {
                row.approved = approved.then_some(operator);
            }
            return Ok(());
        }
        let sql = match approved {
            true => "INSERT INTO operators VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM operators WHERE owner = $1 AND operator = $2",
        };
        self.run(sql!(sql, owner, operator)).await
    }

    pub(super) async fn set_condition(
        &mut self,
        id: CardId,
        condition: Condition,
    ) -> Result<(), Error> {
        let row = self.card(id).await?;
        row.condition = Scale(condition);
        row.level = row.card.0.level::<Sha2>(condition).map(u32::from);
        row.durability = row.card.0.durability_left::<Sha2>(condition).map(u32::from);
        Ok(())
    }

    pub(super) async fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
        self.market.repriced.insert(id);
        self.entries.prices.extend(price.map(|price| (self.event, price)));
        self.card(id).await?.price = price;
        Ok(())
    }

    /// Adds to the prize of the Gabimon with this number, and gives its id. It searches the table,
    /// so [`Batch::write_held`] must come first.
    pub(super) async fn award(&mut self, number: u16, amount: Amount) -> Result<CardId, Error> {
        let query = sql!("SELECT id FROM cards WHERE card_set = 'gabimon' AND number = $1", number);
        let id = CardId::read(&self.row("card", query).await?, "id")?;
        let row = self.card(id).await?;
        row.prize = row.prize.saturating_add(amount);
        let holder = row.owner;
        self.tell(holder);
        Ok(id)
    }

    /// Pays out all that a card has won: at once after a draw, or in an older game on a claim.
    pub(super) async fn pay_prize(&mut self, id: CardId, owner: Address) -> Result<(), Error> {
        self.card(id).await?.prize = 0;
        let sql = "UPDATE prizes SET paid_to = $2 WHERE card = $1 AND paid_to IS NULL";
        self.run(sql!(sql, id, owner)).await
    }

    /// Holds a card's row, and notes that the event concerns the card and its owner.
    async fn card(&mut self, id: CardId) -> Result<&mut CardRow, Error> {
        let owner = self.hold::<CardRow>(id).await?.owner;
        self.cards.insert(id);
        self.accounts.extend(owner);
        self.hold(id).await
    }
}
