//! Lists as CSV files. Each is streamed a page at a time, so later rows may be from later blocks.

use crate::{
    api::{
        Api,
        columns::Tabular,
        exchange::{Answer, Input, at_block},
        streams::OpenStream,
    },
    query::{
        Page, Paging, Period, Result, Snapshot,
        cards::{Card, CardConditions, CardFilter},
        contest_filter::DuelFilter,
        contests::Contest,
        sales::{Sale, SaleFilter, SaleQuery},
    },
};
use axum::{
    BoxError,
    body::Body,
    extract::State,
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
};
use futures::Stream;
use std::sync::Arc;

/// Every card that matches, as one CSV file.
#[utoipa::path(get, path = "/v1/cards.csv", tag = "Cards", params(Period, CardFilter),
    responses((status = OK, content_type = "text/csv", body = String)))]
pub async fn cards_csv(input: Input<(CardFilter, Period)>, State(api): State<Arc<Api>>) -> Answer {
    export(api, "cards", input.query).await
}

/// Every sale that matches, as one CSV file.
#[utoipa::path(get, path = "/v1/sales.csv", tag = "Market", params(SaleFilter, Period, CardConditions),
    responses((status = OK, content_type = "text/csv", body = String)))]
pub async fn sales_csv(input: Input<SaleQuery>, State(api): State<Arc<Api>>) -> Answer {
    export(api, "sales", input.query).await
}

/// Every duel that matches, as one CSV file.
#[utoipa::path(get, path = "/v1/duels.csv", tag = "Fights", params(DuelFilter, Period),
    responses((status = OK, content_type = "text/csv", body = String)))]
pub async fn duels_csv(input: Input<(DuelFilter, Period)>, State(api): State<Arc<Api>>) -> Answer {
    export(api, "duels", input.query).await
}

/// A query whose answer is a list.
trait Listing: Send + Sync + 'static {
    type Item: Tabular + Send;

    fn page(
        &self,
        db: &mut Snapshot,
        paging: &Paging,
    ) -> impl Future<Output = Result<Page<Self::Item>>> + Send;
}

impl Listing for (CardFilter, Period) {
    type Item = Card;

    async fn page(&self, db: &mut Snapshot, paging: &Paging) -> Result<Page<Card>> {
        db.cards(&self.0, self.1, paging).await
    }
}

impl Listing for SaleQuery {
    type Item = Sale;

    async fn page(&self, db: &mut Snapshot, paging: &Paging) -> Result<Page<Sale>> {
        db.sales(self, paging).await
    }
}

impl Listing for (DuelFilter, Period) {
    type Item = Contest;

    async fn page(&self, db: &mut Snapshot, paging: &Paging) -> Result<Page<Contest>> {
        Ok(db.contests(&self.0.0, self.1, paging).await?.page)
    }
}

/// The first page is read before the answer starts, so that a refusal can still be told.
async fn export<L: Listing>(api: Arc<Api>, name: &str, list: L) -> Answer {
    let stream = OpenStream::admit(api)?;
    let (mut db, turn) = stream.turn().await?;
    let (first, block) = (list.page(&mut db, &Paging::LARGEST).await?, db.position.block);
    drop((db, turn));
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")),
    ];
    at_block(block, (headers, Body::from_stream(chunks(stream, list, first))))
}

/// A failure cuts the response off, so that a part is never taken for the whole.
fn chunks<L: Listing>(
    stream: OpenStream,
    list: L,
    mut page: Page<L::Item>,
) -> impl Stream<Item = Result<Vec<u8>, BoxError>> {
    async_stream::try_stream! {
        let mut header = Some(L::Item::header());
        loop {
            yield write(header.take(), &page.items)?;
            let Some(cursor) = page.next else { break };
            let paging = Paging { cursor: Some(cursor), ..Paging::LARGEST };
            page = list.page(&mut stream.turn().await?.0, &paging).await?;
        }
    }
}

fn write(header: Option<Vec<&str>>, items: &[impl Tabular]) -> Result<Vec<u8>, BoxError> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    if let Some(header) = header {
        csv.write_record(header)?;
    }
    for item in items {
        csv.write_record(item.cells())?;
    }
    Ok(csv.into_inner()?)
}
