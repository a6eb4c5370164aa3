// What happened in a span of time.

import { collectorNav } from "../browse/nav.js";
import { apiUrl, get, can } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { live } from "../lib/live.js";
import { rememberQuery } from "../lib/router.js";
import { activity } from "../parts/activity.js";
import { tabs } from "../parts/forms.js";
import { described, heading, link, panel } from "../parts/widgets.js";

const HOUR = 3600;
/** @type {[string, string][]} */
const SPANS = [
  ["1", "Past day"],
  ["7", "Past week"],
  ["30", "Past 30 days"],
];

/** @type {import("../lib/router.js").Page} */
export function historyPage({ query, signal }) {
  const content = h("div", "stack wide");
  let shown = new AbortController();

  /** @param {string} days */
  function show(days) {
    shown.abort();
    shown = new AbortController();
    // On the hour, so that visitors share the server's cached answers, and Back finds its page.
    const since = Math.floor(now() / HOUR - 24 * Number(days)) * HOUR;
    fill(content, period(AbortSignal.any([signal, shown.signal]), since));
  }

  const days = SPANS.find(([days]) => days === query.get("days"))?.[0] ?? "7";
  show(days);
  const chooser = tabs("Span", SPANS, days, (days) => {
    rememberQuery(new URLSearchParams({ days }));
    show(days);
  });
  return [heading("History", "What has happened lately."), collectorNav("/history"), chooser, content];
}

/**
 * @param {AbortSignal} signal
 * @param {number} since
 */
function period(signal, since) {
  const counted = { since, total: true, limit: 1 };
  async function load() {
    const lists = await Promise.all([
      get("activity", { ...counted, type: ["minted"] }),
      get("sales", counted),
      get("duels", { ...counted, status: ["fought", "forfeited"] }),
      can("matches") ? get("matches", { ...counted, status: ["settled", "forfeited"] }) : null,
      get("tournaments", counted),
    ]);
    return lists.map((list) => list && count(list.total ?? 0));
  }
  /**
   * @param {"sales.csv" | "duels.csv"} file
   * @param {string} name
   */
  const download = (file, name) =>
    h("a", { class: "button small", download: file, href: apiUrl(file, { since }) }, name);
  return [
    live(signal, load, ([minted, sales, duels, matches, tournaments]) =>
      described("figures", {
        "Cards minted": link(`/cards?since=${since}`, minted),
        Sales: sales,
        "Duels decided": duels,
        "Matches decided": matches,
        Tournaments: tournaments,
      }),
    ),
    h("div", "row", download("sales.csv", "Sales as CSV"), download("duels.csv", "Duels as CSV")),
    panel("Events", activity(signal, { since })),
  ];
}
