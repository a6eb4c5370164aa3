//! One address that is first the site without a chain, and then the whole game.

use axum::{Router, extract::Request};
use tokio::sync::watch;
use tower::{ServiceExt, service_fn};

/// Requests wait until something is shown.
#[derive(Default)]
pub struct Front(watch::Sender<Option<Router>>);

impl Front {
    /// The new router takes over from the next request on, even on a connection that is already open.
    pub fn show(&self, router: Router) {
        self.0.send_replace(Some(router));
    }

    pub fn router(&self) -> Router {
        let shown = self.0.subscribe();
        Router::new().fallback_service(service_fn(move |request: Request| {
            let mut shown = shown.clone();
            async move {
                let router = shown.wait_for(Option::is_some).await.ok().and_then(|it| it.clone());
                router.unwrap_or_default().oneshot(request).await
            }
        }))
    }
}
