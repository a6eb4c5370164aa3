//! What an older game says or does in place of today's.

use crate::user::{User, text};
use anyhow::Result;
use chimera_client::{Message, beacon::DevBeacon, messages};
use chimera_play::calls::Call;
use chimera_rules::{
    Set,
    protocol::{Purchase, TOKEN, VERSION},
};
use chimera_tests::{World, WorldOptions};
use serde_json::json;

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn a_draws_fee_is_told_first_and_only_todays_game_lists_gabimon_and_pays_prizes_unasked()
-> Result<()> {
    for protocol in [1, VERSION] {
        let world @ World { alice, node, settings, .. } = &World::with(WorldOptions {
            protocol,
            settings: |it| it.pot_share = 100,
            ..WorldOptions::default()
        })
        .await?;
        let user = User::joined(world).await?;
        world.mint(alice, Set::Gabimon, 1).await?;
        world.mint(alice, Set::Natomon, 1).await?;
        user.one("sell 2 1 --as alice").await?;
        if protocol == VERSION {
            user.one("sell 1 1 --as alice").await?;
        } else {
            let error = user.error("sell 1 1 --as alice").await?;
            assert!(
                error["code"] == "contract_too_old" && text(&error["message"]).contains("--from")
            );
            assert_eq!(user.refusal("refund --as alice").await?, "contract_too_old");
        }

        node.advance_clock(settings.tournament_period).await?;
        assert_eq!(user.one("tournament").await?["pot_after_draw"], json!(null));
        assert_eq!(user.refusal("tournament draw --as bob").await?, "too_few_entrants");
        world.mint(alice, Set::Gabimon, 1).await?;
        let least = world.chain().token().format(settings.least_pot());
        assert!(user.text("tournament").await?.contains(&format!("five fees: {least}")));
        assert_eq!(user.refusal("tournament draw --as bob").await?, "pot_too_small");
        world.game.signed_by(alice).send(messages::sponsor(20 * TOKEN)).await?;
        let (fee, pot) =
            (settings.fee(Purchase::Draw), world.game.read(messages::status()).await?.pot);
        assert_eq!(user.one("tournament").await?["pot_after_draw"], (pot - fee).to_string());

        let said = user.remarks("tournament draw --no-wait --as bob").await?;
        let [fee, left] = [fee, pot - fee].map(|amount| world.chain().token().format(amount));
        let told = said.find(&format!("a fee of {fee} from the pot, which leaves {left}"));
        assert!(told.is_some() && told < said.find("is sent"), "{said}");

        world.settle_all().await?;
        if protocol == VERSION {
            let error = user.error("claim --as alice").await?;
            assert!(text(&error["message"]).contains("nothing to claim"), "{error}");
            assert_ne!(user.one("account show --as alice").await?["credit"], "0");
        } else {
            assert_eq!(user.json("claim --as alice").await?.len(), 2);
        }
    }
    Ok(())
}

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn an_older_games_proposed_beacon_is_shown() -> Result<()> {
    let world @ World { game, alice, owner, .. } = &World::on_protocol(2).await?;
    let (user, next) = (User::joined(world).await?, DevBeacon::named("next").beacon());
    game.signed_by(alice).send(messages::mint(Set::Gabimon, 1)).await?;
    world.node.advance_clock(3700).await?;
    game.signed_by(owner).send(Message::from(Call::new("propose_beacon", &next))).await?;
    let shown = user.one("beacon show").await?;
    assert_eq!(shown["proposal"]["beacon"]["public_key"], hex::encode(next.key));
    assert_eq!(user.refusal("beacon adopt --as bob").await?, "usage");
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
