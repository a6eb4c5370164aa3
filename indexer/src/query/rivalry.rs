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

/// One statement for each of the two as the opener. `table` has `opener`, `accepter` and `winner`.
pub(super) fn meetings(select: &Select, table: &str, pair: [Address; 2]) -> Vec<Select> {
    let opened_by = |[opener, accepter]: [Address; 2]| {
        select
            .clone()
            .and_with(&format!("{table}.opener = ?"), opener)
            .and_with(&format!("{table}.accepter = ?"), accepter)
    };
    vec![opened_by(pair), opened_by([pair[1], pair[0]])]
}

impl Snapshot {
    /// The results of `account` in those of its `meetings` that meet the condition `has_ended`.
    pub(super) async fn record_in(
        &mut self,
        meetings: &[Select],
        table: &str,
        has_ended: &str,
        account: Address,
    ) -> Result<Record> {
        let (mut record, results) = (Record::default(), format!("{table}.opener, {table}.winner"));
        for select in meetings {
            let select = select.clone().with_columns(&format!("{results}, COUNT(*) AS fights"));
            for row in self.rows(select.and(has_ended).then(&format!("GROUP BY {results}"))).await?
            {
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
