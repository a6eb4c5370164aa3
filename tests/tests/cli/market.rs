use crate::user::User;
use anyhow::{Context, Result};
use chimera_rules::Set;
use chimera_tests::World;
use serde_json::Value;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn cards_are_sold_lent_and_crafted() -> Result<()> {
    let world = World::seeded().await?;
    let user = User::joined(&world).await?;
    for _ in 0..3 {
        world.mint(&world.alice, Set::Elemental, 20).await?;
    }
    let ids = async |filters: &str| {
        let cards = user.json(&format!("cards {filters} --as alice")).await?;
        anyhow::Ok(cards.iter().map(|card| card["id"].to_string()).collect::<Vec<_>>())
    };

    assert_eq!(user.refusal("sell 1 1,000 --as alice").await?, "bad_amount");
    user.one("sell 1 2,5 --as alice").await?;
    user.one("sell #2 1.25dev --as alice").await?;
    assert_eq!(ids("--for-sale --sort price").await?, ["2", "1"]);
    assert_eq!(ids("--for-sale min_price=2").await?, ["1"]);
    assert_eq!(user.refusal("cards --all colour=red").await?, "bad_filter");
    assert_eq!(user.refusal("buy 1 --max-price 2 --as bob").await?, "price_too_high");
    assert_eq!(user.refusal("buy 1 --yes --as bob").await?, "no_max_price");
    assert_eq!(user.refusal("buy 1 --max-price 3 --min-prize 1 --as bob").await?, "prize_too_low");
    assert_eq!(user.one("buy 1 --max-price 3 --as bob").await?["price"], "2500000000000000000");
    user.one("unsell 2 --as alice").await?;
    assert_eq!(user.refusal("buy 2 --as bob").await?, "not_for_sale");

    let to_bob = format!("transfer 2 {} --as charlie", world.bob.account().to_ss58(0));
    assert_eq!(user.refusal(&to_bob).await?, "not_approved");
    user.one("approve Charlie 2 --as alice").await?;
    user.one(&to_bob).await?;
    assert_eq!(ids("--owner bob").await?, ["1", "2"]);

    // Of 58 cards, about 35 are Common, so some element has plenty and another has one.
    let mut by_element = Vec::new();
    for element in ["Fire", "water", "earth", "air"] {
        by_element.push(ids(&format!("tier=common element={element}")).await?);
    }
    by_element.sort_by_key(Vec::len);
    let (plenty, other) = (&by_element[3], by_element[2].first().context("a second element")?);
    let craft = async |line: String| {
        let request = user.one(&format!("{line} --no-wait --as alice")).await?["request"].take();
        assert_eq!(user.one(&format!("request {request}")).await?["status"], "pending");
        world.settle_all().await?;
        user.one(&format!("request {request}")).await
    };
    assert_eq!(
        user.refusal(&format!("fuse {} --as alice", plenty[..2].join(" "))).await?,
        "cannot_fuse"
    );
    assert_eq!(craft(format!("evolve {}", plenty[..3].join(" "))).await?["tier"], "uncommon");
    assert_eq!(craft(format!("fuse {} {other}", plenty[3])).await?["id"], 62);

    let suggested = user.one("deck suggest elemental --tier-cap uncommon --as alice").await?;
    let deck = crate::user::text(&suggested["deck"]);
    assert_eq!(
        user.one(&format!("deck check {deck} --tier-cap uncommon --as alice")).await?["legal"],
        true
    );
    let error = user.error(&format!("deck check {deck} --as bob")).await?;
    assert_eq!(error["code"], "not_owner");
    assert!(crate::user::text(&error["message"]).contains("belongs to someone else"), "{error}");
    let rates = user.one(&format!("sim elemental {deck} {deck} --ids --runs 100")).await?;
    assert_eq!(
        rates["wins"].as_array().into_iter().flatten().filter_map(Value::as_u64).sum::<u64>(),
        100
    );
    Ok(())
}
