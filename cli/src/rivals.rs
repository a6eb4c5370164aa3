//! Reading whom a deck is tried against, and wording its odds.

use crate::{
    commands::{contest::search::Search, deck::with_might},
    failure::{failure, refused},
    online::Online,
    output::{Output, plural},
};
use anyhow::{Context, Result, bail};
use chimera_client::{ledger::Ledger, messages};
use chimera_play::{
    Against, Collection, Contest, Estimate, Fault, Matchup, NoDeck, Played, RECENT_DUELS, Rival,
    Rivals, check_deck, estimate, ids, ladder::Seated, suggest,
};
use chimera_rules::{
    DeckLimits, Set, ladder,
    protocol::{Address, ContestStatus, Kind, Lineup},
};
use clap::Args;
use serde_json::{Value, json};

/// With no API, only so many are searched for recent fights.
const DUELS_SEARCHED: usize = 120;

#[derive(Args)]
pub struct AgainstFlag {
    /// Whom to try decks against: a deck of anyone's cards, an account, ladder, recent or random
    #[arg(long, value_name = "DECK|ACCOUNT|ladder|recent")]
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

/// Whom a deck is tried against.
pub struct Opposition {
    source: Source,
    /// What `rivals` keep to.
    limits: DeckLimits,
    pub rivals: Rivals,
}

enum Source {
    Random,
    Recent {
        duels: Vec<Played>,
        player: Option<Address>,
    },
    Account {
        name: String,
        cards: Collection,
    },
    Ladder {
        /// Each with its player's name.
        seats: Vec<(Seated, String)>,
        player: Address,
    },
    /// The one deck of the rivals.
    Deck(Lineup),
}

impl Source {
    fn rivals(&self, limits: DeckLimits) -> Rivals {
        match self {
            Self::Random => Rivals::Random,
            Self::Recent { duels, player } => Rivals::met_in(duels.clone(), *player, limits),
            Self::Account { cards, .. } => Rivals::likely_from(cards, limits),
            Self::Ladder { seats, player } => {
                Rivals::on_ladder(seats.iter().map(|(seat, _)| seat.clone()).collect(), *player)
            }
            Self::Deck(lineup) => {
                Rivals::Decks(vec![Rival { played: None, lineup: lineup.clone() }])
            }
        }
    }
}

/// How a deck fared.
pub struct Odds {
    /// `random`, `recent`, `ladder`, `deck` or `account`.
    against: &'static str,
    pub estimate: Estimate,
    /// Such as `won 52% of 1000 simulated fights against 4,5.`, and then the range over the rivals.
    pub sentence: String,
}

impl Odds {
    pub fn json(&self) -> Value {
        json!({ "against": self.against, "estimate": self.estimate })
    }
}

impl Opposition {
    fn new(source: Source, limits: DeckLimits) -> Self {
        Self { rivals: source.rivals(limits), source, limits }
    }

    pub fn random(limits: DeckLimits) -> Self {
        Self::new(Source::Random, limits)
    }

    /// The deck that an offer's accepter will meet.
    pub fn of_offer(offer: &Contest) -> Self {
        Self::new(Source::Deck(offer.opener.lineup.clone()), offer.accepter_limits())
    }

    pub async fn read(online: &Online<'_>, against: Against, limits: DeckLimits) -> Result<Self> {
        let source = match against {
            Against::Random => Source::Random,
            Against::Recent => Source::Recent {
                duels: recent(online, limits.set).await?,
                player: online.me().ok(),
            },
            Against::Account(address) => {
                let cards = Ledger::of(online, address).await?.collection();
                Source::Account { name: online.name(address), cards }
            }
            Against::Ladder => {
                ladder::limits(limits.set).map_err(refused)?;
                let seats = online.game.read_best(messages::ladder(limits.set)).await?;
                online.learn_names(seats.iter().map(|seat| seat.account)).await;
                let named = |seat: Seated| (seat.clone(), online.name(seat.account));
                // A visitor with no account has no seat to leave out.
                let player = online.me().unwrap_or_default();
                Source::Ladder { seats: seats.into_iter().map(named).collect(), player }
            }
            Against::Deck(deck) => {
                let read = async {
                    Fault::check_size(&deck)?;
                    let lineup = online.game.lineup(&deck).await?;
                    anyhow::Ok(check_deck(&lineup, limits).map(|()| lineup)?)
                };
                let unplayable = || format!("The rival's deck {deck} can't play");
                Source::Deck(read.await.with_context(unplayable)?)
            }
        };
        Ok(Self::new(source, limits))
    }

    /// The deck among `own` that does best. Against one deck of Elementals, it has as many.
    pub fn best_answer(&self, own: &Collection, limits: DeckLimits) -> Result<Lineup, NoDeck> {
        match &self.source {
            Source::Deck(rival) => suggest(own, &self.rivals, facing(rival, limits)),
            _ => suggest(own, &self.rivals, limits),
        }
    }

    /// A deck's odds against those rivals that could meet it under `might_cap`. If there are none,
    /// it says so and tries random decks.
    pub fn odds(&self, out: Output, lineup: &Lineup, might_cap: Option<u32>) -> Result<Odds> {
        if let Some(odds) = self.odds_if_met(lineup, might_cap) {
            return Ok(odds);
        }
        let lack = match &self.source {
            Source::Random => bail!("The deck can't be simulated"),
            Source::Recent { .. } => "No recent fight had a rival's deck".into(),
            Source::Account { name, .. } => format!("{name} has no deck"),
            Source::Ladder { .. } => "The ladder has no rival".into(),
            Source::Deck(_) => "You named no deck".into(),
        };
        out.note(format!("{lack} that could play here, so random decks stand in."));
        let limits = facing(lineup, DeckLimits { might_cap, ..self.limits });
        Self::random(limits).odds(out, lineup, might_cap)
    }

    /// A deck's odds, or `None` if no rival could meet it under `might_cap`.
    pub fn odds_if_met(&self, lineup: &Lineup, might_cap: Option<u32>) -> Option<Odds> {
        let limits = facing(lineup, DeckLimits { might_cap, ..self.limits });
        let rivals =
            if limits == self.limits { self.rivals.clone() } else { self.source.rivals(limits) };
        let estimate = estimate(lineup, &rivals, limits)?;
        let Estimate { win_percent, fights, rivals: matchups, .. } = &estimate;
        let (against, whom) = match &self.source {
            Source::Random => ("random", "random decks of its size".into()),
            Source::Recent { .. } => {
                let count = if let Rivals::Decks(decks) = &rivals { decks.len() } else { 0 };
                ("recent", format!("{} from recent fights", plural(count, "deck")))
            }
            Source::Account { name, .. } => {
                ("account", format!("the strongest decks that {name}'s cards seem to make"))
            }
            Source::Ladder { .. } => {
                ("ladder", format!("its {} on the ladder", plural(matchups.len(), "likely rival")))
            }
            Source::Deck(rival) => ("deck", ids(rival).to_string()),
        };
        let mut sentence =
            format!("won {win_percent}% of {fights} simulated fights against {whom}.");
        if let Source::Ladder { seats, .. } = &self.source {
            sentence.extend(matchups.iter().filter_map(|matchup| seat_line(matchup, seats)));
        } else if let Some(worst) = matchups.iter().min_by_key(|rival| rival.win_percent)
            && matchups.len() > 1
        {
            sentence += &format!(" Its worst was {}%, against {}.", worst.win_percent, worst.deck);
        }
        if rivals == Rivals::Random {
            sentence += " Real rivals choose their decks, and do better.";
        }
        Some(Odds { against, estimate, sentence })
    }
}

/// A line of its own, such as `48% against bob's 4,5, of might 812`.
fn seat_line(matchup: &Matchup, seats: &[(Seated, String)]) -> Option<String> {
    let (seat, name) = seats.iter().find(|(seat, _)| Some(seat.id) == matchup.seat)?;
    Some(format!("\n  {:>3}% against {name}'s {}", matchup.win_percent, with_might(&seat.lineup)))
}

/// `limits` for a deck that is to meet `lineup`: Elementals meet only as many as they are.
fn facing(lineup: &Lineup, limits: DeckLimits) -> DeckLimits {
    let squad = (limits.set == Set::Elemental).then_some(lineup.0.len() as u8);
    DeckLimits { squad, ..limits }
}

/// The latest fought duels of the set, newest first.
async fn recent(online: &Online<'_>, set: Set) -> Result<Vec<Played>> {
    let search = Search {
        statuses: vec![ContestStatus::Fought],
        set: Some(set),
        most_read: DUELS_SEARCHED,
        ..Search::newest(Kind::Duel, RECENT_DUELS)
    };
    let found = search.run(online, online.game.chain().best_hash().await?).await?;
    Ok(found.contests.iter().filter_map(Played::of).collect())
}
