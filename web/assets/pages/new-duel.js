// Sealing a deck and offering a duel.

import { newSalt } from "../commitment.js";
import { deckBuilder } from "../deck/builder.js";
import { deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { duration, parseTokens, words } from "../lib/format.js";
import { navigate } from "../lib/router.js";
import { SET_CHOICES, TIERS, chosenSet } from "../lib/sets.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { heed } from "../parts/dialogs.js";
import { addressInput, amountField, dropdown, field, form, onTyping, tabs } from "../parts/forms.js";
import { priceTag } from "../parts/price.js";
import { transact } from "../parts/transact.js";
import { heading, money } from "../parts/widgets.js";
import { openDuel } from "../secrets.js";
import { current } from "../wallet.js";

/** @typedef {[string, string]} Choice */

/** @type {Choice[]} */
const LIFETIMES = [
  ["600", "10 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["604800", "1 week"],
];
const TIER_CAPS = TIERS.map((tier) => /** @type {Choice} */ ([tier, words(tier)]));
/** Naming an opponent costs the same whoever it is, so a quote need not wait for a whole address. */
const SOME_OPPONENT = `0x${"11".repeat(20)}`;
const UNCHECKED =
  "This deck has not been checked. If it is illegal you can't reveal it, and whoever accepts takes your stake and bond.";

/** @type {import("../lib/router.js").Page} */
export function newDuelPage({ query, signal }) {
  const title = heading(
    "Open a duel",
    "Your deck stays sealed in this browser until someone accepts. Then you come back and reveal it.",
  );
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to open a duel")];

  const set = chosenSet(query);
  const stake = amountField("Stake", "0");
  const lifetime = dropdown(LIFETIMES, "86400");
  const opponent = addressInput("Anyone");
  const cap = dropdown([["", "None"], ...TIER_CAPS], "", () => builder.refresh());
  const tierCap = () => cap.value || null;
  const total = priceTag();
  const submit = h("button", "primary large", "Open duel");

  async function open() {
    const deck = await builder.finish();
    const terms = {
      set,
      deck: deck.text,
      stake: parseTokens(stake.input.value),
      lifetime: Number(lifetime.value),
      opponent: opponent.value.trim() || null,
      tier_cap: tierCap(),
    };
    await heed(risks(deck), "Open anyway", (cancelled) =>
      openDuel(terms, (action, opener) => transact(action, cancelled, opener)),
    );
  }

  /** @param {boolean} paused */
  function showTotal(paused) {
    total.showTyped(stake.input.value, (amount) => {
      // Any commitment costs the same, so the quote has nothing to do with the deck.
      const likeness = {
        type: "open_duel",
        set,
        commitment: newSalt(),
        stake: amount,
        lifetime: Number(lifetime.value),
        opponent: opponent.value.trim() ? SOME_OPPONENT : null,
        tier_cap: tierCap(),
      };
      return [paused ? likeness : null, BigInt(amount) + BigInt(deployment().costs.open_duel)];
    });
  }

  const fields = [
    stake.field,
    field("Open for", lifetime),
    field("Opponent", opponent),
    set === "elemental" && field("Tier cap", cap),
  ];
  const offer = form(
    "stack",
    () => attempt(submit, open),
    h("div", "fields", fields),
    total,
    smallPrint(),
    submit,
  );
  onTyping(offer, showTotal);
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(signal, { set, owner, tierCap, sealed: true }, offer);
  return [title, tabs("Set", SET_CHOICES, set, (value) => navigate(`/duels/new?set=${value}`)), builder];
}

/**
 * What could stop this deck from being revealed.
 * @param {{cards: Partial<import("../lib/types.js").Card>[], checked: boolean}} deck
 */
function risks({ cards, checked }) {
  const texts = cards
    .filter(({ price }) => price)
    .map(({ id }) => `Card #${id} is for sale. If it sells before you reveal, you forfeit.`);
  // The builder offers only cards that can play alone.
  if (!checked && cards.length > 1) texts.push(UNCHECKED);
  return texts.map((text) => h("p", "notice", text));
}

function smallPrint() {
  const { settings } = deployment();
  return h(
    "small",
    "",
    ["That is the stake, the fees, and a bond of ", money(settings.bond), " that returns when you reveal. "],
    `Reveal within ${duration(settings.reveal_window)} of an acceptance, or forfeit. A duel can't be cancelled.`,
  );
}
