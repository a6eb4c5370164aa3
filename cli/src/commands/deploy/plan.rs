//! Sending a deployment, so that one which is interrupted is picked up and not paid for twice.

use crate::{failure::fail, output::Output};
use anyhow::{Context, Result};
use chimera_client::{
    Api, BlockLog, CODE, Chain, Deployment, Error, Game, Hash, Message, Prepared, Signer,
    Transaction,
    folder::{
        Folder,
        files::{self, Save},
    },
    is_known_code, messages, random,
};
use chimera_play::{calls::Call, older::encodings};
use chimera_rules::protocol::{Address, Beacon, Settings};
use serde::{Deserialize, Serialize};

/// Saved before sending, so that a second try finds the contract that the first one made.
#[derive(Deserialize, Serialize)]
struct Draft {
    salt: Hash,
    contract: Address,
    /// The deploying transaction, by which the contract's first block is found after a node has
    /// pruned that block's events. An earlier release's draft has none.
    transaction: Option<Transaction>,
}

/// A folder's way to put a game on a chain.
#[derive(Clone, Copy)]
pub struct Deployer<'a> {
    pub out: Output,
    pub folder: &'a Folder,
    pub chain: &'a Chain,
    pub signer: &'a Signer,
    pub predecessor: Option<&'a Deployment>,
}

/// A deployment that passed its dry run.
pub struct Plan {
    salt: Hash,
    pub(super) prepared: Prepared<Address>,
}

impl Deployer<'_> {
    /// The cards' URIs lead to `api`, for good.
    pub async fn plan(
        self,
        settings: &Settings,
        beacon: &Beacon,
        api: Option<&str>,
    ) -> Result<Plan> {
        let salt = self.draft()?.map_or_else(|| random().map(Hash), |draft| Ok(draft.salt))?;
        let base_uri = api.map(|url| Api::new(url).base_uri()).unwrap_or_default();
        let (code, constructor) = match (self.predecessor, std::env::var_os("CHIMERA_CONTRACT")) {
            (Some(old), _) => {
                let constructor =
                    messages::new_successor(settings, beacon, &base_uri, old.contract);
                (CODE.to_vec(), constructor.into_raw())
            }
            (None, Some(file)) if cfg!(debug_assertions) => {
                for_tests(std::fs::read(file)?, settings, beacon)
            }
            _ => {
                (CODE.to_vec(), messages::new_with_base_uri(settings, beacon, &base_uri).into_raw())
            }
        };
        let account = self.signer.account();
        let (prepared, fitness) = tokio::join!(
            self.chain.prepare_instantiate(account, &code, constructor, salt.0),
            self.chain.check_runtime(account),
        );
        match (prepared, fitness) {
            // An unfit runtime may fail the game's constructor too, but less clearly.
            (_, Err(error @ Error::UnfitRuntime(_))) | (Err(error), _) | (_, Err(error)) => {
                Err(error.into())
            }
            (Ok(prepared), Ok(())) => Ok(Plan { salt, prepared }),
        }
    }

    /// Gives the game and the block that made it.
    pub async fn send(self, Plan { salt, prepared }: Plan) -> Result<(Game, u32)> {
        let (contract, path) = (prepared.expected, self.folder.draft_file());
        let save = |transaction: &Transaction| {
            let draft = Draft { salt, contract, transaction: Some(transaction.clone()) };
            files::save(&path, &draft, Save::Private).map(drop)
        };
        let receipt = self.chain.submit_keeping(self.signer, &prepared, save).await?;
        Ok((Game::new(self.chain.clone(), contract), receipt.block.number))
    }

    /// The game that an earlier run deployed, if it did, and its block. The predecessor's mark
    /// finds a successor even from another folder.
    pub async fn earlier(self) -> Result<Option<(Game, u32)>> {
        let (chain, wanted) = (self.chain, self.predecessor.map(|old| old.contract));
        let marked = self.predecessor.and_then(|old| Some(old.moved_to.as_ref()?.contract));
        let draft = self.draft()?;
        // The predecessor's own draft may have outlived its deployment.
        let drafted = draft.as_ref().map(|draft| draft.contract).filter(|&it| Some(it) != wanted);
        let Some(contract) = marked.or(drafted) else { return Ok(None) };
        let waiting = self.out.waiting("Waiting for whatever an earlier run has sent");
        chain.wait_for_sent(self.signer.account()).await?;
        drop(waiting);
        let game = Game::new(chain.clone(), contract);
        let code_hash = chain.code_hash(contract).await?;
        if marked.is_some() && !code_hash.is_some_and(is_known_code) {
            fail!(
                "bad_deployment",
                "The old game is marked as moved to {contract}, where there is no game that this \
                 program knows. To make another successor, delete `moved_to` from its file."
            );
        }
        if code_hash.is_none() {
            return Ok(None);
        }
        let named = game.predecessor().await?.map(|predecessor| predecessor.contract);
        if named != wanted {
            let origin = named.map_or("no other".into(), |old| format!("the one at {old}"));
            fail!(
                "folder_in_use",
                "An earlier run deployed the game at {contract}, which succeeds {origin}. Finish \
                 that with the same command, or use another --dir."
            );
        }
        let draft = draft.filter(|draft| draft.contract == contract);
        if let Some(transaction) = draft.and_then(|draft| draft.transaction)
            && let Some(block) = chain.block_of(&transaction).await?
        {
            return Ok(Some((game, block)));
        }
        let latest = game.read(messages::status()).await?.latest_link;
        let blocks =
            BlockLog::linked_back(latest, 0, |number| chain.block_log(contract, number)).await?;
        Ok(Some((game, blocks.first().map_or(latest, |first| first.number))))
    }

    fn draft(self) -> Result<Option<Draft>> {
        let path = self.folder.draft_file();
        let read = || {
            serde_json::from_str(&files::read_text(&path)?)
                .with_context(|| format!("Can't use {}", path.display()))
        };
        path.exists().then(read).transpose()
    }
}

/// Lets the tests play on an earlier release's contract, or on today's at a fixed address.
fn for_tests(code: Vec<u8>, settings: &Settings, beacon: &Beacon) -> (Vec<u8>, Message<Vec<u8>>) {
    const REVEAL_WINDOW: u32 = 10 * 60;
    let older = encodings::Settings::new(settings.clone(), REVEAL_WINDOW);
    let constructor = match code == CODE {
        true => messages::new(settings, beacon).into_raw(),
        false => Call::new("new", (older, beacon)).into(),
    };
    (code, constructor)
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
