// Choosing the decks of a practice: the player's own, and any that was played lately.

import { deckBuilder } from "../deck/builder.js";
import { deckText } from "../deck/draft.js";
import { can, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { actionButton } from "../parts/actions.js";
import { dropdown, field } from "../parts/forms.js";
import { empty } from "../parts/states.js";
import { heading, link, panel, section } from "../parts/widgets.js";
import { startPractice } from "../practice/saved.js";
import { current } from "../wallet.js";

/** Of duels, and of matches. */
const RECENT_FIGHTS = 5;

/** @type {import("../lib/router.js").Page} */
export async function practiceDecksPage({ signal }) {
  const owner = current()?.address;
  const bots = dropdown([["", "A random deck"], ...(await recentDecks())], "");

  /** @param {string | null} own */
  function start(own) {
    startPractice({ own, bots: bots.value || null });
    navigate("/practice");
  }

  /** @param {string} owner */
  function ownDeck(owner) {
    /** @type {ReturnType<typeof deckBuilder>} */
    const builder = deckBuilder(
      signal,
      { set: "natomon", isMatch: true, owner },
      actionButton(
        "Practise with this deck",
        () => start(heightsOf(builder.finishedSlots())),
        "primary large",
      ),
      h("small", "", "Its items don't wear."),
    );
    return builder;
  }

  return [
    heading("Practise with other decks", "Try your own cards, or meet a deck that someone played lately."),
    panel(
      "The bot's deck",
      field("The bot plays", bots),
      h(
        "div",
        "row",
        actionButton("Practise with a lent deck", () => start(null), owner ? "" : "primary"),
      ),
    ),
    section(
      "Your own deck",
      owner ? ownDeck(owner) : empty("You have no cards yet.", link("/mint", "Get your own cards", "button")),
    ),
  ];
}

/** Each distinct deck of the latest fights, by height, and what it is called. */
async function recentDecks() {
  const [matches, duels] = await Promise.all([
    can("matches") ? get("matches", { status: "settled", limit: RECENT_FIGHTS }) : { items: [] },
    get("duels", { set: "natomon", status: "fought", limit: RECENT_FIGHTS }),
  ]);
  const fights = await Promise.all([
    ...matches.items.map(async ({ id }) => ({ ...(await get(`matches/${id}`)), kind: "Match" })),
    ...duels.items.map(async ({ id }) => ({ ...(await get(`duels/${id}`)), kind: "Duel" })),
  ]);
  /** @type {Map<string, string>} */
  const decks = new Map();
  for (const { kind, id, lineups } of fights) {
    for (const slots of lineups.filter((it) => !decks.has(heightsOf(it)))) {
      decks.set(heightsOf(slots), `${kind} #${id}: ${slots.map(({ card }) => card.name).join(", ")}`);
    }
  }
  return [...decks];
}

/** @param {import("../lib/types.js").Slot[]} slots */
function heightsOf(slots) {
  return deckText(slots, (card) => (card.set === "natomon" ? card.height : card.id));
}
