//! A collector's questions, on the demo's game.

use crate::user::{User, get, text};
use anyhow::Result;
use chimera_tests::{World, eventually};
use serde_json::{Value, json};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn each_question_has_a_command() -> Result<()> {
    let user = User::new()?;
    let mut dev = user.start("dev --port 0 --rpc-port 0")?;
    let site = text(&dev.next().await?["site"]).to_owned();
    let card = user.json("mint gabimon --as alice").await?.pop().unwrap_or_default();
    let card = card["cards"].get(0).unwrap_or(&card).clone();
    let (id, species) = (&card["id"], text(&card["species_name"]));

    let copied = user.error(&format!("sell {id} 1500000000000000000 --as alice")).await?;
    assert!(
        copied["code"] == "bad_amount" && text(&copied["message"]).ends_with("write 1.5."),
        "{copied}"
    );
    user.json(&format!("sell {id} 1.5 --yes --as alice")).await?;
    let too_much = format!("buy {id} --max-price 400000000000000000000 --as bob");
    assert!(text(&user.error(&too_much).await?["message"]).ends_with("write 400."));
    user.json(&format!("buy {id} --max-price 1.5 --as bob")).await?;
    eventually("the sale", async || {
        Ok((get(format!("{site}/v1/sales?card={id}")).await?["items"] != json!([])).then_some(()))
    })
    .await?;

    let sales =
        user.text(&format!("sales gabimon {species} --like {id} --since 1h --account bob")).await?;
    assert!(sales.contains("1.5 DEV") && sales.contains("alice"), "{sales}");
    assert_eq!(user.one("sales --until 2020-01-01 --total").await?["total"], 0);
    let market = user.json("market gabimon --by species").await?;
    assert!(
        market.iter().any(|it| it["label"] == species && it["last_price"] == "1500000000000000000")
    );
    assert!(user.text("worth bob").await?.contains("for 1 of 1 cards"));
    assert_eq!(user.one("worth --as alice").await?["estimate"], Value::Null);
    let found = user.json(&format!("cards --search {}", species.to_uppercase())).await?;
    assert!(found.iter().any(|it| it["id"] == *id));
    let unminted = user.one(&format!("catalogue species={species} --unminted --total")).await?;
    assert_eq!(unminted["total"], 166 - found.len());
    assert_eq!(user.json("catalogue natomon --limit 250").await?.len(), 250);
    assert!(user.json("win-rates natomon").await?[0]["win_rate"].is_f64());
    let holders = user.json("leaderboard --by cards").await?;
    assert!(holders.len() > 3 && holders.is_sorted_by_key(|it| -it["cards"].as_i64().unwrap_or(0)));
    let history = user.text(&format!("history {id} --since 7d")).await?;
    assert!(history.contains("sold") && history.contains("price 1.5 DEV"), "{history}");

    let (hers, his) =
        (user.one("versus dave --as charlie").await?, user.one("versus charlie --as dave").await?);
    assert_eq!(
        (&hers["duels"]["wins"], &hers["duels"]["losses"]),
        (&his["duels"]["losses"], &his["duels"]["wins"])
    );
    assert_ne!(hers["duels"], json!({"wins": 0, "losses": 0, "draws": 0}));
    user.json("mint natomon --count 8 --as alice").await?;
    user.json("match accept 1 auto --as alice").await?;
    user.json("match play 1 --bot --as alice").await?;
    let has_played = async || {
        let record = user.one("versus eve --as alice").await?["matches"].take();
        Ok((["wins", "losses", "draws"].iter().filter(|it| record[it] == 1).count() == 1)
            .then_some(()))
    };
    eventually("the match's result", has_played).await?;

    for line in [
        "market natomon --by colour",
        "sales colour=red",
        "catalogue elemental",
        "history --type nothing",
    ] {
        assert_eq!(user.refusal(line).await?, "bad_filter", "{line}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_forge_needs_no_indexer_and_what_it_lists_can_be_done() -> Result<()> {
    let world = World::seeded().await?;
    let user = User::joined(&world).await?;
    assert_eq!(user.refusal("market").await?, "no_api");
    assert!(user.text("forge --as alice").await?.starts_with("None of your Elementals"));
    world.mint(&world.alice, chimera_rules::Set::Elemental, 20).await?;
    let hints = user.hints("forge --as alice").await?;
    let (_, command) = hints.trim().split_once("chimera ").unwrap_or_default();
    assert!(user.one(&format!("{command} --no-wait")).await?["request"].is_u64(), "{hints}");
    Ok(())
}
