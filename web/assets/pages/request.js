// A request in the queue. For a mint or a craft, the cards wait face down and then turn over.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { plural, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS } from "../lib/sets.js";
import { caption, cardBack, face } from "../parts/cards.js";
import { beaconWait } from "../parts/states.js";
import { heading, link, player, seedNote } from "../parts/widgets.js";

/** @import { Card, QueuedRequest } from "../lib/types.js" */

/** However large the pack, the last card turns within this time. */
const REVEAL_SECONDS = 3;

/** @type {import("../lib/router.js").Page} */
export function requestPage({ id, signal }) {
  /** @type {Card[] | undefined} Read once, so that a later sale doesn't play the reveal again. */
  let cards;

  async function load() {
    /** @type {QueuedRequest} */
    const request = await get(`requests/${id}`);
    if (request.cards.length > 0)
      cards ??= await Promise.all(request.cards.map((card) => get(`cards/${card}`)));
    return request;
  }

  return live(signal, load, (request) => {
    const elsewhere = resultPath(request);
    const pending = request.status === "pending";
    const title =
      request.kind === "mint" && request.set ? `${SETS[request.set].title} pack` : words(request.kind);
    return [
      heading(title, [`Request #${request.id}, by `, player(request.account)]),
      pending && beaconWait(request.round),
      elsewhere
        ? h("div", "row", link(elsewhere, "See the result", "button primary"))
        : stage(request, cards),
      cards && nextSteps(request, cards),
      seedNote(request.seed),
    ];
  });
}

/** @param {QueuedRequest} request */
function resultPath({ id, kind, duel, tournament }) {
  return { duel: `/duels/${duel}`, challenge: `/challenges/${id}`, draw: `/tournaments/${tournament}` }[kind];
}

/**
 * @param {QueuedRequest} request
 * @param {Card[] | undefined} cards
 */
function stage(request, cards) {
  const size = cards?.length ?? request.count ?? 1;
  const places = Array.from({ length: size }, (_, index) => {
    const card = cards?.[index];
    if (!card) return h("li", { class: "waiting", "--delay": `${index * -0.3}s` }, cardBack());
    const turning = h("span", "turning", face(card), cardBack());
    const attributes = {
      class: `revealed ${lustre(card)}`,
      "--delay": `${0.3 + index * Math.min(0.45, REVEAL_SECONDS / size)}s`,
    };
    return h("li", attributes, h("a", { class: "tile", href: `/cards/${card.id}` }, turning, caption(card)));
  });
  return h(
    "ul",
    { class: `reveal ${request.set ?? "elemental"}`, "aria-label": cards ? "New cards" : "Face-down cards" },
    places,
  );
}

/** @param {Card} card */
function lustre(card) {
  const traits = [card.rarity, card.tier, ...(card.versions ?? [])];
  if (traits.includes("legendary") || traits.includes("shiny")) return "radiant";
  return traits.includes("rare") || traits.includes("epic") ? "gleaming" : "";
}

/**
 * @param {QueuedRequest} request
 * @param {Card[]} cards
 */
function nextSteps({ kind }, cards) {
  const again =
    kind === "mint"
      ? link("/mint", "Open another pack", "button primary")
      : link("/forge", "Back to the forge", "button primary");
  return h(
    "div",
    "spread",
    h("p", { role: "status" }, `${plural(cards.length, "new card")} revealed.`),
    h("div", "row", link(`/decks?set=${cards[0].set}`, "Build a deck", "button"), again),
  );
}
