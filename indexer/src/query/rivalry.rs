//! Head to head: `versus=` beside `account=`, on duels and on matches.

use super::{Error, Params, Record, Result, Snapshot, select::Select};
use chimera_rules::{Side, protocol::Address};

/// Reads `versus`, which needs an `account` to be the rival of.
pub(super) fn versus(params: &mut Params, account: Option<Address>) -> Result<Option<Address>> {
    match (account, params.take("versus")?) {
        (None, Some(_)) => Err(Error::must_be("account", "given with `versus`")),
        (Some(account), Some(rival)) if account == rival => {
            Err(Error::must_be("versus", "another address than `account`"))
        }
        (_, rival) => Ok(rival),
    }
}

/// One statement for each of the two as the opener of the contest `c`.
pub(super) fn meetings(select: &Select, pair: [Address; 2]) -> Vec<Select> {
    let opened_by = |[opener, accepter]: [Address; 2]| {
        select.clone().and_with("c.opener = ?", opener).and_with("c.accepter = ?", accepter)
    };
    vec![opened_by(pair), opened_by([pair[1], pair[0]])]
}

impl Snapshot {
    /// The results of `account` in those of its `meetings` that have one.
    pub(super) async fn record_in(
        &mut self,
        meetings: &[Select],
        account: Address,
    ) -> Result<Record> {
        let mut record = Record::default();
        for select in meetings {
            let select = select.clone().with_columns("c.opener, c.winner, COUNT(*) AS fights");
            let select =
                select.and("c.rating_gain IS NOT NULL").then("GROUP BY c.opener, c.winner");
            for row in self.rows(select).await? {
                let has_opened = row.get::<Address>("opener")? == account;
                let tally = match row.get::<Option<Side>>("winner")? {
                    None => &mut record.draws,
                    Some(winner) if (winner == Side::First) == has_opened => &mut record.wins,
                    Some(_) => &mut record.losses,
                };
                *tally += row.get::<u32>("fights")?;
            }
        }
        Ok(record)
    }
}
