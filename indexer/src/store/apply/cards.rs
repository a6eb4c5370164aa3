//! Cards: their making, their owners, their offers and their prizes.

use super::{Batch, Query, Scale, column};
use crate::{Error, facets};
use chimera_rules::{
    Card, Condition, Sha2,
    protocol::{Address, Amount, CardId, RequestId},
};
use sqlx::{Row, any::AnyRow};

impl Batch<'_> {
    /// The `Transfer` that follows adds the card to its owner's count.
    pub(super) async fn mint(
        &mut self,
        request: RequestId,
        id: CardId,
        owner: Address,
        card: Card,
    ) -> Result<(), Error> {
        self.accounts.insert(owner);
        self.cards.insert(id);
        self.count(format!("minted.{}", card.set()), 1);
        let number = match card {
            Card::Natomon(height) => Some(height),
            Card::Gabimon(gabimon) => Some(gabimon.number().into()),
            Card::Elemental(_) => None,
        };
        let condition = Condition::default();
        self.run(sql!(
            "INSERT INTO cards (id, card_set, number, card, condition, owner, prize, level,
                                durability, rarity_score, request, minted_block, minted_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)",
            id,
            card.set(),
            number,
            Scale(card),
            Scale(condition),
            owner,
            Amount::MIN,
            card.level::<Sha2>(condition),
            card.durability_left::<Sha2>(condition),
            card.rarity_score(),
            request,
            self.block,
            self.time,
        ))
        .await?;
        for (name, value) in card.traits::<Sha2>() {
            *self.totals.traits.entry((card.set(), name, value)).or_default() += 1;
        }
        self.entries.facets.extend(facets::of(&card).into_iter().map(|facet| (id, facet)));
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
            let query = sql!(
                "UPDATE cards SET owner = $2, approved = NULL, price = NULL WHERE id = $1
                 RETURNING card_set",
                id,
                to,
            );
            let card = self.row("card", query).await?;
            if to.is_none() {
                self.count(format!("burned.{}", card.try_get::<&str, _>(0)?), 1);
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
        self.run(match (id, approved) {
            (Some(id), true) => sql!("UPDATE cards SET approved = $2 WHERE id = $1", id, operator),
            (Some(id), false) => {
                sql!(
                    "UPDATE cards SET approved = NULL WHERE id = $1 AND approved = $2",
                    id,
                    operator
                )
            }
            (None, true) => {
                sql!(
                    "INSERT INTO operators VALUES ($1, $2) ON CONFLICT DO NOTHING",
                    owner,
                    operator
                )
            }
            (None, false) => {
                sql!("DELETE FROM operators WHERE owner = $1 AND operator = $2", owner, operator)
            }
        })
        .await
    }

    pub(super) async fn set_condition(
        &mut self,
        id: CardId,
        condition: Condition,
    ) -> Result<(), Error> {
        let row = self.card(sql!("SELECT id, owner, card FROM cards WHERE id = $1", id)).await?;
        let card: Card = column::decode(row.try_get("card")?)?;
        self.run(sql!(
            "UPDATE cards SET condition = $2, level = $3, durability = $4 WHERE id = $1",
            id,
            Scale(condition),
            card.level::<Sha2>(condition),
            card.durability_left::<Sha2>(condition),
        ))
        .await
    }

    pub(super) async fn offer(&mut self, id: CardId, price: Option<Amount>) -> Result<(), Error> {
        let query =
            sql!("UPDATE cards SET price = $2 WHERE id = $1 RETURNING id, owner", id, price);
        self.card(query).await.map(drop)
    }

    /// Adds to the prize of the Gabimon with this number, and gives its id.
    pub(super) async fn award(&mut self, number: u16, amount: Amount) -> Result<CardId, Error> {
        let query = sql!(
            "SELECT id, owner, prize FROM cards WHERE card_set = 'gabimon' AND number = $1",
            number,
        );
        let row = self.card(query).await?;
        let id = column::narrow(row.try_get("id")?)?;
        let prize = column::parse_amount(row.try_get("prize")?)?.saturating_add(amount);
        self.run(sql!("UPDATE cards SET prize = $2 WHERE id = $1", id, prize)).await?;
        Ok(id)
    }

    pub(super) async fn claim_prize(&mut self, id: CardId, owner: Address) -> Result<(), Error> {
        self.accounts.insert(owner);
        self.cards.insert(id);
        self.run(sql!("UPDATE cards SET prize = $2 WHERE id = $1", id, Amount::MIN)).await
    }

    /// Reads a card's row, and notes that the event concerns its `id` and its `owner`.
    async fn card(&mut self, query: Query<'_>) -> Result<AnyRow, Error> {
        let row = self.row("card", query).await?;
        self.cards.insert(column::narrow(row.try_get("id")?)?);
        let owner = row.try_get::<Option<&str>, _>("owner")?;
        self.accounts.extend(owner.map(column::parse_address).transpose()?);
        Ok(row)
    }
}
