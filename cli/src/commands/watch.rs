//! `watch`: the game's events as they come, in the terminal and in a chat.

use crate::{
    app::App,
    failure::fail,
    filters,
    help::examples,
    input,
    news::{Names, News},
    online::Online,
    output::merged,
    service::stop_on_signal,
};
use anyhow::Result;
use chimera_client::{
    Error,
    watch::{Bookmark, Feed, Heard, Place, Webhook},
};
use clap::Args;
use reqwest::Url;
use serde_json::json;
use tokio_util::sync::CancellationToken;

#[derive(Args)]
#[command(after_help = examples![
    "watch --as alice",
    "watch type=offered class=dragon max_price=5",
    "watch account=alice,bob type=duel_fought,match_settled,ladder_fought",
    "watch --all --webhook https://discord.com/api/webhooks/ID/TOKEN",
])]
pub struct Watch {
    /// A card's id, a set, a filter as for `cards`, or a list in type=, account= or card= [default:
    /// what concerns you]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Everyone's events
    #[arg(long)]
    all: bool,
    /// Start after the event with this id, where 0 is the game's beginning [default: now]
    #[arg(long, value_name = "EVENT", value_parser = input::number::<u64>)]
    after: Option<u64>,
    /// Also post each event to this Discord or Slack webhook, going on from where the last run
    /// stopped. Others on this machine can see an argument, so prefer the variable
    #[arg(long, env = "CHIMERA_WEBHOOK", hide_env_values = true, value_name = "URL")]
    webhook: Option<String>,
}

impl Watch {
    pub async fn run(self, app: &App) -> Result<()> {
        let webhook = self.webhook.as_deref().map(Webhook::new).transpose()?;
        let online = &Online::connect(app).await?;
        let place = match self.after {
            Some(event) => Place::AfterEvent(event),
            // An index that is catching up would give old events as new, so the chain says when now is.
            None => Place::AfterBlock(online.game.chain().finalized_head().await?.number),
        };
        let mut feed = Feed::open(online, online.api()?, &self.filter(online)?, place).await?;
        let mut chat = webhook.map(|webhook| Chat::join(online, &mut feed, webhook)).transpose()?;

        let stop = stop_on_signal()?;
        let posting = chat.as_ref().map(|chat| format!(", and posting to {}", chat.webhook));
        let start = match feed.place() {
            Place::AfterBlock(block) => format!("block {block}"),
            Place::AfterEvent(event) => format!("event {event}"),
        };
        app.out
            .note(format!("Watching after {start}{}. Ctrl-C stops.", posting.unwrap_or_default()));

        while let Some(batch) = stop.run_until_cancelled(feed.next()).await.transpose()? {
            let names = Names::look_up(online, batch.iter().map(|heard| &heard.event)).await;
            for Heard { id, event } in batch {
                let news = News::read(&event);
                if let Some(chat) = &mut chat
                    && !chat.post(online, (id, &news), &names, &stop).await?
                {
                    return Ok(());
                }
                let text = news.sentence(&names);
                let line = || format!("{}  {text}", news.date());
                app.out.result(merged(event, json!({ "text": text })), line);
            }
        }
        Ok(())
    }

    fn filter(&self, online: &Online<'_>) -> Result<Vec<filters::Parameter>> {
        // The complaint about any other bad filter quotes it.
        if self.filters.iter().any(|filter| filter.contains('/')) {
            fail!("bad_filter", "A URL is not a filter. Give a webhook with --webhook.");
        }
        let (cards, mut filter) = filters::read(&self.filters, online)?;
        let has = |wanted: &str| filter.iter().any(|(name, _)| name.starts_with(wanted));
        if has("after") {
            fail!("bad_filter", "Say where to start with --after EVENT.");
        }
        if !has("story") {
            filter.push(("story".into(), "true".into()));
        }
        if !cards.is_empty() {
            filter.push(("card".into(), filters::listed(&cards)));
        }
        if self.filters.is_empty() && !self.all {
            filter.push(("account".into(), online.me()?.to_string()));
        }
        Ok(filter)
    }
}

/// A webhook, and how far it has been told.
struct Chat {
    webhook: Webhook,
    bookmark: Bookmark,
}

impl Chat {
    fn join(online: &Online<'_>, feed: &mut Feed<'_>, webhook: Webhook) -> Result<Self> {
        Ok(Self { bookmark: Bookmark::take(&online.folder, feed, &webhook)?, webhook })
    }

    /// False if `stop` came before the webhook took the event.
    async fn post(
        &mut self,
        online: &Online<'_>,
        (id, news): (u64, &News),
        names: &Names,
        stop: &CancellationToken,
    ) -> Result<bool> {
        let sentence = news.sentence(&names.for_others());
        let link = online.deployment.api.as_ref().zip(news.page()).and_then(|(site, page)| {
            Url::parse(&format!("{}/{page}", site.trim_end_matches('/'))).ok()
        });
        match self.webhook.post((&sentence, link.as_ref()), &online.app.out, stop).await {
            Ok(true) => Ok(self.bookmark.save(Place::AfterEvent(id)).map(|()| true)?),
            Err(error @ Error::WebhookRefused { .. }) => fail!(
                "webhook_refused",
                "{error} The same command goes on from event {id}. With another webhook, add \
                 --after {}.",
                id.saturating_sub(1)
            ),
            other => Ok(other?),
        }
    }
}
