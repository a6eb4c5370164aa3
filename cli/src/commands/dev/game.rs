//! The development chain's game: a new one, the folder's own, or a successor to an older one.

use super::{OPERATOR, pace::Pace};
use crate::{
    app::App,
    commands::deploy::{Deployer, deployment_of, moving},
    failure::{self, failure},
    online::Online,
};
use anyhow::Result;
use chimera_client::{Chain, Deployment, Game, Signer, Successor, folder::Folder};
use chimera_play::Ability;

pub struct Setup<'a, 'b> {
    pub app: &'a App,
    pub folder: &'b Folder,
    pub chain: &'b Chain,
    pub pace: Pace,
    pub site: &'b str,
}

impl<'a> Setup<'a, '_> {
    /// Connects to the folder's game, which is first deployed or upgraded if need be.
    pub async fn open(&self, upgrade: bool) -> Result<Online<'a>> {
        let mut online = match self.folder.deployment()? {
            Some(known) => self.connect(known).await?,
            None => {
                let (game, block) = self.deploy(None).await?;
                self.connect(deployment_of(&game, block, Vec::new()).await?).await?
            }
        };
        let (out, is_older) = (self.app.out, !online.game.can(Ability::NewContests).await?);
        // Part of a marked game's files may be in `previous/` already, so its move must be finished.
        if online.deployment.moved_to.is_some() || (upgrade && is_older) {
            online = self.upgrade(online).await?;
        } else if is_older {
            out.warn(format!(
                "An earlier release made this game, so it takes no new duels or matches. To move \
                 its cards to a game that does, stop it and run `{}`.",
                self.app.command("dev --upgrade")
            ));
        } else if upgrade {
            out.note("This game needs no upgrade.");
        }
        let mut earlier = self.folder.previous();
        while let Some(old) = earlier.deployment()? {
            earlier.save_deployment(&self.on_this_node(old))?;
            earlier = earlier.previous();
        }
        Ok(online)
    }

    /// Every port may be new, so no stored URL is of use.
    fn on_this_node(&self, known: Deployment) -> Deployment {
        let (nodes, relays) = (self.chain.urls().into(), Vec::new());
        Deployment { nodes, relays, api: None, public: None, ..known }
    }

    async fn connect(&self, known: Deployment) -> Result<Online<'a>> {
        Online::to(self.app, self.on_this_node(known)).await.map_err(|error| {
            let (reason, dir) = (failure::message(&error), self.folder.path().display());
            failure!(
                "folder_in_use",
                "The game in {dir} can't go on. {reason} To start afresh, choose another --dir, or \
                 delete that folder's chain, deployment.json and index.sqlite*."
            )
        })
    }

    async fn deploy(&self, old: Option<&Online<'_>>) -> Result<(Game, u32)> {
        let (signer, predecessor) = (&Signer::dev(OPERATOR)?, old.map(|old| &old.deployment));
        let Self { app, folder, chain, .. } = *self;
        let deployer = Deployer { out: app.out, folder, chain, signer, predecessor };
        if let Some(deployed) = deployer.earlier().await? {
            return Ok(deployed);
        }
        if let Some(old) = old {
            moving::drain_queue(old, signer).await?;
            moving::describe(old).await?;
        }
        let (settings, beacon) = (self.pace.settings(self.chain).await?, self.pace.beacon());
        deployer.send(deployer.plan(&settings, &beacon, Some(self.site)).await?).await
    }

    async fn upgrade(&self, old: Online<'_>) -> Result<Online<'a>> {
        let (game, block) = self.deploy(Some(&old)).await?;
        let moved_to = Some(Successor { contract: game.address(), api: Some(self.site.into()) });
        let marked = Deployment { moved_to, ..old.deployment.clone() };
        self.folder.save_deployment(&marked)?;
        moving::copy_cards(&old, &game, &Signer::dev(OPERATOR)?).await?;
        self.folder.set_aside(&marked)?;
        self.app.out.note(format!(
            "The cards have moved to the game at {}. To finish or withdraw in the old one, use \
             --dir {}",
            game.address(),
            self.folder.previous().path().display()
        ));
        self.connect(deployment_of(&game, block, Vec::new()).await?).await
    }
}
