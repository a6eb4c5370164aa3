//! What waits for an account, and what has happened to it.

use super::{
    FromParams, Money, Page, Paging, Params, Period, Result, Snapshot,
    contests::Stored,
    events::{Event, logged_in},
    page::Order,
    period::Clock,
    select::Select,
    tasks::Tasks,
};
use chimera_play::view::EventFields;
use chimera_rules::{
    Side,
    protocol::{Address, Amount, ContestId, Ending, Kind, Settings},
};
use serde::Serialize;
use std::collections::BTreeMap;
use utoipa::{IntoParams, ToSchema};

#[derive(Debug, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Unread {
    /// Only what happened after the event with this id.
    after: Option<u64>,
}

impl FromParams for Unread {
    fn from_params(params: &mut Params) -> Result<Self> {
        Ok(Self { after: params.take("after")? })
    }
}

/// `items` are what has happened, newest first. The tasks are the same on every page.
#[derive(Debug, Serialize, ToSchema)]
pub struct Inbox {
    #[serde(flatten)]
    tasks: Tasks,
    #[serde(flatten)]
    #[schema(inline)]
    page: Page<InboxItem>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct InboxItem {
    #[serde(flatten)]
    #[schema(inline)]
    news: News,
    event: Event,
}

#[derive(Debug, Serialize, ToSchema)]
struct News {
    #[schema(inline)]
    about: Subject,
    /// The id of the duel, match, ladder fight, card or tournament.
    number: u32,
    #[schema(inline)]
    outcome: Outcome,
    /// The opponent or the buyer.
    #[schema(required)]
    other: Option<Address>,
    /// What went to the account's credit, with any of its own stake and bond.
    credited: Money,
    lost_stake: Money,
    /// Null unless the result was rated.
    #[schema(required)]
    rating_change: Option<i64>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Duel,
    Match,
    /// A ladder's fight that the account entered.
    Ladder,
    /// A ladder's fight in which the account's seat was the rival.
    Defence,
    Card,
    Tournament,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Won,
    Lost,
    Drawn,
    /// The account ran out of time.
    Forfeited,
    /// The opponent ran out of time.
    Walkover,
    /// Nobody accepted the account's offer.
    Expired,
    /// The contest was accepted, and then called off.
    Refunded,
    Sold,
    Prize,
}

impl Outcome {
    fn of_fight(side: Side, winner: Option<Side>) -> Self {
        winner.map_or(Self::Drawn, |winner| if winner == side { Self::Won } else { Self::Lost })
    }
}

impl News {
    fn new(about: Subject, number: u32, outcome: Outcome, other: Option<Address>) -> Self {
        let (credited, lost_stake, rating_change) = Default::default();
        Self { about, number, outcome, other, credited, lost_stake, rating_change }
    }
}

/// A rating's change for `side`, from side 0's gain.
fn change_for(side: Side, gain: i64) -> i64 {
    if side == Side::First { gain } else { -gain }
}

/// What a page's events mean for one account.
struct Reader {
    account: Address,
    contests: BTreeMap<ContestId, Stored>,
    settings: Settings,
    /// By the ladder's fight, what the entrant's rating gained.
    gains: BTreeMap<u32, i64>,
    /// The tournament and the amount of each prize that the account was paid.
    prizes: Vec<(u32, Amount)>,
}

impl Reader {
    fn news(&self, event: &Event) -> Option<News> {
        Some(match event.fields {
            EventFields::Sold { card, buyer, price, royalty, .. } => News {
                credited: Money(price.0 - royalty.0),
                ..News::new(Subject::Card, card, Outcome::Sold, Some(buyer))
            },
            EventFields::TournamentDrawn { tournament, .. } => {
                let won = self.prizes.iter().filter(|prize| prize.0 == tournament);
                let credited = Money(won.map(|prize| prize.1).sum());
                News {
                    credited,
                    ..News::new(Subject::Tournament, tournament, Outcome::Prize, None)
                }
            }
            EventFields::LadderFought { request, entrant, rival, winner, .. } => {
                let (about, side, other) = match self.account == entrant {
                    true => (Subject::Ladder, Side::First, rival),
                    false => (Subject::Defence, Side::Second, entrant),
                };
                let news = News::new(about, request, Outcome::of_fight(side, winner), Some(other));
                News { rating_change: Some(change_for(side, *self.gains.get(&request)?)), ..news }
            }
            _ => self.news_of_contest(self.contests.get(&event.contest?)?)?,
        })
    }

    fn news_of_contest(&self, Stored { record, rating_gain, .. }: &Stored) -> Option<News> {
        let side = record.side_of(self.account)?;
        let (other, winner) = (record.account(side.other()), record.winner());
        let outcome = match record.ending()? {
            Ending::Decided { .. } => Outcome::of_fight(side, winner),
            Ending::Forfeited { .. } if winner == Some(side) => Outcome::Walkover,
            Ending::Forfeited { .. } => Outcome::Forfeited,
            _ if other.is_some() => Outcome::Refunded,
            _ => Outcome::Expired,
        };
        let about = if record.id.kind == Kind::Duel { Subject::Duel } else { Subject::Match };
        Some(News {
            credited: Money(record.payouts(&self.settings)[side.index()]),
            lost_stake: Money(if winner == Some(side.other()) { record.terms.stake } else { 0 }),
            rating_change: rating_gain.map(|gain| change_for(side, gain)),
            ..News::new(about, record.id.number, outcome, other)
        })
    }
}

impl Snapshot {
    pub async fn inbox(
        &mut self,
        account: Address,
        (unread, period, paging): &(Unread, Period, Paging),
    ) -> Result<Inbox> {
        let select = logged_in(Some("inbox")).and_with("k.account = ?", account);
        let select =
            period.bound(select.and_if("k.event > ?", unread.after), "k.event", &Clock::EVENTS);
        let order = Order::newest_first("inbox", "k.event");
        let Page { items: mut events, next, total } =
            self.page(select, &order, paging, Event::read).await?;
        let mut items = Vec::new();
        if !events.is_empty() {
            self.add_players_and_causes(&mut events).await?;
            let reader = self.reader(account, &events).await?;
            let item = |event| Some(InboxItem { news: reader.news(&event)?, event });
            items.extend(events.into_iter().filter_map(item));
        }
        let tasks = self.tasks(account).await?;
        Ok(Inbox { tasks, page: Page { items, next, total } })
    }

    async fn reader(&mut self, account: Address, events: &[Event]) -> Result<Reader> {
        let (mut fights, mut tournaments) = (Vec::new(), Vec::new());
        for event in events {
            match event.fields {
                EventFields::LadderFought { request, .. } => fights.push(request),
                EventFields::TournamentDrawn { tournament, .. } => tournaments.push(tournament),
                _ => {}
            }
        }
        let gains = Select::new("id, rating_gain", "ladder_fights").and_in("id", &fights);
        let gains = self.all(gains, |row| Ok((row.get("id")?, row.get("rating_gain")?))).await?;
        let prizes = Select::new("*", "prizes").and_in("tournament", &tournaments);
        let prizes = prizes.and_with("paid_to = ?", account);
        Ok(Reader {
            account,
            contests: self.contests_of(events, "c.*", Stored::read).await?,
            settings: self.settings().await?,
            gains: gains.into_iter().collect(),
            prizes: self
                .all(prizes, |row| Ok((row.get("tournament")?, row.get("amount")?)))
                .await?,
        })
    }
}
