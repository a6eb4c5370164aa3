// How an account gets test tokens.

import { deployment } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { outageAmong } from "../lib/health.js";
import { live, refreshAll, reminder } from "../lib/live.js";
import { sleep } from "../lib/waits.js";
import { config, funds, request } from "../play.js";
import { current, isDevelopment } from "../wallet.js";
import { actionButton, announce } from "./actions.js";
import { copyBox } from "./copying.js";
import { exactMoney, panel } from "./widgets.js";

/** @typedef {Awaited<ReturnType<typeof sources>>} Sources */

const ARRIVAL_POLL_MS = 500;
const ARRIVAL_MS = 45_000;

/** Tells an account that can't pay for a card what to do, before it tries. */
export function tokensReminder() {
  async function load() {
    const me = current();
    if (!me || isDevelopment(me) || outageAmong("node", "server")) return null;
    const { balance } = await funds(me.ss58);
    const { mint_base, mint_per_card } = deployment().costs;
    if (BigInt(balance) > BigInt(mint_base) + BigInt(mint_per_card.natomon)) return null;
    return { isEmpty: balance === "0", ...(await sources(me.ss58)) };
  }
  return reminder(load, ({ isEmpty, ...found }) =>
    h(
      "section",
      { class: "notice chore stack", "aria-label": "Tokens" },
      h(
        "p",
        "",
        h("b", "", `Your account has ${isEmpty ? "no" : "almost no"} tokens. `),
        "Cards and fees are paid in test tokens, which are free.",
      ),
      ways(found),
    ),
  );
}

/**
 * The same ways, for the account's own page.
 * @param {AbortSignal} signal
 * @param {string} ss58
 */
export function tokensPanel(signal, ss58) {
  const element = panel(
    "Get more tokens",
    live(signal, () => sources(ss58), ways),
  );
  element.classList.add("refill");
  return element;
}

/** @param {string} ss58 */
async function sources(ss58) {
  const { has_faucet, public_faucet } = await config();
  const state = has_faucet ? await request("/play/faucet") : null;
  // How many drips are left changes with every other visitor, and a redraw would cut a click short.
  const faucet = state && { ...state, left_today: Math.min(state.left_today, 1) };
  return { ss58, faucet, public_faucet };
}

/** @param {Sources} sources */
function ways({ ss58, faucet, public_faucet }) {
  const gives = faucet && !faucet.empty && faucet.left_today > 0;
  return h(
    "div",
    "stack",
    gives &&
      h(
        "div",
        "row",
        actionButton(`Get ${exactMoney(faucet.amount)}`, () => drip(ss58)),
        h(
          "small",
          "",
          `Each day: ${count(faucet.per_account)} for an account, ${count(faucet.per_client)} for a network, ${count(faucet.per_day)} in all.`,
        ),
      ),
    faucet &&
      !gives &&
      h(
        "p",
        "bad",
        faucet.empty ? "This site's faucet is empty." : "This site's faucet has given all that it may today.",
      ),
    h(
      "p",
      "",
      gives ? "Or give" : "Give",
      " your address to ",
      public_faucet && [
        h("a", { href: public_faucet, target: "_blank", rel: "noopener" }, "the public faucet"),
        " or ",
      ],
      "a friend who has some.",
    ),
    copyBox("Your address", ss58, "address", ""),
  );
}

/**
 * Returns once the tokens can be spent.
 * @param {string} account SS58
 */
async function drip(account) {
  const before = BigInt((await funds(account)).balance);
  try {
    await request("/play/faucet/drips", { account });
    for (const deadline = Date.now() + ARRIVAL_MS; Date.now() < deadline; await sleep(ARRIVAL_POLL_MS)) {
      const now = await funds(account).catch(() => null);
      if (now && BigInt(now.balance) > before) return announce("Your tokens have arrived.");
    }
    throw new Error("The tokens have not arrived yet. It is safe to ask again.");
  } finally {
    refreshAll();
  }
}
