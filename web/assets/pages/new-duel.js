// Offering a duel.

import { deckBuilder } from "../deck/builder.js";
import { simulate } from "../deck/simulator.js";
import { can, deployment } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { parseTokens, words } from "../lib/format.js";
import { navigate } from "../lib/router.js";
import { SET_CHOICES, TIERS, chosenSet } from "../lib/sets.js";
import { successorNote } from "../older/notes.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { amountField, dropdown, field, form, keepTyped, onTyping, tabs } from "../parts/forms.js";
import { LIFETIMES, mightCapBox, opponentBox } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { term } from "../parts/terms.js";
import { transact } from "../parts/transact.js";
import { heading } from "../parts/widgets.js";
import { current } from "../wallet.js";
import { cancelNotice, checkStake } from "../wasm/play.js";

/**
 * @import { SetName, Tier } from "../lib/types.js"
 * @import { Draft } from "../wasm/play.js"
 */

/** @type {[Tier | "", string][]} */
const TIER_CAPS = [["", "None"], ...TIERS.map((tier) => /** @type {[Tier, string]} */ ([tier, words(tier)]))];

/** @type {import("../lib/router.js").Page} */
export function newDuelPage({ query, signal }) {
  const title = heading(
    "Open a duel",
    "Show a deck, and leave it. The fight comes as soon as someone accepts, whether you are here or not.",
  );
  if (!can("new_contests")) return [title, successorNote("No duel can be opened")];
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to open a duel")];

  const set = chosenSet(query);
  const stake = amountField("Stake", "0");
  const lifetime = dropdown(LIFETIMES, "86400");
  const opponent = opponentBox((address) => builder.expect(address));
  const mightCap = mightCapBox((might_cap) => builder.setCap({ might_cap }));
  const tierCap = dropdown(TIER_CAPS, "", (tier) => builder.setCap({ tier_cap: tier || null }));
  const counter = h("p", { class: "notice", hidden: true });
  const total = priceTag();
  const submit = h("button", "primary large", "Open duel");

  /**
   * @param {Draft} draft
   * @param {string} stake
   * @param {string | null} opponent
   * @returns {import("../play.js").Action}
   */
  function opening(draft, stake, opponent) {
    checkStake(draft, stake, opponent);
    const caps = { tier_cap: draft.terms.tier_cap ?? null, might_cap: mightCap.chosen(builder.might()) };
    return {
      type: "open_duel",
      set,
      deck: draft.deck,
      stake,
      lifetime: Number(lifetime.value),
      opponent,
      ...caps,
    };
  }

  async function open() {
    await transact(opening(builder.finish(), parseTokens(stake.input.value), opponent.named()));
    forgetTyped();
  }

  /** @param {boolean} paused */
  function showTotal(paused) {
    total.showTyped(stake.input.value, (amount) => {
      const draft = builder.legalDraft();
      const action = draft && opening(draft, amount, opponent.forQuote());
      return [paused ? action : null, BigInt(amount) + BigInt(deployment().costs.open_duel)];
    });
  }

  async function showCounter() {
    const draft = set === "gabimon" ? builder.legalDraft() : null;
    counter.hidden = true;
    const odds = draft ? await simulate("oddsAgainstCounter", draft).catch(() => undefined) : undefined;
    if (odds === undefined || draft?.deck !== builder.legalDraft()?.deck) return;
    fill(
      counter,
      `Whoever accepts sees this card first. Against the best answer among ten Gabimon, it wins ${odds}% of the time.`,
    );
    counter.hidden = false;
  }

  function onChange() {
    mightCap.showDefault(builder.might());
    showTotal(true);
    void showCounter();
  }

  const fields = [
    stake.field,
    field("Open for", lifetime),
    field("Opponent", opponent.input),
    set !== "gabimon" && field("Might cap", mightCap.input),
    set === "elemental" && field("Tier cap", tierCap),
  ];
  const offer = form(
    "stack",
    () => attempt(submit, open),
    counter,
    h("div", "fields", fields),
    total,
    smallPrint(set),
    submit,
  );
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(signal, { set, owner, onChange }, offer);
  onTyping(offer, showTotal);
  const typed = { stake: stake.input, opponent: opponent.input, lifetime };
  // One set's might says nothing of another's.
  const forgetTyped = keepTyped(`duel.${owner}`, { ...typed, [`might.${set}`]: mightCap.input });
  return [title, tabs("Set", SET_CHOICES, set, (value) => navigate(`/duels/new?set=${value}`)), builder];
}

/** @param {SetName} set */
function smallPrint(set) {
  return h(
    "small",
    "",
    ["That is the stake and the ", term("settlement fee"), ". "],
    set === "natomon" && "Your items wear now, even if nobody accepts. ",
    set !== "gabimon" && [
      "The ",
      term("might cap"),
      " holds for both decks. It is your deck's might, unless you type a number or “none”. ",
    ],
    `Until it is accepted, you can cancel the duel with ${cancelNotice()} s notice.`,
  );
}
