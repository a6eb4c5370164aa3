use crate::{
    interruptions::kill_after_sending,
    user::{User, text},
};
use anyhow::Result;
use chimera_client::{Deployment, FAUCET, Signer};
use chimera_rules::protocol::{Address, TOKEN};
use chimera_tests::{Node, NodeOptions, Proxy, World, eventually};
use nix::sys::signal::Signal;
use serde_json::Value;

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

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_a_public_chain_the_games_own_faucet_funds_an_account_within_its_limits() -> Result<()> {
    let (world, operator, player) = (World::start().await?, User::new()?, User::new()?);
    let proxy = Proxy::public(world.node.url()).await?;
    let game = Deployment { nodes: vec![proxy.url.clone()], ..world.deployment() };
    game.save(&operator.path("game.json"))?;
    operator.one("join game.json --allow-custom-beacon").await?;
    for name in ["keeper", "tap"] {
        let account = text(&operator.one(&format!("account new {name}")).await?["ss58"]).parse()?;
        world.chain().transfer(&world.charlie, account, 10 * TOKEN).await?;
    }
    let flags = "--as keeper --port 0 --faucet tap --faucet-amount 7 --allow-custom-beacon";
    let mut host = operator.start(&format!("host {flags}"))?;
    let site = text(&host.next().await?["url"]).to_owned();
    Deployment { api: Some(site.clone()), ..game }.save(&player.path("game.json"))?;
    let line = |words: &str| format!("{words} --allow-custom-beacon");
    player.one(&line("join game.json")).await?;
    let account = text(&player.one("account new").await?["ss58"]).parse()?;

    assert_eq!(player.one(&line("account show")).await?["faucet"], site);
    assert!(player.text(&line("account show")).await?.contains("chimera account fund"));
    let lack =
        player.error(&line("send 1 5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty")).await?;
    assert!(text(&lack["message"]).contains("chimera account fund"), "{lack}");
    assert_eq!(player.one(&line("account fund")).await?["amount"], (7 * TOKEN).to_string());
    assert!((6 * TOKEN..=7 * TOKEN).contains(&world.chain().balance(account).await?));

    let refusal = eventually("the faucet has booked its drip", async || {
        let mut answer = player.start(&line("account fund"))?.next().await?;
        Ok(answer.get_mut("error").map(Value::take))
    })
    .await?;
    let message = text(&refusal["message"]);
    assert_eq!(refusal["code"], "account_limit");
    assert!(message.contains("Try again in 24 h") && message.contains(FAUCET), "{message}");
    player.one("account new second").await?;
    assert_eq!(player.refusal(&line("account fund second")).await?, "faucet_empty");
    host.end(Signal::SIGKILL).await?;
    assert!(text(&player.error(&line("account fund second")).await?["message"]).contains(FAUCET));
    Ok(())
}
