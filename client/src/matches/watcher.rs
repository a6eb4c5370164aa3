//! Reads a match from the chain at each new block.

use super::Input;
use crate::{Api, Error, Game, Result, chain::NewBlocks, millis};
use chimera_play::matches::{Sighting, relay::FromRelay};
use chimera_rules::protocol::MatchId;
use std::time::Duration;
use tokio::sync::{mpsc, watch};

const PATIENCE: Duration = Duration::from_secs(2);

pub(super) async fn run(
    game: Game,
    id: MatchId,
    api: Option<Api>,
    mut held: watch::Receiver<u16>,
    inputs: mpsc::Sender<Input>,
) {
    let mut new_blocks = NewBlocks::new(game.chain());
    loop {
        let (began, length) = (millis(), *held.borrow_and_update());
        let sighting = game.read_match(id, length).await;
        let is_proof_pruned =
            |it: &Sighting| it.contest.recorded().length > length && it.recorded.is_none();
        let needs_index = sighting.as_ref().is_ok_and(is_proof_pruned);
        let mut news = vec![Input::Sighted(sighting.map(Box::new), began)];
        if needs_index {
            news.push(
                from_index(api.as_ref(), id)
                    .await
                    .unwrap_or_else(|error| Input::Sighted(Err(error), began)),
            );
        }
        if let Err(error) = game.chain().check_moving().await {
            news.push(Input::Sighted(Err(error), began));
        }
        for input in news {
            let _ = inputs.send(input).await;
        }
        tokio::select! {
            () = new_blocks.wait(PATIENCE) => {}
            _ = held.changed() => {}
        }
    }
}

/// The opponent may have sent a message only on the chain, in a block that the node has since pruned.
async fn from_index(api: Option<&Api>, id: MatchId) -> Result<Input> {
    let proof = api.ok_or(Error::Pruned)?.match_proof(id).await?;
    Ok(Input::Heard(FromRelay::Proof { proof }))
}
