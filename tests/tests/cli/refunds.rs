//! A queue whose beacon has stopped.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Deployment, messages};
use chimera_rules::{
    Set,
    protocol::{Purchase, STALLED_AFTER, VOIDABLE_AFTER},
};
use chimera_tests::World;
use serde_json::{Value, json};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_stalled_queue_is_explained_and_after_30_days_refunded_in_batches() -> Result<()> {
    let world @ World { game, node, alice, .. } = &World::start().await?;
    let relays = vec!["http://127.0.0.1:1".into()];
    let user = User::with(&Deployment { relays, ..world.deployment() }).await?;
    let says = |error: &Value, words: &str| text(&error["message"]).contains(words);
    let queue_status = async || user.start("status")?.next_with("part", "queue").await;
    assert!(says(&user.error("refund --as bob").await?, "empty"));
    // One call refunds two of these.
    for _ in 0..5 {
        game.signed_by(alice).send(messages::mint(Set::Natomon, 20)).await?;
    }

    node.advance_clock(STALLED_AFTER + 600).await?;
    let error = user.error("refund --as bob").await?;
    assert!(error["code"] == "nothing_to_refund" && says(&error, "in 29d 22h"), "{error}");
    let error = user.error("settle --as bob").await?;
    assert!(error["code"] == "relays_failed" && says(&error, "takes no new request"), "{error}");
    assert!(user.remarks("request 5").await?.contains("chimera refund"));
    assert_eq!(queue_status().await?["ok"], false);

    node.advance_clock(VOIDABLE_AFTER).await?;
    game.signed_by(alice).send(messages::refund(1)).await?;
    assert_eq!(user.refusal("settle --as bob").await?, "queue_voided");
    assert!(text(&queue_status().await?["detail"]).contains("has been voided"));
    assert_eq!(user.one("request 1").await?["status"], "refunded");
    assert_eq!(user.one("request 5").await?["status"], "voided");

    assert_eq!(user.one("refund --as bob").await?, json!({ "refunded": 4 }));
    let paid = 5 * world.settings.cost(Purchase::Mint { set: Set::Natomon, count: 20 })?;
    assert_eq!(user.one("withdraw --as alice").await?["amount"], paid.to_string());
    assert_eq!(user.refusal("refund --as bob").await?, "nothing_to_refund");

    // The next head is voided by the command itself.
    user.one("mint gabimon --no-wait --as alice").await?;
    node.advance_clock(VOIDABLE_AFTER + 60).await?;
    assert_eq!(user.one("refund --as bob").await?, json!({ "refunded": 1 }));
    Ok(())
}
