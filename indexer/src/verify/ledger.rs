//! Compares the index's cards, accounts, duels, matches and totals with the contract's.

use super::{REQUESTS_AT_ONCE, Report, wording::Facts};
use crate::{
    Error, Position,
    store::{
        column::{decode, narrow, parse_address, parse_amount},
        log,
    },
};
use chimera_client::{Error as ChainError, Game, Hash, Message, messages};
use chimera_play::Ability;
use chimera_rules::{
    Set,
    protocol::{
        Account, CARDS_PER_PAGE, CardId, CardRecord, DuelId, DuelStatus, Match, MatchId,
        MatchStatus, Status, Work,
    },
};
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
    ledger.duels().await?;
    ledger.matches().await?;
    ledger.erc721().await?;
    ledger.accounts().await
}

impl Ledger<'_> {
    async fn totals(&mut self, status: &Status) -> Result<(), Error> {
        let totals = [
            ("cards", "SELECT COUNT(*) FROM cards", status.cards),
            ("burned cards", "SELECT COUNT(*) FROM cards WHERE owner IS NULL", status.burned),
            ("duels", "SELECT COUNT(*) FROM duels", status.duels),
            ("requests", "SELECT COUNT(*) FROM requests", status.requests),
            ("settled requests", "SELECT COUNT(seed) FROM requests", status.settled),
            ("tournaments", "SELECT COUNT(*) FROM tournaments", status.tournaments),
        ];
        for (name, sql, expected) in totals {
            let count: i64 = sqlx::query_scalar(sql).fetch_one(&mut *self.index).await?;
            self.report.compare(format!("the number of {name}"), count, CONTRACT, expected.into());
        }

        // The contract's supply also counts the cards that are paid for and not yet made.
        let sql = "SELECT work FROM requests WHERE settled_block IS NULL";
        let pending: Vec<Vec<u8>> = sqlx::query_scalar(sql).fetch_all(&mut *self.index).await?;
        let mut supply = [0; 3];
        for work in pending {
            match decode(&work)? {
                Work::Mint { set, count } => supply[set as usize] += i64::from(count),
                Work::Craft { .. } => supply[Set::Elemental as usize] += 1,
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
        let proposal = row.try_get::<Option<&[u8]>, _>("proposal")?.map(decode).transpose()?;
        self.ask([("the owner".into(), owner, messages::owner())]).await?;
        self.ask([("the settings".into(), settings, messages::settings())]).await?;
        self.ask([("the beacon".into(), beacon, messages::beacon())]).await?;
        self.ask([("the proposed beacon".into(), proposal, messages::proposal())]).await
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

    async fn prizes(&mut self) -> Result<(), Error> {
        let sql = "SELECT id, prize FROM cards WHERE id IN (SELECT card FROM prizes) ORDER BY id";
        let mut questions = Vec::new();
        for row in sqlx::query(sql).fetch_all(&mut *self.index).await? {
            let (id, prize) = (narrow(row.try_get(0)?)?, parse_amount(row.try_get(1)?)?);
            questions.push((format!("card {id}'s prize"), prize, messages::prize(id)));
        }
        self.ask(questions).await
    }

    /// A finished duel is replayed instead. An unfinished one's deadline may have been cut.
    async fn duels(&mut self) -> Result<(), Error> {
        let sql = "SELECT id, status, deadline FROM duels WHERE status IN ($1, $2)";
        let query =
            sqlx::query(sql).bind(DuelStatus::Open.name()).bind(DuelStatus::Accepted.name());
        let mut indexed = BTreeMap::<DuelId, (String, u64)>::new();
        for row in query.fetch_all(&mut *self.index).await? {
            indexed.insert(narrow(row.try_get(0)?)?, (row.try_get(1)?, narrow(row.try_get(2)?)?));
        }
        let ids = indexed.keys().copied().collect();
        let mut duels: BTreeMap<_, _> = self.game.duels_at(self.block, ids).try_collect().await?;
        let standing = |status: &str, deadline: u64| format!("{status} until {deadline}");
        for (id, (status, deadline)) in indexed {
            let expected = duels.remove(&id).map(|duel| standing(duel.stage.name(), duel.deadline));
            let subject = format!("duel {id}'s status and deadline");
            self.report.compare(subject, Some(standing(&status, deadline)), CONTRACT, expected);
        }
        Ok(())
    }

    /// A finished match is replayed instead.
    async fn matches(&mut self) -> Result<(), Error> {
        if !self.game.can(Ability::Matches).await? {
            return Ok(());
        }
        let count: i64 =
            sqlx::query_scalar("SELECT COUNT(*) FROM matches").fetch_one(&mut *self.index).await?;
        self.ask([("the number of matches".into(), narrow(count)?, messages::match_count())])
            .await?;
        let mut questions = Vec::new();
        for status in MatchStatus::ALL.into_iter().filter(|status| !status.has_ended()) {
            let query =
                sqlx::query("SELECT id, record FROM matches WHERE status = $1").bind(status.name());
            for row in query.fetch_all(&mut *self.index).await? {
                let (id, record): (MatchId, Match) =
                    (narrow(row.try_get(0)?)?, decode(row.try_get(1)?)?);
                questions.push((format!("match {id}"), vec![record], messages::matches(id, 1)));
            }
        }
        self.ask(questions).await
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

fn record(row: &AnyRow) -> Result<CardRecord, Error> {
    Ok(CardRecord {
        owner: parse_address(row.try_get("owner")?)?,
        card: decode(row.try_get("card")?)?,
        condition: decode(row.try_get("condition")?)?,
        approved: row.try_get::<Option<&str>, _>("approved")?.map(parse_address).transpose()?,
        price: row.try_get::<Option<&str>, _>("price")?.map(parse_amount).transpose()?,
    })
}
