//! A node with a game on it, and the steps that most tests share.

use crate::{Node, NodeOptions, Server, older};
use anyhow::{Context, Result};
use chimera_client::{
    CODE, Chain, Deployment, Game, Hash, Message, Settlement, Signer, beacon::DevBeacon,
    default_settings, messages,
};
use chimera_play::{Contest, Event};
use chimera_rules::{
    Card, Deck, Outcome, Seed, Set,
    protocol::{
        Amount, Beacon, CardId, CardRecord, ContestId, DuelId, Kind, Lineup, Mode, RequestId,
        Settings, TOKEN, Terms, Time, VERSION,
    },
};
use futures::TryStreamExt;

/// What the cards' URIs start with, from protocol 2 on.
pub const BASE_URI: &str = "https://chimera.example/v1/cards/";
/// In 2096. Clients go by the later of two clocks, the chain's and this machine's.
const FAR_AHEAD: Time = 4_000_000_000;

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
}

/// A duel that has been fought.
#[derive(Clone, Debug)]
pub struct PlayedDuel {
    pub id: DuelId,
    pub request: RequestId,
    /// In the order in which they fought.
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
            VERSION => {
                (CODE, messages::new_with_base_uri(&settings, &trusted, BASE_URI).into_raw())
            }
            protocol => older::code_and_constructor(protocol, &settings, &trusted),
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

    /// The terms of a duel that anyone may accept, with no caps.
    pub fn terms(&self, set: Set, stake: Amount) -> Terms {
        Terms { set, stake, opponent: None, tier_cap: None, might_cap: None, mode: Mode::Duel }
    }

    /// Opens a duel or a match for an hour.
    pub async fn open(
        &self,
        opener: &Signer,
        terms: &Terms,
        deck: &Deck<CardId>,
    ) -> Result<ContestId> {
        let opening = messages::open_contest(terms, deck, 3600);
        Ok(terms.kind().id(self.game.signed_by(opener).send(opening).await?.value))
    }

    /// Accepts a duel, or a match with the second of the [`crate::keys`].
    pub async fn accept(
        &self,
        accepter: &Signer,
        id: ContestId,
        deck: &Deck<CardId>,
    ) -> Result<()> {
        let key = (id.kind == Kind::Match).then(|| crate::keys()[1].address());
        let acceptance = messages::accept_contest(&self.contest(id).await?, deck, key);
        Ok(self.game.signed_by(accepter).send(acceptance).await.map(drop)?)
    }

    /// A duel or a match at the best block.
    pub async fn contest(&self, id: ContestId) -> Result<Contest> {
        Ok(self.game.contest(id).await?)
    }

    /// Opens, accepts and settles a duel, in a game of any protocol.
    pub async fn play_duel(
        &self,
        set: Set,
        (opener, opener_deck): (&Signer, &Deck<CardId>),
        (accepter, accepter_deck): (&Signer, &Deck<CardId>),
        stake: Amount,
    ) -> Result<PlayedDuel> {
        let id = if self.protocol == VERSION {
            let id = self.open(opener, &self.terms(set, stake), opener_deck).await?;
            self.accept(accepter, id, accepter_deck).await.map(|()| id)?
        } else {
            let (id, salt) = self.open_sealed_duel(opener, set, opener_deck, stake).await?;
            self.accept_sealed_duel(accepter, id, accepter_deck).await?;
            self.game
                .signed_by(opener)
                .send(messages::older::reveal(id, opener_deck, salt))
                .await?;
            id
        };
        let request = self.contest(id).await?.request().context("the duel is in no queue")?;
        self.settle_all().await?;
        let duel = self.contest(id).await?;
        let ((seed, lineups), outcome) =
            duel.as_fought().zip(duel.outcome()).context("the duel was not fought")?;
        Ok(PlayedDuel { id: id.number, request, lineups, seed, outcome })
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
