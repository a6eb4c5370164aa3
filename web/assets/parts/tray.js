// The outbox as a list: how far each transaction has come, and where to see its outcome.

import { expected, now } from "../lib/clock.js";
import { fill, h, landmark } from "../lib/dom.js";
import { health, onHealthChange, outageAmong } from "../lib/health.js";
import { queueHindrance } from "../lib/queue.js";
import { isLostRace, matchIn } from "../outbox/actions.js";
import { amend, discard, entries, isOver, isUncertain, onOutboxChange } from "../outbox/entries.js";
import { onTrouble, troubleWith } from "../outbox/follow.js";
import { destination, wording } from "../outbox/wording.js";
import { current, onChange } from "../wallet.js";
import { ask } from "./dialogs.js";
import { button } from "./forms.js";
import { walletName } from "./players.js";
import { waitSentence } from "./waiting.js";
import { link } from "./widgets.js";

/**
 * @import { Entry } from "../outbox/entries.js"
 * @import { Child } from "../lib/dom.js"
 */

const MILESTONES = ["Sent", "Included", "Final", "Result"];
const WAITING_STAGES = ["signed", "sent", "included", "final"];
/** How long a success stays if it has no page to link to. */
const LINGER_SECONDS = 5;

export function showTray() {
  const list = parcelList(() => entries().filter((entry) => !entry.seen && !isBeneathNotice(entry)));
  landmark("tray").append(list);
  onChange(list.redraw);

  /** @type {Map<string, number>} */
  const secondsShown = new Map();
  setInterval(() => {
    for (const entry of entries()) {
      if (entry.seen && entry.stage === "done") discard(entry.hash);
      if (isOver(entry) && isLostRace(entry.action, entry.error)) discard(entry.hash);
      if (entry.seen || !outcomeIsShown(entry)) continue;
      const seconds = (secondsShown.get(entry.hash) ?? 0) + 1;
      secondsShown.set(entry.hash, seconds);
      if (destination(entry) || seconds >= LINGER_SECONDS) amend(entry, { seen: true });
    }
    list.redraw();
  }, 1000);
}

/**
 * A match's page shows what the best block has, so there the tray would only cover the controls.
 * @param {Entry} entry
 */
function isBeneathNotice({ action, error, stage }) {
  const isOnItsPage = location.pathname === `/matches/${matchIn(action)}`;
  return (
    isLostRace(action, error) || (isOnItsPage && !error && ["included", "final", "done"].includes(stage))
  );
}

/**
 * Whether a success is before the player's eyes: on its own page, or in the tray if it has no page.
 * @param {Entry} entry
 */
function outcomeIsShown(entry) {
  const succeeded = entry.stage === "settled" || entry.stage === "done";
  const page = destination(entry)?.href ?? location.pathname;
  return succeeded && page === location.pathname && !document.hidden;
}

/**
 * A live list, newest first. A row is redrawn only when it changes, so a screen reader tells only the news.
 * @param {() => Entry[]} source
 * @param {AbortSignal} [signal]
 */
export function parcelList(source, signal) {
  const list = h("ul", "parcels");
  /** @type {Map<string, {row: HTMLElement, drawn: string}>} */
  const rows = new Map();

  function redraw() {
    const listed = source();
    for (const [hash, { row }] of rows) {
      if (listed.some((entry) => entry.hash === hash)) continue;
      row.remove();
      rows.delete(hash);
    }
    for (const entry of listed) {
      const { row, drawn } = rows.get(entry.hash) ?? { row: h("li"), drawn: "" };
      const { outages, pace } = health();
      const state = JSON.stringify([entry, troubleWith(entry), outages, pace, current()]);
      if (state === drawn) continue;
      row.className = `parcel ${entry.stage}`;
      fill(row, parcel(entry));
      if (!drawn) list.prepend(row);
      rows.set(entry.hash, { row, drawn: state });
    }
  }

  for (const watch of [onOutboxChange, onTrouble, onHealthChange]) watch(redraw, signal);
  redraw();
  return Object.assign(list, { redraw });
}

/** @param {Entry} entry */
function parcel(entry) {
  const { title, queued } = wording(entry.action);
  const whose = entry.account !== current()?.address && ` (${walletName(entry.account)})`;
  const trouble = troubleWith(entry);
  const failed = entry.stage === "failed" || entry.stage === "dropped";
  const reached = WAITING_STAGES.indexOf(entry.stage);
  const target = destination(entry);
  const dismiss = trouble?.lasting ? () => confirmDismissal(entry) : () => discard(entry.hash);
  const milestones = MILESTONES.slice(0, queued ? 4 : 3).map((name, index) =>
    h("span", index < reached ? "reached" : "", name),
  );
  return [
    h("b", "", title, whose),
    // The sentence says the same to a screen reader.
    reached >= 0 && h("div", { class: "milestones", "aria-hidden": "true" }, milestones),
    trouble || failed
      ? h("p", { class: "bad", role: "alert" }, trouble ? unknownFate(trouble) : failure(entry))
      : h("p", "", progress(entry)),
    h(
      "div",
      "row",
      target && link(target.href, target.text, `button small ${entry.stage === "final" ? "" : "primary"}`),
      (!isUncertain(entry) || trouble?.lasting) &&
        button("✕", dismiss, { class: "small", "aria-label": `Dismiss ${title}` }),
    ),
  ];
}

/**
 * @param {Entry} entry
 * @returns {Child}
 */
function progress({ stage, since, action, request, due, error }) {
  const { ending } = wording(action);
  const { inclusion = 0, finality = 0 } = health().pace ?? {};
  const after = (/** @type {number} */ seconds) => expected(now() - (Date.now() - since) / 1000 + seconds);
  const indexing = outageAmong("indexer") ? "once the indexer catches up" : "shortly";
  switch (stage) {
    case "signed":
      return "Signed and saved. Sending…";
    case "sent":
      return ["Sent. A block should include it ", after(inclusion), "."];
    case "included":
      return error
        ? `Included in a block, where it failed. That is not final yet. ${error.message}`
        : ["Included in a block, which should be final ", after(finality), "."];
    case "final":
      return request === null
        ? `Final. The site will show it ${indexing}.`
        : ["Final. ", waitSentence({ due, settled: false, hindrance: queueHindrance() })];
    case "unknown":
      return error?.message;
    default:
      return ending;
  }
}

/** @param {Entry} entry */
function failure({ stage, error }) {
  return stage === "failed"
    ? `It failed, and only the chain's fee was spent. ${error?.message}`
    : error?.message;
}

/** @param {import("../outbox/follow.js").Trouble} trouble */
function unknownFate({ message, lasting }) {
  return lasting
    ? `The server can't say whether it took effect. ${message}`
    : "No news of it just now. It is saved, and the site keeps asking, so don't pay again.";
}

/** @param {Entry} entry */
function confirmDismissal({ hash }) {
  const text = h(
    "p",
    "",
    "Transaction ",
    h("code", "", hash),
    " may have taken effect, or may yet. Look under My cards before you pay again.",
  );
  ask("Stop following it?", text, "Stop following", () => discard(hash));
}
