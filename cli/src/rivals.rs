//! Reading whom a deck is tried against. What is asked for never depends on the player's own deck.

use crate::{failure::failure, online::Online, output::plural};
use anyhow::{Context, Result};
use chimera_client::{
    ledger::{Ledger, index},
    messages,
};
use chimera_play::{
    Against, Collection, DeckRules, Estimate, Played, RECENT_DUELS, Rivals, estimate,
};
use chimera_rules::protocol::{Duel, DuelStatus, Lineup};
use clap::Args;
use futures::{StreamExt, TryStreamExt, future::ready};

/// With no API, only so many are searched for recent fights.
const DUELS_SEARCHED: usize = 120;

#[derive(Args)]
pub struct AgainstFlag {
    /// Whom to try decks against: a deck of anyone's cards, an account, recent or random
    #[arg(long, value_name = "DECK|ACCOUNT|recent")]
    against: Option<String>,
}

impl AgainstFlag {
    pub fn is_given(&self) -> bool {
        self.against.is_some()
    }

    /// The rival that `--against` names, if the flag was given.
    pub fn parse(&self, online: &Online<'_>) -> Result<Option<Against>> {
        let Some(text) = &self.against else { return Ok(None) };
        match (text.parse(), online.address(text)) {
            (Ok(against), _) => Ok(Some(against)),
            (_, Ok(named)) => Ok(Some(Against::Account(named))),
            (Err(problem), _) => Err(failure!("bad_rival", "{problem}")),
        }
    }
}

/// Rivals, and what to call them in a sentence.
pub struct Opposition {
    pub rivals: Rivals,
    rules: DeckRules,
    /// `random`, `recent`, `deck` or `account`.
    pub kind: &'static str,
    description: String,
}

impl Opposition {
    pub fn random(rules: DeckRules) -> Self {
        let description = "random decks of its size".into();
        Self { rivals: Rivals::Random, rules, kind: "random", description }
    }

    /// If nobody is found, it says so and gives random decks. `own` is the player's cards.
    pub async fn read(
        online: &Online<'_>,
        against: Against,
        rules: DeckRules,
        own: impl Future<Output = Result<Collection>>,
    ) -> Result<Self> {
        let count = |rivals: &Rivals| match rivals {
            Rivals::Decks(decks) => decks.len(),
            Rivals::Random => 0,
        };
        let (rivals, kind, description, lack) = match against {
            Against::Recent => {
                let rivals = Rivals::met_in(recent(online, rules).await?, online.me().ok(), rules);
                let description = format!("{} from recent fights", plural(count(&rivals), "deck"));
                (rivals, "recent", description, "No recent fight had a rival's deck".into())
            }
            Against::Account(address) => {
                let cards = Ledger::of(online, address).await?.collection();
                let (rivals, name) = (Rivals::likely_from(&cards, rules), online.name(address));
                let description = format!("the strongest decks that {name}'s cards seem to make");
                (rivals, "account", description, format!("{name} has no deck"))
            }
            Against::Deck(deck) => {
                // A player may try a counter to their own sealed deck, so their cards are not named.
                let mut cards = own.await?;
                let is_foreign = |id: &_| cards.card(*id).is_none();
                let others: Vec<_> = deck.cards().copied().filter(is_foreign).collect();
                for card in
                    Ledger::without_naming_sealed(online, &others).await?.collection().cards()
                {
                    cards.add(*card, false);
                }
                let rivals = Rivals::one(&deck, &cards, rules)
                    .with_context(|| format!("The rival's deck {deck} can't play"))?;
                return Ok(Self { rivals, rules, kind: "deck", description: deck.to_string() });
            }
            Against::Random => return Ok(Self::random(rules)),
        };
        if rivals.is_empty() {
            online.app.out.note(format!("{lack} that could play here, so random decks stand in."));
            return Ok(Self::random(rules));
        }
        Ok(Self { rivals, rules, kind, description })
    }

    pub fn odds(&self, lineup: &Lineup) -> Result<Estimate> {
        estimate(lineup, &self.rivals, self.rules).context("The deck can't be simulated")
    }

    /// Such as `won 52% of 1000 simulated fights against 4,5`, and then the range over the rivals.
    pub fn describe(&self, odds: &Estimate) -> String {
        let Estimate { win_percent, fights, .. } = odds;
        let mut text = format!(
            "won {win_percent}% of {fights} simulated fights against {}.",
            self.description
        );
        if let Some(worst) = odds.rivals.iter().min_by_key(|rival| rival.win_percent)
            && odds.rivals.len() > 1
        {
            text += &format!(" Its worst was {}%, against {}.", worst.win_percent, worst.deck);
        }
        if self.rivals == Rivals::Random {
            text += " Real rivals choose their decks, and do better.";
        }
        text
    }
}

/// The latest fought duels of the set, newest first.
async fn recent(online: &Online<'_>, rules: DeckRules) -> Result<Vec<Played>> {
    let query = [("set", rules.set.name()), ("status", DuelStatus::Fought.name())];
    let query = query.map(|(name, value)| (name.into(), value.into()));
    let (block, listed) = tokio::join!(
        online.game.chain().best_hash(),
        index::list(online, "duels", &query, RECENT_DUELS)
    );
    let block = block?;
    let ids = match listed {
        Some(listed) => listed.ids,
        None => {
            let newest = online.game.read_at(block, messages::status()).await?.duels;
            (1..=newest).rev().take(DUELS_SEARCHED).collect()
        }
    };
    let fought = |(id, duel): (_, Duel)| {
        let is_wanted = duel.stage.status() == DuelStatus::Fought && duel.terms.set == rules.set;
        ready(Ok(is_wanted.then(|| Played::of(id, duel))))
    };
    let duels = online.game.duels_at(block, ids).try_filter_map(fought);
    Ok(duels.take(RECENT_DUELS).try_collect().await?)
}
