// Sealing a deck and offering a duel.

import { deckBuilder } from "../deck/builder.js";
import { deployment, protocol } from "../lib/api.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { duration, parseTokens, toHex, words } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { navigate } from "../lib/router.js";
import { SET_CHOICES, TIERS, chosenSet } from "../lib/sets.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { heed } from "../parts/dialogs.js";
import { amountField, dropdown, field, form, keepTyped, onTyping, tabs } from "../parts/forms.js";
import { LIFETIMES, opponentBox } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { transact } from "../parts/transact.js";
import { term } from "../parts/terms.js";
import { heading, money } from "../parts/widgets.js";
import { openDuel } from "../secrets.js";
import { current } from "../wallet.js";
import { cancelNotice } from "../wasm/play.js";

/** @import { Tier } from "../lib/types.js" */

/** @type {[Tier | "", string][]} */
const TIER_CAPS = [["", "None"], ...TIERS.map((tier) => /** @type {[Tier, string]} */ ([tier, words(tier)]))];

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
  const opponent = opponentBox((address) => builder.expect(address));
  const cap = dropdown(TIER_CAPS, "", (tier) => builder.setCap({ tier_cap: tier || null }));
  const tierCap = () => TIER_CAPS[cap.selectedIndex][0] || null;
  const total = priceTag();
  const submit = h("button", "primary large", "Open duel");

  async function open() {
    const draft = builder.finish();
    const terms = {
      set,
      stake: parseTokens(stake.input.value),
      lifetime: Number(lifetime.value),
      opponent: opponent.named(),
      tier_cap: draft.terms.tier_cap ?? null,
    };
    // The contract can't check a sealed deck, and a card may leave while a dialog is open.
    const lastCheck = () => builder.confirm(draft);
    await heed(await sealedWarnings({ seal: draft.deck }, draft.cards), "Open anyway", async (cancelled) => {
      await openDuel(draft.deck, terms, (action, opener) => transact(action, cancelled, opener, lastCheck));
      forgetTyped();
    });
  }

  /** @param {boolean} paused */
  function showTotal(paused) {
    total.showTyped(stake.input.value, (amount) => {
      // Any commitment costs the same, so the quote has nothing to do with the deck.
      /** @type {import("../play.js").Action} */
      const likeness = {
        type: "open_duel",
        set,
        commitment: toHex(randomBytes()),
        stake: amount,
        lifetime: Number(lifetime.value),
        opponent: opponent.forQuote(),
        tier_cap: tierCap(),
      };
      return [paused ? likeness : null, BigInt(amount) + BigInt(deployment().costs.open_duel)];
    });
  }

  const fields = [
    stake.field,
    field("Open for", lifetime),
    field("Opponent", opponent.input),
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
  const builder = deckBuilder(signal, { set, owner, sealed: true }, offer);
  const forgetTyped = keepTyped(`duel.${owner}`, { stake: stake.input, opponent: opponent.input, lifetime });
  return [title, tabs("Set", SET_CHOICES, set, (value) => navigate(`/duels/new?set=${value}`)), builder];
}

function smallPrint() {
  const { settings } = deployment();
  return h(
    "small",
    "",
    ["That is the stake, the ", term("settlement fee"), ", and a ", term("bond"), " of "],
    [money(settings.bond), " that returns when you reveal. "],
    `Reveal within ${duration(settings.reveal_window)} of an acceptance, or forfeit. `,
    protocol() === 1
      ? "A duel can't be cancelled."
      : `Until it is accepted, you can cancel it with ${cancelNotice()} s notice.`,
  );
}
