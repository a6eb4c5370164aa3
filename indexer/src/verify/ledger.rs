//! Compares the index's cards, accounts, contests and totals with the contract's.

use super::{REQUESTS_AT_ONCE, Report, wording::Facts};
use crate::{
    Error, Position,
    store::{
        column::{decode, narrow, parse_address, parse_amount},
        log,
    },
};
use chimera_client::{Error as ChainError, Game, Hash, Message, messages};
use chimera_play::{Ability, Contest};
use chimera_rules::{
    Set,
    ladder::{self, Ladder},
    protocol::{Account, CARDS_PER_PAGE, CardId, CardRecord, ContestStatus, Kind, Status, Work},
};
use codec::Decode;
use futures::{StreamExt, TryStreamExt, stream};
use sqlx::{AnyConnection, Row, any::AnyRow};
use std::collections::BTreeMap;

const CONTRACT: &str = "the contract";

struct Ledger<'a> {
    index: &'a mut AnyConnection,
    game: &'a Game,
    block: Hash,
    report: &'a mut Report,
}

pub(super) async fn compare(
    index: &mut AnyConnection,
    position: Position,
    game: &Game,
    report: &mut Report,
) -> Result<(), Error> {
    let block = game.chain().block_hash(position.block).await?;
    let status = game.read_at(block, messages::status()).await?;
    report.compare("the last block with events", position.last_link, CONTRACT, status.latest_link);
    let mut ledger = Ledger { index, game, block, report };
    ledger.totals(&status).await?;
    ledger.deployment(&status).await?;
    for first in (1..=status.cards).step_by(CARDS_PER_PAGE as usize) {
        ledger.cards(first).await?;
    }
    ledger.prizes().await?;
    for kind in Kind::ALL {
        ledger.contests(kind).await?;
    }
    ledger.ladders().await?;
    ledger.erc721().await?;
    ledger.accounts().await
}

impl Ledger<'_> {
    async fn totals(&mut self, status: &Status) -> Result<(), Error> {
        // The ids that stayed burned when a predecessor's cards were copied have no rows.
        let gaps = "SELECT COALESCE(MAX(copied_through), 0)
                    - (SELECT COUNT(*) FROM cards WHERE request IS NULL) FROM game";
        let totals = [
            ("cards", &*format!("SELECT COUNT(*) + ({gaps}) FROM cards"), status.cards),
            (
                "burned cards",
                &format!("SELECT COUNT(*) - COUNT(owner) + ({gaps}) FROM cards"),
                status.burned,
            ),
            ("requests", "SELECT COUNT(*) FROM requests", status.requests),
            (
                "settled or refunded requests",
                "SELECT COUNT(ended_block) FROM requests",
                status.settled,
            ),
            ("tournaments", "SELECT COUNT(*) FROM tournaments", status.tournaments),
        ];
        for (name, sql, expected) in totals {
            let count: i64 = sqlx::query_scalar(sql).fetch_one(&mut *self.index).await?;
            self.report.compare(format!("the number of {name}"), count, CONTRACT, expected.into());
        }

        // The contract's supply also counts the cards that are paid for and not yet made, and
        // those that a refund would restore.
        let sql = "SELECT work FROM requests WHERE ended_block IS NULL";
        let pending: Vec<Vec<u8>> = sqlx::query_scalar(sql).fetch_all(&mut *self.index).await?;
        let (mut supply, can_restore) = ([0; 3], self.game.can(Ability::Voiding).await?);
        for work in pending {
            match decode(&work)? {
                Work::Mint { set, count } => supply[set as usize] += i64::from(count),
                Work::Craft { burned, .. } => {
                    supply[Set::Elemental as usize] +=
                        if can_restore { burned.len() as i64 } else { 1 };
                }
                _ => {}
            }
        }
        for set in Set::ALL {
            let sql = "SELECT COUNT(owner) FROM cards WHERE card_set = $1";
            let held: i64 =
                sqlx::query_scalar(sql).bind(set.name()).fetch_one(&mut *self.index).await?;
            let (supply, expected) = (held + supply[set as usize], status.supply[set as usize]);
            self.report.compare(format!("the supply of {set}"), supply, CONTRACT, expected.into());
        }
        Ok(())
    }

    async fn ladders(&mut self) -> Result<(), Error> {
        if !self.game.can(Ability::Ladders).await? {
            return Ok(());
        }
        for set in ladder::SETS {
            let sql = "SELECT seats FROM ladders WHERE card_set = $1";
            let row = sqlx::query(sql).bind(set.name()).fetch_optional(&mut *self.index).await?;
            let Ladder(indexed) =
                row.map_or(Ok(Ladder::default()), |row| decode(row.try_get(0)?))?;
            let indexed = format!("{:?}", Vec::from_iter(indexed.iter().map(|seat| seat.id)));
            let held = self.game.read_at(self.block, messages::ladder(set)).await?;
            let held = format!("{:?}", Vec::from_iter(held.iter().map(|seat| seat.id)));
            self.report.compare(format!("the seats of the {set} ladder"), indexed, CONTRACT, held);
        }
        Ok(())
    }

    async fn deployment(&mut self, status: &Status) -> Result<(), Error> {
        let row = sqlx::query("SELECT * FROM game").fetch_optional(&mut *self.index).await?;
        let row = row.ok_or_else(|| Error::Corrupt("the deployment has no row".into()))?;
        let pot = parse_amount(row.try_get("pot")?)?;
        self.report.compare("the pot", pot, CONTRACT, status.pot);
        let next_draw_at = narrow(row.try_get("next_draw_at")?)?;
        self.report.compare("the next draw's time", next_draw_at, CONTRACT, status.next_draw_at);

        let owner = parse_address(row.try_get("owner")?)?;
        let settings = decode(row.try_get("settings")?)?;
        let beacon = decode(row.try_get("beacon")?)?;
        let window = row.try_get::<Option<i64>, _>("reveal_window")?.map(narrow).transpose()?;
        self.ask([("the owner".into(), owner, messages::owner())]).await?;
        self.ask([("the settings".into(), settings, messages::settings())]).await?;
        self.ask([("the beacon".into(), beacon, messages::beacon())]).await?;
        self.ask([("the reveal window".into(), window, messages::older::reveal_window())]).await?;
        if self.game.can(Ability::ReplacingBeacon).await? {
            let proposal = optional(&row, "proposal")?;
            self.ask([("the proposed beacon".into(), proposal, messages::older::proposal())])
                .await?;
        }
        if self.game.can(Ability::Succeeding).await? {
            let predecessor = optional(&row, "predecessor")?;
            self.ask([("the predecessor".into(), predecessor, messages::predecessor())]).await?;
        }
        if self.game.can(Ability::Voiding).await? {
            let voided = narrow(row.try_get("voided_through")?)?;
            self.ask([("the last voided request".into(), voided, messages::voided())]).await?;
        }
        Ok(())
    }

    async fn cards(&mut self, first: CardId) -> Result<(), Error> {
        let page = self.game.read_at(self.block, messages::cards(first, CARDS_PER_PAGE)).await?;
        let sql = "SELECT * FROM cards WHERE id >= $1 AND id < $2 AND owner IS NOT NULL";
        let query = sqlx::query(sql).bind(i64::from(first)).bind(i64::from(first + CARDS_PER_PAGE));
        let mut indexed = BTreeMap::<CardId, _>::new();
        for row in query.fetch_all(&mut *self.index).await? {
            indexed.insert(narrow(row.try_get("id")?)?, record(&row)?);
        }
        for (id, expected) in (first..).zip(page) {
            self.report.cards += 1;
            self.report.compare(format!("card {id}"), indexed.remove(&id), CONTRACT, expected);
        }
        Ok(())
    }

    /// Only an older game's cards hold prizes. Today's are paid by their draw, which is replayed.
    async fn prizes(&mut self) -> Result<(), Error> {
        if !self.game.can(Ability::ClaimingPrizes).await? {
            return Ok(());
        }
        let sql = "SELECT id, prize FROM cards WHERE id IN (SELECT card FROM prizes) ORDER BY id";
        let mut questions = Vec::new();
        for row in sqlx::query(sql).fetch_all(&mut *self.index).await? {
            let (id, prize) = (narrow(row.try_get(0)?)?, parse_amount(row.try_get(1)?)?);
            questions.push((format!("card {id}'s prize"), prize, messages::older::prize(id)));
        }
        self.ask(questions).await
    }

    /// Compares the records of the unfinished contests. The finished ones are replayed instead.
    async fn contests(&mut self, kind: Kind) -> Result<(), Error> {
        let count = sqlx::query_scalar("SELECT COUNT(*) FROM contests WHERE kind = $1");
        let count: i64 = count.bind(kind.name()).fetch_one(&mut *self.index).await?;
        let newest = self.game.newest_contest(self.block, kind).await?;
        let plural = if kind == Kind::Duel { "duels" } else { "matches" };
        self.report.compare(format_args!("the number of {plural}"), count, CONTRACT, newest.into());

        let mut indexed = BTreeMap::<u32, Contest>::new();
        for status in ContestStatus::all_of(kind).iter().filter(|status| !status.has_ended()) {
            let sql = "SELECT id, record FROM contests WHERE kind = $1 AND status = $2";
            let query = sqlx::query(sql).bind(kind.name()).bind(status.name());
            for row in query.fetch_all(&mut *self.index).await? {
                indexed.insert(narrow(row.try_get(0)?)?, decode(row.try_get(1)?)?);
            }
        }
        let numbers = indexed.keys().copied().filter(|&number| number <= newest).collect();
        let stored = self.game.contests_at(self.block, kind, numbers);
        let mut stored: BTreeMap<_, _> =
            stored.map_ok(|it| (it.id.number, it)).try_collect().await?;
        for (number, contest) in indexed {
            self.report.compare(kind.id(number), Some(contest), CONTRACT, stored.remove(&number));
        }
        Ok(())
    }

    /// Checks the protocol, and that a wallet finds the newest card where the index says that it is.
    async fn erc721(&mut self) -> Result<(), Error> {
        let (version, base_uri) = log::configuration(self.index).await?;
        self.report.compare("the protocol", version, CONTRACT, self.game.version().await?);
        let sql = "SELECT MAX(id) FROM cards WHERE owner IS NOT NULL";
        let newest: Option<i64> = sqlx::query_scalar(sql).fetch_one(&mut *self.index).await?;
        let (Some(id), Some(base)) = (newest, base_uri) else { return Ok(()) };
        let (subject, uri) = (format!("card {id}'s URI"), format!("{base}{id}/metadata.json"));
        let expected = match self.game.read_at(self.block, messages::token_uri(narrow(id)?)).await {
            // The contract has no such card.
            Err(ChainError::Reverted(_)) => None,
            answer => Some(answer?),
        };
        self.report.compare(subject, Some(uri), CONTRACT, expected);
        Ok(())
    }

    async fn accounts(&mut self) -> Result<(), Error> {
        let sql = "SELECT * FROM accounts WHERE address > $1 ORDER BY address LIMIT 256";
        let mut after = String::new();
        loop {
            let mut questions = Vec::new();
            for row in sqlx::query(sql).bind(after.clone()).fetch_all(&mut *self.index).await? {
                after = row.try_get("address")?;
                let account = Account {
                    cards: narrow(row.try_get("cards")?)?,
                    credit: parse_amount(row.try_get("credit")?)?,
                    fame: narrow(row.try_get("fame")?)?,
                };
                let message = messages::account(parse_address(&after)?);
                questions.push((format!("account {after}"), account, message));
            }
            if questions.is_empty() {
                return Ok(());
            }
            self.report.accounts += questions.len() as u64;
            self.ask(questions).await?;
        }
    }

    /// Each question is a subject, what the index has, and the message that the contract answers.
    async fn ask<T: Facts + Send + 'static>(
        &mut self,
        questions: impl Into<Vec<(String, T, Message<T>)>>,
    ) -> Result<(), Error> {
        let (game, block) = (self.game, self.block);
        let mut answers = stream::iter(questions.into())
            .map(|(subject, indexed, message)| async move {
                game.read_at(block, message).await.map(|expected| (subject, indexed, expected))
            })
            .buffered(REQUESTS_AT_ONCE);
        while let Some((subject, indexed, expected)) = answers.try_next().await? {
            self.report.compare(subject, indexed, CONTRACT, expected);
        }
        Ok(())
    }
}

fn optional<T: Decode>(row: &AnyRow, column: &str) -> Result<Option<T>, Error> {
    row.try_get::<Option<&[u8]>, _>(column)?.map(decode).transpose()
}

fn record(row: &AnyRow) -> Result<CardRecord, Error> {
    Ok(CardRecord {
        owner: parse_address(row.try_get("owner")?)?,
        card: decode(row.try_get("card")?)?,
        condition: decode(row.try_get("condition")?)?,
        approved: row.try_get::<Option<&str>, _>("approved")?.map(parse_address).transpose()?,
        price: row.try_get::<Option<&str>, _>("price")?.map(parse_amount).transpose()?,
    })
}
