//! What a rival fork does to the development node, and to those who follow it.

use anyhow::Result;
use chimera_client::messages;
use chimera_rules::protocol::TOKEN;
use chimera_tests::{World, eventually};
use serde_json::{Value, json};

#[tokio::test]
#[ignore = "needs the development node: run `cargo xtask test`"]
async fn the_node_seals_on_after_a_rival_is_finalized_as_it_is_made() -> Result<()> {
    for World { node, game, alice, .. } in [World::start().await?, World::fork_aware().await?] {
        let (start, shared) = (node.chain().finalized_head().await?, game.sharing_reads());
        node.pause_sealing(true).await?;
        let overturn = async {
            node.pending(1).await?;
            node.create_block(false).await?;
            shared.chain().tips().await?;
            let parent = node.create_block_on(start.hash).await?;
            node.pause_sealing(false).await?;
            let rival: Value =
                node.chain().rpc("engine_createBlock", json!([true, true, parent])).await?;
            anyhow::Ok(rival)
        };
        let send =
            async || anyhow::Ok(game.signed_by(&alice).send(messages::sponsor(TOKEN)).await?);
        let (_, rival) = tokio::try_join!(send(), overturn)?;
        assert_eq!(json!(node.chain().block_hash(start.number + 2).await?), rival["hash"]);

        let later = send().await?.block;
        eventually("the shared tips are on the rival's fork", async || {
            Ok((shared.chain().tips().await?.finalized == later).then_some(()))
        })
        .await?;
        assert_eq!(shared.read_best(messages::status()).await?.pot, 2 * TOKEN);
    }
    Ok(())
}
