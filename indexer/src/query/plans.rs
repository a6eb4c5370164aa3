//! Checks how SQLite runs the queries whose cost must not grow with the tables.

use super::{
    Params,
    accounts::waiting_duels,
    cards::CardFilter,
    duels::DuelFilter,
    matches::MatchFilter,
    page::Order,
    select::{Arg, Select},
};
use chimera_rules::protocol::Address;
use sqlx::{AnyConnection, Connection, Executor, Row};

async fn empty_index() -> AnyConnection {
    sqlx::any::install_default_drivers();
    let mut db = AnyConnection::connect("sqlite::memory:").await.unwrap();
    db.execute(include_str!("../../migrations/0001_initial.sql")).await.unwrap();
    db.execute(include_str!("../../migrations/0003_matches.sql")).await.unwrap();
    db
}

/// The steps that fetch a page after the first.
async fn steps(db: &mut AnyConnection, (select, order): (Select, Order)) -> String {
    explain(db, select.sorted(&order, vec![Arg::Integer(1); order.keys.len()], 50)).await
}

async fn explain(db: &mut AnyConnection, select: Select) -> String {
    let text = format!("EXPLAIN QUERY PLAN {select}");
    let rows = select.bind(&text).fetch_all(db).await.unwrap();
    rows.iter().map(|row| row.get::<String, _>("detail")).collect::<Vec<_>>().join("\n")
}

#[tokio::test]
async fn no_filter_scans_or_sorts_the_duels_or_the_matches() {
    let account = format!("account={}", "11".repeat(20));
    let duels = |query: &str| Params::read::<DuelFilter>(query).unwrap().plan();
    assert_all_use_an_index(&["status=open", "set=gabimon", &account, "card=1"], duels).await;
    let matches = |query: &str| Params::read::<MatchFilter>(query).unwrap().plan();
    assert_all_use_an_index(&["status=open", &account, "card=1"], matches).await;
}

async fn assert_all_use_an_index(filters: &[&str], plan: fn(&str) -> (Select, Order)) {
    let mut db = empty_index().await;
    for chosen in 1..1 << filters.len() {
        let given = (0..filters.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| filters[bit]);
        let query = given.collect::<Vec<_>>().join("&");
        let steps = steps(&mut db, plan(&query)).await;
        // The first step must narrow the rows by a filter, and not only by the cursor.
        assert!(steps.lines().next().unwrap().contains("=?"), "{query}:\n{steps}");
        assert!(!steps.contains("SCAN") && !steps.contains("TEMP"), "{query}:\n{steps}");
    }
}

#[tokio::test]
async fn an_account_reads_none_of_its_finished_duels() {
    let steps = explain(&mut empty_index().await, waiting_duels(Address([1; 20]), 0)).await;
    assert!(steps.lines().next().unwrap().contains("(account=? AND status=?)"), "{steps}");
}

#[tokio::test]
async fn a_page_of_cards_is_read_in_order_from_an_index() {
    let mut db = empty_index().await;
    for query in [
        "set=natomon&class=dragon&element=fire",
        "set=natomon&class=dragon&min_hp=200&sort=-fame",
        "set=gabimon&sort=-rarity",
        "set=elemental&for_sale=true&sort=price",
        "set=natomon&sort=-level",
        "set=natomon&sort=-wins",
        "set=natomon&for_sale=true&sort=age",
        &format!("set=natomon&owner={}", "11".repeat(20)),
    ] {
        let steps = steps(&mut db, Params::read::<CardFilter>(query).unwrap().plan("c.*")).await;
        assert!(!steps.contains("SCAN") && !steps.contains("TEMP"), "{query}:\n{steps}");
    }
}

#[tokio::test]
async fn rare_cards_are_found_by_their_trait() {
    let mut db = empty_index().await;
    for query in
        ["set=natomon&mutation=golden&sort=-rarity", "shiny=true&sort=bonus", "height=60480"]
    {
        let steps = steps(&mut db, Params::read::<CardFilter>(query).unwrap().plan("c.*")).await;
        assert!(steps.lines().next().unwrap().contains("(rowid=?)"), "{query}:\n{steps}");
        assert!(steps.contains("card_traits_by_value"), "{query}:\n{steps}");
    }
}
