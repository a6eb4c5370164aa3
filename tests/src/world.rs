//! A node with a game on it, and the steps that most tests share.

use crate::{Node, NodeOptions, Server};
use anyhow::{Context, Result, bail};
use chimera_client::{
    Chain, ContractEvent, Deployment, Game, Message, Settlement, Signer, beacon::DevBeacon,
    default_settings, deploy, messages,
};
use chimera_rules::{
    Card, Deck, Outcome, Seed, Set, Sha2,
    protocol::{
        Amount, Beacon, CardId, DuelId, DuelStage, Lineup, RequestId, Settings, TOKEN, Terms,
        commitment,
    },
};
use std::sync::atomic::{AtomicU32, Ordering};

/// How a [`World`] differs from the usual one.
#[derive(Clone, Debug)]
pub struct WorldOptions {
    /// The node's.
    pub node: NodeOptions,
    /// Changes the development chain's default settings.
    pub settings: fn(&mut Settings),
    /// A beacon in place of [`World::beacon`]. The test must then settle by itself.
    pub beacon: Option<Beacon>,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self { node: NodeOptions::default(), settings: |_| {}, beacon: None }
    }
}

/// A fresh chain and deployment. No keeper runs: call [`World::settle_all`].
#[derive(Debug)]
#[allow(missing_docs)]
pub struct World {
    pub node: Node,
    pub game: Game,
    pub settings: Settings,
    pub beacon: DevBeacon,
    /// Serves `beacon` by the node's clock.
    pub relay: Server,
    pub alice: Signer,
    pub bob: Signer,
    pub charlie: Signer,
    /// Eve, who deployed the game. She and `settler` keep fees out of the players' credits.
    pub owner: Signer,
    /// Ferdie.
    pub settler: Signer,
    deployed_in: u32,
    salts: AtomicU32,
}

/// A duel that has been fought.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct PlayedDuel {
    pub id: DuelId,
    pub request: RequestId,
    pub lineups: [Lineup; 2],
    pub seed: Seed,
    pub outcome: Outcome,
}

impl World {
    /// Starts a node and deploys the game with the development chain's settings.
    pub async fn start() -> Result<Self> {
        Self::with(WorldOptions::default()).await
    }

    /// As [`World::start`], with changes.
    pub async fn with(options: WorldOptions) -> Result<Self> {
        let node = Node::start(options.node).await?;
        let mut settings = default_settings(node.chain()).await?;
        (options.settings)(&mut settings);
        let (beacon, owner) = (DevBeacon::new(), Signer::dev("eve")?);
        let trusted = options.beacon.unwrap_or_else(|| beacon.beacon());
        let deployed = deploy(node.chain(), &owner, &settings, &trusted, [0; 32]).await?;
        Ok(Self {
            relay: Server::start(beacon.router_with_clock(node.clock())).await?,
            node,
            game: deployed.game,
            settings,
            beacon,
            alice: Signer::dev("alice")?,
            bob: Signer::dev("bob")?,
            charlie: Signer::dev("charlie")?,
            owner,
            settler: Signer::dev("ferdie")?,
            deployed_in: deployed.block,
            salts: AtomicU32::new(0),
        })
    }

    /// The connection to the node.
    pub fn chain(&self) -> &Chain {
        self.game.chain()
    }

    /// What a player would join.
    pub fn deployment(&self) -> Deployment {
        Deployment::new(&self.game, self.deployed_in, vec![self.relay.url.clone()])
    }

    /// A new key, which charlie gives this many tokens.
    pub async fn new_account(&self, tokens: Amount) -> Result<Signer> {
        let (signer, _) = Signer::generate()?;
        if tokens > 0 {
            self.chain().transfer(&self.charlie, signer.account(), tokens * TOKEN).await?;
        }
        Ok(signer)
    }

    /// Empties the queue at once, whatever the time, and gives the events.
    pub async fn settle_all(&self) -> Result<Vec<ContractEvent>> {
        let mut events = Vec::new();
        while let Some(receipt) = self.game.settle_next(&self.settler, &self.beacon).await? {
            events.extend(receipt.events);
        }
        Ok(events)
    }

    /// Sends a request and settles it.
    pub async fn request(
        &self,
        signer: &Signer,
        message: Message<RequestId>,
    ) -> Result<Settlement> {
        let request = self.game.send(signer, message).await?.value;
        self.settle_all().await?;
        self.game.settlement(request).await?.context("the request is still waiting")
    }

    /// Mints up to 20 cards.
    pub async fn mint(&self, signer: &Signer, set: Set, count: u8) -> Result<Vec<(CardId, Card)>> {
        Ok(self.request(signer, messages::mint(set, count)).await?.minted())
    }

    /// Terms that anyone may accept, and the new salt that they commit to.
    pub fn terms(
        &self,
        opener: &Signer,
        set: Set,
        deck: &Deck<CardId>,
        stake: Amount,
    ) -> (Terms, [u8; 32]) {
        let mut salt = [0x5A; 32];
        salt[..4].copy_from_slice(&self.salts.fetch_add(1, Ordering::Relaxed).to_le_bytes());
        let commitment = commitment::<Sha2>(self.game.address(), opener.address(), &salt, deck);
        (Terms { set, commitment, stake, opponent: None, tier_cap: None }, salt)
    }

    /// Opens a duel for an hour, and gives its id and salt.
    pub async fn open_duel(
        &self,
        opener: &Signer,
        set: Set,
        deck: &Deck<CardId>,
        stake: Amount,
    ) -> Result<(DuelId, [u8; 32])> {
        let (terms, salt) = self.terms(opener, set, deck, stake);
        Ok((self.game.send(opener, messages::open_duel(&terms, 3600)).await?.value, salt))
    }

    /// Opens, accepts, reveals and settles a duel.
    pub async fn play_duel(
        &self,
        set: Set,
        (opener, opener_deck): (&Signer, &Deck<CardId>),
        (accepter, accepter_deck): (&Signer, &Deck<CardId>),
        stake: Amount,
    ) -> Result<PlayedDuel> {
        let (id, salt) = self.open_duel(opener, set, opener_deck, stake).await?;
        self.game.send(accepter, messages::accept_duel(id, accepter_deck, stake)).await?;
        let request =
            self.game.send(opener, messages::reveal_duel(id, opener_deck, salt)).await?.value;
        self.settle_all().await?;
        let duel = self.game.read(messages::duel(id)).await?.context("the duel is gone")?;
        let DuelStage::Fought { seed, outcome } = duel.stage else {
            bail!("duel {id} was not fought")
        };
        Ok(PlayedDuel { id, request, lineups: duel.lineups, seed, outcome })
    }
}
