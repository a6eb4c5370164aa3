// A request in the queue. For a mint or a craft, the cards wait face down and then turn over.

import { get, indexPosition } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural, words } from "../lib/format.js";
import { outageAmong } from "../lib/health.js";
import { live } from "../lib/live.js";
import { lookAhead, outlook } from "../lib/queue.js";
import { SETS } from "../lib/sets.js";
import { caption, cardBack, face } from "../parts/cards.js";
import { player } from "../parts/players.js";
import { refundNotice, resultWait } from "../parts/waiting.js";
import { heading, link, seedNote } from "../parts/widgets.js";

/**
 * @import { QueuedRequest, Schemas, Traits } from "../lib/types.js"
 * @import { Result } from "../play.js"
 * @typedef {Pick<Schemas["PendingRequest"], "kind" | "account" | "set" | "count" | "duel">} Work
 * @typedef {object} Outcome
 * @property {string | null} seed
 * @property {Traits[]} cards
 * @property {string | null} path The page that shows it, unless it is cards.
 * @property {number} block The cards have pages once the index has this block.
 */

/** However large the pack, the last card turns within this time. */
const REVEAL_SECONDS = 3;

/** @type {import("../lib/router.js").Page} */
export function requestPage({ id, signal }) {
  /** @type {Work} A settled request no longer says what it was, so what was learned of it is kept. */
  let work = { kind: null, account: null, set: null, count: null, duel: null };
  /** @type {Outcome | null} Read once, so that nothing later plays the reveal again. */
  let outcome = null;
  let isRefunded = false;

  /** @param {Work} source */
  function learn({ kind, account, set, count, duel }) {
    if (kind && !outcome) work = { kind, account, set, count, duel };
  }

  async function load() {
    const ahead = outcome ? null : await lookAhead(id);
    if (ahead?.status === "pending") learn(ahead);
    else if (ahead?.status === "refunded") {
      isRefunded = true;
      if (!work.kind) await get(`requests/${id}`).then(learn, () => {});
    } else if (ahead?.result) {
      if (!work.kind) await get(`requests/${id}`).then(learn, () => {});
      outcome ??= earlyOutcome(id, ahead.result);
    } else if (!outcome) {
      const indexed = await get(`requests/${id}`);
      learn(indexed);
      isRefunded = indexed.status === "refunded";
      if (indexed.status === "settled") outcome ??= await indexedOutcome(indexed);
    }
    return { work, outcome, isRefunded, wait: outcome || isRefunded ? null : outlook(ahead) };
  }

  /** @param {Awaited<ReturnType<typeof load>>} state */
  function draw({ work: { kind, account, set, count }, outcome, isRefunded, wait }) {
    const title = kind === "mint" && set ? `${SETS[set].title} pack` : words(kind ?? "request");
    return [
      heading(title, [`Request #${id}`, account && [", by ", player(account)]]),
      wait && [resultWait(wait), set && faceDown(set, count ?? 1)],
      isRefunded && refundNotice(),
      outcome?.path && h("div", "row", link(outcome.path, "See the result", "button primary")),
      outcome && outcome.cards.length > 0 && revealed(signal, outcome, kind),
      seedNote(outcome?.seed ?? null),
    ];
  }

  return live(signal, load, draw, ({ wait }) => wait !== null);
}

/**
 * @param {string} id
 * @param {Result} result
 * @returns {Outcome}
 */
function earlyOutcome(id, { block, seed, cards, duel, challenge, tournament }) {
  return { block, seed, cards, path: resultPath(duel?.id, challenge && id, tournament?.id) };
}

/**
 * @param {QueuedRequest} request
 * @returns {Promise<Outcome>}
 */
async function indexedOutcome({ id, kind, seed, cards, duel, tournament }) {
  const made = await Promise.all(cards.map((card) => get(`cards/${card}`)));
  return {
    block: 0,
    seed,
    cards: made,
    path: resultPath(duel, kind === "challenge" ? id : null, tournament),
  };
}

/** @param {...(number | string | null | undefined)} ids Of the duel, the challenge and the tournament. */
function resultPath(...ids) {
  const index = ids.findIndex((id) => id !== null && id !== undefined);
  return index < 0 ? null : `/${["duels", "challenges", "tournaments"][index]}/${ids[index]}`;
}

/**
 * @param {string} set
 * @param {number} count
 */
function faceDown(set, count) {
  const places = Array.from({ length: count }, (_, index) =>
    h("li", { class: "waiting", "--delay": `${index * -0.3}s` }, cardBack()),
  );
  return h("ul", { class: `reveal ${set}`, "aria-label": "Face-down cards" }, places);
}

/**
 * @param {AbortSignal} signal
 * @param {Outcome} outcome
 * @param {string | null} kind
 */
function revealed(signal, { cards, block }, kind) {
  const tiles = cards.map((card) =>
    h("a", "tile", h("span", "turning", face(card), cardBack()), caption(card)),
  );
  const places = cards.map((card, index) => {
    const delay = 0.3 + index * Math.min(0.45, REVEAL_SECONDS / cards.length);
    return h("li", { class: `revealed ${lustre(card)}`, "--delay": `${delay}s` }, tiles[index]);
  });

  async function load() {
    const listed = block === 0 || (await indexPosition()).block >= block;
    return { listed, late: !listed && outageAmong("indexer") !== null };
  }
  /** @param {Awaited<ReturnType<typeof load>>} state */
  function draw({ listed, late }) {
    // The tiles become links where they are, because a redraw would turn them over again.
    if (listed) tiles.forEach((tile, index) => (tile.href = `/cards/${cards[index].id}`));
    const moment = late ? "the indexer catches up" : "its block is final";
    const note = listed ? "" : ` The result is certain, and the collection will show it once ${moment}.`;
    return nextSteps(kind, cards, `${plural(cards.length, "new card")} revealed.${note}`);
  }

  return [
    h("ul", { class: `reveal ${cards[0].set}`, "aria-label": "New cards" }, places),
    live(signal, load, draw, ({ listed }) => !listed),
  ];
}

/** @param {Traits} card */
function lustre(card) {
  /** @type {(string | null)[]} */
  const traits = card.set === "gabimon" ? card.versions : [card.set === "natomon" ? card.rarity : card.tier];
  if (traits.includes("legendary") || traits.includes("shiny")) return "radiant";
  return traits.includes("rare") || traits.includes("epic") ? "gleaming" : "";
}

/**
 * @param {string | null} kind
 * @param {Traits[]} cards
 * @param {string} status
 */
function nextSteps(kind, cards, status) {
  const again =
    kind === "fuse" || kind === "evolve"
      ? link("/forge", "Back to the forge", "button primary")
      : link(`/mint#${cards[0].set}`, "Open another pack", "button primary");
  return h(
    "div",
    "spread",
    h("p", { role: "status" }, status),
    h("div", "row", link(`/decks?set=${cards[0].set}`, "Build a deck", "button"), again),
  );
}
