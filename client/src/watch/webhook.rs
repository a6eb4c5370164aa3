//! Posting to a chat's webhook, no faster than it allows and until it accepts.

use super::chat;
use crate::{Error, Observer, Result, http, private_url};
use backon::{BackoffBuilder, ExponentialBuilder};
use reqwest::{Client, StatusCode, Url, header::HeaderMap, redirect::Policy};
use serde_json::Value;
use std::{fmt, time::Duration};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

/// Slack allows a message a second. Discord tells its limits in its answers.
const GAP: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// No chat asks for a longer wait than this, and the clock can't count just any.
const LONGEST_WAIT_SECONDS: f64 = 86_400.0;
const TIMEOUT: Duration = Duration::from_secs(30);
const LONGEST_ANSWER: usize = 64 << 10;

/// Whoever has a webhook's URL can post to its channel, so only its host is ever shown.
pub struct Webhook {
    url: Url,
    client: Client,
    next_post: Instant,
}

impl fmt::Display for Webhook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&private_url::shown(self.url.as_str()))
    }
}

/// Why a post must be sent again, as the end of a sentence about the webhook.
type Setback = String;

impl Webhook {
    pub fn new(url: &str) -> Result<Self> {
        let url = Url::parse(url.trim()).ok().filter(|it| ["http", "https"].contains(&it.scheme()));
        let url = confirming(url.ok_or(Error::BadWebhook)?);
        // A redirect would turn the post into a GET, whose success would pass for a delivery.
        let client = http::builder(url.as_str()).redirect(Policy::none()).timeout(TIMEOUT);
        let client = client.user_agent(concat!("chimera/", env!("CARGO_PKG_VERSION"))).build();
        Ok(Self { url, client: client.map_err(|_| Error::BadWebhook)?, next_post: Instant::now() })
    }

    pub(super) fn secret_url(&self) -> &str {
        self.url.as_str()
    }

    /// Posts until the webhook accepts or refuses. False if `stop` came first. A post that is under
    /// way is never abandoned, since nobody could then tell whether it had arrived.
    pub async fn post(
        &mut self,
        (sentence, link): (&str, Option<&Url>),
        observer: &impl Observer,
        stop: &CancellationToken,
    ) -> Result<bool> {
        let message = chat::message(sentence, link);
        let pauses = ExponentialBuilder::new().with_min_delay(GAP).with_max_delay(LONGEST_BACKOFF);
        let mut last_setback = None;
        for pause in pauses.without_max_times().build() {
            if stop.run_until_cancelled(sleep_until(self.next_post)).await.is_none() {
                break;
            }
            let Some(setback) = self.attempt(&message, pause).await? else { return Ok(true) };
            if last_setback.replace(setback.clone()).as_ref() != Some(&setback) {
                observer.warn(&format!("The webhook at {self} {setback}. Trying again."));
            }
        }
        Ok(false)
    }

    /// Posts once, and sets the time of the next post. After a setback that is `pause` from now,
    /// unless the webhook names a time.
    async fn attempt(&mut self, message: &Value, pause: Duration) -> Result<Option<Setback>> {
        let response = match self.client.post(self.url.clone()).json(message).send().await {
            Ok(response) => response,
            Err(error) => {
                self.next_post = Instant::now() + pause;
                return Ok(Some(http::fault(&error).into()));
            }
        };
        let (status, headers) = (response.status(), response.headers().clone());
        // The body is never shown, since it may quote the URL.
        let body = http::body(response, LONGEST_ANSWER).await.ok().flatten().unwrap_or_default();
        let usual = if status.is_success() { GAP } else { pause };
        self.next_post = Instant::now() + wait_asked(&headers, &body).unwrap_or(usual).max(GAP);
        match status {
            status if status.is_success() => Ok(None),
            status if is_passing(status) => Ok(Some(format!("answered {status}"))),
            status => Err(Error::WebhookRefused { url: self.to_string(), status }),
        }
    }
}

/// Without `wait=true`, Discord reports success even for a message that it does not save.
fn confirming(mut url: Url) -> Url {
    let host = format!(".{}", url.host_str().unwrap_or_default());
    let is_discord = [".discord.com", ".discordapp.com"].iter().any(|it| host.ends_with(it));
    if is_discord && url.query_pairs().all(|(name, _)| name != "wait") {
        url.query_pairs_mut().append_pair("wait", "true");
    }
    url
}

fn is_passing(status: StatusCode) -> bool {
    status.is_server_error()
        || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS)
}

/// The longest wait that an answer asks for. Discord also says when its allowance is used up.
fn wait_asked(headers: &HeaderMap, body: &[u8]) -> Option<Duration> {
    let number = |name| headers.get(name)?.to_str().ok()?.trim().parse::<f64>().ok();
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    let is_used_up = number("x-ratelimit-remaining") == Some(0.0);
    let renewal = number("x-ratelimit-reset-after").filter(|_| is_used_up);
    let waits = [number("retry-after"), body["retry_after"].as_f64(), renewal];
    let seconds = waits.into_iter().flatten().reduce(f64::max)?;
    Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT_SECONDS)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_read_wherever_discord_or_slack_gives_it() {
        let wait = |headers: &[(&'static str, &'static str)], body: &str| {
            let parsed =
                |&(name, value): &(&str, &str)| (name.parse().unwrap(), value.parse().unwrap());
            let headers = HeaderMap::from_iter(headers.iter().map(parsed));
            wait_asked(&headers, body.as_bytes()).map(|wait| wait.as_secs_f64())
        };
        let renewal = ("x-ratelimit-reset-after", "1.5");
        assert_eq!(wait(&[("retry-after", "30")], "rate_limited"), Some(30.0));
        assert_eq!(wait(&[], r#"{"retry_after": 2.25}"#), Some(2.25));
        assert_eq!(wait(&[("x-ratelimit-remaining", "0"), renewal], ""), Some(1.5));
        assert_eq!(wait(&[("x-ratelimit-remaining", "4"), renewal], "ok"), None);
        assert_eq!(wait(&[("retry-after", "1e99")], ""), Some(LONGEST_WAIT_SECONDS));
        assert_eq!(wait(&[("retry-after", "NaN")], ""), None);
    }

    #[test]
    fn only_discord_is_asked_to_confirm() {
        let query = |url: &str| confirming(url.parse().unwrap()).query().map(String::from);
        let in_thread = query("https://discord.com/api/webhooks/1/a?thread_id=2");
        assert_eq!(in_thread.as_deref(), Some("thread_id=2&wait=true"));
        assert_eq!(query("https://hooks.slack.com/services/T/B/a"), None);
    }
}
