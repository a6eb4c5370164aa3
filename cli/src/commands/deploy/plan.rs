//! Sending a deployment, so that one which is interrupted is picked up and not paid for twice.

use anyhow::{Context, Result};
use chimera_client::{
    Api, BlockLog, CODE, Chain, Deployment, Error, Game, Hash, Prepared, Signer,
    folder::{
        Folder,
        files::{self, Save},
    },
    messages, random,
};
use chimera_rules::protocol::{Address, Beacon, Settings};
use serde::{Deserialize, Serialize};

/// Saved before sending. The salt fixes the address, so a second try can't make a second contract.
#[derive(Deserialize, Serialize)]
struct Draft {
    salt: Hash,
    contract: Address,
}

fn draft(folder: &Folder) -> Result<Option<Draft>> {
    let path = folder.draft_file();
    let read = || {
        serde_json::from_str(&files::read_text(&path)?)
            .with_context(|| format!("Can't use {}", path.display()))
    };
    path.exists().then(read).transpose()
}

/// A deployment that passed its dry run.
pub struct Plan {
    salt: Hash,
    pub(super) prepared: Prepared<Address>,
}

impl Plan {
    /// The cards' URIs lead to `api`, for good.
    pub async fn new(
        folder: &Folder,
        chain: &Chain,
        signer: &Signer,
        settings: &Settings,
        beacon: &Beacon,
        api: Option<&str>,
    ) -> Result<Self> {
        let salt = draft(folder)?.map_or_else(|| random().map(Hash), |draft| Ok(draft.salt))?;
        let base_uri = api.map(|url| Api::new(url).base_uri()).unwrap_or_default();
        let (code, constructor) = match std::env::var_os("CHIMERA_CONTRACT") {
            // Lets the tests play on an earlier release's contract.
            Some(file) if cfg!(debug_assertions) => {
                (std::fs::read(file)?, messages::new(settings, beacon))
            }
            _ => (CODE.to_vec(), messages::new_with_base_uri(settings, beacon, &base_uri)),
        };
        let prepared = chain.prepare_instantiate(signer.account(), &code, constructor, salt.0);
        Ok(Self { salt, prepared: prepared.await? })
    }

    /// Gives the game and the block that made it.
    pub async fn send(
        self,
        folder: &Folder,
        chain: &Chain,
        signer: &Signer,
    ) -> Result<(Game, u32)> {
        files::save(
            &folder.draft_file(),
            &Draft { salt: self.salt, contract: self.prepared.expected },
            Save::Private,
        )?;
        let receipt = chain.submit(signer, self.prepared).await?;
        Ok((Game::new(chain.clone(), receipt.value), receipt.block.number))
    }
}

/// The game that an interrupted run deployed, if it did, and its block.
pub async fn interrupted(folder: &Folder, chain: &Chain) -> Result<Option<(Game, u32)>> {
    let Some(Draft { contract, .. }) = draft(folder)? else { return Ok(None) };
    if chain.code_hash(contract).await?.is_none() {
        return Ok(None);
    }
    let game = Game::new(chain.clone(), contract);
    let latest = game.read(messages::status()).await?.latest_link;
    let blocks =
        BlockLog::linked_back(latest, 0, |number| chain.block_log(contract, number)).await?;
    Ok(Some((game, blocks.first().map_or(latest, |first| first.number))))
}

/// The code hash is the chain's, since the interrupted run may have been an earlier release's.
pub async fn deployment_of(game: &Game, block: u32, relays: Vec<String>) -> Result<Deployment> {
    let contract = game.address();
    let code_hash = game.chain().code_hash(contract).await?.ok_or(Error::NoContract(contract))?;
    Ok(Deployment { code_hash, ..Deployment::new(game, block, relays) })
}

pub fn finish(folder: &Folder, deployment: &Deployment) -> Result<()> {
    folder.save_deployment(deployment)?;
    // A draft that stays does no harm, since the deployment's file is looked at first.
    let _ = std::fs::remove_file(folder.draft_file());
    Ok(())
}
