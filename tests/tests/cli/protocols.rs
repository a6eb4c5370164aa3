//! What a game of protocol 1 says or does in place of today's.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::messages;
use chimera_rules::{Set, protocol::Purchase};
use chimera_tests::World;
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draws_fee_is_told_first_and_only_protocol_1_warns_of_an_offer() -> Result<()> {
    for protocol in [1, 2] {
        let world @ World { alice, node, settings, .. } = &World::on_protocol(protocol).await?;
        let user = User::joined(world).await?;
        world.mint(alice, Set::Gabimon, 1).await?;
        world.mint(alice, Set::Natomon, 1).await?;
        let warns = async |line| anyhow::Ok(user.remarks(line).await?.contains("wins a prize"));
        assert_eq!(warns("sell 1 1 --as alice").await?, protocol == 1);
        assert!(!warns("sell 2 1 --as alice").await?);

        node.advance_clock(settings.tournament_period).await?;
        assert_eq!(user.one("tournament").await?["pot_after_draw"], json!(null));
        assert_eq!(user.refusal("tournament draw --as bob").await?, "too_few_entrants");
        world.mint(alice, Set::Gabimon, 1).await?;
        let (fee, pot) =
            (settings.fee(Purchase::Draw), world.game.read(messages::status()).await?.pot);
        assert_eq!(user.one("tournament").await?["pot_after_draw"], (pot - fee).to_string());

        let said = user.remarks("tournament draw --no-wait --as bob").await?;
        let [fee, left] = [fee, pot - fee].map(|amount| world.chain().token().format(amount));
        let told = said.find(&format!("a fee of {fee} from the pot, which leaves {left}"));
        assert!(told.is_some() && told < said.find("is sent"), "{said}");
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn on_protocol_1_new_commands_say_that_the_contract_is_too_old() -> Result<()> {
    let world = World::on_protocol(1).await?;
    let user = User::joined(&world).await?;
    for command in ["duel cancel 1", "withdraw --to bob", "name Ash"] {
        let error = user.error(&format!("{command} --as alice")).await?;
        assert_eq!(error["code"], "contract_too_old");
        assert!(text(&error["message"]).contains("too old"), "{error}");
    }
    for verb in
        ["open auto", "accept 1 auto", "play 1", "show 1", "list", "close 1", "cancel 1", "house"]
    {
        assert_eq!(
            user.refusal(&format!("match {verb} --as alice")).await?,
            "contract_too_old",
            "{verb}"
        );
    }
    assert_eq!(user.refusal("host --as bob --house alice").await?, "contract_too_old");
    Ok(())
}
