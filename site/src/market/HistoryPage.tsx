// What happened in a span of time.

import { useLayoutEffect } from "preact/hooks";
import { Activity } from "../activity/Activity";
import { download } from "../gallery/download";
import { count, keep, kept, setSearch, useSearch } from "../lib";
import { type Params, type Query, can, now, useGet } from "../server";
import { type Content, Facts, Page, Panel, Tabs, link } from "../ui";

const HOUR = 3600;
const SPANS = Object.entries({ 1: "Past day", 7: "Past week", 30: "Past 30 days" });

const total = ({ data }: Query<{ total?: number }>) => (data ? count(data.total ?? 0) : "…");

export function HistoryPage(): Content {
  const asked = useSearch().get("days");
  const days = SPANS.find(([days]) => days === asked)?.[0] ?? "7";
  // On the hour, so that visitors share the server's cached answers. Back finds its page by the same hour.
  const hour = kept<number>("hour") ?? Math.floor(now.peek() / HOUR);
  useLayoutEffect(() => void (kept("hour") ?? keep("hour", hour)));
  const since = (hour - 24 * Number(days)) * HOUR;

  const counted = { since, total: true, limit: 1 };
  const minted = useGet("/v1/activity", { ...counted, type: ["minted"] });
  const decided: Params<"/v1/matches"> = { ...counted, status: ["settled", "forfeited"] };
  const matches = useGet("/v1/matches", can("matches") ? decided : null);
  const figures = {
    "Cards minted": link(`/cards?since=${since}`, total(minted)),
    Sales: total(useGet("/v1/sales", counted)),
    "Duels decided": total(useGet("/v1/duels", { ...counted, status: ["fought", "forfeited"] })),
    "Matches decided": can("matches") ? total(matches) : null,
    Tournaments: total(useGet("/v1/tournaments", counted)),
  };
  return (
    <Page title="History" lead="What has happened lately.">
      <Tabs label="Span" choices={SPANS} value={days} onChange={(days) => setSearch({ days })} />
      <Facts of={figures} large />
      <div class="row">
        {download("/v1/sales.csv", { since }, "Sales as CSV")}
        {download("/v1/duels.csv", { since }, "Duels as CSV")}
      </div>
      <Panel title="Events">
        <Activity params={{ since }} />
      </Panel>
    </Page>
  );
}
