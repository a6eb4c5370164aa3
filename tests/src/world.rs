//! A node with a game on it, and the steps that most tests share.

use crate::{Node, NodeOptions, Server};
use anyhow::{Context, Result, bail};
use chimera_client::{
    CODE, Chain, Deployment, Game, Hash, Message, Settlement, Signer, beacon::DevBeacon,
    default_settings, messages,
};
use chimera_play::Event;
use chimera_rules::{
    Card, Deck, Outcome, Seed, Set, Sha2,
    protocol::{
        Amount, Beacon, CardId, CardRecord, DuelId, DuelStage, Lineup, RequestId, Settings, TOKEN,
        Terms, Time, VERSION, commitment,
    },
};
use futures::TryStreamExt;
use std::sync::atomic::{AtomicU32, Ordering};

/// What the cards' URIs start with, from protocol 2 on.
pub const BASE_URI: &str = "https://chimera.example/v1/cards/";
/// In 2096. Clients go by the later of two clocks, the chain's and this machine's.
const FAR_AHEAD: Time = 4_000_000_000;
const V1_CODE: &[u8] = include_bytes!("../fixtures/v1/chimera.polkavm");

/// How a [`World`] differs from the usual one.
#[derive(Clone, Debug)]
pub struct WorldOptions {
    /// The node's.
    pub node: NodeOptions,
    /// Changes the development chain's default settings.
    pub settings: fn(&mut Settings),
    /// A beacon in place of [`World::beacon`]. The test must then settle by itself.
    pub beacon: Option<Beacon>,
    /// The contract's, by default the newest.
    pub protocol: u32,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self { node: NodeOptions::default(), settings: |_| {}, beacon: None, protocol: VERSION }
    }
}

impl WorldOptions {
    /// The options of [`World::seeded`].
    pub fn seeded() -> Self {
        let node = NodeOptions { frozen_at: Some(FAR_AHEAD), ..NodeOptions::default() };
        Self { node, ..Self::default() }
    }
}

/// A fresh chain and deployment. No keeper runs: call [`World::settle_all`].
#[derive(Debug)]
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
    pub protocol: u32,
    code_hash: Hash,
    deployed_in: u32,
    salts: AtomicU32,
}

/// A duel that has been fought.
#[derive(Clone, Debug)]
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

    /// A game whose dice fall the same way in every run, because only the test moves its clock.
    pub async fn seeded() -> Result<Self> {
        Self::with(WorldOptions::seeded()).await
    }

    /// A game on one release's contract.
    pub async fn on_protocol(protocol: u32) -> Result<Self> {
        Self::with(WorldOptions { protocol, ..WorldOptions::default() }).await
    }

    /// A game on a node with the Hub's pool, for a test of forks or of the pool.
    pub async fn fork_aware() -> Result<Self> {
        let node = NodeOptions { fork_aware: true, ..NodeOptions::default() };
        Self::with(WorldOptions { node, ..WorldOptions::default() }).await
    }

    /// A connection of its own to the game, through the first of these nodes that works.
    pub async fn through(&self, nodes: &[&str]) -> Result<Game> {
        let chain = Chain::connect_any(nodes.iter().map(|&url| url.into()).collect(), None).await?;
        Ok(Game::new(chain, self.game.address()))
    }

    /// Starts a node and deploys the game with these options.
    pub async fn with(options: WorldOptions) -> Result<Self> {
        let node = Node::start(options.node).await?;
        let mut settings = default_settings(node.chain()).await?;
        (options.settings)(&mut settings);
        let (beacon, owner) = (DevBeacon::new(), Signer::dev("eve")?);
        let trusted = options.beacon.unwrap_or_else(|| beacon.beacon());
        let (code, constructor) = match options.protocol {
            1 => (V1_CODE, messages::new(&settings, &trusted)),
            _ => (CODE, messages::new_with_base_uri(&settings, &trusted, BASE_URI)),
        };
        let deployed = node.chain().instantiate(&owner, code, constructor, [0; 32]).await?;
        let game = Game::new(node.chain().clone(), deployed.value);
        assert_eq!(game.version().await?, options.protocol);
        Ok(Self {
            relay: Server::start(beacon.router_with_clock(node.clock())).await?,
            protocol: options.protocol,
            code_hash: node.chain().code_hash(game.address()).await?.context("no contract")?,
            node,
            game,
            settings,
            beacon,
            alice: Signer::dev("alice")?,
            bob: Signer::dev("bob")?,
            charlie: Signer::dev("charlie")?,
            owner,
            settler: Signer::dev("ferdie")?,
            deployed_in: deployed.block.number,
            salts: AtomicU32::new(0),
        })
    }

    /// The connection to the node.
    pub fn chain(&self) -> &Chain {
        self.game.chain()
    }

    /// Every card that is not burned, in order, at the latest finalized block.
    pub async fn cards(&self) -> Result<Vec<(CardId, CardRecord)>> {
        self.cards_at(self.chain().finalized_hash().await?).await
    }

    pub async fn cards_at(&self, block: Hash) -> Result<Vec<(CardId, CardRecord)>> {
        let newest = self.game.read_at(block, messages::status()).await?.cards;
        let mut cards: Vec<_> = self.game.ledger_pages(block, newest).try_concat().await?;
        cards.sort_by_key(|(id, _)| *id);
        Ok(cards)
    }

    /// What a player would join.
    pub fn deployment(&self) -> Deployment {
        let usual = Deployment::new(&self.game, self.deployed_in, vec![self.relay.url.clone()]);
        Deployment { code_hash: self.code_hash, ..usual }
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
    pub async fn settle_all(&self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        while let Some(receipt) =
            self.game.signed_by(&self.settler).settle_next(&self.beacon).await?
        {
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
        let request = self.game.signed_by(signer).send(message).await?.value;
        self.settle_all().await?;
        self.game.settlement(request).await?.context("the request is still waiting")
    }

    /// Mints up to 20 cards.
    pub async fn mint(&self, signer: &Signer, set: Set, count: u8) -> Result<Vec<(CardId, Card)>> {
        Ok(self.request(signer, messages::mint(set, count)).await?.minted())
    }

    /// Sponsors the pot, waits out the period, and requests the draw.
    pub async fn request_draw(&self) -> Result<RequestId> {
        self.game.signed_by(&self.charlie).send(messages::sponsor(10 * TOKEN)).await?;
        self.node.advance_clock(self.settings.tournament_period).await?;
        Ok(self.game.signed_by(&self.charlie).send(messages::request_draw()).await?.value)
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
        Ok((self.game.signed_by(opener).send(messages::open_duel(&terms, 3600)).await?.value, salt))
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
        self.game.signed_by(accepter).send(messages::accept_duel(id, accepter_deck, stake)).await?;
        let request = self
            .game
            .signed_by(opener)
            .send(messages::reveal_duel(id, opener_deck, salt))
            .await?
            .value;
        self.settle_all().await?;
        let duel = self.game.read(messages::duel(id)).await?.context("the duel is gone")?;
        let DuelStage::Fought { seed, outcome } = duel.stage else {
            bail!("duel {id} was not fought")
        };
        Ok(PlayedDuel { id, request, lineups: duel.lineups, seed, outcome })
    }
}

/// Deploys another game, with no `tokenURI`, and gives it with its block.
pub async fn deploy(
    chain: &Chain,
    owner: &Signer,
    settings: &Settings,
    beacon: &Beacon,
) -> chimera_client::Result<(Game, u32)> {
    let receipt = chain.instantiate(owner, CODE, messages::new(settings, beacon), [1; 32]).await?;
    Ok((Game::new(chain.clone(), receipt.value), receipt.block.number))
}
