//! Asks SQLite how it runs each statement that the server really sends.

use super::queries::fill;
use crate::{
    fixtures::database::Database,
    program::{Service, http_client},
    table::Table,
};
use anyhow::{Result, ensure};
use chimera_tests::World;
use serde_json::Value;
use sqlx::Row;
use std::collections::BTreeSet;

/// Other routes that could touch the duels.
const PATHS: [&str; 7] = [
    "/v1/duels/1",
    "/v1/cards/1",
    "/v1/cards/1/history",
    "/v1/requests?kind=duel",
    "/v1/requests?account={player}",
    "/v1/activity?account={player}",
    "/v1/stats",
];
/// `/v1/duels` is asked with every combination of these.
const DUEL_FILTERS: [&str; 5] =
    ["status=open,fought", "set=natomon", "account={player}", "card=1", "{week}"];

pub async fn check(
    world: &World,
    database: &Database,
    paths: &[&str],
    table: &mut Table,
) -> Result<()> {
    let mut db = database.connect().await?;
    let statements = statements(world, database, paths).await?;
    let mut scans = 0;
    for sql in &statements {
        let steps = sqlx::query(&format!("EXPLAIN QUERY PLAN {sql}")).fetch_all(&mut db).await?;
        let steps: Vec<String> = steps.iter().map(|step| step.get("detail")).collect();
        if scans_duels(sql, &steps) {
            eprintln!("This scans the duels: {sql}\n    {}", steps.join("\n    "));
            scans += 1;
        }
    }
    let figure = format!("{scans} of {}", statements.len());
    table.judge("Statements that scan the duels", figure, "none", scans == 0);
    Ok(())
}

/// What a server logs while it answers the first two pages of each path.
async fn statements(
    world: &World,
    database: &Database,
    paths: &[&str],
) -> Result<BTreeSet<String>> {
    let log = "chimera_indexer::query=trace";
    let server = Service::serve(&world.deployment(), &database.path, log).await?;
    let duel_lists = (0..1 << DUEL_FILTERS.len()).map(|mask| {
        let chosen = DUEL_FILTERS.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        chosen.fold("/v1/duels?limit=1".to_owned(), |path, (_, filter)| format!("{path}&{filter}"))
    });
    let client = http_client()?;
    for path in paths.iter().chain(&PATHS).map(ToString::to_string).chain(duel_lists) {
        let url = server.url.clone() + &fill(&path, 0);
        let page: Value = client.get(&url).send().await?.error_for_status()?.json().await?;
        if let Some(cursor) = page["next"].as_str() {
            client.get(&url).query(&[("cursor", cursor)]).send().await?.error_for_status()?;
        }
    }
    let sql = |line| Some(serde_json::from_str::<Value>(line).ok()?["sql"].as_str()?.to_owned());
    let log = server.log()?;
    let statements: BTreeSet<_> = log.lines().filter_map(sql).collect();
    ensure!(
        statements.iter().any(|sql| sql.contains("contests")),
        "the server logged no statements"
    );
    Ok(statements)
}

/// Every index of the contests starts with their kind, so a search by the kind alone is a walk too.
/// A walk in key order with no filter ends with its page, so it is not a scan.
fn scans_duels(sql: &str, steps: &[String]) -> bool {
    let walks = steps.iter().any(|step| step.starts_with("SCAN") || step.ends_with("(kind=?)"));
    let sorts = steps.iter().any(|step| step.starts_with("USE TEMP B-TREE"));
    let bounded = sql.contains("LIMIT") && !sql.contains('$') && !sorts;
    sql.contains("contest") && walks && !bounded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_walk_that_a_page_does_not_bound_is_a_scan() {
        let [scan, walk, sort, seek] = [
            "SCAN c",
            "SEARCH c USING INDEX sqlite_autoindex_contests_1 (kind=?)",
            "USE TEMP B-TREE FOR ORDER BY",
            "SEARCH c USING INDEX contests_by_set (kind=? AND card_set=?)",
        ]
        .map(|step| vec![step.to_owned()]);
        let newest = "SELECT * FROM contests c WHERE c.kind = 'duel' ORDER BY c.id DESC LIMIT 51";
        let filtered = &newest.replace("ORDER", "AND c.card_set = $1 ORDER");
        assert!(!scans_duels(newest, &walk));
        assert!(!scans_duels(filtered, &seek));
        assert!(scans_duels(filtered, &walk));
        assert!(scans_duels("SELECT COUNT(*) FROM contests c", &scan));
        assert!(scans_duels(newest, &[walk, sort].concat()));
    }
}
