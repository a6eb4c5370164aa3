//! Tournaments and their prizes.

use super::{
    Error, Moment, Money, Page, Paging, Period, Result, Row, Snapshot, bracket, dice_status,
    page::Order, period::Clock, select::Select,
};
use chimera_rules::{
    Card, Seed,
    gabimon::Gabimon,
    protocol::{Address, CardId},
};
use serde::Serialize;
use utoipa::ToSchema;

dice_status!(TournamentStatus, Drawn);

#[derive(Debug, Serialize, ToSchema)]
pub struct Tournament {
    pub(super) id: u32,
    pub(super) status: TournamentStatus,
    request: u32,
    requested: Moment,
    /// So many of the oldest Gabimon take part.
    pub(super) entrants: u16,
    rounds: u32,
    pub(super) pot: Money,
    #[schema(required)]
    pub(super) seed: Option<Seed>,
    #[schema(required)]
    champion: Option<Contender>,
    /// Largest first.
    prizes: Vec<Prize>,
}

/// A Gabimon.
#[derive(Debug, Serialize, ToSchema)]
pub struct Contender {
    id: u32,
    number: u16,
    name: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct Prize {
    card: Contender,
    amount: Money,
    /// Who was credited: the card's holder at the draw. In an older game it is whoever claimed the
    /// prize, or null until someone does.
    #[schema(required)]
    paid_to: Option<Address>,
}

impl Contender {
    pub(super) fn new(id: CardId, card: Gabimon) -> Self {
        Self { id, number: card.number(), name: chimera_play::names::card(&Card::Gabimon(card)) }
    }
}

impl Tournament {
    /// `prizes` is left empty.
    fn read(row: &Row) -> Result<Self> {
        let seed: Option<Seed> = row.decode_optional("seed")?;
        let entrants = row.get("entrants")?;
        Ok(Self {
            id: row.get("id")?,
            status: TournamentStatus::read(row)?,
            request: row.get("request")?,
            requested: Moment::read(row, "requested")?,
            entrants,
            rounds: bracket::rounds(entrants),
            pot: row.get("pot")?,
            seed,
            champion: match row.get("champion")? {
                Some(id) => Some(Contender::new(id, row.get("number")?)),
                None => None,
            },
            prizes: Vec::new(),
        })
    }
}

fn select() -> Select {
    let from = "tournaments t CROSS JOIN requests r LEFT JOIN cards c ON c.id = t.champion";
    Select::new("t.*, r.requested_block, r.requested_at, r.ended_block, c.number", from)
        .and("r.id = t.request")
}

impl Snapshot {
    pub async fn tournaments(
        &mut self,
        period: Period,
        paging: &Paging,
    ) -> Result<Page<Tournament>> {
        let order = Order::newest_first("tournaments", "t.id");
        let select = period.bound(select(), "t.request", &Clock::REQUESTS);
        let mut page = self.page(select, &order, paging, Tournament::read).await?;
        self.add_prizes(&mut page.items).await?;
        Ok(page)
    }

    pub async fn tournament(&mut self, id: u32) -> Result<Tournament> {
        let row = self.row(select().and_with("t.id = ?", id)).await?;
        let row = row.ok_or_else(|| Error::NotFound(format!("tournament {id}")))?;
        let mut tournament = Tournament::read(&row)?;
        self.add_prizes(std::slice::from_mut(&mut tournament)).await?;
        Ok(tournament)
    }

    /// `tournaments` must be newest first, with none missing between them.
    async fn add_prizes(&mut self, tournaments: &mut [Tournament]) -> Result<()> {
        let (Some(newest), Some(oldest)) = (tournaments.first(), tournaments.last()) else {
            return Ok(());
        };
        let select = Select::new("p.*, c.number", "prizes p CROSS JOIN cards c")
            .and("c.id = p.card")
            .and_all("p.tournament BETWEEN ? AND ?", [oldest.id.into(), newest.id.into()])
            .then("ORDER BY p.amount DESC, p.card");
        for row in self.rows(select).await? {
            let id: u32 = row.get("tournament")?;
            if let Some(tournament) = tournaments.iter_mut().find(|tournament| tournament.id == id)
            {
                let card = Contender::new(row.get("card")?, row.get("number")?);
                let (amount, paid_to) = (row.get("amount")?, row.get("paid_to")?);
                tournament.prizes.push(Prize { card, amount, paid_to });
            }
        }
        Ok(())
    }
}
