use crate::{
    interruptions::kill_after_sending,
    user::{User, text},
};
use anyhow::Result;
use chimera_client::Signer;
use chimera_rules::protocol::{Address, TOKEN};
use chimera_tests::{Node, NodeOptions, World};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn send_pays_once_and_only_where_tokens_can_be_spent() -> Result<()> {
    let world = World::start().await?;
    let (user, friend) = (User::joined(&world).await?, Signer::generate()?.0);
    let balance = async || world.chain().balance(friend.account()).await;
    let (ss58, hex) = (friend.account(), friend.address());

    for (line, code) in [
        (format!("send 5 {hex}"), "unknown_recipient"),
        (format!("send 0.0000000001 {ss58}"), "below_minimum"),
        (format!("send 0 {ss58}"), "bad_amount"),
        (format!("send 1000000000 {ss58}"), "insufficient_funds"),
        (format!("send 1500000000000000000 {ss58}"), "bad_amount"),
        (format!("send 5 {} --yes", world.game.address()), "bad_recipient"),
        ("send 5 alice".into(), "bad_recipient"),
        ("send 5 nobody".into(), "bad_address"),
    ] {
        assert_eq!(user.refusal(&format!("{line} --as alice")).await?, code, "{line}");
    }
    assert_eq!(user.one(&format!("send 5 {ss58} --as alice")).await?["to"], hex.to_string());
    let before = balance().await?;
    assert!((4 * TOKEN..=5 * TOKEN).contains(&before));

    // The chain now knows the hex form, so the two name one payment.
    kill_after_sending(&world.node, &user, &format!("send 2.5 {hex} --as alice")).await?;
    world.node.create_block(true).await?;
    user.one(&format!("send 2,5 {ss58} --as alice")).await?;
    assert_eq!(balance().await?, before + 5 * TOKEN / 2);
    assert!(user.files("pending")?.is_empty());

    let wallet = Address([7; 20]);
    user.one(&format!("send 3 {wallet} --yes --as alice")).await?;
    assert!(world.chain().balance_of(wallet).await? > 2 * TOKEN);
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_owner_is_funded_before_there_is_a_game_and_is_not_made_its_keeper() -> Result<()> {
    let (node, user) = (Node::start(NodeOptions::default()).await?, User::new()?);
    let owner = user.one("account new owner").await?;
    for form in [text(&owner["address"]), text(&owner["ss58"]), "owner"] {
        let funded = user.one(&format!("account fund {form} --node {}", node.url())).await?;
        assert_eq!(funded["ss58"], owner["ss58"]);
    }
    assert!(node.chain().balance(text(&owner["ss58"]).parse()?).await? > 2999 * TOKEN);

    let hints = user.hints(&format!("deploy --node {} --as owner", node.url())).await?;
    let commands: Vec<_> = hints.lines().filter_map(|it| it.strip_prefix("  chimera ")).collect();
    let [new, send, host] = commands[..] else { panic!("{hints}") };
    user.one(new).await?;
    user.one(send).await?;
    assert!(host.starts_with("host --as keeper") && !host.contains("owner"), "{host}");
    assert!(user.start(&format!("{host} --port 0"))?.next().await?["url"].is_string());
    Ok(())
}
