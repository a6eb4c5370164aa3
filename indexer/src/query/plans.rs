//! Checks how SQLite runs the queries whose cost must not grow with the tables.

use super::{
    Params, Period,
    cards::CardFilter,
    contest_filter::{DuelFilter, MatchFilter},
    event_filter::EventFilter,
    ladders::FightFilter,
    page::Order,
    seasons::WhichLadder,
    select::{Arg, Select},
    tasks::pressing,
};
use chimera_rules::protocol::{Address, Kind};
use sqlx::{AnyConnection, Connection, Executor, Row};

async fn empty_index() -> AnyConnection {
    sqlx::any::install_default_drivers();
    let mut db = AnyConnection::connect("sqlite::memory:").await.unwrap();
    db.execute(include_str!("../../schema/log.sql")).await.unwrap();
    db.execute(include_str!("../../schema/derived.sql")).await.unwrap();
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
    let versus = format!("{account}&versus={}", "22".repeat(20));
    for who in [&*account, &versus] {
        let duels = |query: &str| {
            let (filter, period) = Params::read::<(DuelFilter, Period)>(query).unwrap();
            filter.0.plan(period)
        };
        assert_all_use_an_index(&["status=open,fought", "set=gabimon", who, "card=1"], duels).await;
        let matches = |query: &str| {
            let (filter, period) = Params::read::<(MatchFilter, Period)>(query).unwrap();
            filter.0.plan(period)
        };
        assert_all_use_an_index(&["status=open,settled", who, "card=1"], matches).await;
    }
}

async fn assert_all_use_an_index(filters: &[&str], plan: fn(&str) -> (Vec<Select>, Order)) {
    let mut db = empty_index().await;
    for chosen in 1..1 << filters.len() {
        let given = (0..filters.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| filters[bit]);
        let query = given.collect::<Vec<_>>().join("&");
        for query in [format!("{query}&since=1&until=2"), query] {
            let (selects, order) = plan(&query);
            for select in selects {
                let steps = steps(&mut db, (select, order.clone())).await;
                // The first step must narrow the rows by a filter, and not only by the kind and the cursor.
                let first = steps.lines().next().unwrap().replace("kind=?", "");
                assert!(first.contains("=?"), "{query}:\n{steps}");
                assert!(
                    !query.contains("versus")
                        || query.contains("card")
                        || first.contains("accepter=?"),
                    "{query}:\n{steps}"
                );
                assert!(!steps.contains("SCAN") && !steps.contains("TEMP"), "{query}:\n{steps}");
            }
        }
    }
}

#[tokio::test]
async fn an_account_reads_none_of_its_finished_duels() {
    for select in pressing(Address([1; 20]), Kind::Duel, 0) {
        let steps = explain(&mut empty_index().await, select).await;
        let first = steps.lines().next().unwrap();
        assert!(first.contains("(account=? AND kind=? AND status=?)"), "{steps}");
    }
}

#[tokio::test]
async fn no_list_of_the_ladders_or_of_friends_events_scans_or_sorts() {
    let (mut db, friends) = (empty_index().await, ["11", "22"].map(|byte| byte.repeat(20)));
    let account = format!("account={}", friends[0]);
    let mut plans = Vec::new();
    for query in ["set=natomon", &account, &format!("{account}&set=elemental")] {
        let (which, filter) = Params::read::<(WhichLadder, FightFilter)>(query).unwrap();
        plans.push(filter.select(&which));
    }
    let filter = Params::read::<EventFilter>(&format!("account={}&story=true", friends.join(",")));
    let (selects, id) = filter.unwrap().selects();
    plans.extend(selects.into_iter().map(|select| (select, id)));
    for (select, id) in plans {
        let steps = steps(&mut db, (select, Order::newest_first("list", id))).await;
        assert!(steps.lines().next().unwrap().contains("=?"), "{steps}");
        assert!(!steps.contains("SCAN") && !steps.contains("TEMP"), "{steps}");
    }
}

#[tokio::test]
async fn a_page_of_cards_is_read_in_order_from_an_index() {
    let mut db = empty_index().await;
    for query in [
        "set=natomon&class=dragon&gender=male",
        "set=natomon&class=dragon&min_hp=200&sort=-fame",
        "set=gabimon&sort=-rarity",
        "set=elemental&for_sale=true&sort=price",
        "set=natomon&sort=-level",
        "set=natomon&sort=-wins",
        "set=natomon&for_sale=true&sort=age",
        &format!("set=natomon&owner={}", "11".repeat(20)),
    ] {
        let steps =
            steps(&mut db, Params::read::<CardFilter>(query).unwrap().foreseen_plan()).await;
        assert!(!steps.contains("SCAN") && !steps.contains("TEMP"), "{query}:\n{steps}");
    }
}

#[tokio::test]
async fn rare_cards_are_found_without_a_walk() {
    let mut db = empty_index().await;
    for query in [
        "set=natomon&mutation=golden&sort=-rarity",
        "shiny=true&sort=bonus",
        "height=60480",
        "set=natomon&class=dragon&element=fire",
        "q=zapwit",
        "min_hp=600",
        "tier=legendary",
    ] {
        let steps =
            steps(&mut db, Params::read::<CardFilter>(query).unwrap().foreseen_plan()).await;
        assert!(steps.lines().next().unwrap().contains("(rowid=?)"), "{query}:\n{steps}");
        let index =
            if query.starts_with("tier") { "card_traits_by_value" } else { "cards_by_number" };
        assert!(steps.contains(index), "{query}:\n{steps}");
    }
}
