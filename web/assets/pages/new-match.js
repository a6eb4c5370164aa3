// Sealing a deck and offering a match.

import { deckBuilder } from "../deck/builder.js";
import { deployment } from "../lib/api.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { duration, parseTokens, toHex } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { navigate } from "../lib/router.js";
import { earlierMatch } from "../matches/rematch.js";
import { openMatch } from "../matches/staking.js";
import { entries, onOutboxChange } from "../outbox/entries.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { heed } from "../parts/dialogs.js";
import { amountField, dropdown, field, form, keepTyped, onTyping } from "../parts/forms.js";
import { LIFETIMES, SOME_ADDRESS, opponentBox } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { term } from "../parts/terms.js";
import { heading, money } from "../parts/widgets.js";
import { current } from "../wallet.js";
import { cancelNotice, formatAmount, windows } from "../wasm/play.js";

const MIDDLING_WINDOWS = [15 * 60, 3600, 86400];
const LARGEST_CAP = 2 ** 32 - 1;

/** @type {import("../lib/router.js").Page} */
export async function newMatchPage({ query, signal }) {
  const title = heading(
    "Open a match",
    "Your deck stays sealed until someone accepts. Keep a tab of this site open: it reveals the deck, and calls you when play starts.",
  );
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to open a match")];

  const earlier = await earlierMatch(query, owner);
  const stake = amountField("Stake", formatAmount(earlier?.stake ?? "0"));
  const lifetime = dropdown(LIFETIMES, earlier ? "600" : "3600");
  const window = windowChoice(earlier?.window);
  const opponent = opponentBox((address) => builder.expect(address));
  opponent.input.value = earlier?.rival ?? "";
  const cap = h("input", {
    type: "number",
    min: 0,
    max: LARGEST_CAP,
    placeholder: "None",
    value: earlier?.fame_cap,
  });
  const fameCap = () => (cap.value && cap.validity.valid ? cap.valueAsNumber : null);
  const times = () => ({ lifetime: Number(lifetime.value), window: Number(window.value) });
  const total = priceTag();
  const submit = h("button", "primary large", "Open match");

  async function open() {
    const built = builder.finish();
    // The builder hears of a new cap only once the typing pauses.
    const draft = { ...built, terms: { ...built.terms, fame_cap: fameCap() } };
    const terms = {
      stake: parseTokens(stake.input.value),
      opponent: opponent.named(),
      fame_cap: fameCap(),
      ...times(),
    };
    // The contract can't check a sealed deck, and a card may leave while a dialog is open.
    const lastCheck = () => builder.confirm(draft);
    await heed(await sealedWarnings({ seal: draft.deck }, draft.cards), "Open anyway", async (cancelled) => {
      goOnceOpen(await openMatch(draft.deck, terms, cancelled, lastCheck), signal);
      forgetTyped();
    });
  }

  /** @param {boolean} paused */
  function showTotal(paused) {
    total.showTyped(stake.input.value, (amount) => {
      // Any commitment and key cost the same, so the quote has nothing to do with the deck.
      /** @type {import("../play.js").Action} */
      const likeness = {
        type: "open_match",
        commitment: toHex(randomBytes()),
        key: SOME_ADDRESS,
        stake: amount,
        opponent: opponent.forQuote(),
        fame_cap: fameCap(),
        ...times(),
      };
      // As for a duel: the bond, and the fee of whoever settles it.
      return [paused ? likeness : null, BigInt(amount) + BigInt(deployment().costs.open_duel)];
    });
  }

  const fields = [
    stake.field,
    field("Opponent", opponent.input),
    field("Fame cap", cap),
    field("Window", window),
    field("Open for", lifetime),
  ];
  const offer = form(
    "stack",
    () => attempt(submit, open),
    h("div", "fields", fields),
    total,
    smallPrint(),
    submit,
  );
  const purpose = { owner, sealed: true, fame_cap: fameCap(), rival: earlier?.rival, deck: earlier?.deck };
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(signal, { set: "natomon", isMatch: true, ...purpose }, offer);
  onTyping(offer, showTotal);
  onTyping(cap, (paused) => paused && builder.setCap({ fame_cap: fameCap() }));
  // A rematch starts from its own terms.
  const typed = { stake: stake.input, opponent: opponent.input, cap, lifetime, window };
  const forgetTyped = keepTyped(`match.${owner}`, earlier ? {} : typed);
  return [title, builder];
}

/** @param {number} [chosen] */
function windowChoice(chosen) {
  const { least, usual, most } = windows();
  const all = [...new Set([least, usual, chosen ?? usual, ...MIDDLING_WINDOWS, most])].sort((a, b) => a - b);
  return dropdown(
    all.map((seconds) => [String(seconds), duration(seconds)]),
    String(chosen ?? usual),
  );
}

/**
 * Its page has the link that invites someone, so a player who is still here is taken there.
 * @param {string} key
 * @param {AbortSignal} signal
 */
function goOnceOpen(key, signal) {
  onOutboxChange(() => {
    const sent = entries().find(({ action }) => action.type === "open_match" && action.key === key);
    if (sent?.stage === "done" && sent.match) navigate(`/matches/${sent.match}`);
  }, signal);
}

function smallPrint() {
  return h(
    "small",
    "",
    ["That is the stake, the ", term("settlement fee"), ", and a ", term("bond"), " of "],
    [money(deployment().settings.bond), " that returns at the end. "],
    ["A ", term("fame cap"), " holds for both decks. You have one ", term("window")],
    " to reveal once it is accepted, and to move if you are hurried. Miss it, and you forfeit. ",
    `Until it is accepted, you can cancel it with ${cancelNotice()} s notice.`,
  );
}
