// The footer's word on the connection, and a notice for each outage.

import { fill, h, landmark } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { health, onHealthChange } from "../lib/health.js";
import { awaitsWallet, hasLostAccount, hasStrandedGuest, onChange } from "../wallet.js";
import { actionButton } from "./actions.js";
import { transact } from "./transact.js";
import { link } from "./widgets.js";

/** @type {Record<import("../lib/health.js").Outage, {brief: string, text: string}>} */
const OUTAGES = {
  server: {
    brief: "Offline: reconnecting…",
    text: "The site's server is not answering, so pages may be out of date. What you have signed is saved, and goes on when it is back.",
  },
  node: {
    brief: "The chain can't be reached",
    text: "The site can't reach the chain's node, so pages may be out of date and nothing new can be sent. What you have signed is saved, and goes on when it is back.",
  },
  halted: {
    brief: "The chain has stopped",
    text: "The chain has stopped making blocks, or the site's node has stopped hearing of them. Nothing can take effect until they resume.",
  },
  indexer: {
    brief: "The index is behind",
    text: "The indexer is down or behind, so cards and lists are out of date. Transactions still go through.",
  },
  keeper: {
    brief: "No keeper is settling",
    text: "The beacon's round is out, but no keeper is settling the queue. Anyone may settle it, a round at a time, and earn its fees.",
  },
  beacon: {
    brief: "The beacon is late",
    text: "No relay has the randomness beacon's round, so the queue can't be settled. Requests keep their place until it comes.",
  },
};
const SILENT_WALLET =
  "Your wallet has not answered, so you are not signed in yet. Open or unlock it, or choose Connect wallet.";
const LOST_ACCOUNT =
  "The account that you chose is no longer in this browser or its wallet, so you are signed out. Choose another at the top of the page.";
const STRANDED_GUEST =
  "Your guest account can't play the game that this site now serves, so you are signed out. Its key is still in this browser.";

export function showOutages() {
  onHealthChange(draw);
  onChange(draw);
  draw();
}

function draw() {
  const { outages, streaming, waiting } = health();
  const indicator = landmark("connection");
  const working = outages?.length === 0 && streaming;
  indicator.classList.toggle("live", working);
  const briefs = outages?.map((outage) => OUTAGES[outage].brief).join(" · ");
  indicator.textContent = working ? "Live" : briefs || "Connecting…";

  const notices = (outages ?? []).map((outage) =>
    h(
      "p",
      "notice bad",
      h("span", "", OUTAGES[outage].text, outage === "keeper" && ` It holds ${plural(waiting, "request")}.`),
      outage === "keeper" && actionButton("Settle now", () => transact({ type: "settle" }), "small"),
    ),
  );
  const signedOut = whySignedOut();
  fill(landmark("outages"), notices, signedOut && h("p", "notice", signedOut));
}

function whySignedOut() {
  if (awaitsWallet()) return SILENT_WALLET;
  if (hasStrandedGuest())
    return [h("span", "", STRANDED_GUEST), link("/guest", "See the guest", "button small")];
  return hasLostAccount() && LOST_ACCOUNT;
}
